//! The board together with its moves and charges: everything about a step but the rule.

mod by_row;
mod check;
mod formulas;
mod ground;
mod links;
mod lower;
mod patch;
mod pricing;
mod shape;
mod stride;
mod survey;

use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub(crate) use check::out_of_range;
pub(crate) use formulas::Basis;
use formulas::Formulas;
pub(crate) use ground::{Ground, HEIGHT, VALUE, WEIGHT};
pub(crate) use links::{Joint, Kind as LinkKind, Links};
pub(crate) use patch::Patch;
pub(crate) use pricing::Pricing;
use pricing::Walls;
pub(crate) use shape::Shape;
pub(crate) use stride::{Stride, role};
pub(crate) use survey::{BadStep, Summary, is_bad};

use crate::board::Weights;
use crate::interner::Interner;
use crate::rule::Defaults;
use crate::watch::Watch;
use crate::{
    Board, Charge, Corners, End, Error, Formula, Moves, Offset, Options, Position, Result,
};

/// The largest weight, size, height, toll or rate. A price multiplies three of them and a cost
/// adds up prices, so this keeps every cost finite, and infinity can only mean "no route".
pub(crate) const MAX_MAGNITUDE: f64 = 1e90;

/// What the options say of the terrain.
#[derive(Debug)]
pub(crate) struct Terms {
    pub(crate) charge: Charge,
    climb: f64,
    max_grade: Option<f64>,
    pub(crate) formula: Option<Formula>,
}

/// A rule that has read these may answer otherwise when any cell changes.
#[derive(Debug, Default)]
pub(crate) struct Seen {
    pub(crate) board: AtomicBool,
    /// The set of values on the board.
    pub(crate) values: AtomicBool,
}

#[derive(Debug)]
pub(crate) struct Grid {
    ground: Ground,
    pub(crate) shape: Shape,
    pub(crate) links: Links,
    /// The weights of the cells that may be entered.
    pub(crate) weights: Weights,
    /// The distinct moves that fit on the board.
    pub(crate) strides: Vec<Stride>,
    pub(crate) long_moves_pass_over: bool,
    pub(crate) corners: Corners,
    pub(crate) terms: Terms,
    pub(crate) charge_start: bool,
    pub(crate) cell_size: (f64, f64),
    pub(crate) through_walls: bool,
    pub(crate) terrain: Arc<Pricing>,
    /// The terrain of each move.
    pub(crate) summaries: Vec<Summary>,
    formulas: Formulas,
    /// Why the rule's oracle could not answer with formulas.
    pub(crate) untraced: OnceLock<String>,
    /// What the rule has read of the board as a whole.
    pub(crate) seen: Seen,
    threads: usize,
}

impl Deref for Grid {
    type Target = Ground;

    fn deref(&self) -> &Ground {
        &self.ground
    }
}

