//! What the compiler and the engines read of a board.

use std::hint::black_box;
use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashSet;

use super::cells::{Cells, Sample};
use super::value::{number_key, weight_of_number};
use super::{Board, Position, Value, Weights};

/// Fills `out` from the start of `from`. Reading whole chunks first shows the compiler that the two
/// do not overlap, so that it uses vectors even where this is inlined.
#[inline(always)]
pub(crate) fn convert<T: Copy, U>(from: &[T], out: &mut [U], convert: impl Fn(T) -> U) {
    let ((chunks, rest), (out_chunks, out_rest)) =
        (from[..out.len()].as_chunks::<16>(), out.as_chunks_mut::<16>());
    for (out, &chunk) in out_chunks.iter_mut().zip(chunks) {
        out.iter_mut().zip(chunk).for_each(|(out, item)| *out = convert(item));
    }
    out_rest.iter_mut().zip(rest).for_each(|(out, &item)| *out = convert(item));
}

impl Board {
    pub(crate) fn area(&self) -> u64 {
        self.rows as u64 * self.cols as u64
    }

    /// A cell's place in row-major order.
    #[inline]
    pub(crate) fn index(&self, (row, col): Position) -> u64 {
        row as u64 * self.cols as u64 + col as u64
    }

    /// A number that is the same for two cells exactly when their values are.
    #[inline]
    pub(crate) fn key(&self, at: Position) -> u64 {
        match self.sample(at) {
            Sample::Code(code) => code as u64,
            Sample::Number(number) => number_key(number),
        }
    }

    /// The code of every cell, row by row, if the palette has at most 256 entries.
    pub(crate) fn byte_codes(&self) -> Option<&[u8]> {
        if let Cells::Bytes(codes) = &*self.cells { Some(codes) } else { None }
    }

    /// The first cell that holds each value, unless there are more than `most` values.
    pub(crate) fn cell_of_each_value(&self, most: usize) -> Option<Vec<Position>> {
        let values = if self.palette.is_empty() { most + 1 } else { self.palette().count() };
        let mut seen = FxHashSet::default();
        let firsts = self.positions().filter(|&at| seen.insert(self.key(at)));
        Some(firsts.take(values.min(most + 1)).collect::<Vec<_>>()).filter(|it| it.len() <= most)
    }

    /// Some cells from all over the board, to estimate by.
    pub(crate) fn scattered_cells(&self) -> impl Iterator<Item = Position> {
        // A large prime falls into no pattern that a board is likely to have.
        let indices = (0..self.area().div_ceil(8).min(128))
            .map(|sample| sample * 2_654_435_761 % self.area());
        indices.map(|index| self.position(index))
    }

    pub(crate) fn position(&self, index: u64) -> Position {
        ((index / self.cols as u64) as usize, (index % self.cols as u64) as usize)
    }

    /// The number that a cell holds, or NaN for a symbol.
    #[inline]
    pub(crate) fn number(&self, at: Position) -> f64 {
        match self.sample(at) {
            Sample::Number(number) => number,
            Sample::Code(code) => match self.palette[code] {
                Some(Value::Number(number)) => number,
                _ => f64::NAN,
            },
        }
    }

    /// Writes the [`number`](Self::number) of the cells from `first` rightwards.
    pub(crate) fn copy_numbers(&self, first: Position, out: &mut [f64]) {
        let index = self.index(first) as usize;
        match &*self.cells {
            Cells::Singles(numbers) => convert(&numbers[index..], out, f64::from),
            Cells::Doubles(numbers) => out.copy_from_slice(&numbers[index..][..out.len()]),
            _ => out
                .iter_mut()
                .zip(first.1..)
                .for_each(|(it, col)| *it = self.number((first.0, col))),
        }
    }

    /// Reads a cell in each cache line of a rectangle, as far as that lies on the board.
    pub(crate) fn warm(&self, (top, left): Position, (rows, cols): (usize, usize)) {
        fn touch<T: Copy>(cells: &[T], runs: impl Iterator<Item = Range<usize>>) {
            for run in runs.map(|run| &cells[run]) {
                run.iter()
                    .step_by(64 / size_of::<T>())
                    .chain(run.last())
                    .for_each(|&it| _ = black_box(it));
            }
        }
        let cols = cols.min(self.cols - left);
        let runs = (top..self.rows.min(top + rows))
            .map(|row| row * self.cols + left)
            .map(|it| it..it + cols);
        match &*self.cells {
            Cells::Bytes(codes) => touch(codes, runs),
            Cells::Singles(numbers) => touch(numbers, runs),
            Cells::Doubles(numbers) => touch(numbers, runs),
            Cells::Words(_) | Cells::Sparse(_) => {}
        }
    }

