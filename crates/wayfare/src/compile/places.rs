//! What `start` and `accept` have answered.

use rustc_hash::FxHashMap;

use crate::grid::Grid;
use crate::node::Node;
use crate::rule::oracle::{Reply, StateId};
use crate::rule::{Place, Reads};

/// Past this many, old answers are dropped: such a rule seldom repeats a question.
pub(super) const MAX_ANSWERS: usize = 1 << 21;

/// The answers of a function of a state and a place, keyed by what it reads of the place.
#[derive(Clone)]
pub(super) struct PlaceTable<T> {
    pub(super) reads: Reads,
    pub(super) answers: FxHashMap<(StateId, u64), Reply<T>>,
}

impl<T> Default for PlaceTable<T> {
    fn default() -> Self {
        Self { reads: Reads::default(), answers: FxHashMap::default() }
    }
}

impl<T> PlaceTable<T> {
    pub(super) fn get(&self, grid: &Grid, node: Node) -> Option<&Reply<T>> {
        self.answers.get(&self.key(grid, node))
    }

    pub(super) fn record<'a>(
        &mut self,
        grid: &Grid,
        nodes: impl Iterator<Item = Node>,
        places: impl Iterator<Item = &'a Place<'a>>,
        replies: Vec<Reply<T>>,
    ) {
        let reads = places.fold(self.reads, |reads, place| reads | place.reads.get());
        if reads != self.reads || self.answers.len() > MAX_ANSWERS {
            self.reads = reads;
            self.answers.clear();
        }
        for (node, reply) in nodes.zip(replies) {
            self.answers.insert(self.key(grid, node), reply);
        }
    }

    pub(super) fn forget_positions(&mut self) {
        if self.reads.any(Reads::POSITION) {
            self.answers = FxHashMap::default();
        }
    }

    fn key(&self, grid: &Grid, Node { at, state }: Node) -> (StateId, u64) {
        if self.reads.any(Reads::POSITION) {
            (state, grid.board.index(at))
        } else if self.reads.any(Reads::HERE) {
            (state, grid.board.key(at))
        } else {
            (state, 0)
        }
    }
}
