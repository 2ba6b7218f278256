//! How a command ends: its exit status, and the one message if it failed.

use std::fmt::Display;
use std::io;

use clap::error::{ContextKind, ErrorKind};
use wayfare_job::Cause;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered = 0,
    /// No route; for `stress`, a fault found.
    NoRoute = 1,
    BadInput = 2,
    Limit = 3,
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: Status,
    /// The place and the cause. It is empty if there is nothing to say.
    pub(crate) message: String,
    /// The flag that would help.
    pub(crate) hint: Option<String>,
}

impl Failure {
    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self { status: Status::BadInput, message: message.to_string(), hint: None }
    }

    pub(crate) fn limit(message: impl Display, hint: &str) -> Self {
        Self { status: Status::Limit, message: message.to_string(), hint: Some(hint.to_owned()) }
    }

    pub(crate) fn usage(mut error: clap::Error) -> Self {
        // clap's tip for an unknown flag is to pass it as a file name, which nobody means.
        if error.kind() == ErrorKind::UnknownArgument {
            error.remove(ContextKind::Suggested);
        }
        let text = error.render().to_string();
        Self::bad_input(text.trim_start_matches("error: ").trim_end())
    }

    pub(crate) fn of_stdout(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::closed_pipe(),
            _ => Self::bad_input(format!("cannot write standard output: {cause}")),
        }
    }

    /// The reader has all that it wants, as in `wayfare ... | head`.
    fn closed_pipe() -> Self {
        Self { status: Status::Answered, message: String::new(), hint: None }
    }

    /// Says where the fault is.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl<E: Into<wayfare_job::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        if matches!(&*error.cause, Cause::File(cause) if cause.is_broken_pipe()) {
            return Self::closed_pipe();
        }
        let status = if error.is_limit() { Status::Limit } else { Status::BadInput };
        Self { status, message: error.to_string(), hint: error.hint.map(|hint| hint.to_string()) }
    }
}
