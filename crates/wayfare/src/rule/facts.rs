//! The facts of a step, and sets of them.

use std::ops::BitOr;

use super::Around;
use crate::grid::{Grid, HEIGHT, Stride};
use crate::{Offset, Position, Value};

/// A set of the facts that differ from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reads(u16);

impl Reads {
    pub(crate) const MOVE: Self = Self(1);
    pub(crate) const HERE: Self = Self(2);
    pub(crate) const THERE: Self = Self(4);
    pub(crate) const WALL: Self = Self(8);
    /// `ahead` or `near`. The step has a list of the cells.
    pub(crate) const NEAR: Self = Self(16);
    /// `at`, `to` or any of the real numbers below, which no two steps need share.
    pub(crate) const POSITION: Self = Self(32);
    /// `grade`, `rise`, a layer or a length by row, as a number. It comes with [`POSITION`](Self::POSITION).
    pub(crate) const REAL: Self = Self(64);
    /// Not a fact: the oracle has asked whether it may answer with formulas.
    pub(crate) const TRACING: Self = Self(128);
    /// A link's name.
    pub(crate) const NAME: Self = Self(256);

    /// Whether any of `facts` is read.
    #[inline]
    pub(crate) fn any(self, facts: Self) -> bool {
        self.0 & facts.0 != 0
    }

    /// A call of the rule for a message, with those of the `arguments` that were read.
    pub(super) fn call(
        self,
        function: &str,
        state: &str,
        arguments: impl IntoIterator<Item = (Self, String)>,
    ) -> String {
        let read = arguments.into_iter().filter(|(fact, _)| self.any(*fact));
        read.fold(format!("{function}(state={state}"), |text, it| text + ", " + &it.1) + ")"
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
    pub(crate) offset: Offset,
    /// The length, east and north.
    pub(crate) measures: [f64; 3],
    pub(crate) here: Value,
    pub(crate) there: Value,
    pub(crate) wall: bool,
    pub(crate) ahead: Option<Value>,
    pub(crate) around: Around,
    pub(crate) at: Position,
    pub(crate) to: Position,
    /// The cells that a long move passes over.
    pub(crate) over: Option<[Position; 2]>,
    pub(crate) rise: f64,
}

impl Facts {
    /// Those of a step that stays on the board.
    pub(crate) fn of(grid: &Grid, at: Position, stride: &Stride) -> Self {
        let to = grid.moved(at, stride.offset);
        let rise = grid.read(HEIGHT, to) - grid.read(HEIGHT, at);
        Self {
            offset: stride.offset,
            measures: grid.measures(at, stride),
            here: grid.value(at),
            there: grid.value(to),
            wall: grid.weight(to).is_none(),
            ahead: grid.open_near(to, stride.offset).map(|ahead| grid.value(ahead)),
            around: Around::Board(Grid::open_near),
            at,
            to,
            over: stride.passes_over.then(|| stride.between().map(|by| grid.moved(at, by))),
            rise: if rise.is_finite() { rise } else { 0.0 },
        }
    }
}
