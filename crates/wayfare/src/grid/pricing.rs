//! A formula, compiled for every move of a grid.

use super::Grid;
use std::sync::OnceLock;

use super::ground::{Ground, Layer};
use super::lower::Lowering;
use super::stride::Stride;
use crate::formula::{Fact, Tape};
use crate::{Formula, Position};

/// The price of a step, as code over the cells that it touches.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub(crate) tape: Tape,
    /// The layer and the role of each of the tape's inputs.
    pub(crate) reads: Vec<(Layer, usize)>,
}

impl Code {
    fn new(ground: &Ground, formula: &Formula) -> Self {
        let tape = Tape::new(formula);
        let read = |fact: &Fact| match fact {
            Fact::Cell(source, role) => ground.layer(source).map(|layer| (layer, *role)),
            _ => None,
        };
        Self { reads: tape.inputs().iter().filter_map(read).collect(), tape }
    }

    /// The price of one step, given the number that each layer has in each role.
    #[inline(always)]
    pub(crate) fn value(&self, read: impl Fn(Layer, usize) -> f64) -> f64 {
        self.tape.value(
            #[inline(always)]
            |input| read(self.reads[input].0, self.reads[input].1),
        )
    }
}

/// Whether a price is infinite where a wall is in the way, or leaves that to its user.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walls {
    Forbid,
    Ignore,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pricing {
    /// `None` for the terrain.
    formula: Option<Formula>,
    /// Moves of one shape share their code.
    pub(crate) codes: Vec<Code>,
    by_stride: Vec<u16>,
    within_walls: OnceLock<Box<Self>>,
}

impl Pricing {
    /// The formula must read only layers that the grid has.
    pub(super) fn new(grid: &Grid, formula: Option<Formula>, walls: Walls) -> Self {
        let facts = formula.iter().chain(&grid.terms.formula).flat_map(Formula::facts);
        let reads_heading = facts.into_iter().any(|it| matches!(it, Fact::East | Fact::North));
        let shape = |it: &Stride| {
            let by_row = it.by_row.map(|[length, ..]| (length, it.upper()));
            (it.length, by_row, it.open_between, it.passes_over, reads_heading.then_some(it.mv()))
        };
        let (mut codes, mut by_stride) = (Vec::new(), Vec::with_capacity(grid.strides.len()));
        for (index, stride) in grid.strides.iter().enumerate() {
            let like = |other: &Stride| shape(other) == shape(stride);
            if let Some(twin) = grid.strides[..index].iter().position(like) {
                by_stride.push(by_stride[twin]);
                continue;
            }
            let lowering = Lowering(grid, stride);
            let price =
                formula.as_ref().map_or_else(|| lowering.terrain(), |it| lowering.price(it));
            let price = if walls == Walls::Forbid { lowering.within_walls(price) } else { price };
            by_stride.push(codes.len() as u16);
            codes.push(Code::new(grid, &price));
        }
        Self { formula, codes, by_stride, within_walls: OnceLock::new() }
    }

    /// The same prices, but infinite where a wall or the edge of the board is in the way.
    pub(super) fn within_walls(&self, grid: &Grid) -> &Self {
        self.within_walls
            .get_or_init(|| Box::new(Self::new(grid, self.formula.clone(), Walls::Forbid)))
    }

    #[inline]
    pub(crate) fn code_index(&self, stride: usize) -> usize {
        self.by_stride[stride].into()
    }

    #[inline]
    pub(crate) fn code(&self, stride: usize) -> &Code {
        &self.codes[self.code_index(stride)]
    }

    /// Every layer and role that is read, some more than once.
    pub(crate) fn reads(&self) -> impl Iterator<Item = (Layer, usize)> {
        self.codes.iter().flat_map(|code| &code.reads).copied()
    }

    /// The price of a step from `at` that stays on the board.
    #[inline(always)]
    pub(crate) fn on_step(&self, grid: &Grid, at: Position, stride: usize) -> f64 {
        let cells = &grid.strides[stride].cells;
        self.code(stride).value(
            #[inline(always)]
            |layer, role| grid.read(layer, grid.moved(at, cells[role])),
        )
    }
}
