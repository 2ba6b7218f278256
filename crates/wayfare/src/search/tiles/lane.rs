//! What differs between the types of label.

use bytemuck::Pod;
use fearless_simd::prelude::*;

use crate::board::convert;
use crate::compile::{Automaton, Edge};
use crate::grid::Grid;
use crate::{Board, Position};

/// The side of a window: a tile and its ring.
pub(super) const SIDE: usize = 16;

/// Part of an edge: what it costs to leave a cell, and then to enter the next in each state.
pub(super) struct Term<T: Lane> {
    pub(super) leave: Option<T::Prices>,
    pub(super) enter: Vec<(usize, T::Prices)>,
}

/// A label. Its type also holds prices, and what the engine knows of a cell.
pub(super) trait Lane:
    Pod + Ord + From<u8> + Into<f64> + TryFrom<u64> + Send + Sync
{
    /// 256 bits of labels, whatever the CPU, so that every CPU finds the same route.
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    /// A price as a function of one cell.
    type Prices: Clone + PartialEq + Send + Sync;

    const LANES: usize = 32 / size_of::<Self>();

    /// The label of a node not reached, and the price of a forbidden step.
    const UNREACHED: Self;

    /// What stands for a cell off the board.
    const OUTSIDE: Self;

    /// Whether a label is a cost, and not just a lower bound on one.
    const IS_EXACT: bool = true;

    /// What the planner says of a search with these labels.
    const REASON: &str;

    /// The cost that a label of 1 stands for. `None` if this type does not suit the board.
    fn unit(_: &Grid, _: &Automaton) -> Option<f64> {
        Some(1.0)
    }

    /// The label for a cost in units, if this type can hold it.
    fn of_units(units: f64) -> Option<Self>;

    /// The sum of two labels, if this type can hold it.
    fn plus(self, other: Self) -> Option<Self> {
        let sum = self.into() + other.into();
        Self::try_from(sum as u64).ok().filter(|&sum| sum < Self::UNREACHED)
    }

    /// An edge, as prices for leaving and entering. `None` if this type cannot express it.
    fn terms(grid: &Grid, automaton: &Automaton, edge: Edge, unit: f64) -> Option<Vec<Term<Self>>>;

    /// The same prices in a unit so many times smaller, if this type can hold them.
    fn scaled(_: &Self::Prices, _factor: u16) -> Option<Self::Prices> {
        None
    }

    /// Nothing on an open cell, and [`UNREACHED`](Self::UNREACHED) on a blocked one, unless the
    /// walker may stand on it and `through_walls` is set.
    fn walls(board: &Board, through_walls: bool) -> Self::Prices;

    /// The most that these prices add on an open cell, if labels can overflow.
    fn dearest(prices: &Self::Prices) -> Self;

    /// About how many instructions it takes to price one vector of cells.
    fn work(prices: &Self::Prices) -> usize;

    /// Reads a rectangle of the board, whose top left cell is `first`. A cell is usually its code.
    #[inline(always)]
    fn read_cells<'a>(board: &Board, first: Position, rows: impl Iterator<Item = &'a mut [Self]>) {
        let codes = board.byte_codes().unwrap_or_default();
        let mut index = board.index(first) as usize;
        for cells in rows {
            convert(&codes[index..], cells, Self::from);
            index += board.cols();
        }
    }

    /// The cost that it stands for.
    #[inline(always)]
    fn cost(self, unit: f64) -> f64 {
        let label: f64 = self.into();
        if label < Self::UNREACHED.into() { label * unit } else { f64::INFINITY }
    }

    /// The prices of a row of cells.
    fn price_row<S: Simd>(
        simd: S,
        prices: &Self::Prices,
        cells: &[Self::Vector<S>; SIDE],
    ) -> [Self::Vector<S>; SIDE];

    /// A sum, which may pass [`UNREACHED`](Self::UNREACHED) but does not wrap round.
    fn add<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;
}
