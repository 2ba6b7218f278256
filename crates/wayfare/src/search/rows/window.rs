//! Where tiles, their windows and their labels lie.

use std::ops::Range;

use crate::Position;
use crate::grid::Grid;

/// The cells in a row of a window: eight vectors, which is as many as stay in registers.
pub(super) const WIDTH: usize = 32;
pub(super) const HEIGHT: usize = 32;
pub(super) const AREA: usize = WIDTH * HEIGHT;
/// Labels before a window's first and after its last, for a shifted row to run into.
pub(super) const PAD: usize = 8;

/// A tile's index, row by row.
pub(super) type Tile = u32;

/// The tiles along one side of the board.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The cells of the ring on each side: as far as a move goes.
    pub(super) ring: usize,
    /// The cells of a tile, which is also how far apart windows are.
    pub(super) step: usize,
    pub(super) count: usize,
}

impl Axis {
    fn new(cells: usize, window: usize, ring: usize) -> Self {
        let step = window - 2 * ring;
        Self { ring, step, count: cells.saturating_sub(ring).div_ceil(step).max(1) }
    }

    /// The tile that has a cell, and the cell's place in its window. The first has its ring too.
    #[inline]
    pub(super) fn locate(self, cell: usize) -> (usize, usize) {
        let tile = (cell.saturating_sub(self.ring) as u32 / self.step as u32) as usize;
        (tile, cell - tile * self.step)
    }

    /// For the tile before, this one and the one after: its index, and the places in this one's
    /// window that are its cells.
    pub(super) fn around(self, tile: usize) -> impl Iterator<Item = (usize, Range<usize>)> + Clone {
        let (first, end) = (if tile == 0 { 0 } else { self.ring }, self.ring + self.step);
        let parts = [
            (tile.wrapping_sub(1), 0..first),
            (tile, first..end),
            (tile + 1, end..end + self.ring),
        ];
        parts.into_iter().filter(move |it| it.0 < self.count && !it.1.is_empty())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub(super) rows: Axis,
    pub(super) cols: Axis,
    pub(super) states: usize,
}

impl Tiling {
    pub(super) fn new(grid: &Grid, states: usize) -> Self {
        let (board, reach) = (&grid.board, grid.reach());
        Self {
            rows: Axis::new(board.rows(), HEIGHT, reach.0),
            cols: Axis::new(board.cols(), WIDTH, reach.1),
            states,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.rows.count * self.cols.count
    }

    /// The labels of one window, with their padding.
    pub(super) fn window_len(&self) -> usize {
        self.states * AREA + 2 * PAD
    }

    pub(super) fn window_bytes(&self) -> u64 {
        (self.window_len() * size_of::<f64>()) as u64
    }

    #[inline]
    pub(super) fn tile(&self, row: usize, col: usize) -> Tile {
        (row * self.cols.count + col) as Tile
    }

    /// A tile's row and column among the tiles.
    #[inline]
    pub(super) fn split(&self, tile: Tile) -> (usize, usize) {
        let count = self.cols.count as u32;
        ((tile / count) as usize, (tile % count) as usize)
    }

    /// The first cell of a tile's window.
    pub(super) fn corner(&self, tile: Tile) -> Position {
        let (row, col) = self.split(tile);
        (row * self.rows.step, col * self.cols.step)
    }

    /// The tile that has a cell, and where the cell's label in a state lies in its window.
    #[inline]
    pub(super) fn locate(&self, (row, col): Position, state: usize) -> (Tile, usize) {
        let ((tile_row, row), (tile_col, col)) = (self.rows.locate(row), self.cols.locate(col));
        (self.tile(tile_row, tile_col), PAD + state * AREA + row * WIDTH + col)
    }

    /// The tile itself and those that touch it.
    pub(super) fn neighbourhood(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        let (row, col) = self.split(tile);
        let cols = self.cols.around(col);
        self.rows
            .around(row)
            .flat_map(move |row| cols.clone().map(move |col| self.tile(row.0, col.0)))
    }
}
