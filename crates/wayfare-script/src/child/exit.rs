//! The messages for a child that did not start, overran or died.

use std::fmt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use wayfare::rule::Fault;
use wayfare::{Error, Limit};

/// What became of a child.
pub(super) enum Exit {
    Status(ExitStatus),
    /// It was killed for taking too long.
    TimedOut,
    Unknown,
}

impl Exit {
    /// The error for a child that left `report` in place of a reply.
    pub(super) fn explain(&self, path: &Path, report: &str, hang_limit: Option<Duration>) -> Error {
        let path = path.display();
        match self {
            Self::TimedOut => {
                overdue(&format!("in {path}, where Python could not be interrupted"), hang_limit)
            }
            Self::Status(status) if was_interrupted(*status) => Limit::Cancelled.into(),
            _ => {
                let is_noise = |line: &str| {
                    let marks = ["\"<wayfare_driver.", "\"<string>\"", "Extension modules:"];
                    line.is_empty() || marks.iter().any(|mark| line.contains(mark))
                };
                let lines = report.lines().filter(|line| !is_noise(line));
                let headline = format!("Python stopped while running {path}: {self}");
                Fault::new(lines.fold(headline, |text, line| text + "\n" + line)).into()
            }
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => write!(f, "it ended with {status}"),
            Self::TimedOut => f.write_str("it did not answer"),
            Self::Unknown => f.write_str("it ended"),
        }
    }
}

pub(super) fn not_started(python: &Path, cause: &dyn fmt::Display) -> Error {
    let advice = "install it, or name an interpreter in WAYFARE_PYTHON";
    let problem = format!("cannot start {python:?}: {cause}");
    Fault::new(format!("{problem}; a rule file needs Python 3.9 or later: {advice}")).into()
}

/// The error for a rule that ran out of time at `location`. With no timeout, it had `hang_limit`.
pub(super) fn overdue(location: &str, hang_limit: Option<Duration>) -> Error {
    let advice = hang_limit.map_or(String::new(), |hang_limit| {
        let seconds = hang_limit.as_secs_f64();
        format!("\nA call that takes over {seconds} s counts as hung; a timeout lifts this limit.")
    });
    Limit::RuleTime(format!("It was stopped {location}{advice}")).into()
}

/// Whether Ctrl-C ended it, which reaches every process of the terminal's job.
#[cfg(unix)]
fn was_interrupted(status: ExitStatus) -> bool {
    const SIGINT: i32 = 2;
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(SIGINT)
}

#[cfg(not(unix))]
fn was_interrupted(_: ExitStatus) -> bool {
    false
}
