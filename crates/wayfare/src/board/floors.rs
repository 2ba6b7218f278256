//! Boards of three dimensions.

use super::{Board, Position};
use crate::{Error, Result};

impl Board {
    /// Cuts the rows into so many floors of equal height, the first floor first.
    ///
    /// A [`Position`] stays a pair, whose row counts on from floor to floor.
    /// [`locate`](Self::locate) and [`triple`](Self::triple) convert.
    ///
    /// ```
    /// let board = wayfare::Board::from_chars(".#\n##\n.#\n..")?.with_floors(2)?;
    /// let goal = board.locate((1, 1, 1)).expect("it is on the board");
    /// let route = wayfare::route(board.clone(), wayfare::rules::Plain, (0, 0), goal)?;
    /// let path = route.iter().flat_map(|route| &route.path).map(|&at| board.triple(at));
    /// assert!(path.eq([(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)]));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `floors` does not divide the number of rows.
    pub fn with_floors(self, floors: usize) -> Result<Self> {
        if floors == 0 || !self.rows.is_multiple_of(floors) {
            let expected = format!("one that divides the {} rows", self.rows);
            return Err(Error::invalid("the number of floors", floors, expected));
        }
        Ok(Self { floors: Some(floors), ..self })
    }

    /// The number of floors, or `None` for a board of two dimensions.
    pub fn floors(&self) -> Option<usize> {
        self.floors
    }

    /// The position of a `(floor, row, col)`, if that is on the board.
    pub fn locate(&self, (floor, row, col): (usize, usize, usize)) -> Option<Position> {
        let is_inside =
            floor < self.floors.unwrap_or(1) && row < self.floor_rows() && col < self.cols;
        is_inside.then(|| (floor * self.floor_rows() + row, col))
    }

    /// The `(floor, row, col)` of a position.
    pub fn triple(&self, (row, col): Position) -> (usize, usize, usize) {
        (row / self.floor_rows(), row % self.floor_rows(), col)
    }

    /// A position as a message shows it: a pair, or on floors a triple.
    pub fn name_of(&self, at: Position) -> String {
        if self.floors.is_some() { format!("{:?}", self.triple(at)) } else { format!("{at:?}") }
    }

    /// The sides as a message shows them.
    pub(crate) fn size(&self) -> String {
        let floors = self.floors.map_or(String::new(), |floors| format!("{floors} x "));
        format!("{floors}{} x {}", self.floor_rows(), self.cols)
    }

    fn floor_rows(&self) -> usize {
        self.rows / self.floors.unwrap_or(1)
    }
}
