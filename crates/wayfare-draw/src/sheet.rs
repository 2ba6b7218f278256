//! The board laid flat. Floors lie side by side, in as many bands as suit the room, and each has a
//! gutter above it for its caption.
//!
//! ```text
//! floor 0  floor 1
//! .......  .......
//! floor 2
//! .......
//! ```

use wayfare::{Board, Position};

/// A gutter is this many times narrower than a floor.
const GUTTERS_PER_FLOOR: usize = 8;

/// A *spot* is a row and a column of the sheet. Without floors, each cell is its own spot.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    /// The number of floors, or 1.
    pub(crate) floors: usize,
    /// The rows and columns of a floor.
    pub(crate) floor: (usize, usize),
    /// The floors in a band.
    pub(crate) across: usize,
    pub(crate) gutter: usize,
    /// How far one floor lies from the next, down and to the right.
    pitch: (usize, usize),
}

impl Sheet {
    /// The sheet for a room that is `aspect` times as wide as it is high.
    pub(crate) fn new(board: &Board, aspect: f64) -> Self {
        let floors = board.floors().unwrap_or(1);
        let floor = (board.rows() / floors, board.cols());
        let gutter =
            board.floors().map_or(0, |_| (floor.0.max(floor.1) / GUTTERS_PER_FLOOR).max(1));
        let tallness = (floor.0 + gutter) as f64 / (floor.1 + gutter) as f64;
        let across = ((floors as f64 * tallness * aspect).sqrt().ceil() as usize).clamp(1, floors);
        // The same number of bands, evenly filled.
        let across = floors.div_ceil(floors.div_ceil(across));
        Self { floors, floor, across, gutter, pitch: (floor.0 + gutter, floor.1 + gutter) }
    }

    /// The same for blocks of `stride` spots a side: each floor starts a block, and so does
    /// each gutter.
    pub(crate) fn in_blocks(self, stride: usize) -> Self {
        if self.gutter == 0 {
            return self;
        }
        let pitch = |side: usize| side.next_multiple_of(stride) + stride;
        Self { gutter: stride, pitch: (pitch(self.floor.0), pitch(self.floor.1)), ..self }
    }

    /// Its rows and columns.
    pub(crate) fn size(&self) -> (usize, usize) {
        let (down, right) = self.pitch;
        (self.floors.div_ceil(self.across) * down, self.across * right - self.gutter)
    }

    /// The spot of a floor's first cell.
    pub(crate) fn corner(&self, floor: usize) -> Position {
        let (down, right) = self.pitch;
        (floor / self.across * down + self.gutter, floor % self.across * right)
    }

    pub(crate) fn spot(&self, (row, col): Position) -> Position {
        let (top, left) = self.corner(row / self.floor.0);
        (top + row % self.floor.0, left + col)
    }

    /// The cell on a spot, unless that is in a gutter or after the last floor.
    pub(crate) fn cell(&self, (row, col): Position) -> Option<Position> {
        let (down, right) = self.pitch;
        let floor = row / down * self.across + col / right;
        let (row, col) = ((row % down).checked_sub(self.gutter)?, col % right);
        (floor < self.floors && row < self.floor.0 && col < self.floor.1)
            .then_some((floor * self.floor.0 + row, col))
    }
}

#[cfg(test)]
mod tests {
    use super::{Board, Sheet};

    #[test]
    fn each_cell_lies_on_one_spot() {
        for (floors, rows, cols) in [(1, 1, 1), (5, 2, 3), (7, 20, 1), (3, 1, 30)] {
            let cells = vec![1_u8; floors * rows * cols];
            let board = Board::from_numbers(floors * rows, cols, cells).unwrap();
            let board = board.with_floors(floors).unwrap();
            let sheet = Sheet::new(&board, 1.5).in_blocks(3);
            let (height, width) = sheet.size();
            let spots = (0..height * width).map(|index| (index / width, index % width));
            let mut cells: Vec<_> = spots.filter_map(|spot| sheet.cell(spot)).collect();
            cells.sort_unstable();
            assert!(board.positions().eq(cells));
            assert!(board.positions().all(|at| sheet.cell(sheet.spot(at)) == Some(at)));
        }
    }
}
