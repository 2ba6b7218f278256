//! The board together with its moves and charges: everything about a step but the rule.

mod check;
mod formulas;
mod ground;
mod lower;
mod patch;
mod pricing;
mod stride;
mod survey;

use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub(crate) use formulas::Basis;
use formulas::Formulas;
pub(crate) use ground::{Ground, HEIGHT, VALUE, WEIGHT};
pub(crate) use patch::Patch;
use pricing::Walls;
pub(crate) use pricing::{Code, Pricing};
pub(crate) use stride::{Stride, role};
pub(crate) use survey::{BadStep, Summary, is_bad};

use crate::board::Weights;
use crate::interner::Interner;
use crate::rule::Defaults;
use crate::watch::Watch;
use crate::{Board, Charge, Corners, End, Error, Formula, Move, Moves, Options, Position, Result};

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

/// The cell one move away, which may be off the board.
#[inline]
pub(crate) fn moved((row, col): Position, (drow, dcol): Move) -> Position {
    (row.wrapping_add_signed(drow as isize), col.wrapping_add_signed(dcol as isize))
}

impl Grid {
    /// Settles each convention: the options' choice, or else the rule's, or else the model's.
    pub(crate) fn new(
        board: Board,
        defaults: &Defaults,
        options: &Options,
        watch: &Watch,
    ) -> Result<Self> {
        let moves = options.moves.as_ref().or(defaults.moves.as_ref()).unwrap_or(&Moves::Four);
        let corners = options.corners.or(defaults.corners).unwrap_or(moves.default_corners());
        let mut distinct = Interner::default();
        moves.list().into_iter().for_each(|mv| _ = distinct.code(mv));
        check::options(distinct.items.len(), options)?;
        let has_holes = check::overlays(&board, options)?;
        let mut weights = check::weights(&board)?;
        if defaults.through_walls || weights.least > weights.most {
            (weights.least, weights.most) = (weights.least.min(1.0), weights.most.max(1.0));
        }

        let fits = |&(drow, dcol): &Move| {
            board.contains((drow.unsigned_abs() as usize, dcol.unsigned_abs() as usize))
        };
        let long_moves_pass_over = *moves == Moves::Sixteen;
        let stride = |mv| Stride::new(mv, options.cell_size, corners, long_moves_pass_over);
        let mut grid = Self {
            strides: distinct.items.into_iter().filter(fits).map(stride).collect(),
            weights,
            long_moves_pass_over,
            corners,
            terms: Terms {
                charge: options.charge.or(defaults.charge).unwrap_or_default(),
                climb: options.climb,
                max_grade: options.max_grade.filter(|grade| grade.is_finite()),
                formula: options.terrain.clone(),
            },
            charge_start: options.charge_start,
            cell_size: options.cell_size,
            through_walls: defaults.through_walls,
            ground: Ground {
                board,
                elevation: options.elevation.clone(),
                has_holes,
                layers: options.layers.clone(),
                simd: options.simd_level(),
            },
            terrain: Arc::default(),
            summaries: Vec::new(),
            formulas: Formulas::default(),
            untraced: OnceLock::new(),
            seen: Seen::default(),
            threads: options.threads.get(),
        };
        options.terrain.iter().try_for_each(|formula| grid.check_formula(formula))?;
        grid.terrain = Arc::new(Pricing::new(&grid, None, Walls::Ignore));
        grid.summaries = match options.terrain {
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

    /// The most rows, and the most columns, that any move goes.
    pub(crate) fn reach(&self) -> (usize, usize) {
        let longest = |part: fn(Move) -> i32| {
            self.strides.iter().map(|it| part(it.mv).unsigned_abs() as usize).max().unwrap_or(0)
        };
        (longest(|mv| mv.0), longest(|mv| mv.1))
    }

    /// The cell one move away, if it is on the board.
    #[inline]
    pub(crate) fn shift(&self, at: Position, mv: Move) -> Option<Position> {
        Some(moved(at, mv)).filter(|&to| self.board.contains(to))
    }

    /// The cells from which a step with this stride would touch `cell`, some more than once.
    pub(crate) fn steps_touching(
        &self,
        cell: Position,
        stride: &Stride,
    ) -> impl Iterator<Item = Position> {
        stride.cells.into_iter().filter_map(move |(drow, dcol)| self.shift(cell, (-drow, -dcol)))
    }

    /// Whether a walker can be on a cell of the board.
    pub(crate) fn can_enter(&self, at: Position) -> bool {
        self.through_walls || self.weight(at).is_some()
    }

    /// The open cell one more move beyond `to`.
    #[inline]
    pub(crate) fn ahead(&self, to: Position, mv: Move) -> Option<Position> {
        self.shift(to, mv).filter(|&ahead| self.weight(ahead).is_some())
    }

    /// What a route pays before its first step.
    pub(crate) fn start_cost(&self, at: Position) -> f64 {
        self.weight(at).filter(|_| self.charge_start).unwrap_or(0.0)
    }

    /// The cell entered, unless a wall or the edge of the board is in the way.
    #[inline]
    pub(crate) fn target(&self, at: Position, stride: &Stride) -> Option<Position> {
        let to = self.shift(at, stride.mv).filter(|&to| self.can_enter(to))?;
        let open =
            || stride.between().into_iter().filter_map(|mv| self.weight(moved(at, mv))).count();
        (stride.open_between == 0 || open() >= stride.open_between.into()).then_some(to)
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
                Error::Blocked { at, .. } => {
                    (format!("{at:?}, which is blocked"), "an open cell".to_owned())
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
            Some(&at) if open.is_empty() => Err(Error::Blocked { end, at, count: cells.len() }),
            Some(_) => Ok(open),
        }
    }
}
