//! The one door to a rule: it shares the oracle between threads, and checks what comes back.

use std::any::type_name;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::oracle::{Oracle, Rank, Reply, StateId, Successors};
use super::{AnyRule, Fault, MAX_NEAR, Passage, Place, Price, Reads, Step};
use crate::interner::Interner;
use crate::watch::Watch;
use crate::{Error, Limit, Result};

/// The most states that a rule may make.
const MAX_STATES: usize = 1 << 24;

/// Boxed, so that the lock shares no cache line with what other threads read of a solver.
pub(crate) struct Asker(Box<Mutex<Inner>>);

#[repr(align(128))]
struct Inner {
    oracle: Box<dyn Oracle>,
    descriptions: FxHashMap<StateId, String>,
}

impl Asker {
    pub(crate) fn new(rule: AnyRule) -> Self {
        Self(Box::new(Mutex::new(Inner { oracle: rule.0, descriptions: FxHashMap::default() })))
    }

    pub(crate) fn start(
        &self,
        places: &[Place],
        watch: &Watch,
    ) -> Result<Vec<Reply<Vec<StateId>>>> {
        let replies = self.ask(places, watch, |oracle| oracle.start(places, watch))?;
        Ok(places.iter().zip(replies).map(|(place, it)| misuse(place).map_or(it, Err)).collect())
    }

    /// The outcomes of each step, less those with an infinite toll. A bad price becomes a fault.
    pub(crate) fn step(
        &self,
        questions: &[(StateId, Step)],
        watch: &Watch,
    ) -> Result<Vec<Reply<Successors>>> {
        let mut replies = self.ask(questions, watch, |oracle| oracle.step(questions, watch))?;
        for (reply, (state, step)) in replies.iter_mut().zip(questions) {
            if let Some(fault) = misuse(step.place()).or(check(reply, step.touches_nodata.get())?) {
                *reply = Err(fault.in_call(&step.call(&self.describe(&[*state], watch)?[0].1)));
            }
        }
        Ok(replies)
    }

    /// The same for links.
    pub(crate) fn link(
        &self,
        questions: &[(StateId, Passage)],
        watch: &Watch,
    ) -> Result<Vec<Reply<Successors>>> {
        let mut replies = self.ask(questions, watch, |oracle| oracle.link(questions, watch))?;
        for (reply, (state, passage)) in replies.iter_mut().zip(questions) {
            let misuse = passage.reads().any(Reads::POSITION).then(|| {
                Fault::new("a link cannot read positions; give the link a name, and read that")
            });
            if let Some(fault) = misuse.or(check(reply, false)?) {
                *reply = Err(fault.in_call(&passage.call(&self.describe(&[*state], watch)?[0].1)));
            }
        }
        Ok(replies)
    }

    pub(crate) fn accept(
        &self,
        questions: &[(StateId, Place)],
        watch: &Watch,
    ) -> Result<Vec<Reply<bool>>> {
        let replies = self.ask(questions, watch, |oracle| oracle.accept(questions, watch))?;
        let places = questions.iter().map(|question| &question.1);
        Ok(places.zip(replies).map(|(place, it)| misuse(place).map_or(it, Err)).collect())
    }

    pub(crate) fn rank(
        &self,
        states: &[StateId],
        watch: &Watch,
    ) -> Result<Vec<Reply<Option<Rank>>>> {
        let check = |rank: Option<Rank>| match rank {
            Some((_, number)) if number.is_nan() => Err(Fault::new("the rule gave a rank of NaN")),
            _ => Ok(rank),
        };
        let replies = self.ask(states, watch, |oracle| oracle.rank(states, watch))?;
        Ok(replies.into_iter().map(|reply| reply.and_then(check)).collect())
    }

    /// Each of these states, which must be distinct, with its description.
    pub(crate) fn describe(
        &self,
        states: &[StateId],
        watch: &Watch,
    ) -> Result<Vec<(StateId, String)>> {
        let mut inner = self.lock();
        let Inner { oracle, descriptions } = &mut *inner;
        let new: Vec<_> =
            states.iter().copied().filter(|it| !descriptions.contains_key(it)).collect();
        if !new.is_empty() {
            let texts = one_each(&new, oracle.describe(&new, watch)?)?;
            descriptions.extend(new.into_iter().zip(texts));
        }
        Ok(states.iter().map(|&state| (state, descriptions[&state].clone())).collect())
    }

    pub(crate) fn parse(&self, description: &str) -> Option<StateId> {
        self.lock().oracle.parse(description)
    }

    pub(crate) fn board_changed(&self) {
        self.lock().oracle.board_changed();
    }

    /// Works on the states of a rule in Rust, if they have this type.
    pub(crate) fn with_states<State: 'static, T>(
        &self,
        work: impl FnOnce(&mut Interner<State>) -> T,
    ) -> Result<T> {
        let mut inner = self.lock();
        let states = inner.oracle.typed_states().and_then(|states| states.downcast_mut());
        states.map(work).ok_or_else(|| {
            Error::invalid("the type of state", type_name::<State>(), "the rule's own")
        })
    }

    /// Every state that has been described so far.
    pub(crate) fn described(&self) -> Vec<StateId> {
        self.lock().descriptions.keys().copied().collect()
    }

    pub(crate) fn memory(&self) -> u64 {
        self.lock().oracle.memory()
    }

    fn ask<Question, T>(
        &self,
        questions: &[Question],
        watch: &Watch,
        call: impl FnOnce(&mut dyn Oracle) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        if questions.is_empty() {
            return Ok(Vec::new());
        }
        watch.check()?;
        one_each(questions, call(&mut *self.lock().oracle)?)
    }

    /// A rule is pure, so a panic inside it leaves nothing half done.
    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Drops the outcomes that are forbidden. Returns the fault of a bad price, if there is one.
fn check(reply: &mut Reply<Successors>, touches_nodata: bool) -> Result<Option<Fault>> {
    let Ok(outcomes) = reply else { return Ok(None) };
    let is_forbidden = |price: &Price| match touches_nodata {
        true => !(price.toll + price.rate).is_finite(),
        false => price.toll == f64::INFINITY,
    };
    outcomes.0.retain(|(_, price)| !is_forbidden(price));
    if outcomes.iter().any(|&(next, _)| next as usize >= MAX_STATES) {
        return Err(Limit::States(MAX_STATES).into());
    }
    Ok(outcomes.iter().find_map(|(_, price)| price.check().err()))
}

fn misuse(place: &Place) -> Option<Fault> {
    let offset = place.too_far.get()?.name(place.floors().is_some());
    Some(Fault::new(format!("near{offset} is too far; each part may be -{MAX_NEAR} to {MAX_NEAR}")))
}

fn one_each<Question, T>(questions: &[Question], replies: Vec<T>) -> Result<Vec<T>> {
    let (asked, answered) = (questions.len(), replies.len());
    if asked == answered {
        Ok(replies)
    } else {
        Err(Fault::new(format!("the rule gave {answered} replies to {asked} questions")).into())
    }
}
