//! What a rule may read.
//!
//! Each accessor notes that it was called. An answer holds for every step that agrees on the facts
//! read, so a rule cannot depend on something without the compiler knowing.

use std::cell::Cell;

use super::{Facts, Place, Price, Reads};
use crate::formula::{Part, Source};
use crate::grid::{Grid, Stride};
use crate::{Board, Formula, Move, Position, Value};

/// The most steps that [`Step::samples`] gives.
const SAMPLES: usize = 32;

/// The facts for which an [`Oracle`](super::oracle::Oracle) that traces its rule may answer with
/// formulas, in place of reading their numbers.
///
/// Every such formula is evaluated on the whole board. If one is negative or NaN on a step that it
/// applies to, the oracle is asked again without tracing, so a formula can stand for a fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tracing {
    /// None.
    #[default]
    Off,
    /// The grade, the rise and the layers.
    Slopes,
    /// Those, and the values of the cells left and entered, which are all numbers.
    Values,
}

/// A step from one cell to another.
pub struct Step<'a> {
    from: Place<'a>,
    facts: Facts,
    tracing: Tracing,
    /// Whether a layer that was read has nodata on this step.
    touches_nodata: Cell<bool>,
}

impl<'a> Step<'a> {
    pub(crate) fn new(grid: &'a Grid, facts: Facts) -> Self {
        let from = Place::new(grid, facts.at, facts.here.clone());
        Self { from, facts, tracing: Tracing::Off, touches_nodata: Cell::new(false) }
    }

    pub(crate) fn traced(self, tracing: Tracing) -> Self {
        Self { tracing, ..self }
    }

    /// The move, `(drow, dcol)`.
    pub fn mv(&self) -> Move {
        self.from.note(Reads::MOVE, self.facts.mv)
    }

    /// The move's length, in cell sizes.
    pub fn length(&self) -> f64 {
        self.from.note(Reads::MOVE, self.facts.length)
    }

    /// How far the move goes east: `dcol` times the width of a cell.
    pub fn east(&self) -> f64 {
        f64::from(self.mv().1) * self.cell_size().1
    }

    /// How far the move goes north: `-drow` times the height of a cell.
    pub fn north(&self) -> f64 {
        f64::from(-self.mv().0) * self.cell_size().0
    }

    /// The value of the cell left.
    pub fn here(&self) -> &Value {
        self.from.here()
    }

    /// The value of the cell entered.
    pub fn there(&self) -> &Value {
        self.from.note(Reads::THERE, &self.facts.there)
    }

    /// Whether the cell entered is blocked, as it can be under
    /// [`through_walls`](super::Defaults::through_walls).
    pub fn wall(&self) -> bool {
        self.from.note(Reads::WALL, self.facts.wall)
    }

    /// The value one more such move beyond the cell entered; `None` if blocked or off the board.
    pub fn ahead(&self) -> Option<&Value> {
        self.from.note(Reads::AHEAD, self.facts.ahead.as_ref())
    }

    /// The board's own price for the step.
    pub fn terrain(&self) -> Price {
        Price::new(0.0, 1.0)
    }

