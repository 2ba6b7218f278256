//! A query that has been checked against the board.

use super::rounding::{self, slack};
use crate::grid::Grid;
use crate::{End, Error, Position, Query, Result, Revisits, Value};

#[derive(Clone)]
pub(crate) struct Task {
    /// Open cells, sorted.
    pub(crate) starts: Vec<Position>,
    /// Open cells, sorted. A field has none.
    pub(crate) goals: Vec<Position>,
    pub(crate) revisits: Revisits,
    /// Infinity if there is no limit.
    pub(crate) max_cost: f64,
    /// Whether an engine has found that the board winds too much for vectors.
    pub(crate) winds: bool,
}

impl Task {
    pub(crate) fn route(grid: &Grid, query: &Query) -> Result<Self> {
        let field = Self::field(grid, &query.starts, query.max_cost)?;
        Ok(Self {
            goals: grid.open_ends(&query.goals, End::Goal)?,
            revisits: query.revisits,
            ..field
        })
    }

    pub(crate) fn field(grid: &Grid, starts: &[Position], max_cost: Option<f64>) -> Result<Self> {
        let max_cost = max_cost.unwrap_or(f64::INFINITY);
        if max_cost.is_nan() || max_cost < 0.0 {
            return Err(Error::invalid("max_cost", Value::from(max_cost), "a number, 0 or more"));
        }
        // Engines add in different orders, and a route that costs just the limit must pass in all.
        let max_cost = max_cost + slack(max_cost, rounding::OF_ROUTE);
        let starts = grid.open_ends(starts, End::Start)?;
        Ok(Self { starts, goals: Vec::new(), revisits: Revisits::Any, max_cost, winds: false })
    }

    /// Whether it asks only for one route, which may revisit cells. Most short cuts need that.
    pub(crate) fn is_plain_route(&self) -> bool {
        !self.goals.is_empty() && self.revisits == Revisits::Any
    }

    #[inline]
    pub(crate) fn is_goal(&self, at: Position) -> bool {
        self.goals.binary_search(&at).is_ok()
    }
}
