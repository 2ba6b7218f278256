//! Everything that can go wrong. "No route" is an answer, so it is not here.

use std::fmt;
use std::time::Duration;

use crate::rule::Fault;
use crate::{Position, Value};

/// A result whose error is wayfare's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, an option or a setting is not one that the model allows.
    #[error("{what} is {found}; expected {expected}")]
    #[non_exhaustive]
    Invalid {
        /// The thing at fault.
        what: String,
        /// What it is.
        found: String,
        /// What it may be.
        expected: String,
    },

    /// A rule or a setting of this name does not exist.
    #[error("there is no {what} called {name:?}; {hint}")]
    #[non_exhaustive]
    Unknown {
        /// The kind of thing asked for.
        what: String,
        /// The name given.
        name: String,
        /// The closest name, or else all of them.
        hint: String,
    },

    /// The text of a [`Formula`](crate::Formula) cannot be read.
    #[error("{problem}\n{excerpt}")]
    #[non_exhaustive]
    Formula {
        /// What is wrong, and what may be meant.
        problem: String,
        /// A line of the formula, and a line that marks the place.
        excerpt: String,
    },

    /// An open cell has a negative weight, or one so large that costs could overflow.
    #[error(
        "cell {place} has the {} weight {}; block that value or give it another weight",
        if *.weight < 0.0 { "negative" } else { "too large" },
        Value::from(*.weight)
    )]
    #[non_exhaustive]
    Weight {
        /// The first such cell.
        at: Position,
        /// That cell as the message shows it.
        place: String,
        /// Its weight.
        weight: f64,
    },

    /// A start or goal lies off the board.
    #[error("the {end} {at:?} is outside the board of {rows} x {cols} cells, counted from 0")]
    #[non_exhaustive]
    OffBoard {
        /// Which end of the route.
        end: End,
        /// The position given.
        at: Position,
        /// Rows on the board.
        rows: usize,
        /// Columns on the board.
        cols: usize,
    },

    /// No start, or no goal, is an open cell.
    #[error("the {end} {place} is blocked{}", if *.count > 1 { ", and so are all the others" } else { "" })]
    #[non_exhaustive]
    Blocked {
        /// Which end of the route.
        end: End,
        /// The first position given.
        at: Position,
        /// That position as the message shows it.
        place: String,
        /// How many were given.
        count: usize,
    },

    /// The rule failed on a step that the search reached.
    #[error(transparent)]
    Rule(#[from] Fault),

    /// The cheapest route has whole prices, but their total cannot be held exactly.
    #[error("the cost reaches 2^53, too large to be exact; scale the weights down")]
    Inexact,

    /// A budget ran out. There may or may not be a route.
    #[error("{limit}{}", .lower_bound.map_or(String::new(), |cost| {
        format!("; lower bound: no route costs less than {}", Value::from(cost))
    }))]
    #[non_exhaustive]
    Limit {
        /// The budget that ran out.
        limit: Limit,
        /// No route is cheaper than this.
        lower_bound: Option<f64>,
    },

    /// [`Query::verify`](crate::Query::verify) found the answer wrong: either the rule is impure
    /// or breaks the promise of its rank, or wayfare has a bug.
    #[error("verification failed: {0}")]
    Unverified(String),
}

impl Error {
    /// An [`Error::Invalid`].
    pub fn invalid(
        what: impl Into<String>,
        found: impl fmt::Display,
        expected: impl Into<String>,
    ) -> Self {
        Self::Invalid { what: what.into(), found: found.to_string(), expected: expected.into() }
    }

    /// An [`Error::Unknown`] that suggests the closest of the `known` names.
    pub fn unknown(what: impl Into<String>, name: &str, known: &[&str]) -> Self {
        let hint = match crate::closest(name, known.iter().copied()) {
            Some(closest) => format!("did you mean {closest:?}?"),
            None if known.is_empty() => "there are none".to_owned(),
            None => format!("expected one of {}", known.join(", ")),
        };
        Self::Unknown { what: what.into(), name: name.to_owned(), hint }
    }

    /// Records on a limit that no route is cheaper than `cost`.
    pub(crate) fn with_lower_bound(mut self, cost: f64) -> Self {
        if let Self::Limit { lower_bound, .. } = &mut self {
            *lower_bound = Some(lower_bound.map_or(cost, |known| known.max(cost)));
        }
        self
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Limit { limit, lower_bound: None }
    }
}

/// One end of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where it begins.
    Start,
    /// Where it ends.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Start { "start" } else { "goal" })
    }
}

/// A budget that ran out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::max_memory`](crate::Options::max_memory).
    #[error("this needs {}; {advice}", excess(*.needed, *.allowed))]
    Memory {
        /// The estimate, in bytes.
        needed: u64,
        /// The budget, in bytes.
        allowed: u64,
        /// What would shrink the need.
        advice: &'static str,
    },

    /// [`Options::timeout`](crate::Options::timeout).
    #[error("the time limit of {} s ran out", .0.as_secs_f64())]
    Time(Duration),

    /// A rule in another process did not answer in time. The text says where it was.
    #[error("the time limit ran out inside the rule\n{0}")]
    RuleTime(String),

    /// A search without revisits made this many labels. A timeout replaces this budget.
    #[error("the search without revisits reached its limit of {0} labels (a timeout replaces it)")]
    Labels(u64),

    /// The rule made more than this many states.
    #[error("the rule passed the limit of {0} states; bound its state, or give it a rank")]
    States(usize),

    /// The rule kept making new states, a few at a time. A timeout replaces this budget.
    #[error(
        "the rule reached the limit for states that seem endless, at {0}; bound its state, give it a rank, or set a timeout to search on"
    )]
    Endless(usize),

    /// The [`Monitor`](crate::Monitor) stopped the search.
    #[error("the search was cancelled")]
    Cancelled,

    /// A search would have more than this many labels, which no budget allows.
    #[error("one search can keep the way back for at most {0} labels; use a smaller board")]
    Numbers(u64),
}

impl Limit {
    /// Refuses to take `needed` bytes if they are more than are `allowed`.
    ///
    /// # Errors
    ///
    /// [`Limit::Memory`], with `advice` on what would shrink the need.
    pub fn check_memory(needed: u64, allowed: u64, advice: &'static str) -> Result<(), Self> {
        if needed <= allowed { Ok(()) } else { Err(Self::Memory { needed, allowed, advice }) }
    }
}

/// A search that grows stops just past the limit, and cannot know how much more it would take.
fn excess(needed: u64, allowed: u64) -> String {
    match needed.saturating_sub(allowed) < allowed / 32 {
        true => format!("more memory than the limit of {}", size(allowed)),
        false => format!("about {} of memory, past the limit of {}", size(needed), size(allowed)),
    }
}

/// A number of bytes in the largest unit that keeps it at 1 or more.
fn size(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = bytes.max(1).ilog(1024);
    format!("{:.1} {}", bytes as f64 / 1024_f64.powi(power as i32), UNITS[power as usize])
}
