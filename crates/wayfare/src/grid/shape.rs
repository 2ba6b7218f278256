//! Where a move leads, and how far that is: floors, edges that wrap, and hexagons.

use std::ops::Range;

use crate::{Board, Offset, Options, Position};

/// The floors lie one below another in the rows of a [`Position`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// The floors, the rows of each and the columns.
    pub(crate) sides: [usize; 3],
    pub(crate) wraps: [bool; 3],
    cell_size: [f64; 3],
    pub(crate) is_hex: bool,
    is_plain: bool,
}

impl Shape {
    pub(super) fn new(board: &Board, options: &Options, is_hex: bool) -> Self {
        let (floors, wrap) = (board.floors().unwrap_or(1), options.wrap);
        let wraps = [wrap.floors, wrap.rows, wrap.cols];
        Self {
            sides: [floors, board.rows() / floors, board.cols()],
            wraps,
            cell_size: [options.floor_height, options.cell_size.0, options.cell_size.1],
            is_hex,
            is_plain: board.floors().is_none() && wraps == [false; 3],
        }
    }

    /// Whether the board is one rectangle with four edges.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.is_plain
    }

    pub(crate) fn has_wrap(&self) -> bool {
        self.wraps != [false; 3]
    }

    /// A cell's floor, its row on that floor, and its column.
    #[inline]
    pub(crate) fn split(&self, (row, col): Position) -> [usize; 3] {
        if self.sides[0] == 1 {
            [0, row, col]
        } else {
            [row / self.sides[1], row % self.sides[1], col]
        }
    }

    /// The cell at an offset, if there is one.
    #[inline]
    pub(crate) fn shift(&self, at: Position, by: Offset) -> Option<Position> {
        if !self.is_plain {
            return self.shift_within(at, by, self.wraps);
        }
        let to = self.moved(at, by);
        (to.0 < self.sides[1] && to.1 < self.sides[2] && by.floors == 0).then_some(to)
    }

    /// The cell at an offset that is known to stay on the board.
    #[inline]
    pub(crate) fn moved(&self, at: Position, by: Offset) -> Position {
        if !self.is_plain {
            return self.shift_within(at, by, self.wraps).unwrap_or(at);
        }
        (at.0.wrapping_add_signed(by.rows as isize), at.1.wrapping_add_signed(by.cols as isize))
    }

    /// Whether an offset passes an edge, be it one that wraps or not.
    #[inline]
    pub(crate) fn leaves(&self, at: Position, by: Offset) -> bool {
        self.shift_within(at, by, [false; 3]).is_none()
    }

    fn shift_within(&self, at: Position, by: Offset, wraps: [bool; 3]) -> Option<Position> {
        let (at, by) = (self.split(at), by.parts());
        let along = |axis: usize| {
            let (to, side) = (at[axis] as i64 + i64::from(by[axis]), self.sides[axis] as i64);
            match (0..side).contains(&to) {
                true => Some(to as usize),
                false => wraps[axis].then(|| to.rem_euclid(side) as usize),
            }
        };
        Some((along(0)? * self.sides[1] + along(1)?, along(2)?))
    }

    /// The cells in these rows that lie within a `depth` of an edge that wraps. With none, all.
    pub(crate) fn rim(
        &self,
        rows: Range<usize>,
        depth: Option<[usize; 3]>,
    ) -> impl Iterator<Item = Position> + use<> {
        let shape = *self;
        let inner = move |axis: usize| {
            let side = shape.sides[axis];
            let depth = depth.map_or(side, |depth| if shape.wraps[axis] { depth[axis] } else { 0 });
            depth.min(side)..side.saturating_sub(depth).max(depth.min(side))
        };
        rows.flat_map(move |row| {
            let [floor, line, _] = shape.split((row, 0));
            let is_inner = inner(0).contains(&floor) && inner(1).contains(&line);
            let skipped = if is_inner { inner(2) } else { 0..0 };
            (0..skipped.start).chain(skipped.end..shape.sides[2]).map(move |col| (row, col))
        })
    }

    /// The first cell from which a move that fits the board stays on it.
    pub(crate) fn first_origin(&self, by: Offset) -> Position {
        let [floor, row, col] =
            [0, 1, 2].map(|axis| (-by.parts()[axis]).max(0) as usize % self.sides[axis]);
        (floor * self.sides[1] + row, col)
    }

    /// The least offset from one cell to another.
    pub(crate) fn between(&self, at: Position, to: Position) -> Offset {
        let (at, to) = (self.split(at), self.split(to));
        let [floors, rows, cols] = std::array::from_fn(|axis| {
            let (gap, side) = (to[axis] as i64 - at[axis] as i64, self.sides[axis] as i64);
            (if self.wraps[axis] && 2 * gap.abs() > side { gap - gap.signum() * side } else { gap })
                as i32
        });
        Offset { floors, rows, cols }
    }

    /// How far an offset goes up, south and east.
    pub(crate) fn span(&self, by: Offset) -> [f64; 3] {
        let ([floors, rows, cols], [depth, height, width]) =
            (by.parts().map(f64::from), self.cell_size);
        match self.is_hex {
            true => [0.0, rows * width * 0.75_f64.sqrt(), (cols + rows / 2.0) * width],
            false => [floors * depth, rows * height, cols * width],
        }
    }

    /// The length of a move. A wait has length 1.
    pub(crate) fn length(&self, by: Offset) -> f64 {
        match by {
            Offset::ZERO => 1.0,
            _ if self.is_hex => self.cell_size[2],
            _ => self.span(by).iter().map(|part| part * part).sum::<f64>().sqrt(),
        }
    }
}
