//! Where cells and labels lie in the flat arrays.
//!
//! Each floor is padded with closed cells, so a step needs no test for the edge. A *cell* is an
//! index into a padded plane, and a *node* is `cell * states + state`.

use bytemuck::Pod;

use crate::grid::Grid;
use crate::search::pages::Pages;
use crate::{Offset, Position};

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    rows: usize,
    cols: usize,
    /// The distance between rows. What it has beyond `cols` pads both sides.
    pitch: Divisor,
    /// The rows of a floor, without its padding and with it.
    floor_rows: [Divisor; 2],
    has_floors: bool,
    /// The cell of position (0, 0).
    origin: usize,
    states: Divisor,
}

impl Layout {
    /// A layout with room for a move off any edge, and a look as far as `sight` from there.
    pub(super) fn new(grid: &Grid, states: usize, sight: [usize; 3]) -> Self {
        let (moves, [floors, floor_rows, cols]) = (grid.longest_move(), grid.shape.sides);
        let pad = (moves[1].max(1) + sight[1], moves[2].max(1) + sight[2]);
        let floor_rows = [floor_rows, floor_rows + pad.0];
        let mut pitch = cols + pad.1;
        if pitch > 512 {
            // An odd number of cache lines keeps a front's rows from competing for cache sets.
            pitch = pitch.next_multiple_of(64) | 64;
        }
        Self {
            rows: grid.board.rows(),
            cols,
            pitch: Divisor::new(pitch),
            floor_rows: floor_rows.map(Divisor::new),
            has_floors: floors > 1,
            origin: ((moves[0] + sight[0]) * floor_rows[1] + pad.0) * pitch + pad.1,
            states: Divisor::new(states.max(1)),
        }
    }

    #[inline]
    pub(super) fn states(&self) -> usize {
        self.states.divisor
    }

    pub(super) fn cells(&self) -> u64 {
        (self.padded_row(self.rows - 1) as u64 + 1) * self.pitch.divisor as u64
            + 2 * self.origin as u64
    }

    pub(super) fn nodes(&self) -> u64 {
        self.cells().saturating_mul(self.states() as u64)
    }

    #[inline]
    fn padded_row(&self, row: usize) -> usize {
        if !self.has_floors {
            return row;
        }
        let (floor, row) = self.floor_rows[0].divide(row);
        floor * self.floor_rows[1].divisor + row
    }

    #[inline]
    pub(super) fn cell(&self, (row, col): Position) -> usize {
        self.origin + self.padded_row(row) * self.pitch.divisor + col
    }

    /// The position of a cell of the board.
    #[inline]
    pub(super) fn position(&self, cell: usize) -> Position {
        let (row, col) = self.pitch.divide(cell.wrapping_sub(self.origin));
        if !self.has_floors {
            return (row, col);
        }
        let (floor, row) = self.floor_rows[1].divide(row);
        (floor * self.floor_rows[0].divisor + row, col)
    }

    /// What a move adds to a cell, wrapping round.
    pub(super) fn offset(&self, Offset { floors, rows, cols }: Offset) -> usize {
        let rows = floors as isize * self.floor_rows[1].divisor as isize + rows as isize;
        (rows * self.pitch.divisor as isize + cols as isize).cast_unsigned()
    }

    #[inline]
    pub(super) fn node(&self, cell: usize, state: usize) -> usize {
        cell * self.states() + state
    }

    /// A node's cell and state.
    #[inline]
    pub(super) fn split(&self, node: usize) -> (usize, usize) {
        self.states.divide(node)
    }

    /// A padded plane, with each row of the board written by `write_row`.
    pub(super) fn plane<T: Pod>(
        &self,
        padding: T,
        mut write_row: impl FnMut(usize, &mut [T]),
    ) -> Pages<T> {
        let mut plane = Pages::filled(padding, self.cells() as usize);
        for row in 0..self.rows {
            write_row(row, &mut plane[self.cell((row, 0))..][..self.cols]);
        }
        plane
    }
}

/// Division by multiplication, exact for dividends and divisors below 2^32 and 2^31.
#[derive(Clone, Copy, Debug)]
struct Divisor {
    divisor: usize,
    /// 2^63 / divisor, rounded up.
    reciprocal: u64,
}

impl Divisor {
    fn new(divisor: usize) -> Self {
        Self { divisor, reciprocal: (1_u64 << 63).div_ceil(divisor as u64) }
    }

    /// The quotient and the remainder.
    #[inline]
    fn divide(self, dividend: usize) -> (usize, usize) {
        let quotient =
            ((u128::from(self.reciprocal) * u128::from(2 * dividend as u64)) >> 64) as usize;
        (quotient, dividend - quotient * self.divisor)
    }
}
