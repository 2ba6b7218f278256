//! The cells around a step that a rule looks at.

use std::sync::Arc;

use crate::grid::{Grid, Stride};
use crate::{Offset, Position, Value};

/// The most floors, rows or columns that a rule may look away from a cell.
pub const MAX_NEAR: i32 = 8;

/// One cell that a rule reads, seen from the cell entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Probe {
    /// `None` for one more of the step's own move.
    pub(crate) offset: Option<Offset>,
    /// If not, the rule asks only whether the cell is open.
    pub(crate) reads_value: bool,
}

impl Probe {
    /// Where the cell lies, on a step that runs forwards with this stride.
    #[inline]
    pub(crate) fn from(self, stride: &Stride) -> Offset {
        self.offset.unwrap_or(stride.offset)
    }

    /// Adds it to a list that has each offset once. Returns whether the list has changed.
    pub(crate) fn join(self, probes: &mut Vec<Self>) -> bool {
        match probes.iter_mut().find(|it| it.offset == self.offset) {
            Some(known) if known.reads_value || !self.reads_value => return false,
            Some(known) => *known = self,
            None => probes.push(self),
        }
        true
    }
}

/// Where a step finds the cells around it.
#[derive(Clone, Debug)]
pub(crate) enum Around {
    /// On the board, by a function that gives the open cell at an offset.
    Board(fn(&Grid, Position, Offset) -> Option<Position>),
    /// In a list. Any other cell is made out to be open, so that the rule goes on to read the rest.
    Example(Option<Arc<[Seen]>>),
}

/// A cell by its offset, with its value if it is open.
type Seen = (Offset, Option<Value>);

pub(super) fn is_too_far(offset: Offset) -> bool {
    offset.parts().iter().any(|part| part.unsigned_abs() > MAX_NEAR.unsigned_abs())
}
