//! What a job finds. Each answer serializes as the command's JSON.

use std::time::Duration;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use wayfare::Route;
use wayfare_lab::{Method, Run};

/// A route, or that there is none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The route.
    pub route: Option<Route>,
    /// How it was found.
    pub stats: Stats,
}

/// With no route, the cost is null and the lists are empty.
impl Serialize for Found {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (route, mut object) = (self.route.as_ref(), serializer.serialize_map(None)?);
        object.serialize_entry("cost", &route.map(|route| route.cost))?;
        object.serialize_entry("path", route.map_or(&[][..], |route| &route.path))?;
        object.serialize_entry("states", &States(route))?;
        object.serialize_entry("step_costs", route.map_or(&[][..], |route| &route.step_costs))?;
        object.serialize_entry("stats", &self.stats)?;
        object.end()
    }
}

struct States<'a>(Option<&'a Route>);

impl Serialize for States<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().flat_map(|route| route.states.iter()))
    }
}

/// A field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Costs {
    /// The cost of each cell, row by row, or infinity.
    pub costs: Vec<f64>,
    /// How they were found.
    pub stats: Stats,
}

/// Diagnostics of one search, by an engine or by a textbook method.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The engine, or the method.
    pub engine: &'static str,
    /// Why it was chosen, or what it does.
    pub reason: &'static str,
    /// The time that loading and compiling the rule took.
    pub compile_ms: f64,
    /// The time that this search took.
    pub search_ms: f64,
    /// The states that an engine labels on each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<usize>,
    /// Labels expanded.
    pub expanded: u64,
    /// Whether a method's answer is sure to be right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<bool>,
}

impl Stats {
    pub(crate) fn new(stats: &wayfare::Stats, compile_time: Duration) -> Self {
        let [compile_ms, search_ms] = [compile_time, stats.search_time].map(milliseconds);
        let (engine, reason, expanded) = (stats.engine.name(), stats.reason, stats.expanded);
        let (states, proved) = (Some(stats.states), None);
        Self { engine, reason, compile_ms, search_ms, states, expanded, proved }
    }

    pub(crate) fn of_method(method: Method, run: &Run, compile_time: Duration) -> Self {
        let [compile_ms, search_ms] = [compile_time, run.time].map(milliseconds);
        let (engine, reason, expanded) = (method.name(), method.summary(), run.expanded);
        let (states, proved) = (None, Some(run.is_proved));
        Self { engine, reason, compile_ms, search_ms, states, expanded, proved }
    }
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
