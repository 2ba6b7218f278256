//! Puts cases to the program, judges its answers, and shrinks a case that it fails.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use wayfare::Revisits;

use super::{Fault, Stress, StressError, Trial, program};
use crate::{Kind, Setter, Shrunk};

/// A smaller case that keeps an overrun costs the whole limit. Only the first, bold ones are worth
/// it.
const SLOW_GAINS: usize = 4;
/// Shrinking ends after this many runs in a row have not helped. That is more than all the edits of
/// a case small enough to read, and a case that must stay large gains little from the finer ones.
const MOST_FAILED_RUNS: usize = 400;

type Outcome<T, P> = Result<T, StressError<<P as Setter>::Error>>;

pub(super) struct Bench<'a, P> {
    stress: &'a Stress<P>,
    /// The readings of revisits that count as right. `None` is the problem's own.
    readings: Vec<Option<Revisits>>,
    pub(super) began: Instant,
}

impl<'a, P: Setter> Bench<'a, P> {
    pub(super) fn new(stress: &'a Stress<P>) -> Self {
        let readings = match (stress.revisits, stress.problem.readings()) {
            (None, open @ [_, ..]) => open.iter().copied().map(Some).collect(),
            (given, _) => vec![given],
        };
        Self { stress, readings, began: Instant::now() }
    }

    pub(super) fn readings(&self) -> impl Iterator<Item = Revisits> {
        self.readings.iter().map(|reading| reading.unwrap_or_default())
    }

    /// The program's try at a case, or `None` if the whole session's time ran out first.
    pub(super) fn trial(
        &self,
        case: &P::Case,
        limit: Duration,
    ) -> Outcome<Option<Trial<P::Case>>, P> {
        let Stress { problem, program, with_count, .. } = self.stress;
        let right = self.readings.iter().map(|&reading| problem.answer(case, reading));
        let (answers, routes): (Vec<_>, Vec<_>) = right.collect::<Result<_, _>>()?;
        let input = format!("{}{case}", if *with_count { "1\n" } else { "" });
        let ending = program::run(self.stress, input, limit, self.left())
            .map_err(|cause| StressError::Start { program: program.clone(), cause })?;
        let Some(ending) = ending else { return Ok(None) };
        let words = ending.output.trim_start_matches('\u{feff}').split_whitespace();
        let agreeing = self.readings().zip(&answers);
        let agreeing = agreeing.filter(|(_, answer)| answer.split_whitespace().eq(words.clone()));
        let readings: Vec<_> = agreeing.map(|(reading, _)| reading).collect();
        Ok(Some(Trial {
            case: case.clone(),
            fault: ending.fault.or(readings.is_empty().then_some(Fault::Wrong)),
            expected: self.readings().zip(routes).collect(),
            answers,
            readings,
            output: ending.output,
            errors: ending.errors,
            time: ending.time,
        }))
    }

    /// The smallest case found that fails as this one does.
    pub(super) fn shrink(&self, mut known: Trial<P::Case>, kind: Kind) -> Trial<P::Case> {
        // A shrunk case must overrun the limit by half, or it might pass when the user tries it.
        let mut limit = self.stress.timeout;
        if known.fault == Some(Fault::Timeout) {
            limit = limit.saturating_add(limit / 2);
        }
        let is_slow = matches!(known.fault, Some(Fault::Timeout | Fault::Memory));
        let (mut gains, mut failed_runs) = (0, 0);
        let first = known.case.clone();
        let mut tried = HashSet::from([fingerprint(&first)]);
        let test = |case: &P::Case| {
            let is_spent = failed_runs >= MOST_FAILED_RUNS || (is_slow && gains >= SLOW_GAINS);
            if is_spent || self.left().is_zero() {
                return Shrunk::Spent;
            }
            if !tried.insert(fingerprint(case)) {
                return Shrunk::Dropped;
            }
            match self.trial(case, limit) {
                Ok(Some(trial)) if stands_for(&trial, &known) => {
                    (known, gains, failed_runs) = (trial, gains + 1, 0);
                    Shrunk::Kept
                }
                _ => {
                    failed_runs += 1;
                    Shrunk::Dropped
                }
            }
        };
        // The fault stands however shrinking ends, and it is what the user came for.
        let _ = self.stress.problem.shrink(&first, kind, self.stress.seed, test);
        known
    }

    fn left(&self) -> Duration {
        self.stress.duration.saturating_sub(self.began.elapsed())
    }
}

/// Whether a trial shows the known fault, and as plainly. One with no fault of its own is half of a
/// contradiction, which holds as long as it fits no new reading.
fn stands_for<C>(trial: &Trial<C>, known: &Trial<C>) -> bool {
    let class = |trial: &Trial<C>| trial.fault.as_ref().map(discriminant);
    let has_one_answer = |trial: &Trial<C>| trial.answers.iter().all(|it| *it == trial.answers[0]);
    let is_as_plain = match known.fault {
        Some(_) => has_one_answer(trial) || !has_one_answer(known),
        None => trial.readings.iter().all(|reading| known.readings.contains(reading)),
    };
    class(trial) == class(known) && is_as_plain
}

fn fingerprint(case: &impl ToString) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(case.to_string())
}
