//! The open cells as bits, laid out once for each way of reading them, so that a straight run of
//! 56 cells is scanned with three loads.

use crate::{Board, Move, Position};

/// The most cells that one scan covers: what is left of a word that starts inside a byte.
const REACH: u32 = 56;

/// What lies on a straight line, from one cell on.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// The open cells, counting the first.
    pub(super) to_wall: u32,
    /// The steps to the first cell where a wall at the side has just ended, or the scan must pause.
    pub(super) to_turn: u32,
}

/// A cell, and a straight direction to look in.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    way: &'a Way,
    index: usize,
}

pub(super) struct Lines {
    /// For north, east, south and west.
    ways: [Way; 4],
}

/// Lines of cells in one direction, with closed cells all round.
struct Way {
    bits: Vec<u8>,
    /// The bits between one line and the next.
    pitch: usize,
    /// The bit of cell (0, 0), and what a row and a column add to it, wrapping round.
    origin: usize,
    per_row: usize,
    per_col: usize,
}

impl Way {
    fn new(board: &Board, (drow, dcol): Move) -> Self {
        let (lines, length) =
            if drow == 0 { (board.rows(), board.cols()) } else { (board.cols(), board.rows()) };
        let pitch = length + 1;
        let along = ((drow + dcol) as isize).cast_unsigned();
        let (per_row, per_col) = if drow == 0 { (pitch, along) } else { (along, pitch) };
        let origin = pitch + if drow + dcol < 0 { length - 1 } else { 0 };
        Self { bits: vec![0; (lines + 2) * pitch / 8 + 16], pitch, origin, per_row, per_col }
    }

    #[inline]
    fn index(&self, (row, col): Position) -> usize {
        self.origin
            .wrapping_add(row.wrapping_mul(self.per_row))
            .wrapping_add(col.wrapping_mul(self.per_col))
    }

    /// The cells from this bit on.
    #[inline]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.bits[index / 8..][..8].as_chunks().0[0]) >> (index % 8)
    }
}

impl Lines {
    pub(super) fn new(board: &Board) -> Self {
        let mut ways = [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|mv| Way::new(board, mv));
        let (mut weights, mut open) = (vec![0.0; board.cols()], Vec::new());
        for row in 0..board.rows() {
            board.copy_weights((row, 0), &mut weights);
            open.clear();
            open.extend((0..board.cols()).filter(|&col| weights[col].is_finite()));
            for way in &mut ways {
                for &col in &open {
                    let index = way.index((row, col));
                    way.bits[index / 8] |= 1 << (index % 8);
                }
            }
        }
        Self { ways }
    }

    pub(super) fn set(&mut self, at: Position, is_open: bool) {
        for way in &mut self.ways {
            let index = way.index(at);
            let byte = &mut way.bits[index / 8];
            *byte = *byte & !(1 << (index % 8)) | u8::from(is_open) << (index % 8);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.ways.iter().map(|way| way.bits.len()).sum()
    }

    #[inline]
    pub(super) fn cursor(&self, at: Position, (drow, dcol): Move) -> Cursor<'_> {
        let way = &self.ways[if drow == 0 { 2 - dcol } else { 1 + drow } as usize];
        Cursor { way, index: way.index(at) }
    }

    /// Whether a walker can take these steps, if the cell where they end is open.
    #[inline]
    pub(super) fn is_clear(
        &self,
        at: Position,
        heading @ (drow, dcol): Move,
        steps: usize,
    ) -> bool {
        let mut sides = [(drow, 0), (0, dcol)].into_iter().filter(|&side| side != (0, 0));
        sides.all(|side| self.cursor(at, side).faces_open_along(heading, steps))
    }
}

#[inline]
pub(super) fn moved((row, col): Position, (drow, dcol): Move, times: usize) -> Position {
    let shift = |from: usize, delta: i32| from.wrapping_add_signed(delta as isize * times as isize);
    (shift(row, drow), shift(col, dcol))
}

impl Cursor<'_> {
    /// Whether the cell and the one that it faces are open, before each of these steps.
    #[inline]
    fn faces_open_along(mut self, heading: Move, steps: usize) -> bool {
        (0..steps).all(|_| {
            let is_open = self.way.word(self.index) & 3 == 3;
            self.advance(heading);
            is_open
        })
    }

    /// Whether the cell one move away is open.
    #[inline]
    pub(super) fn faces_open(self) -> bool {
        self.way.word(self.index) & 2 != 0
    }

    #[inline]
    pub(super) fn advance(&mut self, (drow, dcol): Move) {
        let shift = self.way.index((drow as usize, dcol as usize)).wrapping_sub(self.way.origin);
        self.index = self.index.wrapping_add(shift);
    }

    #[inline(always)]
    pub(super) fn look(self) -> Sight {
        let Self { way, index } = self;
        let opens = |side: u64| side & !(side << 1);
        let turns = (opens(way.word(index - way.pitch)) | opens(way.word(index + way.pitch))) & !1;
        Sight {
            to_wall: way.word(index).trailing_ones(),
            to_turn: (turns | 1 << REACH).trailing_zeros(),
        }
    }
}
