//! The rank of each state met so far.

use crate::Result;
use crate::context::Context;
use crate::interner::Interner;
use crate::rule::Fault;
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
    /// The first state of each group, and its number.
    firsts: Vec<(StateId, f64)>,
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

    /// Replaces each state in a reply by the first of its group, or else the reply by a fault.
    pub(super) fn put_first_of_group<T>(
        &mut self,
        cx: &Context,
        states: usize,
        reply: &mut Reply<T>,
        states_in: impl FnOnce(&mut T) -> Vec<&mut StateId>,
    ) -> Result<()> {
        self.learn(cx, states)?;
        let Ok(answer) = reply else { return Ok(()) };
        let replaced = states_in(answer).into_iter().try_for_each(|state| {
            let (group, number) = self.by_state[*state as usize].clone()?;
            let (first, least) = self.firsts[group as usize];
            *state = first;
            if number < least { Err(Fault::new("a rank improves")) } else { Ok(()) }
        });
        if let Err(fault) = replaced {
            *reply = Err(fault);
        }
        Ok(())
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
            if let Some(&Ok((group, number))) = self.by_state.last() {
                self.firsts
                    .extend((group as usize == self.firsts.len()).then_some((state, number)));
            }
        }
        Ok(())
    }
}
