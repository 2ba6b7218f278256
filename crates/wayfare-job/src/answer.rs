//! What a job finds.

use std::time::Duration;

use serde::Serialize;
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

/// Diagnostics of one search, by an engine or by a textbook method.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The engine, or the method.
    pub engine: &'static str,
    /// Why it was chosen, or what it does.
    pub reason: &'static str,
    /// The time that loading and compiling the rule took, once the maps were read.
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

    /// For a case that needs no search.
    pub(crate) fn of_blocked_end(compile_time: Duration) -> Self {
        let (engine, reason) = ("none", "the start or the goal is blocked");
        let (compile_ms, search_ms) = (milliseconds(compile_time), 0.0);
        Self { engine, reason, compile_ms, search_ms, states: None, expanded: 0, proved: None }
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
