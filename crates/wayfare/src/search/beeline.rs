//! A depth-first try for a route that costs no more than the lower bound, and so is the cheapest.
//!
//! On open, even ground, every cell between the start and the goal lies on some cheapest route, and
//! a flood labels them all. This follows just one, and gives up soon if walls make it turn back.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::bound::Slopes;
use super::engine::{Attempt, Choice, Found, Search, Searcher};
use super::rounding::{self, slack};
use super::{Need, Task, Walk, trace};
use crate::node::{Node, Seed};
use crate::{Engine, Result};

/// Dead ends allowed for each step of the longest walk so far.
const DEAD_ENDS: usize = 4;

/// A step still to be tried.
struct Branch {
    /// The steps before it.
    depth: usize,
    node: Node,
    price: f64,
    cost: f64,
}

const CHOICE: Choice = Choice {
    engine: Engine::Beeline,
    reason: "a walk straight to the goal costs no more than the lower bound",
    states: 0,
};

pub(super) struct Beeline(Slopes);

impl Beeline {
    pub(super) fn new(slopes: Slopes) -> Option<Self> {
        slopes.is_tight.then_some(Self(slopes))
    }
}

impl Searcher for Beeline {
    fn bytes_for(&self, task: &Task) -> Option<u64> {
        (task.need == Need::Route).then_some(0)
    }

    fn search(&self, search: &Search) -> Result<Attempt> {
        let done = |walk| Attempt::Done(Found::Walk(Some(walk)), CHOICE);
        Ok(route(search, &self.0)?.map_or(Attempt::Declined, done))
    }
}

/// `None` says nothing of whether there is a route.
fn route(search: &Search, slopes: &Slopes) -> Result<Option<Walk>> {
    let &Search { cx, task, table, ends, .. } = search;
    let (grid, bound) = (cx.grid, slopes.towards(cx.grid, &task.goals));
    let key = |branch: &Branch| branch.cost + bound.from(branch.node.at, branch.node.at);
    let start =
        |start: &Seed| Branch { depth: 0, node: start.node, price: start.cost, cost: start.cost };
    let mut branches: Vec<_> = ends.starts.iter().map(start).collect();
    let least = branches.iter().map(key).fold(f64::INFINITY, f64::min);
    let limit = (least + slack(least, rounding::OF_ROUTE)).min(task.max_cost);
    branches.retain(|branch| key(branch) <= limit);

    let (mut nodes, mut prices, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    let mut deepest = 0;
    while let Some(Branch { depth, node, price, cost }) = branches.pop() {
        deepest = deepest.max(depth);
        if seen.len() > DEAD_ENDS * (deepest + 1) {
            break;
        } else if !seen.insert(node) {
            continue;
        }
        nodes.splice(depth.., [node]);
        prices.splice(depth.., [price]);
        if task.is_goal(node.at) && search.accepts(node) {
            return Ok(Some(Walk::new(&nodes, prices[0], prices.split_off(1))));
        }

        let (first, left) = (branches.len(), bound.from(node.at, node.at));
        for (index, stride) in grid.strides.iter().enumerate() {
            // Each step gains on the goal, so no cell is entered twice.
            let gains =
                grid.shift(node.at, stride.offset).is_some_and(|to| bound.from(to, to) < left);
            let Some((at, terrain)) = gains.then(|| grid.step(node.at, index)).flatten() else {
                continue;
            };
            let outcomes = table.known_step(grid, node, index, at).and_then(|it| it.as_ref().ok());
            for &(state, price) in outcomes.ok_or_else(trace::lost)?.iter() {
                let (node, price) =
                    (Node { at, state }, price.on_step(grid, node.at, index, terrain)?);
                let branch = Branch { depth: depth + 1, node, price, cost: cost + price };
                branches.extend(Some(branch).filter(|branch| key(branch) <= limit));
            }
        }
        // Heading straight for the goal keeps the most ways open round a later wall.
        branches[first..].sort_by_key(|it| Reverse(trace::distance(it.node.at, task.goals[0])));
        cx.watch.count(1)?;
    }
    Ok(None)
}
