//! Why a request has no answer, and the option that would help.

use std::fmt::Display;

use wayfare::{End, Limit, Value};
use wayfare_io::{Message, message};

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// The place and the cause.
    pub message: Message,
    /// The option that would help.
    pub hint: Option<Message>,
    /// What kind of fault it is.
    pub cause: Box<Cause>,
}

/// What an [`Error`] comes from.
#[derive(Debug)]
#[non_exhaustive]
pub enum Cause {
    /// The request makes no sense.
    Request,
    /// The solver, or the rule.
    Solver(wayfare::Error),
    /// A file.
    File(wayfare_io::Error),
    /// A textbook method ran out of its budget.
    Method(wayfare_lab::Stop),
}

impl Error {
    pub(crate) fn new(cause: Cause, message: impl Into<Message>, hint: Option<Message>) -> Self {
        Self { message: message.into(), hint, cause: cause.into() }
    }

    /// An error in the request itself.
    pub fn request(message: impl Into<Message>) -> Self {
        Self::new(Cause::Request, message, None)
    }

    /// Says where the fault is.
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        Self { message: self.message.after(format_args!("{place}: ")), ..self }
    }

    /// Whether every start or every goal is blocked, which to a judge is no route.
    pub fn is_blocked(&self) -> bool {
        matches!(*self.cause, Cause::Solver(wayfare::Error::Blocked { .. }))
    }

    /// Whether a budget ran out, as opposed to the input being bad.
    pub fn is_limit(&self) -> bool {
        match &*self.cause {
            Cause::Request => false,
            Cause::Solver(error) => matches!(error, wayfare::Error::Limit { .. }),
            Cause::File(error) => error.is_limit(),
            Cause::Method(_) => true,
        }
    }
}

impl From<wayfare::Error> for Error {
    fn from(error: wayfare::Error) -> Self {
        use wayfare::Error::{Blocked, Limit, Weight};
        let hint = match &error {
            Limit { limit, .. } => hint_for(limit),
            Weight { weight, .. } => {
                let it = Value::from(*weight);
                Some(message!("`blocked={}` blocks it, and `weight={}=1` makes it weigh 1", it, it))
            }
            Blocked { end: End::Start, .. } => Some(message!("`from` names another start")),
            Blocked { end: End::Goal, .. } => Some(message!("`to` names another goal")),
            _ => None,
        };
        Self { message: error.to_string().into(), hint, cause: Cause::Solver(error).into() }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        wayfare::Error::from(limit).into()
    }
}

impl From<wayfare_io::Error> for Error {
    fn from(error: wayfare_io::Error) -> Self {
        let hint = match &error {
            wayfare_io::Error::Limit { limit, .. } => hint_for(limit),
            _ => None,
        };
        Self { message: error.message(), hint, cause: Cause::File(error).into() }
    }
}

fn hint_for(limit: &Limit) -> Option<Message> {
    Some(match limit {
        Limit::Memory { .. } => message!("`max_memory SIZE` sets the limit"),
        Limit::Time(_) | Limit::RuleTime(_) => message!("`timeout SECONDS` sets the limit"),
        Limit::Labels(_) => {
            message!("`timeout SECONDS` searches for that long; `revisits=any` is quick")
        }
        _ => return None,
    })
}
