//! What a search returns.

use std::time::Duration;

use crate::search::rounding::{OF_ROUTE, slack};
use crate::{Engine, Move, Offset, Position, States};

/// The outcome of a search that ran to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The cheapest route, or `None` if there is none within the query's `max_cost`.
    pub route: Option<Route>,
    /// How it was found.
    pub stats: Stats,
}

/// A walk from a start to a goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The sum of `step_costs`, plus what its ends cost, as under `charge_start`. It is exact if every
    /// price is whole, and otherwise cheapest to a relative 1e-9.
    pub cost: f64,
    /// The cells, from start to goal.
    pub path: Vec<Position>,
    /// The state on each cell of the path.
    pub states: States,
    /// The price of each step.
    pub step_costs: Vec<f64>,
    /// Whether it ends on a goal. Only under [`Query::closest`](crate::Query::closest) may it not.
    pub reached: bool,
    /// The steps that are links, by their index in `step_costs`.
    pub links: Vec<usize>,
    /// The steps that pass an edge that wraps, by their index in `step_costs`, each with its move.
    pub wraps: Vec<(usize, Offset)>,
}

/// The cost of the cheapest route to each cell, or from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// The costs, row by row. Unreached and blocked cells have infinity.
    pub costs: Vec<f64>,
    /// If it was asked for: the end that serves each cell, by its [number](crate::Flood::end_numbers), or -1.
    pub nearest: Vec<i32>,
    /// If it was asked for: the move from each cell one step back towards its end.
    pub direction: Vec<Option<Move>>,
    /// How they were found.
    pub stats: Stats,
}

/// For each cell, the cost of the cheapest route that stands on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Corridor {
    /// The costs, row by row. A cell that is on no route has infinity.
    pub costs: Vec<f64>,
    /// The cheapest route of all.
    pub route: Option<Route>,
    /// How they were found.
    pub stats: Stats,
}

impl Corridor {
    /// Leaves out the cells that are dearer than the best route by more than `extra`. With 0, the
    /// cells of all best routes stay.
    pub fn keep_within(&mut self, extra: f64) {
        let limit = self.route.as_ref().map_or(0.0, |route| route.cost) + extra;
        let too_dear = self.costs.iter_mut().filter(|cost| **cost > limit + slack(limit, OF_ROUTE));
        too_dear.for_each(|cost| *cost = f64::INFINITY);
    }
}

/// Diagnostics of one search. The counters and the reason may change between releases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The engine that gave the answer.
    pub engine: Engine,
    /// Why the planner chose it.
    pub reason: &'static str,
    /// The time that building the solver took.
    pub compile_time: Duration,
    /// The time that this search took, with its path.
    pub search_time: Duration,
    /// The states that have a label on each cell, or for a lazy table those met so far.
    pub states: usize,
    /// Labels expanded.
    pub expanded: u64,
}
