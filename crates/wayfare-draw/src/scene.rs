//! What there is to draw.

use std::slice;

use wayfare::{Board, Position, Route, Value};
use wayfare_io::{Address, Leg};

use crate::{Statement, text};

/// A board, and what to show on it. Start from [`Scene::new`] and set what you have.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The board.
    pub board: &'a Board,
    /// A route across it.
    pub route: Option<&'a Route>,
    /// A cost for each cell, row by row, to show in place of the weights. With a route, or with
    /// both starts and goals, it is a corridor.
    pub field: Option<&'a [f64]>,
    /// For each cell of a field, the number of the end that serves it, to show as its colour.
    pub nearest: Option<&'a [i32]>,
    /// The starts to mark if there is no route.
    pub starts: &'a [Position],
    /// The goals to mark if no route reaches one.
    pub goals: &'a [Position],
    /// The cells of each waypoint.
    pub via: &'a [Vec<Position>],
    /// Heights, which give the weights a relief.
    pub elevation: Option<&'a Board>,
    /// The number shown for the first row and the first column.
    pub origin: usize,
    /// The rule in words, for a page.
    pub statement: Option<&'a Statement>,
}

impl<'a> Scene<'a> {
    /// The bare board.
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            route: None,
            field: None,
            nearest: None,
            starts: &[],
            goals: &[],
            via: &[],
            elevation: None,
            origin: 0,
            statement: None,
        }
    }

    pub(crate) fn path(&self) -> &'a [Position] {
        self.route.map_or(&[], |route| &route.path)
    }

    /// The steps of the route.
    pub(crate) fn legs(&self) -> impl Iterator<Item = Leg> + use<'a> {
        let board = self.board;
        self.route.into_iter().flat_map(move |route| Leg::along(board, route))
    }

    /// The starts and the goals to mark.
    pub(crate) fn ends(&self) -> [&'a [Position]; 2] {
        let falls_short = self.route.is_some_and(|route| !route.reached);
        match (self.path().first(), self.path().last()) {
            (Some(start), _) if falls_short => [slice::from_ref(start), self.goals],
            (Some(start), Some(goal)) => [start, goal].map(slice::from_ref),
            _ => [self.starts, self.goals],
        }
    }

    pub(crate) fn is_corridor(&self) -> bool {
        self.field.is_some() && self.ends().iter().all(|cells| !cells.is_empty())
    }

    /// The number of the end that serves a cell, if those are shown.
    pub(crate) fn served_by(&self, (row, col): Position) -> Option<usize> {
        usize::try_from(*self.nearest?.get(row * self.board.cols() + col)?).ok()
    }

    /// The number that colours a cell: its cost in a field, or else its weight. `None` if blocked.
    pub(crate) fn level(&self, at: Position) -> Option<f64> {
        let has_height = self.elevation.is_none_or(|heights| heights.weight(at).is_some());
        let weight = self.board.weight(at).filter(|_| has_height)?;
        let Some(costs) = self.field else { return Some(weight) };
        Some(costs.get(at.0 * self.board.cols() + at.1).copied().unwrap_or(f64::INFINITY))
    }

    /// A cell as its reader counts.
    pub(crate) fn place(&self, (row, col): Position) -> String {
        format!("{},{}", self.row_name(row), col + self.origin)
    }

    /// A row as its reader counts, after its floor if it has one.
    pub(crate) fn row_name(&self, row: usize) -> String {
        let Address { floor, row, .. } = Address::of(self.board, (row, 0));
        let floor = floor.map(|floor| format!("{},", floor + self.origin));
        format!("{}{}", floor.unwrap_or_default(), row + self.origin)
    }

    /// The caption of a floor.
    pub(crate) fn floor_name(&self, floor: usize) -> String {
        format!("floor {}", floor + self.origin)
    }

    /// The size of the board in words.
    pub(crate) fn size(&self) -> String {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        match self.board.floors() {
            Some(floors) => format!("{floors} x {} x {cols} cells", rows / floors),
            None => format!("{rows} x {cols} cells"),
        }
    }

    /// What to write on a cell.
    pub(crate) fn label(&self, at: Position) -> String {
        const DIGITS: usize = 4;
        if let Some(end) = self.served_by(at) {
            return end.to_string();
        }
        match (self.field.and(self.level(at)), self.board.value(at)) {
            (Some(f64::INFINITY), _) | (_, None) => String::new(),
            (Some(cost), _) => text::rounded(cost, DIGITS),
            (_, Some(Value::Number(_))) if self.level(at).is_none() => "#".to_owned(),
            (_, Some(Value::Number(number))) => text::rounded(number, DIGITS),
            (_, Some(Value::Symbol(symbol))) => text::shortened(&symbol, 8),
        }
    }
}