    /// A symbol that some open cell holds.
    pub(crate) fn open_symbol(&self) -> Option<&Value> {
        self.palette()
            .find(|it| matches!(it.1, Value::Symbol(_)) && it.2.is_finite())
            .map(|it| it.1)
    }

    pub(crate) fn is_sparse(&self) -> bool {
        matches!(*self.cells, Cells::Sparse(_))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.cells.bytes()
    }

    /// The code, value and weight of each entry of the palette that occurs.
    pub(crate) fn palette(&self) -> impl Iterator<Item = (usize, &Value, f64)> {
        let entries = self.palette.iter().zip(&self.weights).enumerate();
        entries.filter_map(|(code, (value, &weight))| Some((code, value.as_ref()?, weight)))
    }

    /// Writes the weights of the cells from `first` rightwards, infinity where blocked.
    #[inline(always)]
    pub(crate) fn copy_weights(&self, first: Position, out: &mut [f64]) {
        let index = self.index(first) as usize;
        match (&*self.cells, &self.ranges) {
            (Cells::Bytes(codes), _) => {
                convert(&codes[index..], out, |code| self.weights[usize::from(code)]);
            }
            (Cells::Singles(numbers), None) => {
                convert(&numbers[index..], out, |number| weight_of_number(number.into()));
            }
            (Cells::Doubles(numbers), None) => convert(&numbers[index..], out, weight_of_number),
            (Cells::Singles(numbers), Some(ranges)) => ranges.weigh_all(&numbers[index..], out),
            (Cells::Doubles(numbers), Some(ranges)) => ranges.weigh_all(&numbers[index..], out),
            _ => {
                for (weight, col) in out.iter_mut().zip(first.1..) {
                    *weight = self.weight((first.0, col)).unwrap_or(f64::INFINITY);
                }
            }
        }
    }

    /// [`copy_weights`](Self::copy_weights), rounded to the nearest `f32`.
    #[inline(always)]
    pub(crate) fn copy_singles(&self, first: Position, out: &mut [f32]) {
        if let (Cells::Singles(numbers), None) = (&*self.cells, &self.ranges) {
            let weight = |number| if number < f32::INFINITY { number } else { f32::INFINITY };
            return convert(&numbers[self.index(first) as usize..], out, weight);
        }
        let mut weights = [0.0; 16];
        for (out, col) in out.chunks_mut(weights.len()).zip((first.1..).step_by(weights.len())) {
            self.copy_weights((first.0, col), &mut weights[..out.len()]);
            convert(&weights, out, |weight| weight as f32);
        }
    }

    pub(crate) fn weights(&self) -> Weights {
        match (&*self.cells, &self.ranges) {
            (Cells::Singles(numbers), None) => Weights::of(numbers),
            (Cells::Doubles(numbers), None) => Weights::of(numbers),
            (Cells::Singles(_) | Cells::Doubles(_), Some(_)) => {
                let mut weights = vec![0.0; self.cols];
                let of_row = |row| {
                    self.copy_weights((row, 0), &mut weights);
                    Weights::of(&weights)
                };
                (0..self.rows).map(of_row).fold(Weights::NONE, Weights::join)
            }
            _ => Weights::of(&self.palette().map(|it| it.2).collect::<Vec<_>>()),
        }
    }

    /// The first open cell whose weight is not `allowed`.
    pub(crate) fn first_weight_outside(
        &self,
        allowed: &RangeInclusive<f64>,
    ) -> Option<(Position, f64)> {
        let bad_cell = |at| self.weight(at).filter(|it| !allowed.contains(it)).map(|it| (at, it));
        let Cells::Sparse(codes) = &*self.cells else { return self.positions().find_map(bad_cell) };
        // One of the first `codes.len() + 1` cells holds the background, if any does.
        let listed = codes.keys().map(|&index| self.position(index));
        let suspects = listed.chain(self.positions().take(codes.len() + 1));
        suspects.filter_map(bad_cell).min_by_key(|&(at, _)| at)
    }
}
