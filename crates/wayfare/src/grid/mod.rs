//! The board together with its moves and charges: everything about a step but the rule.

mod check;

use crate::board::Weights;
use crate::interner::Interner;
use crate::rule::{Defaults, Facts};
use crate::{Board, Charge, Corners, End, Error, Move, Moves, Options, Position, Result, Value};

/// The largest weight, size, height, toll or rate. A price multiplies three of them and a cost
/// adds up prices, so this keeps every cost finite, and infinity can only mean "no route".
pub(crate) const MAX_MAGNITUDE: f64 = 1e90;

/// A move, and the cells that it touches on the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub(crate) mv: Move,
    pub(crate) length: f64,
    /// The two cells beside a unit diagonal or under a long move, relative to the cell left.
    pub(crate) between: [Move; 2],
    /// How many of those must be open.
    pub(crate) open_between: u8,
    /// Whether the move passes over them, so that their weights and heights count.
    pub(crate) passes_over: bool,
}

impl Stride {
    fn new(mv @ (drow, dcol): Move, cell_size: (f64, f64), corners: Corners, sweeps: bool) -> Self {
        let (rise, run) = (f64::from(drow) * cell_size.0, f64::from(dcol) * cell_size.1);
        let length = if mv == (0, 0) { 1.0 } else { (rise * rise + run * run).sqrt() };
        let (between, open_between, passes_over) =
            match (drow.unsigned_abs(), dcol.unsigned_abs(), corners) {
                (1, 1, Corners::NoCut) => ([(drow, 0), (0, dcol)], 2, false),
                (1, 1, Corners::NoSqueeze) => ([(drow, 0), (0, dcol)], 1, false),
                (2, 1, _) if sweeps => ([(drow / 2, 0), (drow / 2, dcol)], 2, true),
                (1, 2, _) if sweeps => ([(0, dcol / 2), (drow, dcol / 2)], 2, true),
                _ => ([(0, 0); 2], 0, false),
            };
        Self { mv, length, between, open_between, passes_over }
    }
}

/// The weights, or the heights, of the cells that one step touches.
#[derive(Clone, Copy)]
pub(crate) struct Touched {
    pub(crate) here: f64,
    /// The sum over the two cells passed over, if the move passes over any.
    pub(crate) over: f64,
    pub(crate) there: f64,
}

#[derive(Debug)]
pub(crate) struct Grid {
    pub(crate) board: Board,
    /// The weights of the cells that may be entered.
    pub(crate) weights: Weights,
    /// The distinct moves that fit on the board.
    pub(crate) strides: Vec<Stride>,
    pub(crate) long_moves_pass_over: bool,
    pub(crate) corners: Corners,
    pub(crate) charge: Charge,
    pub(crate) charge_start: bool,
    pub(crate) cell_size: (f64, f64),
    pub(crate) through_walls: bool,
    pub(crate) elevation: Option<Board>,
    max_grade: f64,
    climb: f64,
}

impl Grid {
    /// Settles each convention: the options' choice, or else the rule's, or else the model's.
    pub(crate) fn new(board: Board, defaults: &Defaults, options: &Options) -> Result<Self> {
        let moves = options.moves.as_ref().or(defaults.moves.as_ref()).unwrap_or(&Moves::Four);
        let corners = options.corners.or(defaults.corners).unwrap_or(moves.default_corners());
        let mut distinct = Interner::default();
        moves.list().into_iter().for_each(|mv| _ = distinct.code(mv));
        check::options(distinct.items.len(), options)?;
        check::elevation(&board, options)?;
        let mut weights = check::weights(&board)?;
        if defaults.through_walls || weights.least > weights.most {
            (weights.least, weights.most) = (weights.least.min(1.0), weights.most.max(1.0));
        }

        let fits = |&(drow, dcol): &Move| {
            board.contains((drow.unsigned_abs() as usize, dcol.unsigned_abs() as usize))
        };
        let long_moves_pass_over = *moves == Moves::Sixteen;
        let stride = |mv| Stride::new(mv, options.cell_size, corners, long_moves_pass_over);
        Ok(Self {
            strides: distinct.items.into_iter().filter(fits).map(stride).collect(),
            weights,
            long_moves_pass_over,
            corners,
            charge: options.charge.or(defaults.charge).unwrap_or_default(),
            charge_start: options.charge_start,
            cell_size: options.cell_size,
            through_walls: defaults.through_walls,
            elevation: options.elevation.clone(),
            max_grade: options.max_grade.unwrap_or(f64::INFINITY),
            climb: options.climb,
            board,
        })
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.board.bytes() + self.elevation.as_ref().map_or(0, Board::bytes)
    }

    /// Whether the terrain of a step depends on its move alone.
    pub(crate) fn is_even(&self) -> bool {
        self.weights.least == self.weights.most && self.elevation.is_none()
    }

