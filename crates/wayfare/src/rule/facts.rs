//! The facts of a step, and sets of them.

use std::ops::BitOr;

use crate::grid::{Grid, HEIGHT, Stride, moved};
use crate::{Move, Position, Value};

/// A set of the facts that differ from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reads(u16);

impl Reads {
    pub(crate) const MOVE: Self = Self(1);
    pub(crate) const HERE: Self = Self(2);
    pub(crate) const THERE: Self = Self(4);
    pub(crate) const WALL: Self = Self(8);
    pub(crate) const AHEAD: Self = Self(16);
    /// `at`, `to` or any of the real numbers below, which no two steps need share.
    pub(crate) const POSITION: Self = Self(32);
    /// `grade`, `rise` or a layer, as a number. It comes with [`POSITION`](Self::POSITION).
    pub(crate) const REAL: Self = Self(64);
    /// Not a fact: the oracle has asked whether it may answer with formulas.
    pub(crate) const TRACING: Self = Self(128);

    /// Whether any of `facts` is read.
    #[inline]
    pub(crate) fn any(self, facts: Self) -> bool {
        self.0 & facts.0 != 0
    }
}

impl BitOr for Reads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Everything about one step, which may be one that no walk takes.
#[derive(Clone, Debug)]
pub(crate) struct Facts {
    pub(crate) mv: Move,
    pub(crate) length: f64,
    pub(crate) here: Value,
    pub(crate) there: Value,
    pub(crate) wall: bool,
    pub(crate) ahead: Option<Value>,
    pub(crate) at: Position,
    pub(crate) to: Position,
    /// The cells that a long move passes over.
    pub(crate) over: Option<[Position; 2]>,
    pub(crate) rise: f64,
}

impl Facts {
    /// Those of a step that stays on the board.
    pub(crate) fn of(grid: &Grid, at: Position, stride: &Stride) -> Self {
        let to = moved(at, stride.mv);
        let rise = grid.read(HEIGHT, to) - grid.read(HEIGHT, at);
        Self {
            mv: stride.mv,
            length: stride.length,
            here: grid.value(at),
            there: grid.value(to),
            wall: grid.weight(to).is_none(),
            ahead: grid.ahead(to, stride.mv).map(|ahead| grid.value(ahead)),
            at,
            to,
            over: stride.passes_over.then(|| stride.between().map(|mv| moved(at, mv))),
            rise: if rise.is_finite() { rise } else { 0.0 },
        }
    }
}
