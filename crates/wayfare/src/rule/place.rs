//! What a rule may read where a walker starts or ends.

use std::cell::Cell;
use std::sync::atomic::Ordering;

use super::Reads;
use crate::grid::Grid;
use crate::{Board, Position, Value};

/// The cell that a walker stands on.
pub struct Place<'a> {
    pub(super) grid: &'a Grid,
    here: Value,
    at: Position,
    pub(crate) reads: Cell<Reads>,
}

impl<'a> Place<'a> {
    pub(crate) fn new(grid: &'a Grid, at: Position, here: Value) -> Self {
        Self { grid, here, at, reads: Cell::default() }
    }

    /// The cell's value.
    pub fn here(&self) -> &Value {
        self.note(Reads::HERE, &self.here)
    }

    /// The cell's position. A rule that reads it is asked during the search, cell by cell.
    pub fn at(&self) -> Position {
        self.note(Reads::POSITION, self.at)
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

    /// The numbers of rows and columns, which no update changes.
    pub fn shape(&self) -> (usize, usize) {
        (self.grid.board.rows(), self.grid.board.cols())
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
