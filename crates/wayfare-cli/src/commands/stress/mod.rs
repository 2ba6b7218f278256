//! `wayfare stress`: find a small input that the user's program gets wrong.

mod account;
mod solution;

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::time::Duration;

use clap::Args;
use solution::Solution;
use wayfare::Revisits;
use wayfare_job::{AnyProblem, Spec, read};
use wayfare_lab::StressError;

use super::cases::Cases;
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::flags::{choice, word};
use crate::signals::{self, Hangup};

type Session = wayfare_lab::Stress<AnyProblem>;

/// Unless it is given, a session lasts for at least this many time-outs.
const TIMEOUTS_PER_SESSION: u32 = 4;
/// The time that finding a right answer may take, unless the session is given longer.
const SOLVING: Duration = Duration::from_secs(50);

const EXAMPLES: &str = "\
Examples:
  wayfare stress chessboard -- solution.cpp > failing.in
  wayfare stress examples/problems/walls.py -- ./a.out
  wayfare stress state-game --with-count -- python3 solution.py
  wayfare stress chessboard --kind large,slow-dfs --timeout 1 -- java Main

Exit status: 0 nothing found, 1 a fault found, 2 the command cannot be built or started.";

/// Find a small input that your program gets wrong
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Stress {
    #[command(flatten)]
    cases: Cases,

    /// The most cases to try [default: 600]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU64>,

    /// The most processor time that the program may take on one case [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = word(read::seconds))]
    timeout: Option<Duration>,

    /// The most memory that the program may hold, on Linux [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = word(read::size))]
    max_memory: Option<u64>,

    /// The longest to go on: half for trying cases, and the rest for shrinking [default: 50]
    #[arg(long, value_name = "SECONDS", value_parser = word(read::seconds))]
    duration: Option<Duration>,

    /// Accept only this reading of revisits [default: any one, if the program keeps to it]
    #[arg(long, value_name = "WHICH", value_parser = choice::<Revisits>())]
    revisits: Option<Revisits>,

    /// The program and its arguments, run without a shell. It gets one case on standard input.
    /// A .cpp, .c or .rs file is built first, and a .py file is run by Python
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Stress {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        signals::tidy_up(Hangup::Catch);
        // A rule whose states never end must not hold the session for ever.
        let mut limits = Spec::default();
        limits.timeout = Some(self.duration.unwrap_or_default().max(SOLVING));
        let problem = self.cases.load(&limits, console)?;
        let solution = Solution::prepare(&self.command[0], &self.command[1..], console)?;
        let session = self.session(problem, &solution);
        let report = session.run(|passed| match passed {
            Some(passed) => console.bar.report("trying cases", passed, Some(session.count)),
            None => console.bar.begin("shrinking the input"),
        });
        let report = report.map_err(|error| self.blame(error))?;
        console.bar.begin("");

        let Some(finding) = &report.finding else {
            if report.tried.iter().all(|&(_, count)| count == 0) {
                let hint = "--duration SECONDS must be longer than --timeout";
                return Err(Failure::limit("time ran out before the first case ended", hint));
            }
            console.aside(&account::of_success(&session, &report));
            return Ok(Status::Answered);
        };
        console.aside(&account::of_finding(&session, &report, finding)?);
        let cases: Vec<_> = finding.trials.iter().map(|it| &it.case).collect();
        console.print_data(&self.cases.input(&cases))?;
        Ok(Status::NoRoute)
    }

    fn session(&self, problem: AnyProblem, solution: &Solution) -> Session {
        let mut session = Session::new(problem, &solution.program);
        session.args.clone_from(&solution.args);
        session.kinds.clone_from(&self.cases.kind);
        session.seed = self.cases.seed;
        session.with_count = self.cases.with_count;
        session.revisits = self.revisits;
        session.count = self.count.map_or(session.count, NonZeroU64::get);
        session.timeout = self.timeout.unwrap_or(session.timeout);
        session.max_memory = self.max_memory.unwrap_or(session.max_memory);
        let enough = session.timeout.saturating_mul(TIMEOUTS_PER_SESSION);
        session.duration = self.duration.unwrap_or(session.duration.max(enough));
        session
    }

    fn blame(&self, error: StressError<wayfare_job::Error>) -> Failure {
        let name = self.command[0].to_string_lossy();
        let hint = match error {
            StressError::Solver(error) => return error.into(),
            _ if name.contains(' ') => {
                Some("there is no shell, so give each word apart".to_owned())
            }
            _ if !name.contains('/') && std::path::Path::new(&*name).is_file() => {
                Some(format!("for the file in this folder, give ./{name}"))
            }
            _ => None,
        };
        Failure { hint, ..Failure::bad_input(error) }
    }
}
