//! What a rule may read.
//!
//! Each accessor notes that it was called. An answer holds for every step that agrees on the facts
//! read, so a rule cannot depend on something without the compiler knowing.

use std::cell::{Cell, RefCell};

use super::{Around, Facts, Place, Price, Probe, Reads};
use crate::formula::{Part, Source};
use crate::grid::{Grid, Stride};
use crate::{Board, Formula, Move, Offset, Position, Value};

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
    pub(super) touches_nodata: Cell<bool>,
    /// The cells around that were read.
    pub(crate) probes: RefCell<Vec<Probe>>,
}

impl<'a> Step<'a> {
    pub(crate) fn new(grid: &'a Grid, facts: Facts) -> Self {
        let from = Place::new(grid, facts.at, facts.here.clone());
        let (tracing, touches_nodata, probes) = Default::default();
        Self { from, facts, tracing, touches_nodata, probes }
    }

    pub(crate) fn traced(self, tracing: Tracing) -> Self {
        Self { tracing, ..self }
    }

    /// The move, `(drow, dcol)`.
    pub fn mv(&self) -> Move {
        self.offset().flat()
    }

    /// The move, with the floors that it goes up.
    pub fn offset(&self) -> Offset {
        self.from.note(Reads::MOVE, self.facts.offset)
    }

    /// How far a move goes south and east on this board.
    pub(crate) fn span(&self, mv: Move) -> (f64, f64) {
        let [_, south, east] = self.from.grid.shape.span(mv.into());
        (south, east)
    }

    /// The move's length, in cell sizes. Where [lengths differ by row](crate::RowLengths), a rule
    /// that reads this, [`east`](Self::east) or [`north`](Self::north) is asked step by step.
    pub fn length(&self) -> f64 {
        self.measures()[0]
    }

    /// How far the move goes east. On squares that is `dcol` times the width of a cell.
    pub fn east(&self) -> f64 {
        self.measures()[1]
    }

    /// How far the move goes north. On squares that is `-drow` times the height of a cell.
    pub fn north(&self) -> f64 {
        self.measures()[2]
    }

    fn measures(&self) -> [f64; 3] {
        let is_by_row = !self.from.grid.by_row.is_empty();
        let place = if is_by_row { Reads::POSITION | Reads::REAL } else { Reads::default() };
        self.from.note(Reads::MOVE | place, self.facts.measures)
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
        self.note_probe(None, true);
        self.facts.ahead.as_ref()
    }

    /// Whether there is a value [`ahead`](Self::ahead).
    pub(crate) fn is_open_ahead(&self) -> bool {
        self.note_probe(None, false);
        self.facts.ahead.is_some()
    }

    /// The value at an offset of at most [`MAX_NEAR`](super::MAX_NEAR) from the cell entered;
    /// `None` if blocked or off the board.
    ///
    /// ```
    /// use wayfare::{Board, rule};
    ///
    /// // A walker who is two cells wide cannot pass a gap of one.
    /// let wide = rule::from_fn((), |(), step| step.near((0, 1)).map(|_| ((), 1)));
    /// let board = Board::from_chars(".....\n.#..#\n.....")?;
    /// assert_eq!(wayfare::route(board, wide, (0, 0), (2, 0))?.map(|it| it.cost), Some(6.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn near(&self, offset: impl Into<Offset>) -> Option<Value> {
        self.look(offset.into(), true)
    }

    /// Whether there is a value [`near`](Self::near). This compiles however many values the board
    /// has, since the rule cannot tell them apart.
    pub fn is_open(&self, offset: impl Into<Offset>) -> bool {
        self.look(offset.into(), false).is_some()
    }

    fn look(&self, offset: Offset, reads_value: bool) -> Option<Value> {
        let (grid, Facts { there, wall, around, to, .. }) = (self.from.grid, &self.facts);
        if self.from.within_sight(offset)? == Offset::ZERO {
            let facts = if reads_value { Reads::WALL | Reads::THERE } else { Reads::WALL };
            return self.from.note(facts, (!wall).then(|| there.clone()));
        }
        self.note_probe(Some(offset), reads_value);
        match around {
            Around::Board(open_near) => grid.board.value(open_near(grid, *to, offset)?),
            Around::Example(cells) => {
                let known = cells.iter().flat_map(|cells| cells.iter()).find(|it| it.0 == offset);
                known.map_or(Some(there), |it| it.1.as_ref()).cloned()
            }
        }
    }

    fn note_probe(&self, offset: Option<Offset>, reads_value: bool) {
        self.from
            .note(Reads::NEAR, Probe { offset, reads_value })
            .join(&mut self.probes.borrow_mut());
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

    /// The `(floor, row, col)` left, and that entered. It counts as reading [`at`](Self::at).
    pub fn triples(&self) -> [(usize, usize, usize); 2] {
        [self.at(), self.to()].map(|at| self.from.grid.board.triple(at))
    }

    /// The end's height less the start's. A rule that reads it is asked during the search, step by
    /// step: see [`price`](Self::price).
    pub fn rise(&self) -> f64 {
        self.from.note(Reads::POSITION | Reads::REAL, self.facts.rise)
    }

    /// The [`rise`](Self::rise) over the length.
    pub fn grade(&self) -> f64 {
        self.rise() / self.facts.measures[0]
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
        let (grid, Facts { at, offset, .. }) = (self.from.grid, &self.facts);
        let stride = grid.strides.iter().position(|it: &Stride| it.offset == *offset);
        let pricing = grid.pricing(grid.basis_of(formula.clone())).ok();
        pricing.zip(stride).map_or(f64::NAN, |(pricing, stride)| pricing.on_step(grid, *at, stride))
    }

    pub(crate) fn reads(&self) -> Reads {
        self.from.reads.get()
    }

    /// The call with the state and the facts that were read, for a message.
    pub(super) fn call(&self, state: &str) -> String {
        let Facts { offset, here, there, wall, ahead, at, to, .. } = &self.facts;
        let (board, has_floors) = (&self.from.grid.board, self.from.floors().is_some());
        let show = |value: Option<Value>| value.map_or("None".to_owned(), |it| format!("{it:?}"));
        let probes = self.probes.borrow().clone();
        let around = probes.into_iter().map(|Probe { offset, reads_value }| match offset {
            Some(it) => format!("near{}={}", it.name(has_floors), show(self.look(it, reads_value))),
            None => format!("ahead={}", show(ahead.clone())),
        });
        let cells = [
            (Reads::MOVE, format!("move={}", offset.name(has_floors))),
            (Reads::HERE, format!("here={here:?}")),
            (Reads::THERE, format!("there={there:?}")),
            (Reads::WALL, format!("wall={wall}")),
        ];
        let ends = format!("at={}, to={}", board.name_of(*at), board.name_of(*to));
        let facts = cells.into_iter().chain(around.map(|text| (Reads::NEAR, text)));
        self.reads().call("step", state, facts.chain([(Reads::POSITION, ends)]))
    }
}
