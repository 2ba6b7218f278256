//! A move, and the cells that it touches.

use super::Shape;
use crate::{Corners, Move, Offset};

/// The part that a cell has in a step, which is also its index in [`Stride::cells`].
pub(crate) mod role {
    pub(crate) const HERE: usize = 0;
    /// The two cells beside a unit diagonal, or under a long move.
    pub(crate) const BETWEEN: [usize; 2] = [1, 2];
    pub(crate) const THERE: usize = 3;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub(crate) offset: Offset,
    pub(crate) length: f64,
    /// The layers that hold its length, east and north, if those differ by row.
    pub(crate) by_row: Option<[u16; 3]>,
    /// Where the cell in each [`role`] lies, from the cell that the search leaves.
    pub(crate) cells: [Offset; 4],
    /// How many of the cells between must be open.
    pub(crate) open_between: u8,
    /// Whether the move passes over them, so that their weights and heights count.
    pub(crate) passes_over: bool,
}

impl Stride {
    pub(super) fn new(offset: Offset, shape: &Shape, corners: Corners, sweeps: bool) -> Self {
        let (drow, dcol) = offset.flat();
        let ([a, b], open_between, passes_over) =
            match (drow.unsigned_abs(), dcol.unsigned_abs(), corners) {
                (1, 1, Corners::NoCut) => ([(drow, 0), (0, dcol)], 2, false),
                (1, 1, Corners::NoSqueeze) => ([(drow, 0), (0, dcol)], 1, false),
                (2, 1, _) if sweeps => ([(drow / 2, 0), (drow / 2, dcol)], 2, true),
                (1, 2, _) if sweeps => ([(0, dcol / 2), (drow, dcol / 2)], 2, true),
                _ => ([(0, 0); 2], 0, false),
            };
        let cells = [Offset::ZERO, a.into(), b.into(), offset];
        Self {
            offset,
            length: shape.length(offset),
            by_row: None,
            cells,
            open_between,
            passes_over,
        }
    }

    /// The move, for an engine that serves only one floor.
    #[inline]
    pub(crate) fn mv(&self) -> Move {
        self.offset.flat()
    }

    #[inline]
    pub(crate) fn between(&self) -> [Offset; 2] {
        role::BETWEEN.map(|role| self.cells[role])
    }

    /// The roles of the cells left, passed over and entered.
    pub(crate) fn touched(&self) -> &'static [usize] {
        const LONG: [usize; 4] = [role::HERE, role::BETWEEN[0], role::BETWEEN[1], role::THERE];
        if self.passes_over { &LONG } else { &[role::HERE, role::THERE] }
    }

    /// The role of the cell in the upper row, on a step that runs forwards.
    pub(super) fn upper(&self) -> usize {
        if self.offset.rows < 0 { role::THERE } else { role::HERE }
    }

    /// The same step, for a search that takes it backwards.
    pub(crate) fn reversed(&self) -> Self {
        let cells = self.cells.map(|cell| cell.minus(self.offset));
        Self { offset: self.back(), cells, ..*self }
    }

    /// From the cell entered to the cell left.
    #[inline]
    pub(crate) fn back(&self) -> Offset {
        self.offset.opposite()
    }
}
