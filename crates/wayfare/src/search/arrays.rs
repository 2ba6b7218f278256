//! Paths, read off the labels of any engine that keeps them in arrays.

use super::Task;
use super::ends::Ends;
use super::engine::Labels;
use super::no_revisits::{self, Space, Visit};
use super::rounding::{self, slack};
use super::trace::{self, Retrace};
use crate::compile::Automaton;
use crate::context::Context;
use crate::grid::Grid;
use crate::node::Node;
use crate::{Position, Result, Revisits};

#[derive(Clone, Copy)]
pub(super) struct Arrays<'a> {
    pub(super) grid: &'a Grid,
    /// The one searched, which is reversed if the search ran from the goals.
    pub(super) automaton: &'a Automaton,
    pub(super) ends: &'a Ends,
    pub(super) labels: &'a dyn Labels,
}

impl Arrays<'_> {
    fn label(&self, node: Node) -> f64 {
        self.labels.label(node)
    }

    /// The cells of the cheapest route to one of the task's goals.
    pub(super) fn route(&self, cx: &Context, task: &Task) -> Result<Option<Vec<Position>>> {
        let ends = self.goal_nodes(task).map(|node| (node, self.labels.label(node)));
        let best = ends.min_by(|a, b| a.1.total_cmp(&b.1));
        let Some((goal, cost)) = best.filter(|it| it.1 <= task.max_cost.min(f64::MAX)) else {
            return Ok(None);
        };
        let path: Vec<_> =
            trace::trace(self, goal, |_| false)?.iter().map(|node| node.at).collect();
        if no_revisits::allows(task.revisits, &path) {
            return Ok(Some(path));
        }
        let nodes =
            no_revisits::search(cx, Guided { arrays: self, task, radius: cost }, task.max_cost)?;
        Ok(nodes.map(|nodes| nodes.iter().rev().map(|node| node.at).collect()))
    }

    pub(super) fn goal_nodes(&self, task: &Task) -> impl Iterator<Item = Node> {
        task.goals.iter().flat_map(|&at| self.ends.nodes_on(self.automaton, at))
    }

    /// The moves to a node from those that `keep` makes something of, with that and the price.
    fn moves_to<T>(
        &self,
        node: Node,
        keep: impl Fn(Node) -> Option<T>,
    ) -> impl Iterator<Item = (T, f64)> {
        self.automaton.steps_into(node.state).iter().filter_map(move |&(state, edge)| {
            let at = self.grid.shift(node.at, self.automaton.strides[edge.stride].back())?;
            let kept = keep(Node { at, state })?;
            let (next, price) = self.automaton.step(self.grid, at, edge)?;
            (next == node).then_some((kept, price))
        })
    }

    /// The links to a node, by the node that each leaves and its price. Of a group, these are all,
    /// or else those by which the search went in.
    fn links_to(&self, node: Node, lists_all: bool) -> impl Iterator<Item = (Node, f64)> {
        let (Self { grid, automaton, labels, .. }, is_backward) =
            (*self, !self.automaton.is_reversed);
        grid.links.at(node.at, is_backward).flat_map(move |joint| {
            let ways = automaton.through(automaton.links_into(node.state), joint);
            ways.flat_map(move |(state, price)| {
                let lists_all = lists_all || !joint.is_group;
                let all = lists_all.then(|| joint.exits(node.at, is_backward));
                let entries = (!lists_all).then(|| labels.hubs().entries(joint, node.state.into()));
                let entries = entries.into_iter().flatten();
                let entries = entries.filter(move |it| it.state == state && it.at != node.at);
                let cells = all.into_iter().flatten().chain(entries.map(|it| it.at));
                cells.map(move |at| (Node { at, state }, price))
            })
        })
    }

    /// Every step to a node, by the node that it leaves and its price.
    pub(super) fn all_steps_to(&self, node: Node) -> impl Iterator<Item = (Node, f64)> {
        let moves = self.moves_to(node, |before| self.grid.can_enter(before.at).then_some(before));
        moves.chain(self.links_to(node, true))
    }
}

impl Retrace for Arrays<'_> {
    type Node = Node;

    fn is_start(&self, node: Node) -> bool {
        self.ends.seed_cost(node).is_some_and(|cost| cost <= self.label(node))
    }

    fn tight_steps_to(&self, node: Node) -> impl Iterator<Item = (Node, bool)> {
        // An engine may add the parts of a price in another order.
        let label = self.label(node);
        let limit = label + slack(label, rounding::OF_STEP);
        let no_dearer = move |before| Some((before, self.label(before))).filter(|it| it.1 <= label);
        let links = self.links_to(node, false).filter_map(move |it| Some((no_dearer(it.0)?, it.1)));
        self.moves_to(node, no_dearer).chain(links).filter_map(move |((before, cost), price)| {
            (cost + price <= limit).then_some((before, cost < label))
        })
    }

    fn order(&self, node: Node) -> (u64, u64) {
        let number = self.grid.board.index(node.at) * self.automaton.states.len() as u64
            + u64::from(node.state);
        (trace::distance(node.at, self.ends.seeds[0].node.at), number)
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
        if let Some(cost) = self.arrays.ends.seed_cost(node) {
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
        for (before, price) in arrays.all_steps_to(node) {
            self.visit(before, price, estimate, visits);
        }
        Ok(())
    }
}
