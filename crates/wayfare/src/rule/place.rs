//! What a rule may read where a walker starts or ends.

use std::cell::Cell;
use std::sync::atomic::Ordering;

use super::Reads;
use super::near::is_too_far;
use crate::grid::Grid;
use crate::{Board, Offset, Position, Value};

/// The cell that a walker stands on.
pub struct Place<'a> {
    pub(super) grid: &'a Grid,
    here: Value,
    at: Position,
    pub(crate) reads: Cell<Reads>,
    /// An offset that the rule asked for, and may not.
    pub(super) too_far: Cell<Option<Offset>>,
}

impl<'a> Place<'a> {
    pub(crate) fn new(grid: &'a Grid, at: Position, here: Value) -> Self {
        Self { grid, here, at, reads: Cell::default(), too_far: Cell::default() }
    }

    /// The cell's value.
    pub fn here(&self) -> &Value {
        self.note(Reads::HERE, &self.here)
    }

    /// The cell's position. A rule that reads it is asked during the search, cell by cell.
    pub fn at(&self) -> Position {
        self.note(Reads::POSITION, self.at)
    }

    /// The cell's `(floor, row, col)`. It counts as reading the [position](Self::at).
    pub fn triple(&self) -> (usize, usize, usize) {
        self.grid.board.triple(self.at())
    }

    /// The value at an offset of at most [`MAX_NEAR`](super::MAX_NEAR) from this cell; `None` if
    /// blocked or off the board. It counts as reading the position and the [board](Self::board).
    pub fn near(&self, offset: impl Into<Offset>) -> Option<Value> {
        let (board, at) = (self.board(), self.at());
        board.value(self.grid.open_near(at, self.within_sight(offset.into())?)?)
    }

    /// Whether the cell at an offset has a value that is [`near`](Self::near).
    pub fn is_open(&self, offset: impl Into<Offset>) -> bool {
        self.near(offset).is_some()
    }

    pub(super) fn within_sight(&self, offset: Offset) -> Option<Offset> {
        self.too_far.update(|first| first.or(is_too_far(offset).then_some(offset)));
        (!is_too_far(offset)).then_some(offset)
    }

    /// The board. A rule that reads it is compiled anew at each [`update`](crate::Solver::update).
    pub fn board(&self) -> &Board {
        self.grid.seen.board.store(true, Ordering::Relaxed);
        &self.grid.board
    }

    /// The distinct values on the board. On a raster of many numbers this looks at every cell.
    pub fn values(&self) -> Vec<Value> {
        self.grid.seen.values.store(true, Ordering::Relaxed);
        self.grid.board.distinct_values()
    }

    /// Whether a value is among the [`values`](Self::values).
    pub(crate) fn holds(&self, value: impl Into<Value>) -> bool {
        self.grid.seen.values.store(true, Ordering::Relaxed);
        self.grid.board.holds(value)
    }

    /// The numbers of rows, on all floors together, and of columns, which no update changes.
    pub fn shape(&self) -> (usize, usize) {
        (self.grid.board.rows(), self.grid.board.cols())
    }

    /// The number of floors, or `None` on a board of two dimensions.
    pub fn floors(&self) -> Option<usize> {
        self.grid.board.floors()
    }

    /// The distance from one floor to the next.
    pub fn floor_height(&self) -> f64 {
        self.grid.shape.span((1, 0, 0).into())[0]
    }

    /// The `(height, width)` of a cell.
    pub fn cell_size(&self) -> (f64, f64) {
        self.grid.cell_size
    }

    /// The names of the layers.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.grid.layers.iter().map(|it| &*it.0)
    }

    pub(super) fn note<T>(&self, fact: Reads, value: T) -> T {
        self.reads.update(|reads| reads | fact);
        value
    }
}