impl Grid {
    /// Settles each convention: the options' choice, or else the rule's, or else the model's.
    pub(crate) fn new(
        board: Board,
        defaults: &Defaults,
        options: &Options,
        watch: &Watch,
    ) -> Result<Self> {
        let usual = if board.floors().is_some() { &Moves::Six } else { &Moves::Four };
        let moves = options.moves.as_ref().or(defaults.moves.as_ref()).unwrap_or(usual);
        let corners = options.corners.or(defaults.corners).unwrap_or(moves.default_corners());
        let mut distinct = Interner::default();
        moves.list().into_iter().for_each(|offset| _ = distinct.code(offset));
        check::options(distinct.items.len(), options)?;
        check::floors(&board, (moves, corners), defaults, options)?;
        let shape = Shape::new(&board, options, *moves == Moves::Hex);
        distinct.items.iter().try_for_each(|&offset| check::wrapping_move(&shape, offset))?;
        let has_holes = check::overlays(&board, options)?;
        let mut weights = check::weights(&board)?;
        if defaults.through_walls || weights.least > weights.most {
            (weights.least, weights.most) = (weights.least.min(1.0), weights.most.max(1.0));
        }

        let fits = |offset: &Offset| {
            let parts = offset.parts().map(|part| part.unsigned_abs() as usize);
            (0..3).all(|axis| shape.wraps[axis] || parts[axis] < shape.sides[axis])
        };
        let long_moves_pass_over = *moves == Moves::Sixteen;
        let stride = |offset| Stride::new(offset, &shape, corners, long_moves_pass_over);
        let (elevation, layers) = (options.elevation.clone(), options.layers.clone());
        let mut strides: Vec<_> = distinct.items.into_iter().filter(fits).map(stride).collect();
        let (by_row, formula) = match &options.row_lengths {
            // Whatever is known of the charges holds only for one length, so they count as a formula.
            Some(lengths) => (
                by_row::measure(lengths, &shape, &mut strides)?,
                Some(options.terrain.clone().unwrap_or_else(Formula::terrain)),
            ),
            None => (Vec::new(), options.terrain.clone()),
        };
        let simd = options.simd_level();
        let ground = Ground { board, elevation, has_holes, layers, by_row, simd };
        let mut grid = Self {
            strides,
            weights,
            long_moves_pass_over,
            corners,
            terms: Terms {
                charge: options.charge.or(defaults.charge).unwrap_or_default(),
                climb: options.climb,
                max_grade: options.max_grade.filter(|grade| grade.is_finite()),
                formula,
            },
            charge_start: options.charge_start,
            cell_size: options.cell_size,
            through_walls: defaults.through_walls,
            links: Links::new(&ground, options)?,
            ground,
            shape,
            terrain: Arc::default(),
            summaries: Vec::new(),
            formulas: Formulas::default(),
            untraced: OnceLock::new(),
            seen: Seen::default(),
            threads: options.threads.get(),
        };
        options.terrain.iter().try_for_each(|formula| grid.check_formula(formula))?;
        grid.terrain = Arc::new(Pricing::new(&grid, None, Walls::Ignore));
        grid.summaries = match grid.terms.formula {
            Some(_) => grid.survey_terrain(watch)?,
            None => grid.summarise_charges(),
        };
        Ok(grid)
    }

    /// Whether the terrain of a step depends on its move alone.
    pub(crate) fn is_even(&self) -> bool {
        let is_one_weight = self.weights.least == self.weights.most;
        self.terrain.reads().all(|(layer, _)| layer == WEIGHT && is_one_weight)
    }

    /// Whether the terrain may be infinite on a step that no wall forbids.
    #[inline]
    pub(crate) fn terrain_may_forbid(&self) -> bool {
        self.terms.formula.is_some() || self.terms.max_grade.is_some()
    }

    /// The most floors, rows and columns that any move goes.
    pub(crate) fn longest_move(&self) -> [usize; 3] {
        let parts = |axis: usize| self.strides.iter().map(move |it| it.offset.parts()[axis]);
        [0, 1, 2].map(|axis| parts(axis).map(|it| it.unsigned_abs() as usize).max().unwrap_or(0))
    }

    /// The same for rows and columns alone.
    pub(crate) fn reach(&self) -> (usize, usize) {
        let [_, rows, cols] = self.longest_move();
        (rows, cols)
    }

    /// Whether some steps are links or pass an edge, and so have no place in an array of the board.
    #[inline]
    pub(crate) fn has_gates(&self) -> bool {
        !self.links.is_empty() || self.shape.has_wrap()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.ground.bytes() + self.links.bytes()
    }

    /// The cell at an offset, if there is one.
    #[inline]
    pub(crate) fn shift(&self, at: Position, by: Offset) -> Option<Position> {
        self.shape.shift(at, by)
    }

    /// The cell at an offset that is known to stay on the board.
    #[inline]
    pub(crate) fn moved(&self, at: Position, by: Offset) -> Position {
        self.shape.moved(at, by)
    }

    /// The cells from which a step with this stride would touch `cell`, some more than once.
    pub(crate) fn steps_touching(
        &self,
        cell: Position,
        stride: &Stride,
    ) -> impl Iterator<Item = Position> {
        stride.cells.into_iter().filter_map(move |offset| self.shift(cell, offset.opposite()))
    }

