//! What the planner asks of an engine, and what it gets back.

use super::ends::Ends;
use super::replay::replay;
use super::trace::lost;
use super::tree::Tree;
use super::{Task, Walk};
use crate::compile::{Accepts, Automaton, Table};
use crate::context::Context;
use crate::hubs::Hubs;
use crate::node::{Node, Seed};
use crate::scratch::{Scratch, Tag};
use crate::{Engine, Position, Result};

/// One engine, set up for one board and rule.
pub(super) trait Searcher: Send + Sync {
    /// The memory that it is sure to need, or `None` if it does not serve this task.
    fn bytes_for(&self, task: &Task) -> Option<u64>;

    fn search(&self, search: &Search) -> Result<Attempt>;

    /// Whether it is buckets, and its labels from these seeds would be whole and below 2^31.
    fn has_whole_buckets(&self, _seeds: &[Seed]) -> bool {
        false
    }
}

/// A task, with all that an engine needs for it.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) task: &'a Task,
    /// What compiling learnt of the rule.
    pub(super) table: &'a Table,
    /// The one that runs forwards, and the task's ends in its states. A lazy search has neither.
    pub(super) automaton: Option<&'a Automaton>,
    pub(super) ends: &'a Ends,
}

impl Search<'_> {
    /// Whether a route may end on a node of a goal, in one of the rule's own states.
    pub(super) fn accepts(&self, node: Node) -> bool {
        let number = self.automaton.and_then(|it| Some((it, it.number(node.state)?)));
        number.is_some_and(|(automaton, state)| {
            automaton.states[state as usize].accepts != Accepts::Nowhere
                && !self.ends.refuses(Node { state, ..node })
        })
    }

    /// The cheapest route along these cells, from a start to a goal.
    pub(super) fn replay(&self, path: Vec<Position>) -> Result<Walk> {
        let (&start, &at) = path.first().zip(path.last()).ok_or_else(lost)?;
        replay(self.cx, self.table, self.ends.starts_on(start), path, |state| {
            self.accepts(Node { at, state })
        })
    }
}

/// About how many instructions buckets would spend on a cell, which an engine with vectors must beat.
#[derive(Clone, Copy)]
pub(super) struct BucketWork {
    /// With chains contracted, where the task allows that.
    pub(super) least: f64,
    pub(super) most: f64,
}

impl BucketWork {
    pub(super) fn on(self, task: &Task) -> f64 {
        if task.may_contract() { self.least } else { self.most }
    }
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

    /// Who went into each group of links, by the state in which they came out.
    fn hubs(&self) -> &Hubs;
}

/// Which engine searched, and why.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) engine: Engine,
    pub(crate) reason: &'static str,
    pub(crate) states: usize,
}