    /// The cell one move away, if it is on the board.
    #[inline]
    pub(crate) fn shift(&self, (row, col): Position, (drow, dcol): Move) -> Option<Position> {
        let to = (row.wrapping_add_signed(drow as isize), col.wrapping_add_signed(dcol as isize));
        self.board.contains(to).then_some(to)
    }

    /// The weight of a cell, unless the board or a hole in the elevation blocks it.
    #[inline]
    pub(crate) fn weight(&self, at: Position) -> Option<f64> {
        let has_height = self.elevation.as_ref().is_none_or(|heights| heights.weight(at).is_some());
        self.board.weight(at).filter(|_| has_height)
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

    /// The cell entered and the terrain, unless the board itself forbids the step.
    #[inline]
    pub(crate) fn step(&self, at: Position, stride: &Stride) -> Option<(Position, f64)> {
        let to = self.shift(at, stride.mv)?;
        let open_sides = || self.between(at, stride).filter_map(|at| self.weight(at)).count();
        let is_clear = self.can_enter(to)
            && (stride.open_between == 0 || open_sides() >= stride.open_between.into());
        let terrain = is_clear.then(|| self.terrain_from(at, to, stride))?;
        terrain.is_finite().then_some((to, terrain))
    }

    /// The terrain of a step that no wall forbids: infinity if it is too steep.
    #[inline]
    pub(crate) fn terrain_from(&self, at: Position, to: Position, stride: &Stride) -> f64 {
        let touched = |read: &dyn Fn(Position) -> f64, reads_here| Touched {
            here: if reads_here { read(at) } else { 0.0 },
            over: if stride.passes_over { self.between(at, stride).map(read).sum() } else { 0.0 },
            there: read(to),
        };
        let weights = touched(&|at| self.weight(at).unwrap_or(1.0), self.charge == Charge::Mean);
        let terrain = self.terrain(stride, weights);
        match self.elevation {
            Some(_) => terrain + self.climb_price(stride, touched(&|at| self.height(at), true)),
            None => terrain,
        }
    }

    #[inline]
    fn between(&self, at: Position, stride: &Stride) -> impl Iterator<Item = Position> {
        stride.between.into_iter().filter_map(move |mv| self.shift(at, mv))
    }

    /// The terrain of a step on level ground.
    #[inline]
    pub(crate) fn terrain(&self, stride: &Stride, Touched { here, over, there }: Touched) -> f64 {
        match (self.charge, stride.passes_over) {
            (Charge::Enter, false) => there * stride.length,
            (Charge::Enter, true) => (over + there) / 3.0 * stride.length,
            (Charge::Mean, false) => (here + there) * 0.5 * stride.length,
            (Charge::Mean, true) => (here + over + there) * 0.25 * stride.length,
            (Charge::Cells, _) => there,
            (Charge::Steps, _) => 1.0,
        }
    }

    /// What elevation adds to the terrain: infinity if the step is too steep. A step into or out
    /// of a hole, whose height is NaN, counts as level.
    #[inline]
    pub(crate) fn climb_price(&self, stride: &Stride, heights: Touched) -> f64 {
        let Touched { here, over, there } = heights;
        let too_steep = |rise: f64, length: f64| (rise / length).abs() > self.max_grade;
        let forbidden = if stride.passes_over {
            let (middle, half) = (over * 0.5, stride.length * 0.5);
            too_steep(middle - here, half) | too_steep(there - middle, half)
        } else {
            too_steep(there - here, stride.length)
        };
        if forbidden { f64::INFINITY } else { self.climb * (there - here).max(0.0) }
    }

    /// The height of a cell: 0 without elevation, and NaN in a hole.
    #[inline]
    pub(crate) fn height(&self, at: Position) -> f64 {
        self.elevation.as_ref().map_or(0.0, |heights| heights.weight(at).unwrap_or(f64::NAN))
    }

    /// The value of a cell that is known to be on the board.
    pub(crate) fn value(&self, at: Position) -> Value {
        self.board.value(at).unwrap_or(Value::Number(f64::NAN))
    }

    /// All that a rule may read about a step that stays on the board.
    pub(crate) fn facts(&self, at: Position, to: Position, stride: &Stride) -> Facts {
        let grade = (self.height(to) - self.height(at)) / stride.length;
        Facts {
            mv: stride.mv,
            length: stride.length,
            here: self.value(at),
            there: self.value(to),
            wall: self.weight(to).is_none(),
            ahead: self.ahead(to, stride.mv).map(|ahead| self.value(ahead)),
            at,
            to,
            grade: if grade.is_nan() { 0.0 } else { grade },
        }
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
        match cells.first() {
            None => {
                Err(Error::invalid(format!("the list of {end}s"), "empty", "at least one cell"))
            }
            Some(&at) if open.is_empty() => Err(Error::Blocked { end, at, count: cells.len() }),
            Some(_) => Ok(open),
        }
    }
}
