//! Everything that can go wrong with a file, and where.

use std::{fmt, io};

use crate::text::printable;
use crate::{Message, message};

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file cannot be read or written. Messages are safe to print on a terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is not what its format allows.
    #[error("{}", self.message())]
    #[non_exhaustive]
    Invalid {
        /// Where it is.
        place: Place,
        /// The thing at fault.
        what: String,
        /// What it is.
        found: String,
        /// What it may be.
        expected: String,
        /// The same, with the options that it names as data.
        cure: Box<Message>,
    },

    /// The input may be sound, but is too large.
    #[error("{}", self.message())]
    #[non_exhaustive]
    Limit {
        /// Where it is.
        place: Place,
        /// The budget that ran out.
        limit: wayfare::Limit,
    },

    /// The system refused to read or write.
    #[error("cannot {action} {}: {cause}", printable(.file))]
    #[non_exhaustive]
    Io {
        /// `read`, `write` or `remove`.
        action: &'static str,
        /// The name of the file.
        file: String,
        /// The system's reason.
        cause: io::Error,
    },
}

impl Error {
    /// What it displays, with the options that it names as data.
    pub fn message(&self) -> Message {
        match self {
            Self::Invalid { place, what, found, cure, .. } => {
                cure.clone().after(format!("{place}{what} is {}; expected ", printable(found)))
            }
            Self::Limit { place, limit } => message!("{}{}, or raise `max_memory`", place, limit),
            Self::Io { .. } => self.to_string().into(),
        }
    }

    /// Whether a budget or the memory ran out, as opposed to the input being bad.
    pub fn is_limit(&self) -> bool {
        match self {
            Self::Io { cause, .. } => cause.kind() == io::ErrorKind::OutOfMemory,
            _ => matches!(self, Self::Limit { .. }),
        }
    }

    /// Whether the reader of a pipe went away, which a program should take quietly.
    pub fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }

    pub(crate) fn invalid(
        what: impl Into<String>,
        found: impl fmt::Display,
        expected: impl Into<Message>,
    ) -> Self {
        let (what, found, cure) = (what.into(), found.to_string(), Box::new(expected.into()));
        Self::Invalid { place: Place::default(), what, found, expected: cure.to_string(), cure }
    }

    /// A library's complaint about a file, or a part of one.
    pub(crate) fn unreadable(what: &str, cause: impl fmt::Display, expected: &str) -> Self {
        Self::invalid(what, format!("unreadable ({})", cause.to_string().trim()), expected)
    }

    pub(crate) fn io(action: &'static str, file: impl fmt::Display, cause: io::Error) -> Self {
        Self::Io { action, file: file.to_string(), cause }
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        if let Self::Invalid { place, .. } | Self::Limit { place, .. } = &mut self {
            place.line = Some(line);
        }
        self
    }

    /// An error that already names a file, such as a side file, keeps that name.
    pub(crate) fn in_file(mut self, name: &str) -> Self {
        if let Self::Invalid { place, .. } | Self::Limit { place, .. } = &mut self {
            place.file.get_or_insert_with(|| name.to_owned());
        }
        self
    }
}

/// Where an error is. It prints as the start of a message: `map.csv, line 3: `.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The name of the file, unless the fault is in an argument.
    pub file: Option<String>,
    /// The line, counted from 1, if the file is text and one line is at fault.
    pub line: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}, line {line}: ", printable(file)),
            (Some(file), None) => write!(f, "{}: ", printable(file)),
            (None, _) => Ok(()),
        }
    }
}
