//! Routes and fields, read off the labels of any engine that keeps them in arrays.

use super::engine::{Labels, Search, Seed};
use super::no_revisits::{self, Space, Visit};
use super::replay::replay;
use super::rounding::{self, slack};
use super::trace::{self, Retrace};
use super::{Task, Walk};
use crate::compile::Automaton;
use crate::graph::Node;
use crate::grid::Grid;
use crate::{Position, Result, Revisits};

pub(super) struct Arrays<'a> {
    pub(super) grid: &'a Grid,
    pub(super) automaton: &'a Automaton,
    pub(super) seeds: &'a [Seed],
    pub(super) labels: &'a dyn Labels,
}

impl Arrays<'_> {
    /// The cheapest route to one of the task's goals.
    pub(super) fn route(&self, &Search { cx, task, table, .. }: &Search) -> Result<Option<Walk>> {
        let ends = self.goal_nodes(task).map(|node| (node, self.labels.label(node)));
        let best = ends.min_by(|a, b| a.1.total_cmp(&b.1));
        let Some((goal, cost)) = best.filter(|it| it.1 <= task.max_cost.min(f64::MAX)) else {
            return Ok(None);
        };
        let mut path: Vec<_> = trace::trace(self, goal)?.iter().map(|node| node.at).collect();
        if !no_revisits::allows(task.revisits, &path) {
            let space = Guided { arrays: self, task, radius: cost };
            let Some(nodes) = no_revisits::search(cx, space, task.max_cost)? else {
                return Ok(None);
            };
            path = nodes.iter().rev().map(|node| node.at).collect();
        }
        replay(cx, table, path).map(Some)
    }

    /// Lowers `costs` to the least label of each cell in an accepting state.
    pub(super) fn field(&self, max_cost: f64, costs: &mut [f64]) {
        let mut labels = vec![0.0; self.grid.board.cols()];
        for (row, costs) in costs.chunks_mut(labels.len()).enumerate() {
            for state in self.automaton.accepting() {
                self.labels.read(Node { at: (row, 0), state }, &mut labels);
                for (cost, &label) in costs.iter_mut().zip(&labels) {
                    *cost = if label <= max_cost && label < *cost { label } else { *cost };
                }
            }
        }
    }

    pub(super) fn goal_nodes(&self, task: &Task) -> impl Iterator<Item = Node> {
        let nodes =
            |&at: &Position| self.automaton.accepting().map(move |state| Node { at, state });
        task.goals.iter().flat_map(nodes)
    }

    /// What a route has paid if it begins on this node.
    pub(super) fn seed_cost(&self, node: Node) -> Option<f64> {
        Some(self.seeds[self.seeds.binary_search_by_key(&node, |seed| seed.node).ok()?].cost)
    }

    /// The steps to a node from those that pass `is_wanted`, each with its price.
    pub(super) fn steps_to(
        &self,
        node: Node,
        is_wanted: impl Fn(Node) -> bool,
    ) -> impl Iterator<Item = (Node, f64)> {
        self.automaton.steps_into(node.state).iter().filter_map(move |&(state, edge)| {
            let at = self.grid.shift(node.at, self.grid.strides[edge.stride].back())?;
            let before = Node { at, state };
            let (next, price) =
                is_wanted(before).then(|| self.automaton.step(self.grid, before.at, edge))??;
            (next == node).then_some((before, price))
        })
    }
}

impl Retrace for Arrays<'_> {
    type Node = Node;

    fn label(&self, node: Node) -> f64 {
        self.labels.label(node)
    }

    fn is_start(&self, node: Node) -> bool {
        self.seed_cost(node).is_some_and(|cost| cost <= self.label(node))
    }

    fn tight_steps_to(&self, node: Node) -> impl Iterator<Item = Node> {
        // An engine may add the parts of a price in another order.
        let label = self.label(node);
        let limit = label + slack(label, rounding::OF_STEP);
        let steps = self.steps_to(node, move |before| self.label(before) <= label);
        steps.filter(move |&(before, price)| self.label(before) + price <= limit).map(|it| it.0)
    }

    fn distance_to_start(&self, node: Node) -> u64 {
        trace::distance(node.at, self.seeds[0].node.at)
    }
}

/// The space for a search without revisits, from the goals back to the starts.
///
/// Going that way, the labels are an almost perfect estimate of what is left to pay. Each visit is
/// priced at what it adds to the cost so far plus that estimate, which makes the search A*.
struct Guided<'a> {
    arrays: &'a Arrays<'a>,
    task: &'a Task,
    /// Labels below this are final, and the other nodes cost at least this.
    radius: f64,
}

impl Guided<'_> {
    fn estimate(&self, node: Node) -> f64 {
        self.arrays.label(node).min(self.radius)
    }

    /// Adds the visits to `node`, by a step of this `price` from where `estimate` was left to pay.
    fn visit(&self, node: Node, price: f64, estimate: f64, visits: &mut Vec<Visit>) {
        let rise = |left: f64| (left + price - estimate).max(0.0);
        if let Some(cost) = self.arrays.seed_cost(node) {
            let uses_cell = self.task.revisits == Revisits::None;
            visits.push(Visit { node, price: rise(cost), uses_cell, ends: true });
        }
        visits.push(Visit { node, price: rise(self.estimate(node)), uses_cell: true, ends: false });
    }
}

impl Space for Guided<'_> {
    fn visits(&mut self, from: Option<Node>, visits: &mut Vec<Visit>) -> Result<()> {
        let Self { arrays, task, .. } = *self;
        let Some(node) = from else {
            arrays.goal_nodes(task).for_each(|goal| self.visit(goal, 0.0, 0.0, visits));
            return Ok(());
        };
        let estimate = self.estimate(node);
        for (before, price) in arrays.steps_to(node, |before| arrays.grid.can_enter(before.at)) {
            self.visit(before, price, estimate, visits);
        }
        Ok(())
    }
}
