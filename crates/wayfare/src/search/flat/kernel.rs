//! What the bucket search needs to know of a compiled rule on a board.

use super::cost::Cost;
use crate::Position;
use crate::compile::{Accepts, Automaton};
use crate::grid::Grid;

/// The inner loop: the steps out of a node.
pub(super) trait Kernel: Send + Sync + 'static {
    type Cost: Cost;

    /// What the planner says of a search with this kernel.
    const REASON: &str;

    /// Calls `visit` with each node one step away, and its cost from here. The node must be on a
    /// cell that [`can_enter`](Self::can_enter). Forbidden steps may be visited, at a cost of
    /// [`Cost::UNREACHED`] or more, since skipping them would take a branch.
    fn expand(
        &mut self,
        grid: &Grid,
        nodes: impl ExactSizeIterator<Item = (usize, Self::Cost)>,
        visit: impl FnMut(usize, Self::Cost),
    );

    /// The same, but it may skip a step where one of these labels leads as far for no more.
    #[inline]
    fn expand_beside(
        &mut self,
        grid: &Grid,
        _labels: &[Self::Cost],
        nodes: impl ExactSizeIterator<Item = (usize, Self::Cost)>,
        visit: impl FnMut(usize, Self::Cost),
    ) {
        self.expand(grid, nodes, visit);
    }

    /// Forgets the last search.
    fn clear(&mut self) {}

    /// Reads a cell that has changed.
    fn refresh(&mut self, grid: &Grid, at: Position);

    fn can_enter(&self, cell: usize) -> bool;
}

/// The states that have labels.
pub(super) struct States {
    pub(super) accepting: Vec<bool>,
    /// The labelled states that stand for each state of the automaton.
    pub(super) entered: Vec<Vec<u32>>,
    /// The most visits that one expansion makes.
    pub(super) fan_out: usize,
}

impl States {
    /// A label for each state of the automaton.
    pub(super) fn of(automaton: &Automaton) -> Self {
        Self {
            accepting: automaton
                .states
                .iter()
                .map(|state| state.accepts != Accepts::Nowhere)
                .collect(),
            entered: (0..automaton.states.len() as u32).map(|state| vec![state]).collect(),
            fan_out: automaton.fan_out(),
        }
    }
}
