//! The interface for rules that live outside Rust.
//!
//! Inside wayfare every rule is an [`Oracle`]: it is asked in batches, it may fail, and its states
//! are opaque numbers. So a closure, a child process and an embedded interpreter all look alike.

use std::any::Any;
use std::fmt;

pub use super::successors::Successors;
use super::{Defaults, Fault, Passage, Place, Step};
use crate::Result;
pub use crate::watch::Watch;

/// A state's number. An oracle numbers its states from 0, in the order in which it meets them.
pub type StateId = u32;

/// The answer to one question. A fault is kept, and reported only if the search comes to need it.
pub type Reply<T> = Result<T, Fault>;

/// A state's group, numbered from 0 in the order met, and its number. See [`Rule::rank`](super::Rule::rank).
pub type Rank = (u32, f64);

/// A [`Rule`](super::Rule) that is asked in batches, with one reply for each question, in order.
///
/// An oracle serves one solver, so the cell size never changes, nor the board without a call
/// to [`board_changed`](Self::board_changed). It must take every other
/// fact that it depends on from the accessors of [`Step`] and [`Place`], on each question.
/// An `Err` from a method, unlike a [`Reply`] that is a fault, ends the search at once.
#[allow(clippy::missing_errors_doc)]
pub trait Oracle: Send {
    /// See [`Rule::defaults`](super::Rule::defaults).
    fn defaults(&self) -> Defaults;

    /// See [`Rule::start`](super::Rule::start).
    fn start(&mut self, places: &[Place], watch: &Watch) -> Result<Vec<Reply<Vec<StateId>>>>;

    /// See [`Rule::step`](super::Rule::step). wayfare checks the prices.
    fn step(
        &mut self,
        questions: &[(StateId, Step)],
        watch: &Watch,
    ) -> Result<Vec<Reply<Successors>>>;

    /// See [`Rule::link`](super::Rule::link).
    fn link(
        &mut self,
        questions: &[(StateId, Passage)],
        _watch: &Watch,
    ) -> Result<Vec<Reply<Successors>>> {
        let keep = |(state, passage): &(_, Passage)| [(*state, passage.terrain())].into_iter();
        Ok(questions.iter().map(|question| Ok(keep(question).collect())).collect())
    }

    /// See [`Rule::accept`](super::Rule::accept).
    fn accept(&mut self, questions: &[(StateId, Place)], watch: &Watch)
    -> Result<Vec<Reply<bool>>>;

    /// See [`Rule::rank`](super::Rule::rank).
    fn rank(&mut self, states: &[StateId], watch: &Watch) -> Result<Vec<Reply<Option<Rank>>>>;

    /// See [`Rule::describe`](super::Rule::describe).
    fn describe(&mut self, states: &[StateId], watch: &Watch) -> Result<Vec<String>>;

    /// See [`Rule::parse`](super::Rule::parse).
    fn parse(&mut self, _description: &str) -> Option<StateId> {
        None
    }

    /// About how many bytes the states met so far take.
    fn memory(&self) -> u64;

    /// Says that whatever the oracle has kept of the board is out of date.
    fn board_changed(&mut self) {}

    /// The states of a rule in Rust, for callers who know their type.
    #[doc(hidden)]
    fn typed_states(&mut self) -> Option<&mut dyn Any> {
        None
    }
}

/// A rule of any kind. Every [`Rule`](super::Rule) converts into one.
pub struct AnyRule(pub(super) Box<dyn Oracle>);

impl AnyRule {
    /// Wraps a rule that lives outside Rust.
    pub fn from_oracle(oracle: impl Oracle + 'static) -> Self {
        Self(Box::new(oracle))
    }

    /// The conventions that the rule sets.
    pub fn defaults(&self) -> Defaults {
        self.0.defaults()
    }
}

impl fmt::Debug for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("AnyRule")
    }
}
