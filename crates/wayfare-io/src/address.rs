//! A cell as users name it. The solver's positions count rows through all the floors.

use std::fmt;

use serde::{Serialize, Serializer};
use wayfare::{Board, Position};

use crate::{Error, Result, message};

/// A cell's row and column, and its floor if the board has floors. It displays as `2,3` or `1,2,3`,
/// and is serialized as that pair or triple.
///
/// ```
/// use wayfare_io::Address;
///
/// let board = wayfare::Board::from_chars("12\n34\n56\n78")?.with_floors(2)?;
/// let address = Address::of(&board, (3, 0));
/// assert_eq!(address.to_string(), "1,1,0");
/// assert_eq!(serde_json::to_string(&address)?, "[1,1,0]");
/// assert_eq!(address.locate(&board, "the goal")?, (3, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// The floor, from 0.
    pub floor: Option<usize>,
    /// The row on that floor.
    pub row: usize,
    /// The column.
    pub col: usize,
}

impl Address {
    /// The address of a position.
    pub fn of(board: &Board, at: Position) -> Self {
        if board.floors().is_none() {
            return Self { floor: None, row: at.0, col: at.1 };
        }
        let (floor, row, col) = board.triple(at);
        Self { floor: Some(floor), row, col }
    }

    /// The address that a pair or a triple spells.
    pub fn from_indices(indices: &[usize]) -> Option<Self> {
        match *indices {
            [row, col] => Some(Self { floor: None, row, col }),
            [floor, row, col] => Some(Self { floor: Some(floor), row, col }),
            _ => None,
        }
    }

    /// The pair or the triple.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        self.floor.into_iter().chain([self.row, self.col])
    }

    /// The position of this cell, which an error calls `what`.
    ///
    /// # Errors
    ///
    /// If it is off the board, a pair on a board with floors, or a triple on one without.
    pub fn locate(self, board: &Board, what: &str) -> Result<Position> {
        check_axes(board, self.floor.is_some(), what, self)?;
        board.locate((self.floor.unwrap_or(0), self.row, self.col)).ok_or_else(|| {
            let [first, last] =
                [(0, 0), (board.rows() - 1, board.cols() - 1)].map(|at| Self::of(board, at));
            Error::invalid(what, format!("{self}, outside the board"), format!("{first} to {last}"))
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.floor.iter().try_for_each(|floor| write!(f, "{floor},"))?;
        write!(f, "{},{}", self.row, self.col)
    }
}

impl Serialize for Address {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.indices())
    }
}

/// Refuses a pair on a board with floors, and a triple on one without.
pub(crate) fn check_axes(
    board: &Board,
    is_triple: bool,
    what: &str,
    given: impl fmt::Display,
) -> Result<()> {
    let (found, expected) = match (board.floors(), is_triple) {
        (Some(_), false) => ("a pair", "FLOOR,ROW,COL, since the board has floors".into()),
        (None, true) => ("a triple", message!("ROW,COL, unless the map is read with `floors`")),
        _ => return Ok(()),
    };
    Err(Error::invalid(what, format!("{given}, {found}"), expected))
}
