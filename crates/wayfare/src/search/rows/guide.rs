//! A lower bound on the cost from each cell to a goal, which orders the tiles as A* orders nodes.

use super::store::Store;
use super::window::WIDTH;
use crate::Position;
use crate::grid::Grid;
use crate::node::Node;
use crate::search::bound::Bound;
use crate::search::engine::Labels;

pub(super) enum Guide<'a> {
    None,
    /// From the least price of each move.
    Straight(Bound<'a>),
    /// From a search back from the goals with no state, whose labels are final up to this cost.
    Searched(&'a Store, f64),
}

impl Guide<'_> {
    pub(super) fn from(&self, at: Position) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Straight(bound) => bound.from(at, at),
            Self::Searched(store, radius) => store.label(Node { at, state: 0 }).min(*radius),
        }
    }

    /// Writes the bound on each cell of the window whose first cell is given. They begin as 0.
    pub(super) fn fill(&self, grid: &Grid, (top, left): Position, bounds: &mut [f64]) {
        let cols = WIDTH.min(grid.board.cols() - left);
        for (row, bounds) in (top..grid.board.rows()).zip(bounds.chunks_mut(WIDTH)) {
            match self {
                Self::None => return,
                // One bound for the row is nearly as good, and far less work.
                Self::Straight(bound) => {
                    bounds.fill(bound.from((row, left), (row, left + WIDTH - 1)))
                }
                Self::Searched(store, radius) => {
                    store.read(Node { at: (row, left), state: 0 }, &mut bounds[..cols]);
                    bounds
                        .iter_mut()
                        .for_each(|bound| *bound = if *bound < *radius { *bound } else { *radius });
                }
            }
        }
    }
}
