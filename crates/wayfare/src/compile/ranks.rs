//! The rank of each state met so far.

use crate::Result;
use crate::context::Context;
use crate::interner::Interner;
use crate::rule::oracle::{Rank, Reply, StateId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Group {
    OfTheRule(u32),
    /// A state without a rank is a group of its own.
    Alone(StateId),
}

#[derive(Clone, Default)]
pub(super) struct Ranks {
    by_state: Vec<Reply<Rank>>,
    groups: Interner<Group>,
    /// The first state of each group.
    firsts: Vec<StateId>,
}

impl Ranks {
    /// The rank of one of the first `states` states. Groups are numbered from 0.
    #[inline]
    pub(super) fn get(&mut self, cx: &Context, state: StateId, states: usize) -> Result<Rank> {
        if state as usize >= self.by_state.len() {
            self.learn(cx, states)?;
        }
        Ok(*self.by_state[state as usize].as_ref().map_err(Clone::clone)?)
    }

    /// The first state of a state's group, or the state itself if the rule fails to rank it.
    pub(super) fn first_of_group(
        &mut self,
        cx: &Context,
        state: StateId,
        states: usize,
    ) -> Result<StateId> {
        self.learn(cx, states)?;
        Ok(self.by_state[state as usize]
            .as_ref()
            .map_or(state, |rank| self.firsts[rank.0 as usize]))
    }

    /// Whether the rule has ranked any state that it was asked about.
    pub(super) fn any(&self) -> bool {
        self.groups.items.iter().any(|group| matches!(group, Group::OfTheRule(_)))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.by_state[..]) + 4 * size_of_val(&self.groups.items[..])
    }

    #[cold]
    pub(super) fn learn(&mut self, cx: &Context, states: usize) -> Result<()> {
        let new: Vec<_> = (self.by_state.len() as StateId..states as StateId).collect();
        for (&state, reply) in new.iter().zip(cx.asker.rank(&new, &cx.watch)?) {
            self.by_state.push(reply.map(|rank| match rank {
                Some((group, number)) => (self.groups.code(Group::OfTheRule(group)), number),
                None => (self.groups.code(Group::Alone(state)), 0.0),
            }));
            if let Some(&Ok((group, _))) = self.by_state.last() {
                self.firsts.extend((group as usize == self.firsts.len()).then_some(state));
            }
        }
        Ok(())
    }
}