    /// The price that a formula gives the step. Infinity forbids it.
    ///
    /// This is the fast way to use slopes and layers: the rule is asked once, not for each step.
    /// The price may be scaled, and have numbers added, but not the terrain or another formula.
    ///
    /// ```
    /// use wayfare::{Board, Formula, formula::Part, rule};
    ///
    /// let jump = Formula::value(Part::There) - Formula::value(Part::Here);
    /// let effort = 1.0 + jump.abs();
    /// let rule = rule::from_fn((), move |(), step| ((), step.price(&effort)));
    /// let route = wayfare::route(Board::from_chars("175")?, rule, (0, 0), (0, 2))?;
    /// assert_eq!(route.map(|route| route.cost), Some(10.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn price(&self, formula: &Formula) -> Price {
        if let Some(number) = formula.number() {
            return number.into();
        }
        let (formula, toll) = formula.split_toll();
        Price { toll, rate: 1.0, basis: self.from.grid.basis_of(formula) }
    }

    /// The position left. A rule that reads it is asked during the search, step by step.
    pub fn at(&self) -> Position {
        self.from.at()
    }

    /// The position entered. A rule that reads it is asked during the search, step by step.
    pub fn to(&self) -> Position {
        self.from.note(Reads::POSITION, self.facts.to)
    }

    /// The end's height less the start's. A rule that reads it is asked during the search, step by
    /// step: see [`price`](Self::price).
    pub fn rise(&self) -> f64 {
        self.from.note(Reads::POSITION | Reads::REAL, self.facts.rise)
    }

    /// The [`rise`](Self::rise) over the length.
    pub fn grade(&self) -> f64 {
        self.rise() / self.facts.length
    }

    /// The number that a layer has on this step, if there is such a layer. A rule that reads it is
    /// asked step by step. Nodata is infinite, and beside it a price that is not finite forbids.
    pub fn layer(&self, name: &str, part: Part) -> Option<f64> {
        let (grid, &Facts { at, to, over, .. }) = (self.from.grid, &self.facts);
        let layer = grid.layer(&Source::Layer(name.into()))?;
        let (here, there) = (grid.read(layer, at), grid.read(layer, to));
        let mean = match over {
            Some([a, b]) => (here + grid.read(layer, a) + grid.read(layer, b) + there) / 4.0,
            None => (here + there) / 2.0,
        };
        self.touches_nodata.update(|touches| touches || mean == f64::INFINITY);
        let number = match part {
            Part::Mean => mean,
            Part::Here => here,
            Part::There => there,
        };
        self.from.note(Reads::POSITION | Reads::REAL, Some(number))
    }

    /// The names of the layers.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.from.layers()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        self.from.board()
    }

    /// The distinct values on the board.
    pub fn values(&self) -> Vec<Value> {
        self.from.values()
    }

    /// The cell left.
    pub fn place(&self) -> &Place<'a> {
        &self.from
    }

    /// The `(height, width)` of a cell.
    pub fn cell_size(&self) -> (f64, f64) {
        self.from.cell_size()
    }

    /// For an oracle: what it may trace. It is the same for all the questions of a batch.
    pub fn tracing(&self) -> Tracing {
        self.from.note(Reads::TRACING, self.tracing)
    }

    /// For an oracle: says why it cannot trace its rule, for [`Solver::slowness`](crate::Solver::slowness).
    pub fn untraced(&self, reason: String) {
        self.from.grid.untraced.get_or_init(|| reason);
    }

    /// For an oracle: some real steps from all over the board, on which to check its formulas.
    /// Reading them does not count as reading this step.
    pub fn samples(&self) -> impl Iterator<Item = Self> + use<'a> {
        let grid = self.from.grid;
        let cells = grid.board.scattered_cells().filter(|&at| grid.weight(at).is_some());
        let steps = cells.zip((0..grid.strides.len()).cycle());
        let steps = steps.filter(|&(at, stride)| grid.step(at, stride).is_some()).take(SAMPLES);
        steps.map(|(at, stride)| Self::new(grid, Facts::of(grid, at, &grid.strides[stride])))
    }

    /// For an oracle: what a formula comes to on one of the [`samples`](Self::samples). NaN if the
    /// formula is not valid.
    pub fn evaluate(&self, formula: &Formula) -> f64 {
        let (grid, Facts { at, mv, .. }) = (self.from.grid, &self.facts);
        let stride = grid.strides.iter().position(|it: &Stride| it.mv == *mv);
        let pricing = grid.pricing(grid.basis_of(formula.clone())).ok();
        pricing.zip(stride).map_or(f64::NAN, |(pricing, stride)| pricing.on_step(grid, *at, stride))
    }

    pub(super) fn touches_nodata(&self) -> bool {
        self.touches_nodata.get()
    }

    pub(crate) fn reads(&self) -> Reads {
        self.from.reads.get()
    }

    /// The state and the facts that were read, for a message.
    pub(super) fn arguments(&self, state: &str) -> String {
        let Facts { mv, here, there, wall, ahead, at, to, .. } = &self.facts;
        let ahead = ahead.as_ref().map_or("None".to_owned(), |value| format!("{value:?}"));
        let facts = [
            (Reads::MOVE, format!(", move={mv:?}")),
            (Reads::HERE, format!(", here={here:?}")),
            (Reads::THERE, format!(", there={there:?}")),
            (Reads::WALL, format!(", wall={wall}")),
            (Reads::AHEAD, format!(", ahead={ahead}")),
            (Reads::POSITION, format!(", at={at:?}, to={to:?}")),
        ];
        let read = facts.iter().filter(|(fact, _)| self.reads().any(*fact));
        read.fold(format!("state={state}"), |text, (_, argument)| text + argument)
    }
}
