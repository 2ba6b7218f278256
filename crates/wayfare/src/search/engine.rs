//! What the planner asks of an engine, and what it gets back.

use super::tree::Tree;
use super::{Task, Walk};
use crate::compile::Table;
use crate::context::Context;
use crate::graph::Node;
use crate::scratch::{Scratch, Tag};
use crate::{Engine, Result};

/// One engine, set up for one board and rule.
pub(super) trait Searcher: Send + Sync {
    /// The memory that it is sure to need, or `None` if it does not serve this task.
    fn bytes_for(&self, task: &Task) -> Option<u64>;

    fn search(&self, search: &Search) -> Result<Attempt>;
}

/// A task, with all that an engine needs for it.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) task: &'a Task,
    /// What compiling learnt of the rule.
    pub(super) table: &'a Table,
    /// The starts in the automaton's states, sorted by node. Empty if there is no automaton.
    pub(super) seeds: &'a [Seed],
}

/// A node where a search begins, and what has been paid there.
#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub(super) node: Node,
    pub(super) cost: f64,
}

/// How one engine's try at a task ended.
pub(super) enum Attempt {
    Done(Found, Choice),
    /// It found that it cannot do this task: its labels are too narrow for the costs, say.
    Declined,
    /// The board winds so much that no engine with vectors will pay.
    Winding,
}

pub(super) enum Found {
    /// The cheapest route, if there is one, from an engine that has no use but routes.
    Walk(Option<Walk>),
    /// The engine's scratch, with the tag under which to put it back.
    Labels(Box<dyn Labels>, Tag),
    Tree(Tree),
}

/// A label for each cell and state of the automaton. Infinity stands for none.
///
/// Those that the task needs are final. Any other is the cost of some walk.
pub(super) trait Labels: Scratch {
    fn label(&self, node: Node) -> f64;

    /// Writes the labels of one state on the cells from `first` rightwards.
    fn read(&self, first: Node, out: &mut [f64]);
}

/// Which engine searched, and why.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) engine: Engine,
    pub(crate) reason: &'static str,
    pub(crate) states: usize,
}
