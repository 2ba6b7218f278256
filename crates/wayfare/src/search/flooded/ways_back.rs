//! The seed that serves each cell, and the direction towards it.

use super::forest::Forest;
use super::{Flooded, Kind};
use crate::compile::Table;
use crate::context::Context;
use crate::node::Node;
use crate::{Move, Position, Result};

/// For each cell that was reached, in order: the cell of its seed, and the move towards that.
#[derive(Default)]
pub(crate) struct WaysBack {
    /// By their indices on the board.
    pub(crate) seeds: Vec<usize>,
    pub(crate) moves: Vec<Option<Move>>,
}

impl Flooded {
    /// Whether the way back from a cell is the same in every state.
    pub(crate) fn has_one_state(&self) -> bool {
        match &self.kind {
            Kind::Arrays(stored) => stored.automaton.states.len() <= 1,
            Kind::Tree(tree) => {
                (1..tree.len()).all(|it| tree.label(it).0.state == tree.label(0).0.state)
            }
        }
    }

    /// As [`costs`](Self::costs), with the seed of each cell, and if they are wanted the moves.
    pub(crate) fn ways_back(
        &self,
        cx: &Context,
        table: &Table,
        costs: &mut [f64],
        wants_moves: bool,
    ) -> Result<WaysBack> {
        let board = &cx.grid.board;
        let towards =
            |at: Position, to: Position| (to.0 as i32 - at.0 as i32, to.1 as i32 - at.1 as i32);
        let mut states = vec![0; if self.has_one_state() { 0 } else { costs.len() }];
        self.ends(cx, table, costs, &mut states)?;
        let reached =
            || board.positions().zip(&*costs).filter(|it| it.1.is_finite()).map(|it| it.0);
        let mut ways = WaysBack::default();
        match &self.kind {
            Kind::Tree(tree) => {
                let roots = tree.roots();
                for (at, label) in reached().filter_map(|at| Some((at, tree.end_on(at)?))) {
                    ways.seeds.push(board.index(tree.label(roots[label as usize]).0.at) as usize);
                    ways.moves.push(tree.parent(label).map(|it| towards(at, tree.label(it).0.at)));
                }
            }
            Kind::Arrays(stored) => {
                let mut forest = Forest::new(cx, stored.arrays(cx))?;
                let node = |at| Node {
                    at,
                    state: states.get(board.index(at) as usize).copied().unwrap_or(0),
                };
                for at in reached().filter(|_| wants_moves) {
                    ways.moves.push(forest.cell_before(node(at))?.map(|to| towards(at, to)));
                }
                ways.seeds.reserve(costs.len());
                for at in reached() {
                    ways.seeds.push(forest.root(node(at))?);
                }
            }
        }
        Ok(ways)
    }

    /// The cell of the seed of each of these, if the search has a list of its labels.
    pub(crate) fn listed_seeds(&self, cells: &[Position]) -> impl Iterator<Item = Position> {
        let tree =
            if let Kind::Tree(tree) = &self.kind { Some((tree, tree.roots())) } else { None };
        cells.iter().filter_map(move |&at| {
            let (tree, roots) = tree.as_ref()?;
            Some(tree.label(roots[tree.end_on(at)? as usize]).0.at)
        })
    }
}
