//! The numbers on each cell that prices are made of.

use fearless_simd::{Level, dispatch};

use crate::formula::Source;
use crate::{Board, Position, Value};

/// A [`Source`] by number: these three, then the user's layers, and then those by row.
pub(crate) type Layer = usize;
pub(crate) const WEIGHT: Layer = 0;
pub(crate) const HEIGHT: Layer = 1;
pub(crate) const VALUE: Layer = 2;
const FIRST_NAMED: Layer = 3;

/// A board, with the boards that lie over it.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub(crate) board: Board,
    pub(crate) elevation: Option<Board>,
    /// Whether the elevation has nodata, which blocks.
    pub(crate) has_holes: bool,
    pub(crate) layers: Vec<(String, Board)>,
    /// Layers with one number for each row.
    pub(crate) by_row: Vec<Vec<f64>>,
    pub(crate) simd: Level,
}

impl Ground {
    pub(crate) fn bytes(&self) -> u64 {
        self.boards().map(Board::bytes).sum()
    }

    pub(crate) fn layer_count(&self) -> usize {
        self.first_by_row() + self.by_row.len()
    }

    fn first_by_row(&self) -> Layer {
        FIRST_NAMED + self.layers.len()
    }

    /// Of two layers with one name, the later counts.
    pub(crate) fn layer(&self, source: &Source) -> Option<Layer> {
        match source {
            Source::Weight => Some(WEIGHT),
            Source::Height => Some(HEIGHT),
            Source::Value => Some(VALUE),
            Source::ByRow(index) => Some(self.first_by_row() + index),
            Source::Layer(name) => {
                Some(FIRST_NAMED + self.layers.iter().rposition(|it| *it.0 == **name)?)
            }
        }
    }

    /// The weight of a cell, unless the board or a hole in the elevation blocks it.
    #[inline(always)]
    pub(crate) fn weight(&self, at: Position) -> Option<f64> {
        if self.has_holes && !self.has_height(at) { None } else { self.board.weight(at) }
    }

    /// The cells that have a weight, row by row.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = Position> {
        self.board.positions().filter(|&at| self.weight(at).is_some())
    }

    #[inline(never)]
    fn has_height(&self, at: Position) -> bool {
        self.elevation.iter().all(|heights| heights.weight(at).is_some())
    }

    /// The value of a cell that is known to be on the board.
    pub(crate) fn value(&self, at: Position) -> Value {
        self.board.value(at).unwrap_or(Value::Number(f64::NAN))
    }

    /// A layer's number on a cell. A wall's weight, and nodata, are infinite.
    #[inline(always)]
    pub(crate) fn read(&self, layer: Layer, at: Position) -> f64 {
        let number = if layer == WEIGHT { self.weight(at) } else { self.read_other(layer, at) };
        number.unwrap_or(f64::INFINITY)
    }

    fn read_other(&self, layer: Layer, at: Position) -> Option<f64> {
        match layer {
            HEIGHT => self.elevation.as_ref().map_or(Some(0.0), |heights| heights.weight(at)),
            VALUE => Some(self.board.number(at)),
            _ => match self.layers.get(layer - FIRST_NAMED) {
                Some((_, board)) => board.weight(at),
                None => Some(self.by_row[layer - self.first_by_row()][at.0]),
            },
        }
    }

    /// Asks for the memory of a rectangle in one go, so that its cache misses overlap.
    pub(crate) fn warm(&self, first: Position, size: (usize, usize)) {
        self.boards().for_each(|board| board.warm(first, size));
    }

    fn boards(&self) -> impl Iterator<Item = &Board> {
        [&self.board].into_iter().chain(&self.elevation).chain(self.layers.iter().map(|it| &it.1))
    }

    /// [`read`](Self::read), for the cells from `first` rightwards.
    pub(crate) fn read_run(&self, layer: Layer, first: Position, out: &mut [f64]) {
        let board = match (layer, &self.elevation) {
            (WEIGHT, _) => &self.board,
            (HEIGHT, Some(heights)) => heights,
            (HEIGHT, None) => return out.fill(0.0),
            (VALUE, _) => return self.board.copy_numbers(first, out),
            _ if layer >= self.first_by_row() => return out.fill(self.read(layer, first)),
            _ => &self.layers[layer - FIRST_NAMED].1,
        };
        dispatch!(self.simd, _ => board.copy_weights(first, out));
        let holes = self.elevation.iter().filter(|_| self.has_holes && layer == WEIGHT);
        holes.for_each(|heights| block_holes(heights, first, out));
    }
}

fn block_holes(heights: &Board, (row, col): Position, weights: &mut [f64]) {
    let mut run = [0.0; 64];
    for (weights, col) in weights.chunks_mut(run.len()).zip((col..).step_by(run.len())) {
        heights.copy_weights((row, col), &mut run[..weights.len()]);
        for (weight, height) in weights.iter_mut().zip(run) {
            *weight = if height < f64::INFINITY { *weight } else { height };
        }
    }
}
