//! Puts cases to the program, judges its answers, and shrinks a case that it fails.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use wayfare::Revisits;

use super::edits::{edits, fresh, size};
use super::{Fault, Stress, StressError, Trial, program};
use crate::{Case, Kind, input_of, output_of};

/// An edit that keeps an overrun costs the whole limit. Only the first, bold ones are worth it.
const SLOW_EDITS: usize = 3;
/// Shrinking ends after this many runs in a row have not helped. That is more than all the edits of
/// a case small enough to read, and a case that must stay large gains little from the finer ones.
const MOST_FAILED_RUNS: usize = 400;

pub(super) struct Bench<'a> {
    pub(super) stress: &'a Stress,
    /// The readings of revisits that count as right.
    pub(super) readings: Vec<Revisits>,
    pub(super) began: Instant,
}

impl Bench<'_> {
    /// The program's try at a case, or `None` if the whole session's time ran out first.
    pub(super) fn trial(&self, case: &Case, limit: Duration) -> Result<Option<Trial>, StressError> {
        let Stress { program, with_count, duration, .. } = self.stress;
        let left = duration.saturating_sub(self.began.elapsed());
        if left.is_zero() {
            return Ok(None);
        }
        let ending = program::run(self.stress, input_of([case], *with_count), limit.min(left))
            .map_err(|cause| StressError::Start { program: program.clone(), cause })?;
        if ending.fault == Some(Fault::Timeout) && left < limit {
            return Ok(None);
        }
        let routes = case.routes(&self.readings)?;
        let expected: Vec<_> = self.readings.iter().copied().zip(routes).collect();
        let answer = ending.output.trim_start_matches('\u{feff}').trim();
        let agreeing = expected.iter().filter(|(_, route)| output_of(route.as_ref()) == answer);
        let readings: Vec<_> = agreeing.map(|&(reading, _)| reading).collect();
        Ok(Some(Trial {
            case: case.clone(),
            fault: ending.fault.or(readings.is_empty().then_some(Fault::Wrong)),
            expected,
            readings,
            output: ending.output,
            errors: ending.errors,
            time: ending.time,
        }))
    }

    /// The smallest case found that fails as this one does.
    pub(super) fn shrink(&self, mut trial: Trial, kind: Kind) -> Result<Trial, StressError> {
        let mut tried = HashSet::new();
        for case in fresh(&trial.case, kind, self.stress.seed) {
            match self.improve(&trial, case, &mut tried)? {
                Progress::Smaller(smaller) => trial = *smaller,
                Progress::None => {}
                Progress::Spent => return Ok(trial),
            }
        }
        // After a success the list is made anew, and taken up at the same place: the edits before
        // it have just failed. They get their next chance in the next round.
        let (mut place, mut round_helped) = (0, false);
        let is_slow = matches!(trial.fault, Some(Fault::Timeout | Fault::Memory));
        let mut wanted = if is_slow { SLOW_EDITS } else { usize::MAX };
        while wanted > 0 {
            let (mut progress, last_run) = (Progress::None, tried.len() + MOST_FAILED_RUNS);
            for edit in edits(&trial.case).into_iter().skip(place) {
                if let Some(case) = edit() {
                    progress = self.improve(&trial, case, &mut tried)?;
                }
                let Progress::None = progress else { break };
                if tried.len() >= last_run {
                    progress = Progress::Spent;
                    break;
                }
                place += 1;
            }
            match progress {
                Progress::Smaller(smaller) => {
                    (trial, round_helped, wanted) = (*smaller, true, wanted - 1)
                }
                Progress::None if round_helped => (place, round_helped) = (0, false),
                Progress::None | Progress::Spent => break,
            }
        }
        Ok(trial)
    }

    fn improve(
        &self,
        known: &Trial,
        case: Case,
        tried: &mut HashSet<u64>,
    ) -> Result<Progress, StressError> {
        if size(&case) >= size(&known.case) || !tried.insert(fingerprint(&case)) {
            return Ok(Progress::None);
        }
        // A shrunk case must overrun the limit by half, or it might pass when the user tries it.
        let mut limit = self.stress.timeout;
        if known.fault == Some(Fault::Timeout) {
            limit = limit.saturating_add(limit / 2);
        }
        let Some(trial) = self.trial(&case, limit)? else { return Ok(Progress::Spent) };
        Ok(if stands_for(&trial, known) {
            Progress::Smaller(Box::new(trial))
        } else {
            Progress::None
        })
    }
}

/// Whether a trial shows the known fault, and as plainly. One with no fault of its own is half of a
/// contradiction, which holds as long as it fits no new reading.
fn stands_for(trial: &Trial, known: &Trial) -> bool {
    let class = |trial: &Trial| trial.fault.as_ref().map(discriminant);
    let has_one_answer = |trial: &Trial| {
        let answers: HashSet<_> =
            trial.expected.iter().map(|it| output_of(it.1.as_ref())).collect();
        answers.len() == 1
    };
    let is_as_plain = match known.fault {
        Some(_) => has_one_answer(trial) || !has_one_answer(known),
        None => trial.readings.iter().all(|reading| known.readings.contains(reading)),
    };
    class(trial) == class(known) && is_as_plain
}

enum Progress {
    Smaller(Box<Trial>),
    None,
    /// The time or the runs allowed are used up.
    Spent,
}

fn fingerprint(case: &Case) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(case)
}
