//! Looks for a small input that somebody's program gets wrong.

mod bench;
pub(crate) mod edits;
mod family;
mod limits;
mod process;
mod program;

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use bench::Bench;
pub use process::kill_programs;
use wayfare::{Revisits, Route};

use crate::{Case, Kind, Problem, Series, Setter};

/// A kind gets no more turns once making its cases has taken one part in so many of the session.
const MAKING_SHARE: u32 = 10;

/// A session of stress testing. The program is run without a shell, once for each case.
///
/// ```
/// use wayfare_lab::{Fault, Problem, Stress};
///
/// # if cfg!(unix) {
/// let mut stress = Stress::new(Problem::Chessboard, "echo");
/// stress.args = vec!["-1".into()];
/// let finding = stress.run(|_| {})?.finding.expect("the answer is not always -1");
/// assert_eq!(finding.trials[0].case.to_string(), "1 1\n1 1 0\n");
/// assert_eq!(finding.trials[0].fault, Some(Fault::Wrong));
/// # }
/// # Ok::<(), wayfare_lab::StressError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stress<P = Problem> {
    /// The problem that the program solves.
    pub problem: P,
    /// The program.
    pub program: OsString,
    /// Its arguments.
    pub args: Vec<OsString>,
    /// The kinds of case, taken in turn. Empty, the default, stands for all that the problem has.
    pub kinds: Vec<Kind>,
    /// The seed of the cases; 1 by default.
    pub seed: u64,
    /// The most cases to try; 600 by default.
    pub count: u64,
    /// The most processor time that one run may take; 3 s by default. It may also sleep for three
    /// times as long. On other systems than Linux, the limit is on the clock.
    pub timeout: Duration,
    /// The most bytes that one run may hold in memory; 1 GiB by default. It applies only on Linux.
    pub max_memory: u64,
    /// The longest that the session may take; 50 s by default. The second half is for shrinking.
    pub duration: Duration,
    /// Whether the input begins with the number of cases, which is 1.
    pub with_count: bool,
    /// The reading of revisits that the program must keep to. By default any one of them.
    pub revisits: Option<Revisits>,
}

/// What a session tried and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<C = Case> {
    /// How many cases of each kind the program was run on, before any shrinking.
    pub tried: Vec<(Kind, u64)>,
    /// The readings of revisits that agree with every answer which was not a fault in itself.
    pub readings: Vec<Revisits>,
    /// The longest of those runs.
    pub slowest: Duration,
    /// The fault, if one was found.
    pub finding: Option<Finding<C>>,
}

/// Input on which the program fails, as small as it could be made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding<C = Case> {
    /// One trial with a fault; or two without, that are right under no one reading of revisits.
    pub trials: Vec<Trial<C>>,
    /// The kind of case on which it first showed.
    pub kind: Kind,
}

/// One run of the program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial<C = Case> {
    /// What it was given.
    pub case: C,
    /// The right route, or none, under each reading of revisits that is accepted.
    pub expected: Vec<(Revisits, Option<Route>)>,
    /// The right output under each of them.
    pub answers: Vec<String>,
    /// Those readings under which its answer is right. How words are spaced does not matter.
    pub readings: Vec<Revisits>,
    /// What it did wrong.
    pub fault: Option<Fault>,
    /// Its standard output.
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    /// The time that it took, as [`Stress::timeout`] counts it.
    pub time: Duration,
}

/// What a program can do wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It printed something other than the answer.
    Wrong,
    /// It ended by a signal, or with a status other than 0.
    Crash(ExitStatus),
    /// It was still running at the time limit.
    Timeout,
    /// It held more memory than it may.
    Memory,
    /// It printed more than a mebibyte.
    Flood,
}

/// Why a session could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StressError<E = wayfare::Error> {
    /// The program could not be started.
    #[error("cannot run {program:?}: {cause}")]
    #[non_exhaustive]
    Start {
        /// The program.
        program: OsString,
        /// What the system said.
        cause: io::Error,
    },
    /// The problem has no case of a kind that was asked for, or failed to make or answer one.
    #[error(transparent)]
    Solver(E),
}

impl<E> From<E> for StressError<E> {
    fn from(error: E) -> Self {
        Self::Solver(error)
    }
}

impl<P: Setter> Stress<P> {
    /// A session with the defaults, for a program that takes no arguments.
    pub fn new(problem: P, program: impl Into<OsString>) -> Self {
        Self {
            problem,
            program: program.into(),
            args: Vec::new(),
            kinds: Vec::new(),
            seed: 1,
            count: 600,
            timeout: Duration::from_secs(3),
            max_memory: 1 << 30,
            duration: Duration::from_secs(50),
            with_count: false,
            revisits: None,
        }
    }

    /// Runs the session. `progress` hears the cases passed, and `None` as shrinking begins.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, a kind does not apply, or the problem fails.
    pub fn run(
        &self,
        mut progress: impl FnMut(Option<u64>),
    ) -> Result<Report<P::Case>, StressError<P::Error>> {
        let bench = Bench::new(self);
        let mut series =
            Series::new(&self.problem, &self.kinds, self.seed).map_err(P::Error::from)?;
        let mut report = Report {
            tried: series.kinds().iter().map(|&kind| (kind, 0)).collect(),
            readings: bench.readings().collect(),
            slowest: Duration::ZERO,
            finding: None,
        };
        let mut making: HashMap<Kind, Duration> = HashMap::new();
        // The trials that have ruled a reading out.
        let mut witnesses = Vec::new();
        for index in (0..self.count).take_while(|_| bench.began.elapsed() < self.duration / 2) {
            progress(Some(index));
            let began = Instant::now();
            let (kind, case) = series.next_case()?;
            *making.entry(kind).or_default() += began.elapsed();
            if making[&kind] > self.duration / MAKING_SHARE {
                series.retire(kind);
            }
            let Some(trial) = bench.trial(&case, self.timeout)? else { break };
            report.tried.iter_mut().filter(|it| it.0 == kind).take(1).for_each(|it| it.1 += 1);
            if trial.fault.is_some() {
                report.finding = Some(Finding { trials: vec![trial], kind });
                break;
            }
            report.slowest = report.slowest.max(trial.time);
            // Two cases that contradict each other are a fault, but the search goes on for a
            // single one, which is easier to work from.
            if report.readings.iter().any(|reading| !trial.readings.contains(reading)) {
                report.readings.retain(|reading| trial.readings.contains(reading));
                report.finding = contradiction(&witnesses, &trial, kind);
                witnesses.push(trial);
            }
        }
        if let Some(Finding { trials, kind }) = &mut report.finding {
            progress(None);
            *trials = trials.drain(..).map(|it| bench.shrink(it, *kind)).collect();
        }
        Ok(report)
    }
}

/// Answers rise from `any` through `start` to `none`, so the readings that fit one are a range, and
/// if some ranges have nothing in common then two of them have not.
fn contradiction<C: Clone>(
    witnesses: &[Trial<C>],
    trial: &Trial<C>,
    kind: Kind,
) -> Option<Finding<C>> {
    let is_apart = |other: &&Trial<C>| other.readings.iter().all(|it| !trial.readings.contains(it));
    Some(Finding { trials: vec![witnesses.iter().find(is_apart)?.clone(), trial.clone()], kind })
}
