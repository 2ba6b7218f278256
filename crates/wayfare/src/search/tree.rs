//! Labels that were made on demand, each with the one that it came from.

use std::iter;

use crate::graph::Node;
use crate::rule::oracle::StateId;
use crate::{Board, Limit, Result};

const NONE: u32 = u32::MAX;

struct Label {
    cost: f64,
    row: u32,
    col: u32,
    state: StateId,
    parent: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    labels: Vec<Label>,
    /// For each cell reached, its cheapest label in an accepting state.
    pub(super) ends: Vec<u32>,
}

impl Tree {
    pub(super) fn len(&self) -> u32 {
        self.labels.len() as u32
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.labels[..]) + size_of_val(&self.ends[..])) as u64
    }

    /// Fails well before labels run out of numbers.
    pub(super) fn check_room(&self) -> Result<()> {
        if self.len() > NONE / 2 { Err(Limit::Labels((NONE / 2).into()).into()) } else { Ok(()) }
    }

    /// Adds a label, and returns its number.
    #[inline]
    pub(super) fn push(&mut self, Node { at, state }: Node, cost: f64, parent: Option<u32>) -> u32 {
        let (row, col, parent) = (at.0 as u32, at.1 as u32, parent.unwrap_or(NONE));
        self.labels.push(Label { cost, row, col, state, parent });
        self.len() - 1
    }

    /// A label's node and cost.
    #[inline]
    pub(super) fn label(&self, id: u32) -> (Node, f64) {
        let Label { cost, row, col, state, .. } = self.labels[id as usize];
        (Node { at: (row as usize, col as usize), state }, cost)
    }

    pub(super) fn path_to(&self, id: u32) -> Vec<Node> {
        let parent = |&id: &u32| Some(self.labels[id as usize].parent).filter(|&id| id != NONE);
        let mut nodes: Vec<_> =
            iter::successors(Some(id), parent).map(|id| self.label(id).0).collect();
        nodes.reverse();
        nodes
    }

    pub(super) fn field(&self, board: &Board, costs: &mut [f64]) {
        for (node, cost) in self.ends.iter().map(|&id| self.label(id)) {
            costs[board.index(node.at) as usize] = cost;
        }
    }
}
