//! `wayfare stress`: find a small input that the user's program gets wrong.

mod account;

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::time::Duration;

use clap::Args;
use wayfare::Revisits;
use wayfare_job::read;
use wayfare_lab::{StressError, input_of};

use super::cases::Cases;
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::flags::{choice, word};
use crate::signals::{self, Hangup};

/// Unless it is given, a session lasts for at least this many time-outs.
const TIMEOUTS_PER_SESSION: u32 = 4;

const EXAMPLES: &str = "\
Examples:
  wayfare stress chessboard -- ./a.out > failing.in
  wayfare stress state-game --with-count -- python3 solution.py
  wayfare stress chessboard --kind large,slow-dfs --timeout 1 -- java Main

Exit status: 0 nothing found, 1 a fault found, 2 the command cannot be started.";

/// Find a small input that your program gets wrong
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Stress {
    #[command(flatten)]
    cases: Cases,

    /// The most cases to try [default: 600]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU64>,

    /// The longest that the program may take on one case [default: 3]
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

    /// The program and its arguments, run without a shell. It gets one case on standard input
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Stress {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let session = self.session()?;
        signals::tidy_up(Hangup::Catch);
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
        console.print(input_of(finding.trials.iter().map(|it| &it.case), session.with_count))?;
        Ok(Status::NoRoute)
    }

    fn session(&self) -> Result<wayfare_lab::Stress> {
        let mut session = wayfare_lab::Stress::new(self.cases.problem, &self.command[0]);
        session.args = self.command[1..].to_vec();
        session.kinds = self.cases.kinds()?;
        session.seed = self.cases.seed;
        session.with_count = self.cases.with_count;
        session.revisits = self.revisits;
        session.count = self.count.map_or(session.count, NonZeroU64::get);
        session.timeout = self.timeout.unwrap_or(session.timeout);
        session.max_memory = self.max_memory.unwrap_or(session.max_memory);
        let enough = session.timeout.saturating_mul(TIMEOUTS_PER_SESSION);
        session.duration = self.duration.unwrap_or(session.duration.max(enough));
        Ok(session)
    }

    fn blame(&self, error: StressError) -> Failure {
        let name = self.command[0].to_string_lossy();
        let hint = match error {
            StressError::Solver(error) => return error.into(),
            _ if name.ends_with(".py") => Some(format!("try -- python3 {name}")),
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
