//! The oracle for a rule written in Rust.

use std::any::Any;

use super::oracle::{Oracle, Rank, Reply, StateId, Successors, Watch};
use super::{AnyRule, Defaults, Passage, Place, Rule, Step};
use crate::Result;
use crate::interner::Interner;

struct Native<R: Rule> {
    rule: R,
    states: Interner<R::State>,
    groups: Interner<R::State>,
}

impl<R: Rule> Native<R> {
    fn state(&self, id: StateId) -> &R::State {
        &self.states.items[id as usize]
    }
}

impl<R: Rule> From<R> for AnyRule {
    fn from(rule: R) -> Self {
        Self::from_oracle(Native { rule, states: Interner::default(), groups: Interner::default() })
    }
}

impl<R: Rule> Oracle for Native<R> {
    fn defaults(&self) -> Defaults {
        self.rule.defaults()
    }

    fn start(&mut self, places: &[Place], _: &Watch) -> Result<Vec<Reply<Vec<StateId>>>> {
        let reply = |place| {
            Ok(self.rule.start(place).into_iter().map(|state| self.states.code(state)).collect())
        };
        Ok(places.iter().map(reply).collect())
    }

    fn step(&mut self, questions: &[(StateId, Step)], _: &Watch) -> Result<Vec<Reply<Successors>>> {
        let reply = |(id, step): &(StateId, Step)| {
            let state = self.state(*id).clone();
            Successors::numbered(self.rule.step(&state, step), &mut self.states)
                .map_err(|fault| fault.in_call(&step.call(&self.rule.describe(&state))))
        };
        Ok(questions.iter().map(reply).collect())
    }

    fn link(
        &mut self,
        questions: &[(StateId, Passage)],
        _: &Watch,
    ) -> Result<Vec<Reply<Successors>>> {
        let reply = |(id, passage): &(StateId, Passage)| {
            let state = self.state(*id).clone();
            Successors::numbered(self.rule.link(&state, passage), &mut self.states)
                .map_err(|fault| fault.in_call(&passage.call(&self.rule.describe(&state))))
        };
        Ok(questions.iter().map(reply).collect())
    }

    fn accept(&mut self, questions: &[(StateId, Place)], _: &Watch) -> Result<Vec<Reply<bool>>> {
        Ok(questions
            .iter()
            .map(|(id, place)| Ok(self.rule.accept(self.state(*id), place)))
            .collect())
    }

    fn rank(&mut self, states: &[StateId], _: &Watch) -> Result<Vec<Reply<Option<Rank>>>> {
        let reply = |&id| {
            let rank = self.rule.rank(self.state(id));
            Ok(rank.map(|(group, number)| (self.groups.code(group), number)))
        };
        Ok(states.iter().map(reply).collect())
    }

    fn describe(&mut self, states: &[StateId], _: &Watch) -> Result<Vec<String>> {
        Ok(states.iter().map(|&id| self.rule.describe(self.state(id))).collect())
    }

    fn parse(&mut self, description: &str) -> Option<StateId> {
        let state = self.rule.parse(description).filter(|it| self.rule.describe(it) == description);
        state.map(|state| self.states.code(state))
    }

    fn typed_states(&mut self) -> Option<&mut dyn Any> {
        Some(&mut self.states)
    }

    fn memory(&self) -> u64 {
        // The list of states grows by doubling, and so does the hash table of their numbers.
        let entries = self.states.items.len() + self.groups.items.len();
        (entries * 2 * (size_of::<R::State>() + 2 * size_of::<StateId>())) as u64
    }
}
