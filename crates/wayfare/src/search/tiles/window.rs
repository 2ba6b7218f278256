//! One tile and its ring in each lane: loaded, swept and stored.
//!
//! Everything here is inlined into a function that is compiled once for each kind of CPU.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::lane::{Lane, SIDE};
use super::program::Program;
use super::store::{Store, Tile, corner_of};
use super::sweep::{LAYER, Layer, Steps, Sweep, row_start, view};
use crate::{Board, Move};

/// One lane's window, row by row.
type Square<T> = [[T; SIDE]; SIDE];

pub(super) struct Window<'a, T: Lane, S: Simd> {
    simd: S,
    program: &'a Program<T>,
    down_right: Sweep<'a, T, S, false, false>,
    up_right: Sweep<'a, T, S, true, false>,
    down_left: Sweep<'a, T, S, false, true>,
    /// The last takes every step, so a tile that it leaves unchanged is settled.
    up_left: Sweep<'a, T, S, true, true>,
    planes: &'a [Layer<T::Vector<S>>],
    labels: &'a [Layer<T::Vector<S>>],
    /// The ring as it was loaded, and the tile as it was before the last sweep.
    before: &'a [Layer<T::Vector<S>>],
    /// Memory is copied to here first, in a loop so short that its cache misses overlap.
    squares: Vec<Square<T>>,
}

impl<'a, T: Lane, S: Simd> Window<'a, T, S> {
    /// The memory that [`new`](Self::new) takes.
    #[inline(always)]
    pub(super) fn memory(simd: S, program: &Program<T>) -> Vec<Cell<T::Vector<S>>> {
        let layers = program.planes.len() + 2 * program.states;
        vec![Cell::new(T::Vector::splat(simd, T::UNREACHED)); layers * LAYER]
    }

    #[inline(always)]
    pub(super) fn new(simd: S, program: &'a Program<T>, memory: &'a [Cell<T::Vector<S>>]) -> Self {
        let (planes, rest) = memory.as_chunks().0.split_at(program.planes.len());
        let (labels, before) = rest.split_at(program.states);
        let (unreached, layers) = (T::Vector::splat(simd, T::UNREACHED), [labels, planes]);
        Self {
            simd,
            program,
            down_right: Sweep::new(unreached, program, Steps::Onward, layers),
            up_right: Sweep::new(unreached, program, Steps::Onward, layers),
            down_left: Sweep::new(unreached, program, Steps::Onward, layers),
            up_left: Sweep::new(unreached, program, Steps::All, layers),
            planes,
            labels,
            before,
            squares: vec![[[T::OUTSIDE; SIDE]; SIDE]; T::LANES],
        }
    }

    /// Improves the labels of up to a tile for each lane, and of their rings.
    #[inline(always)]
    pub(super) fn visit(&mut self, board: &Board, store: &mut Store<T>, tiles: &[Tile]) {
        self.load_prices(board, tiles);
        self.load_labels(store, tiles);
        let (edges, inside) = ([0, SIDE - 1].into_iter(), 1..SIDE - 1);
        self.remember(edges.clone(), 0..SIDE);
        self.remember(inside.clone(), edges);
        self.down_right.run();
        self.up_right.run();
        self.down_left.run();
        self.remember(inside.clone(), inside);
        self.up_left.run();
        self.store_labels(store, tiles);
    }

    /// For each lane's tile and each of its neighbours, the least label whose steps have yet to be
    /// taken: in the tile itself one that changed in the last sweep, and in the ring, in any.
    #[inline(always)]
    pub(super) fn changes(&self) -> [(Move, T::Vector<S>); 9] {
        let unreached = T::Vector::splat(self.simd, T::UNREACHED);
        let mut least = [((0, 0), unreached); 9];
        // The rows or columns before the tile, in it, and after it.
        let thirds = [(-1, 0..1), (0, 1..SIDE - 1), (1, SIDE - 1..SIDE)];
        for (least, (drow, rows)) in least.chunks_exact_mut(3).zip(thirds) {
            let [mut left, mut inside, mut right] = [unreached; 3];
            for (labels, before) in self.labels.iter().zip(self.before) {
                for first in rows.clone().map(row_start) {
                    let (labels, before) = (&labels[first..][..SIDE], &before[first..][..SIDE]);
                    let mut changed = [unreached; SIDE];
                    for col in 0..SIDE {
                        let label = labels[col].get();
                        changed[col] = label.simd_eq(before[col].get()).select(unreached, label);
                    }
                    (left, right) = (left.min(changed[0]), right.min(changed[SIDE - 1]));
                    for &label in &changed[1..SIDE - 1] {
                        inside = inside.min(label);
                    }
                }
            }
            least.copy_from_slice(&[((drow, -1), left), ((drow, 0), inside), ((drow, 1), right)]);
        }
        least
    }

    /// Copies some labels of each row to `before`.
    #[inline(always)]
    fn remember(
        &self,
        rows: impl Iterator<Item = usize> + Clone,
        cols: impl Iterator<Item = usize> + Clone,
    ) {
        for (labels, before) in self.labels.iter().zip(self.before) {
            for first in rows.clone().map(row_start) {
                let (labels, before) = (&labels[first..][..SIDE], &before[first..][..SIDE]);
                cols.clone().for_each(|col| before[col].set(labels[col].get()));
            }
        }
    }

