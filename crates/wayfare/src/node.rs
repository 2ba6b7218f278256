//! Where a walker is.

use crate::Position;
use crate::rule::oracle::StateId;

/// A cell, and the state of a walker on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node {
    /// The cell.
    pub at: Position,
    /// The state, by number.
    pub state: StateId,
}

/// A start or a goal, and what it adds to a route's cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminal {
    pub(crate) at: Position,
    pub(crate) cost: f64,
}

/// A node where a search begins, and what has been paid there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed {
    pub(crate) node: Node,
    pub(crate) cost: f64,
}
