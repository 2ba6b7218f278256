//! What a search of the board left behind, and the answers that are read off it.
//!
//! A *walk* here runs from a seed to an *end*. Forwards an end is in an accepting state. Backwards
//! it is in a start state, and the walk is a route read from its goal. States are the rule's own.

mod catchments;
mod costs;
mod descents;
mod forest;
mod walks;
mod ways_back;

use std::sync::Arc;

use super::arrays::Arrays;
use super::ends::Ends;
use super::engine::Labels;
use super::trace::lost;
use super::tree::{Tree, Way};
use super::{Task, Walk};
use crate::compile::Automaton;
use crate::context::Context;
use crate::node::Node;
use crate::scratch::Tag;
use crate::{Position, Result};

pub(crate) struct Flooded {
    pub(crate) task: Task,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Arrays(Stored),
    Tree(Tree),
}

pub(super) struct Stored {
    pub(super) automaton: Arc<Automaton>,
    pub(super) ends: Ends,
    pub(super) labels: Box<dyn Labels>,
    pub(super) tag: Tag,
}

impl Stored {
    pub(super) fn arrays<'a>(&'a self, cx: &'a Context) -> Arrays<'a> {
        Arrays {
            grid: cx.grid,
            automaton: &self.automaton,
            ends: &self.ends,
            labels: &*self.labels,
        }
    }
}

impl Flooded {
    /// The labels of a search from the goals, to be made from a route for each cell.
    pub(crate) fn of_routes(task: &Task) -> Self {
        Self { task: task.clone(), kind: Kind::Tree(Tree::default()) }
    }

    /// Adds the route from a cell that comes after those of all earlier ones.
    pub(crate) fn add_route(&mut self, cx: &Context, walk: Walk) -> Result<()> {
        let (Kind::Tree(tree), Some(goal_costs)) = (&mut self.kind, &self.task.backward) else {
            return Err(lost());
        };
        let mut nodes = walk.nodes();
        let goal = nodes.pop().ok_or_else(lost)?;
        let mut label = tree
            .push(goal, Way::root(goal_costs[self.task.goals.partition_point(|&at| at < goal.at)]));
        for (node, price) in nodes.into_iter().zip(walk.prices).rev() {
            label = tree.push(node, tree.after(label, price));
        }
        tree.ends.push(label);
        cx.afford(
            tree.bytes(),
            "this rule needs a route from each cell; a smaller board would shrink it",
        )
    }

    pub(crate) fn bytes(&self) -> u64 {
        match &self.kind {
            Kind::Arrays(stored) => stored.labels.bytes(),
            Kind::Tree(tree) => tree.bytes(),
        }
    }

    /// Gives the engine its scratch back.
    pub(crate) fn release(self, cx: &Context) {
        if let Kind::Arrays(Stored { labels, tag, .. }) = self.kind {
            cx.pool.put(tag, labels);
        }
    }

    /// The nodes on a cell that a search over arrays has reached, each with its label.
    pub(crate) fn labels_on(&self, at: Position) -> Vec<(Node, f64)> {
        let Kind::Arrays(Stored { automaton, labels, .. }) = &self.kind else { return Vec::new() };
        let nodes = (0..automaton.states.len() as u32).map(|state| Node { at, state });
        let labelled = nodes.map(|node| (automaton.own_node(node), labels.label(node)));
        labelled.filter(|it| it.1 <= self.task.max_cost.min(f64::MAX)).collect()
    }

    /// The label of a node, if the search would have given it one.
    pub(crate) fn label(&self, node: Node) -> Option<f64> {
        match &self.kind {
            Kind::Tree(tree) => tree.find(node).map(|label| tree.label(label).1),
            Kind::Arrays(Stored { automaton, labels, .. }) => {
                Some(labels.label(Node { state: automaton.number(node.state)?, ..node }))
            }
        }
    }
}
