//! Why a rule has no automaton, so that its table is filled during the search.

use crate::Error;

pub(crate) enum Lazy {
    Because(Reason),
    Failed(Error),
}

impl From<Error> for Lazy {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Reason> for Lazy {
    fn from(reason: Reason) -> Self {
        Self::Because(reason)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reason {
    Asked,
    Sparse,
    Holes,
    /// Only the lazy search knows which steps it reaches, and so whether a fault counts.
    Faulty,
    Positions,
    Reals,
    ManyValues,
    ManyStates,
    ManyFormulas,
}

impl Reason {
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Asked => "a lazy table was asked for",
            Self::Sparse => "the board is sparse",
            Self::Holes => "the rule may enter holes in the elevation",
            Self::Faulty => "the rule fails on some step",
            Self::Positions => "the rule reads positions",
            Self::Reals => "the rule reads the slope or a layer as a number",
            Self::ManyValues => "the rule reads values, and the board has many",
            Self::ManyStates => "the rule has many states",
            Self::ManyFormulas => "the rule has many formulas",
        }
    }

    /// What would make the rule fast, if this reason means a call for each step.
    pub(crate) fn cure(self) -> Option<&'static str> {
        match self {
            Self::Positions => Some("read `here`, `there` or a layer in place of `at` and `to`"),
            Self::Reals => Some("keep to arithmetic and comparisons on those numbers"),
            Self::ManyValues => Some(
                "keep to arithmetic and comparisons on `here` and `there` and stay out of walls, group \
                 the values into classes, or look at fewer cells with `near`",
            ),
            _ => None,
        }
    }

    /// Why a traced rule was given up, where that would surprise.
    pub(super) fn against_tracing(self) -> Option<&'static str> {
        match self {
            Self::Faulty => {
                Some("it would fail, or give a negative price, on some step of this board")
            }
            Self::ManyStates | Self::ManyFormulas => Some(self.text()),
            _ => None,
        }
    }
}
