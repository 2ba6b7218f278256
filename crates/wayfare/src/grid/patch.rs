//! The one stage that turns a formula into a plane of prices.
//!
//! A patch is a rectangle of the ground with a margin, each layer in one row-major array. The cell
//! in each role then lies at a fixed offset, so the inputs of a whole plane are plain slices.

use std::ops::Range;

use super::Grid;
use super::ground::Layer;
use super::pricing::{Code, Pricing};
use super::stride::Stride;
use crate::{Move, Position};

#[derive(Default)]
pub(crate) struct Patch {
    /// The rows and columns of margin on each side: as far as any move goes.
    pub(crate) margin: (usize, usize),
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
        let pitch = cols + 2 * margin.1;
        let mut layers = vec![Vec::new(); grid.layer_count()];
        for (layer, _) in pricings.into_iter().flat_map(Pricing::reads) {
            layers[layer].resize((rows + 2 * margin.0 + 1) * pitch, f64::INFINITY);
        }
        Self { margin, pitch, layers, registers: Vec::new() }
    }

    /// Reads the ground around the rectangle whose first cell is `first`. Off the board is infinite.
    pub(crate) fn load(&mut self, grid: &Grid, first: Position) {
        let on_board = |first: usize, margin: usize, len: usize, side: usize| -> Range<usize> {
            margin.saturating_sub(first)..len.min(side + margin - first)
        };
        let cols = on_board(first.1, self.margin.1, self.pitch, grid.board.cols());
        for (layer, numbers) in (0 as Layer..).zip(&mut self.layers) {
            let height = (numbers.len() / self.pitch).saturating_sub(1);
            let rows = on_board(first.0, self.margin.0, height, grid.board.rows());
            if rows.len() < height || cols.len() < self.pitch {
                numbers.fill(f64::INFINITY);
            }
            for row in rows {
                let at = (first.0 + row - self.margin.0, first.1 + cols.start - self.margin.1);
                grid.read_run(layer, at, &mut numbers[row * self.pitch..][cols.clone()]);
            }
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
        let Self { margin, pitch, layers, registers } = self;
        let offset = |(drow, dcol): Move| {
            margin.0.wrapping_add_signed((drow - stride.mv.0) as isize) * *pitch
                + margin.1.wrapping_add_signed((dcol - stride.mv.1) as isize)
        };
        let input = |input: usize| {
            let (layer, role) = code.reads[input];
            &layers[layer][offset(stride.cells[role])..]
        };
        code.tape.run(grid.simd, input, out, registers);
    }
}
