//! The one stage that turns a formula into a plane of prices.
//!
//! A patch is a rectangle of the ground with a margin, each layer in one row-major array. The cell
//! in each role then lies at a fixed offset, so the inputs of a whole plane are plain slices.

use super::Grid;
use super::ground::WEIGHT;
use super::pricing::Pricing;
use super::stride::Stride;
use crate::{Move, Position};

pub(crate) struct Patch {
    /// The rows and columns of margin on each side: where a move goes further, a price is garbage.
    margin: (usize, usize),
    /// The rows, with those of the margins.
    height: usize,
    /// The room before the first row and after the last, for a whole plane to be read at any offset.
    pad: usize,
    pub(crate) pitch: usize,
    /// Empty where a layer is not read.
    layers: Vec<Vec<f64>>,
    /// Whether any cell is blocked or off the board. If none is, prices need no test for that.
    has_walls: bool,
    registers: Vec<f64>,
}

impl Patch {
    /// Room for `rows` by `cols` cells of all that these prices read.
    pub(crate) fn new<'a>(
        grid: &Grid,
        pricings: impl IntoIterator<Item = &'a Pricing>,
        (rows, cols): (usize, usize),
        margin: (usize, usize),
    ) -> Self {
        let (height, pitch) = (rows + 2 * margin.0, cols + 2 * margin.1);
        let pad = (grid.reach().0 + 1) * pitch + grid.reach().1;
        let layers = vec![Vec::new(); grid.layer_count()];
        let mut patch =
            Self { margin, height, pad, pitch, layers, has_walls: true, registers: Vec::new() };
        for layer in pricings.into_iter().flat_map(Pricing::reads).map(|it| it.0).chain([WEIGHT]) {
            if patch.layers[layer].is_empty() {
                patch.layers[layer] = patch.layer();
            }
        }
        patch
    }

    /// An array in the shape of the patch.
    pub(crate) fn layer(&self) -> Vec<f64> {
        vec![f64::INFINITY; self.height * self.pitch + 2 * self.pad]
    }

    /// Where the cell one move from the rectangle's first lies in a layer.
    #[inline]
    pub(crate) fn offset(&self, mv: Move) -> usize {
        let shift = mv.0 as isize * self.pitch as isize + mv.1 as isize;
        (self.pad + self.margin.0 * self.pitch + self.margin.1).wrapping_add_signed(shift)
    }

    /// Reads the ground around the rectangle whose first cell is `first`.
    pub(crate) fn load(&mut self, grid: &Grid, first: Position) {
        grid.warm(first, (self.height, self.pitch));
        let mut layers = std::mem::take(&mut self.layers);
        for (layer, numbers) in layers.iter_mut().enumerate().filter(|it| !it.1.is_empty()) {
            self.fill(grid, first, numbers, |at, out| grid.read_run(layer, at, out));
        }
        let weights = &layers[WEIGHT][self.pad..][..self.height * self.pitch];
        // A patch that leaves the board does so at its first cell or its last.
        self.has_walls = match grid.weights.has_walls || grid.has_holes {
            true => weights.iter().fold(false, |found, &weight| found | (weight == f64::INFINITY)),
            false => weights[0] + weights[weights.len() - 1] == f64::INFINITY,
        };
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
            read(at, &mut layer[self.pad + row * self.pitch..][cols.clone()]);
        }
    }

    /// Writes the price of the step into each cell of the rectangle, with rows `pitch` apart. The
    /// step is the grid's stride with this `index`, taken either way.
    pub(crate) fn price_into(
        &mut self,
        grid: &Grid,
        pricing: &Pricing,
        index: usize,
        stride: &Stride,
        out: &mut [f64],
    ) {
        let code = if self.has_walls { pricing.within_walls(grid) } else { pricing }.code(index);
        let offsets = stride.cells.map(|cell| self.offset(cell.minus(stride.offset).flat()));
        let input =
            |input: usize| &self.layers[code.reads[input].0][offsets[code.reads[input].1]..];
        code.tape.run(grid.simd, input, out, &mut self.registers);
    }
}
