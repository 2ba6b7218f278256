//! The one stage that turns a formula into a plane of prices.
//!
//! A patch is a rectangle of the ground with a margin, each layer in one row-major array. The cell
//! in each role then lies at a fixed offset, so the inputs of a whole plane are plain slices.

use super::pricing::{Code, Pricing};
use super::stride::Stride;
use super::{Grid, moved};
use crate::{Move, Position};

pub(crate) struct Patch {
    /// The rows and columns of margin on each side: as far as any move goes.
    margin: (usize, usize),
    /// The rows, with those of the margins.
    height: usize,
    pub(crate) pitch: usize,
    /// Empty where a layer is not read.
    layers: Vec<Vec<f64>>,
    registers: Vec<f64>,
}

impl Patch {
    /// Room for `rows` by `cols` cells of all that these prices read.
    pub(crate) fn new<'a>(
        grid: &Grid,
        pricings: impl IntoIterator<Item = &'a Pricing>,
        (rows, cols): (usize, usize),
    ) -> Self {
        let margin = grid.reach();
        let (height, pitch) = (rows + 2 * margin.0, cols + 2 * margin.1);
        let layers = vec![Vec::new(); grid.layer_count()];
        let mut patch = Self { margin, height, pitch, layers, registers: Vec::new() };
        for (layer, _) in pricings.into_iter().flat_map(Pricing::reads) {
            if patch.layers[layer].is_empty() {
                patch.layers[layer] = patch.layer();
            }
        }
        patch
    }

    /// An array in the shape of the patch. A spare row lets a whole plane be read at any offset.
    pub(crate) fn layer(&self) -> Vec<f64> {
        vec![f64::INFINITY; (self.height + 1) * self.pitch]
    }

    /// Where the cell one move from the rectangle's first lies in a layer.
    #[inline]
    pub(crate) fn offset(&self, mv: Move) -> usize {
        let (row, col) = moved(self.margin, mv);
        row * self.pitch + col
    }

    /// Reads the ground around the rectangle whose first cell is `first`.
    pub(crate) fn load(&mut self, grid: &Grid, first: Position) {
        let mut layers = std::mem::take(&mut self.layers);
        for (layer, numbers) in layers.iter_mut().enumerate().filter(|it| !it.1.is_empty()) {
            self.fill(grid, first, numbers, |at, out| grid.read_run(layer, at, out));
        }
        self.layers = layers;
    }

    /// Fills a layer a run of cells at a time. Off the board is infinite.
    pub(crate) fn fill(
        &self,
        grid: &Grid,
        first: Position,
        layer: &mut [f64],
        read: impl Fn(Position, &mut [f64]),
    ) {
        let on_board = |first: usize, margin: usize, len: usize, side: usize| {
            margin.saturating_sub(first)..len.min(side + margin - first)
        };
        let rows = on_board(first.0, self.margin.0, self.height, grid.board.rows());
        let cols = on_board(first.1, self.margin.1, self.pitch, grid.board.cols());
        if rows.len() < self.height || cols.len() < self.pitch {
            layer.fill(f64::INFINITY);
        }
        for row in rows {
            let at = (first.0 + row - self.margin.0, first.1 + cols.start - self.margin.1);
            read(at, &mut layer[row * self.pitch..][cols.clone()]);
        }
    }

    /// Writes the price of the step into each cell of the rectangle, with rows `pitch` apart.
    pub(crate) fn price_into(
        &mut self,
        grid: &Grid,
        code: &Code,
        stride: &Stride,
        out: &mut [f64],
    ) {
        let offsets =
            stride.cells.map(|(drow, dcol)| self.offset((drow - stride.mv.0, dcol - stride.mv.1)));
        let input =
            |input: usize| &self.layers[code.reads[input].0][offsets[code.reads[input].1]..];
        code.tape.run(grid.simd, input, out, &mut self.registers);
    }
}
