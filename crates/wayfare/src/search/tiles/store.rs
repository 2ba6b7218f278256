//! The labels of the whole board, and the queue of tiles.
//!
//! Each state has a row-major plane, padded so that every tile has a whole ring of cells round it.

use fearless_simd::{Level, dispatch};

use super::lane::{Lane, SIDE};
use crate::board::convert;
use crate::context::Context;
use crate::heap::Heap;
use crate::hubs::Hubs;
use crate::node::Node;
use crate::scratch::Scratch;
use crate::search::engine::Labels;
use crate::search::pages::Pages;
use crate::{Board, Position, Result};

/// The side of a tile.
pub(super) const TILE: usize = SIDE - 2;
pub(super) const TILE_AREA: usize = TILE * TILE;

/// A tile's `(row, col)` among the tiles.
pub(super) type Tile = (u32, u32);

pub(super) fn tile_of((row, col): Position) -> Tile {
    ((row / TILE) as u32, (col / TILE) as u32)
}

/// The tile's first cell, which is also its window's first cell in the padded planes.
pub(super) fn corner_of((row, col): Tile) -> Position {
    (row as usize * TILE, col as usize * TILE)
}

/// The key of a tile that has never been queued. Other keys are the upper half of a cost's bits,
/// which sort as costs do, and round down.
const UNTOUCHED: u32 = u32::MAX;
/// The key of a tile that has been visited, and is not queued.
const IDLE: u32 = u32::MAX - 1;

pub(super) struct Store<T> {
    labels: Pages<T>,
    pitch: usize,
    plane: usize,
    tile_cols: usize,
    keys: Vec<u32>,
    queue: Heap,
    /// The cost that a label of 1 stands for.
    unit: f64,
    simd: Level,
    /// Only these tiles have labels.
    touched: Vec<Tile>,
    pub(super) hubs: Hubs,
}

impl<T: Lane> Store<T> {
    pub(super) fn new(cx: &Context, states: usize) -> Result<Self> {
        let board = &cx.grid.board;
        let (rows, pitch) = Self::padded(board);
        let tile_cols = board.cols().div_ceil(TILE);
        Ok(Self {
            labels: Pages::filled_under(&cx.watch, T::UNREACHED, states * rows * pitch)?,
            pitch,
            plane: rows * pitch,
            tile_cols,
            keys: vec![UNTOUCHED; board.rows().div_ceil(TILE) * tile_cols],
            queue: Heap::default(),
            unit: 1.0,
            simd: cx.grid.simd,
            touched: Vec::new(),
            hubs: Hubs::default(),
        })
    }

    pub(super) fn bytes_for(board: &Board, states: usize) -> u64 {
        let (rows, pitch) = Self::padded(board);
        rows as u64 * pitch as u64 * (states * size_of::<T>()) as u64 + board.area() / 16
    }

    /// The rows and pitch of a plane. An odd number of cache lines spreads rows over cache sets.
    fn padded(board: &Board) -> (usize, usize) {
        let (side, line) = (|cells: usize| cells.next_multiple_of(TILE) + 2, 64 / size_of::<T>());
        (side(board.rows()), side(board.cols()).next_multiple_of(line) | line)
    }

    /// Visits each row of labels in a tile's window, with its number.
    #[inline(always)]
    pub(super) fn for_each_row(
        &mut self,
        tile: Tile,
        state: usize,
        mut visit: impl FnMut(usize, &mut [T; SIDE]),
    ) {
        let ((top, left), pitch) = (corner_of(tile), self.pitch);
        let labels = &mut self.labels[state * self.plane + top * pitch + left..];
        for row in 0..SIDE {
            visit(row, &mut labels[row * pitch..][..SIDE].as_chunks_mut().0[0]);
        }
    }

    fn index(&self, (row, col): Position, state: usize) -> usize {
        state * self.plane + (row + 1) * self.pitch + col + 1
    }

    pub(super) fn label(&self, at: Position, state: usize) -> T {
        self.labels[self.index(at, state)]
    }

    pub(super) fn set_label(&mut self, at: Position, state: usize, label: T) {
        let index = self.index(at, state);
        self.labels[index] = label;
    }

    pub(super) fn touched(&self) -> usize {
        self.touched.len()
    }

    /// Whether any node has been reached with this label or more.
    pub(super) fn has_label_from(&mut self, least: T) -> bool {
        let mut found = false;
        self.for_each_touched_run(|labels| found |= has_any_from(labels, least));
        found
    }

