//! What one step may lead to.

use std::hash::Hash;
use std::ops::Deref;

use smallvec::SmallVec;

use super::oracle::{Reply, StateId};
use super::{Outcomes, Price};
use crate::interner::Interner;

/// Each `(next state, price)` that one step may lead to. Collect it from an iterator.
///
/// Most steps have one outcome, which is held in place.
#[derive(Clone, Debug, Default)]
pub struct Successors(pub(crate) SmallVec<[(StateId, Price); 1]>);

impl Successors {
    /// What a rule in Rust has answered, with a number for each state.
    pub(super) fn numbered<State: Eq + Hash>(
        outcomes: impl Outcomes<State>,
        states: &mut Interner<State>,
    ) -> Reply<Self> {
        let mut all = Self::default();
        outcomes.for_each(&mut |next, price| all.0.push((states.code(next), price)))?;
        Ok(all)
    }
}

impl FromIterator<(StateId, Price)> for Successors {
    fn from_iter<I: IntoIterator<Item = (StateId, Price)>>(outcomes: I) -> Self {
        Self(outcomes.into_iter().collect())
    }
}

impl Deref for Successors {
    type Target = [(StateId, Price)];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
