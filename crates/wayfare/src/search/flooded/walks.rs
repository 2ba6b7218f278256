//! The way to one node, or the next step from it.

use super::{Flooded, Kind, Stored};
use crate::compile::{Automaton, Table};
use crate::context::Context;
use crate::node::{Node, Seed};
use crate::rule::oracle::StateId;
use crate::search::Walk;
use crate::search::replay::replay;
use crate::search::trace::{self, lost};
use crate::{Position, Result};

impl Flooded {
    /// The cheapest route to the task's goals, if it can be read off the labels with no more asking.
    pub(crate) fn route(&self, cx: &Context, table: &Table) -> Result<Option<Option<Walk>>> {
        let Kind::Arrays(_) = &self.kind else { return Ok(None) };
        let mut best: Option<(Node, f64)> = None;
        for &at in &self.task.goals {
            best = self
                .end_on(cx, table, at)?
                .filter(|it| best.is_none_or(|best| it.1 < best.1))
                .or(best);
        }
        best.map(|(node, _)| self.walk(cx, table, node)).transpose().map(Some)
    }

    /// The route along the cheapest walk to a node that was reached.
    pub(crate) fn walk(&self, cx: &Context, table: &Table, node: Node) -> Result<Walk> {
        let stored = match &self.kind {
            Kind::Tree(_) => return self.listed_walk(node, cx.grid.start_cost(node.at)),
            Kind::Arrays(stored) => stored,
        };
        let Stored { automaton, ends, .. } = stored;
        let end = Node { state: automaton.number(node.state).ok_or_else(lost)?, ..node };
        let mut nodes = trace::trace(&stored.arrays(cx), end, |_| false)?;
        let own_start = [Seed { node, cost: cx.grid.start_cost(node.at) }];
        let (starts, goal_cost) = match self.task.backward {
            Some(_) => (&own_start[..], ends.seed_cost(nodes[0]).ok_or_else(lost)?),
            None => (ends.starts_on(nodes[0].at), 0.0),
        };
        if self.task.backward.is_some() {
            nodes.reverse();
        }
        let mut walk = along(cx, table, automaton, starts, &nodes)?;
        walk.extra += goal_cost;
        Ok(walk)
    }

    /// The same where the search has a list of its labels, which needs no board.
    pub(crate) fn listed_walk(&self, node: Node, start_cost: f64) -> Result<Walk> {
        let Kind::Tree(tree) = &self.kind else { return Err(lost()) };
        let end = tree.end_on(node.at).filter(|&label| tree.label(label).0 == node);
        let walk = tree.walk_to(end.or_else(|| tree.find(node)).ok_or_else(lost)?);
        Ok(if self.task.backward.is_some() { walk.reversed(start_cost) } else { walk })
    }

    /// The cells of the walk that ends on a cell, if the search has a list of its labels.
    pub(crate) fn listed_path(&self, at: Position) -> Option<Vec<Position>> {
        let Kind::Tree(tree) = &self.kind else { return None };
        Some(tree.along(tree.end_on(at)?, |label| tree.label(label).0.at))
    }

    /// After a search from the goals, the node after one that was reached, unless a route ends there.
    pub(crate) fn next(&self, cx: &Context, table: &Table, node: Node) -> Result<Option<Node>> {
        let stored = match &self.kind {
            Kind::Tree(_) => return Ok(self.listed_walk(node, 0.0)?.nodes().get(1).copied()),
            Kind::Arrays(stored) => stored,
        };
        let here = Node { state: stored.automaton.number(node.state).ok_or_else(lost)?, ..node };
        let Some(next) = trace::step_back(&stored.arrays(cx), here)? else { return Ok(None) };
        let walk = along(cx, table, &stored.automaton, &[Seed { node, cost: 0.0 }], &[here, next])?;
        Ok(walk.nodes().pop())
    }
}

/// The rule's own states along nodes of an automaton.
fn along(
    cx: &Context,
    table: &Table,
    automaton: &Automaton,
    starts: &[Seed],
    nodes: &[Node],
) -> Result<Walk> {
    let ends = |state: StateId| automaton.number(state) == nodes.last().map(|node| node.state);
    replay(cx, table, starts, nodes.iter().map(|node| node.at).collect(), ends)
}