    #[inline(always)]
    fn load_prices(&mut self, board: &Board, tiles: &[Tile]) {
        for (square, &tile) in self.squares.iter_mut().zip(tiles) {
            read_window(board, tile, square);
        }
        for row in 0..SIDE {
            let cells = self.row_of_squares(row);
            for (plane, layer) in self.program.planes.iter().zip(self.planes) {
                set_row(layer, row, T::price_row(self.simd, &plane.prices, &cells));
            }
        }
        for (plane, layer) in self.program.planes.iter().zip(self.planes) {
            let (Some(stride), Some(walls)) = (plane.diagonal, self.program.walls) else {
                continue;
            };
            let [a, b] = stride.between().map(|side| view(&self.planes[walls], side.flat()));
            for ((price, a), b) in view(layer, (0, 0)).iter().zip(a).zip(b) {
                let wall = if stride.open_between == 2 {
                    a.get().max(b.get())
                } else {
                    a.get().min(b.get())
                };
                price.set(price.get().max(wall));
            }
        }
    }

    #[inline(always)]
    fn load_labels(&mut self, store: &mut Store<T>, tiles: &[Tile]) {
        for (state, layer) in self.labels.iter().enumerate() {
            for (square, &tile) in self.squares.iter_mut().zip(tiles) {
                store.for_each_row(tile, state, |row, stored| square[row] = *stored);
            }
            for row in 0..SIDE {
                set_row(layer, row, self.row_of_squares(row));
            }
        }
    }

    #[inline(always)]
    fn store_labels(&mut self, store: &mut Store<T>, tiles: &[Tile]) {
        for (state, layer) in self.labels.iter().enumerate() {
            for row in 0..SIDE {
                let mut vectors = [layer[0].get(); SIDE];
                vectors
                    .iter_mut()
                    .zip(&layer[row_start(row)..])
                    .for_each(|(it, label)| *it = label.get());
                for (index, labels) in transpose::<T, S>(vectors).into_iter().enumerate() {
                    let (lane, col) = (index % T::LANES, index / T::LANES * T::LANES);
                    labels.store_slice(&mut self.squares[..T::LANES][lane][row][col..][..T::LANES]);
                }
            }
            for (square, &tile) in self.squares.iter().zip(tiles) {
                store.for_each_row(
                    tile,
                    state,
                    #[inline(always)]
                    |row, stored| {
                        // Windows overlap, so a stored label may have improved since it was loaded.
                        for col in (0..SIDE / T::LANES).map(|part| part * T::LANES) {
                            let new =
                                T::Vector::from_slice(self.simd, &square[row][col..][..T::LANES]);
                            let old = &mut stored[col..][..T::LANES];
                            new.min(T::Vector::from_slice(self.simd, old)).store_slice(old);
                        }
                    },
                );
            }
        }
    }

    /// A vector for each cell of a row, with a lane from each square.
    #[inline(always)]
    fn row_of_squares(&self, row: usize) -> [T::Vector<S>; SIDE] {
        let mut vectors = [T::Vector::splat(self.simd, T::UNREACHED); SIDE];
        for (index, vector) in vectors.iter_mut().enumerate() {
            let (lane, col) = (index % T::LANES, index / T::LANES * T::LANES);
            *vector = T::Vector::from_slice(
                self.simd,
                &self.squares[..T::LANES][lane][row][col..][..T::LANES],
            );
        }
        transpose::<T, S>(vectors)
    }
}

#[inline(always)]
fn set_row<V>(layer: &Layer<V>, row: usize, vectors: [V; SIDE]) {
    layer[row_start(row)..][..SIDE].iter().zip(vectors).for_each(|(cell, vector)| cell.set(vector));
}

/// Reads the cells of a tile and its ring.
#[inline(always)]
fn read_window<T: Lane>(board: &Board, tile: Tile, square: &mut Square<T>) {
    let (top, left) = corner_of(tile);
    // The rows and columns of the window that are on the board.
    let rows = usize::from(top == 0)..SIDE.min(board.rows() + 1 - top);
    let cols = usize::from(left == 0)..SIDE.min(board.cols() + 1 - left);
    let first = (top + rows.start - 1, left + cols.start - 1);
    if rows.len() + cols.len() == 2 * SIDE {
        // The same call as below, but constant lengths make it a few vector instructions a row.
        T::read_cells(board, first, square.iter_mut().map(|row| &mut row[..]));
    } else {
        *square = [[T::OUTSIDE; SIDE]; SIDE];
        T::read_cells(board, first, square[rows].iter_mut().map(|row| &mut row[cols.clone()]));
    }
}

/// Transposes each square of `LANES` vectors. A perfect shuffle moves one bit of the column into
/// the row, so it takes one for each bit.
#[inline(always)]
fn transpose<T: Lane, S: Simd>(mut vectors: [T::Vector<S>; SIDE]) -> [T::Vector<S>; SIDE] {
    for _ in 0..T::LANES.ilog2() {
        let old = vectors;
        for pair in 0..SIDE / 2 {
            let half = T::LANES / 2;
            let upper = pair / half * T::LANES + pair % half;
            (vectors[2 * pair], vectors[2 * pair + 1]) = old[upper].interleave(old[upper + half]);
        }
    }
    vectors
}