    /// Forgets every label. From now on one of 1 stands for `unit`.
    pub(super) fn reset(&mut self, unit: f64) {
        self.unit = unit;
        self.for_each_touched_run(|labels| labels.fill(T::UNREACHED));
        while let Some(tile) = self.touched.pop() {
            let index = self.tile_index(tile);
            self.keys[index] = UNTOUCHED;
        }
        self.queue.clear();
        self.hubs.clear();
    }

    /// Takes the labels of a narrower store, but not its queue. Returns the tiles that have
    /// any of `least` or more, some more than once.
    #[inline(always)]
    pub(super) fn copy_from<N: Lane>(&mut self, narrow: &Store<N>, least: N) -> Vec<Tile>
    where
        T: From<N>,
    {
        self.touched.clone_from(&narrow.touched);
        convert(&narrow.keys, &mut self.keys, |key| if key == UNTOUCHED { key } else { IDLE });
        let (cols, rows) = (self.tile_cols * TILE, self.plane / self.pitch);
        let widen = |label: N| if label < N::UNREACHED { T::from(label) } else { T::UNREACHED };
        let mut high = Vec::new();
        let lines = narrow.labels.chunks(narrow.pitch).zip(self.labels.chunks_mut(self.pitch));
        for (line, (labels, out)) in lines.enumerate() {
            let labels = &labels[1..][..cols];
            convert(labels, &mut out[1..][..cols], widen);
            if has_any_from(labels, least) {
                // No label is in the padding, so this is not a plane's first line.
                let runs = (0..).step_by(TILE).zip(labels.chunks(TILE));
                let cols = runs.filter(|it| has_any_from(it.1, least)).map(|it| it.0);
                high.extend(cols.map(|col| tile_of((line % rows - 1, col))));
            }
        }
        high
    }

    fn for_each_touched_run(&mut self, mut visit: impl FnMut(&mut [T])) {
        // One pass over all is several times as fast for each label.
        if self.touched.len() > self.keys.len() / 4 {
            return visit(&mut self.labels);
        }
        for state in 0..self.labels.len() / self.plane {
            for index in 0..self.touched.len() {
                self.for_each_row(self.touched[index], state, |_, labels| visit(labels));
            }
        }
    }

    #[inline]
    fn tile_index(&self, (row, col): Tile) -> usize {
        row as usize * self.tile_cols + col as usize
    }

    /// Queues a tile, unless it is waiting with a key as low.
    #[inline]
    pub(super) fn push(&mut self, tile: Tile, cost: f64) {
        let (index, key) = (self.tile_index(tile), (cost.abs().to_bits() >> 32) as u32);
        if self.keys[index] == UNTOUCHED {
            self.touched.push(tile);
        }
        if key < self.keys[index] {
            self.keys[index] = key;
            self.queue.push(f64::from_bits(u64::from(key) << 32), index as u64, ());
        }
    }

    /// The waiting tile with the lowest key, and a lower bound on its cost.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Tile, f64)> {
        loop {
            let (cost, index, ()) = self.queue.pop()?;
            let (key, index, cols) =
                ((cost.to_bits() >> 32) as u32, index as u32, self.tile_cols as u32);
            if self.keys[index as usize] == key {
                self.keys[index as usize] = IDLE;
                return Some(((index / cols, index % cols), cost));
            }
        }
    }
}

#[inline(always)]
fn has_any_from<T: Lane>(labels: &[T], least: T) -> bool {
    labels.iter().fold(false, |found, &label| found | (label >= least) & (label < T::UNREACHED))
}

impl<T: Lane> Scratch for Store<T> {
    fn bytes(&self) -> u64 {
        (size_of_val(&self.labels[..]) + size_of_val(&self.keys[..])) as u64
    }
}

impl<T: Lane> Labels for Store<T> {
    fn label(&self, Node { at, state }: Node) -> f64 {
        self.label(at, state as usize).cost(self.unit)
    }

    fn read(&self, Node { at, state }: Node, out: &mut [f64]) {
        let (labels, unit) = (&self.labels[self.index(at, state as usize)..], self.unit);
        // On a long row `convert` compiles to gathers, which take several times as long.
        dispatch!(self.simd, _ => for (out, label) in out.iter_mut().zip(labels) {
            *out = label.cost(unit);
        });
    }

    fn hubs(&self) -> &Hubs {
        &self.hubs
    }
}
