//! A question that has been checked against the board.

use super::rounding::{self, slack};
use crate::compile::Table;
use crate::context::Context;
use crate::grid::{Grid, MAX_MAGNITUDE, out_of_range};
use crate::node::{Node, Terminal};
use crate::rule::oracle::StateId;
use crate::{End, Error, Flood, Position, Query, Result, Revisits, Value};

/// Which labels an answer is read from. That settles which speed-ups may hide others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    /// Those along one cheapest route. Every speed-up may be used.
    Route,
    /// The least on each cell, of the states in which a walk may end. There can be no bound.
    Costs,
    /// All. Only merging may be used: no contraction, dominance or rank.
    Labels,
    /// As for `Costs`, with the way to each, to be kept. A rank may be used.
    Ways,
}

#[derive(Clone)]
pub(crate) struct Task {
    /// Open cells, sorted. A search from the goals that has none serves every cell.
    pub(crate) starts: Vec<Terminal>,
    /// In place of the rule's start states.
    pub(crate) start_state: Option<StateId>,
    /// The open cells of each waypoint, sorted.
    pub(crate) via: Vec<Vec<Position>>,
    /// Open cells, sorted. Unless a route is needed, these are just the cells of interest, or all.
    pub(crate) goals: Vec<Position>,
    /// What each goal adds, if the search is to run from the goals backwards.
    pub(crate) backward: Option<Vec<f64>>,
    pub(crate) need: Need,
    pub(crate) revisits: Revisits,
    /// Infinity if there is no limit.
    pub(crate) max_cost: f64,
    /// Whether an engine has found that the board winds too much for vectors.
    pub(crate) winds: bool,
    /// Whether it goes on from labels, as at a waypoint, and so may begin in any state.
    pub(crate) resumes: bool,
}

impl Task {
    pub(crate) fn route(grid: &Grid, query: &Query) -> Result<Self> {
        let task = Self::before_goals(grid, query)?;
        Ok(Self { goals: grid.open_ends(&query.goals, End::Goal)?, need: Need::Route, ..task })
    }

    /// The costs of all the cells on which a route for this query could end.
    pub(crate) fn before_goals(grid: &Grid, query: &Query) -> Result<Self> {
        if !query.via.is_empty() && query.revisits != Revisits::Any {
            return Err(Error::invalid(
                "revisits",
                query.revisits,
                "any, for a route with waypoints",
            ));
        }
        let starts = terminals(grid, &query.starts, &query.start_costs, End::Start)?;
        let via = query.via.iter().map(|cells| grid.open_waypoint(cells)).collect::<Result<_>>()?;
        let task = Self::new(query.max_cost, Need::Costs)?;
        Ok(Self { starts, start_state: query.start_state, via, revisits: query.revisits, ..task })
    }

    pub(crate) fn flood(grid: &Grid, flood: &Flood, need: Need) -> Result<Self> {
        let ends = terminals(grid, &flood.ends, &flood.end_costs, flood.side)?;
        check_numbers(flood)?;
        if flood.side == End::Goal {
            grid.check_every_start()?;
        }
        let task = Self { start_state: flood.start_state, ..Self::new(flood.max_cost, need)? };
        let (goals, costs) = ends.iter().map(|end| (end.at, end.cost)).unzip();
        Ok(match flood.side {
            End::Start => Self { starts: ends, ..task },
            End::Goal => Self { goals, backward: Some(costs), ..task },
        })
    }

    /// All the labels, from seeds that are given beside the task.
    pub(crate) fn resumed(max_cost: Option<f64>) -> Result<Self> {
        Ok(Self { resumes: true, ..Self::new(max_cost, Need::Labels)? })
    }

    fn new(max_cost: Option<f64>, need: Need) -> Result<Self> {
        let max_cost = max_cost.unwrap_or(f64::INFINITY);
        if max_cost.is_nan() || max_cost < 0.0 {
            return Err(Error::invalid("max_cost", Value::from(max_cost), "a number, 0 or more"));
        }
        Ok(Self {
            starts: Vec::new(),
            start_state: None,
            via: Vec::new(),
            goals: Vec::new(),
            backward: None,
            need,
            revisits: Revisits::Any,
            // Engines add in different orders, and a route that costs just the limit must pass in all.
            max_cost: max_cost + slack(max_cost, rounding::OF_ROUTE),
            winds: false,
            resumes: false,
        })
    }

    /// Whether it asks only for one route, which may revisit cells. Most short cuts need that.
    pub(crate) fn is_plain_route(&self) -> bool {
        self.need == Need::Route && self.revisits == Revisits::Any
    }

    /// Whether a label may be dropped for another that does as well on the same cell.
    pub(crate) fn may_prune(&self) -> bool {
        self.is_plain_route() || (self.need == Need::Costs && self.backward.is_none())
    }

    /// Whether states along a chain may go without labels. No seed may then be in one.
    pub(crate) fn may_contract(&self) -> bool {
        self.may_prune() && !self.resumes && self.start_state.is_none()
    }

    /// The cells at which a search for a route can stop.
    pub(crate) fn stops(&self) -> &[Position] {
        if self.need == Need::Route { &self.goals } else { &[] }
    }

    #[inline]
    pub(crate) fn is_goal(&self, at: Position) -> bool {
        self.goals.binary_search(&at).is_ok()
    }

    /// Whether a walk from the search's seeds may end on a node.
    pub(crate) fn may_end(&self, cx: &Context, table: &mut Table, node: Node) -> Result<bool> {
        match self.backward {
            Some(_) => table.starts_on(cx, node, self.start_state),
            None => table.accepts(cx, node),
        }
    }

    /// How many waypoints a walker has passed once it stands on `at`, having passed so many before.
    #[inline]
    pub(crate) fn passed(&self, before: usize, at: Position) -> usize {
        before + self.via[before..].iter().take_while(|it| it.binary_search(&at).is_ok()).count()
    }
}

fn check_numbers(Flood { ends, side, end_numbers: numbers, .. }: &Flood) -> Result<()> {
    if !numbers.is_empty() && numbers.len() != ends.len() {
        let expected = format!("one for each of the {} {side}s", ends.len());
        return Err(Error::invalid("the count of end numbers", numbers.len(), expected));
    }
    match numbers.iter().find(|&&number| number >= i32::MAX as u32) {
        Some(number) => {
            Err(Error::invalid("an end's number", number, format!("one below {}", i32::MAX)))
        }
        None => Ok(()),
    }
}

/// The open cells, each once and at its least cost.
fn terminals(grid: &Grid, cells: &[Position], costs: &[f64], end: End) -> Result<Vec<Terminal>> {
    let open = grid.open_ends(cells, end)?;
    if costs.is_empty() {
        return Ok(open.into_iter().map(|at| Terminal { at, cost: 0.0 }).collect());
    } else if costs.len() != cells.len() {
        let expected = format!("one for each of the {} {end}s", cells.len());
        return Err(Error::invalid("the number of costs", costs.len(), expected));
    }
    let mut terminals: Vec<_> = open.iter().map(|&at| Terminal { at, cost: f64::MAX }).collect();
    for (at, &cost) in cells.iter().zip(costs) {
        if !(0.0..=MAX_MAGNITUDE).contains(&cost) {
            let what = format!("the cost of the {end} {}", grid.board.name_of(*at));
            return Err(out_of_range(&what, cost, 0.0));
        } else if let Ok(index) = open.binary_search(at) {
            terminals[index].cost = terminals[index].cost.min(cost + 0.0);
        }
    }
    Ok(terminals)
}