    /// Whether a walker can be on a cell of the board.
    #[inline(always)]
    pub(crate) fn can_enter(&self, at: Position) -> bool {
        self.through_walls || self.weight(at).is_some()
    }

    /// The cell at an offset, if it is open.
    #[inline]
    pub(crate) fn open_near(&self, at: Position, by: Offset) -> Option<Position> {
        self.shift(at, by).filter(|&near| self.weight(near).is_some())
    }

    /// The length, east and north of a step that stays on the board.
    pub(crate) fn measures(&self, at: Position, stride: &Stride) -> [f64; 3] {
        let Some(layers) = stride.by_row else {
            let [_, south, east] = self.shape.span(stride.offset);
            return [stride.length, east, 0.0 - south];
        };
        let (row, _) = self.moved(at, stride.cells[stride.upper()]);
        layers.map(|layer| self.by_row[usize::from(layer)][row])
    }

    /// What a route pays before its first step.
    pub(crate) fn start_cost(&self, at: Position) -> f64 {
        self.weight(at).filter(|_| self.charge_start).unwrap_or(0.0)
    }

    /// The cell entered, unless a wall or the edge of the board is in the way.
    #[inline(always)]
    pub(crate) fn target(&self, at: Position, stride: &Stride) -> Option<Position> {
        let to = self.shift(at, stride.offset)?;
        let is_clear = || stride.open_between == 0 || self.has_room(at, stride);
        (self.can_enter(to) && is_clear()).then_some(to)
    }

    /// Whether enough of the cells that a step passes between are open.
    fn has_room(&self, at: Position, stride: &Stride) -> bool {
        let open = stride.between().into_iter().filter_map(|by| self.open_near(at, by));
        open.count() >= stride.open_between.into()
    }

    /// The cell entered and the terrain, unless the board itself forbids the step.
    #[inline]
    pub(crate) fn step(&self, at: Position, stride: usize) -> Option<(Position, f64)> {
        let to = self.target(at, &self.strides[stride])?;
        let terrain = self.terrain.on_step(self, at, stride);
        (terrain != f64::INFINITY).then_some((to, terrain))
    }

    pub(crate) fn board_mut(&mut self) -> &mut Board {
        &mut self.ground.board
    }

    /// The open cells of a waypoint, in order and each once.
    pub(crate) fn open_waypoint(&self, cells: &[Position]) -> Result<Vec<Position>> {
        self.open_ends(cells, End::Goal).map_err(|error| {
            let (found, expected) = match error {
                Error::OffBoard { at, rows, cols, .. } => {
                    (format!("{at:?}"), format!("a cell of the {rows} x {cols} board"))
                }
                Error::Blocked { place, .. } => {
                    (format!("{place}, which is blocked"), "an open cell".to_owned())
                }
                _ => ("empty".to_owned(), "at least one cell".to_owned()),
            };
            Error::invalid("a waypoint", found, expected)
        })
    }

    /// The open cells among a query's starts or goals, in order and each once.
    pub(crate) fn open_ends(&self, cells: &[Position], end: End) -> Result<Vec<Position>> {
        if let Some(&at) = cells.iter().find(|&&at| !self.board.contains(at)) {
            let (rows, cols) = (self.board.rows(), self.board.cols());
            return Err(Error::OffBoard { end, at, rows, cols });
        }
        let mut open: Vec<_> =
            cells.iter().copied().filter(|&at| self.weight(at).is_some()).collect();
        open.sort_unstable();
        open.dedup();
        let is_charged = end == End::Start && self.charge_start;
        open.iter().filter(|_| is_charged).try_for_each(|&at| self.check_weight(at))?;
        match cells.first() {
            None => {
                Err(Error::invalid(format!("the list of {end}s"), "empty", "at least one cell"))
            }
            Some(&at) if open.is_empty() => {
                Err(Error::Blocked { end, at, place: self.board.name_of(at), count: cells.len() })
            }
            Some(_) => Ok(open),
        }
    }
}
