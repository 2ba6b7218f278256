//! Rust's errors and notes, as the exceptions and warnings of `wayfare.errors`.

use std::error::Error as _;
use std::fmt::Display;

use pyo3::PyTypeInfo;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use wayfare::rule::Fault;
use wayfare::{Error, Limit};
use wayfare_io::{Mention, Message, Operand};
use wayfare_job::Cause;
use wayfare_lab::Stop;

/// The exception for an error of another crate.
pub(crate) fn raise(error: impl Into<wayfare_job::Error>) -> PyErr {
    let error = error.into();
    let (class, lower_bound) = match &*error.cause {
        Cause::Solver(Error::Rule(fault)) => {
            match fault.source().and_then(|it| it.downcast_ref()) {
                Some(raised) => return Raised::exception(raised, fault),
                None => ("RuleError", None),
            }
        }
        Cause::Solver(Error::Unverified(_)) => ("RuleError", None),
        Cause::Solver(Error::Blocked { .. }) => ("blocked", None),
        Cause::Solver(Error::OffBoard { .. }) => ("OffBoardError", None),
        Cause::Solver(Error::Limit { limit, lower_bound, .. }) => (class(limit), *lower_bound),
        Cause::File(wayfare_io::Error::Limit { limit, .. }) => (class(limit), None),
        Cause::File(wayfare_io::Error::Io { cause, file, .. }) => {
            return match cause.raw_os_error() {
                Some(number) => system_error(number, &cause.to_string(), file),
                None => std::io::Error::new(cause.kind(), error.to_string()).into(),
            };
        }
        Cause::Method(Stop::Memory(_)) => ("MemoryLimitError", None),
        Cause::Method(_) => ("LimitError", None),
        _ => ("InputError", None),
    };
    let parts: Vec<_> = [&error.message].into_iter().chain(&error.hint).map(spelt).collect();
    exception(class, parts.join("; "), lower_bound)
}

/// A message, with its options as keywords.
pub(crate) fn spelt(message: &Message) -> String {
    message.spelt(keyword)
}

pub(crate) fn keyword(Mention { name, operand }: &Mention) -> String {
    let literal = |text: &str| match text.parse::<f64>() {
        Ok(number) if number.is_finite() => text.to_owned(),
        _ => format!("'{}'", text.trim_matches('\'')),
    };
    let is_switch = || wayfare_job::option(name).is_some_and(|it| it.syntax.value.is_empty());
    let value = match operand {
        Operand::Open(None) if is_switch() => "True".to_owned(),
        Operand::Switch(on) => if *on { "True" } else { "False" }.to_owned(),
        Operand::Value(text) => match text.rsplit_once('=').filter(|_| *name == "weight") {
            Some((value, weight)) => format!("{{{}: {weight}}}", literal(value)),
            None => literal(text),
        },
        _ => String::new(),
    };
    match *name {
        "from" => format!("start={value}"),
        "layer" => "layers=".to_owned(),
        "to" => format!("goal={value}"),
        name => format!("{name}={value}"),
    }
}

pub(crate) fn bad_input(message: impl Display) -> PyErr {
    exception("InputError", message, None)
}

/// Gives an `InputWarning`, which the user may have turned into an error.
pub(crate) fn warn(py: Python, message: &Message) -> PyResult<()> {
    py.import("wayfare.errors")?.call_method1("_warn", (spelt(message),)).map(drop)
}

fn class(limit: &Limit) -> &'static str {
    match limit {
        Limit::Memory { .. } => "MemoryLimitError",
        Limit::Time(_) | Limit::RuleTime(_) => "TimeLimitError",
        _ => "LimitError",
    }
}

fn exception(class: &str, message: impl Display, lower_bound: Option<f64>) -> PyErr {
    made_by(|py| {
        let arguments = (class, message.to_string(), lower_bound);
        py.import("wayfare.errors")?.call_method1("_from_rust", arguments)
    })
}

/// Given a number, `OSError` turns into the subclass for it, such as `FileNotFoundError`.
fn system_error(number: i32, reason: &str, file: &str) -> PyErr {
    let reason = reason.split(" (os error").next();
    made_by(|py| PyOSError::type_object(py).call1((number, reason, file)))
}

/// The exception that `make` returns, or else the one that it raises.
fn made_by(make: impl FnOnce(Python) -> PyResult<Bound<PyAny>>) -> PyErr {
    Python::attach(|py| make(py).map_or_else(|error| error, PyErr::from_value))
}

/// An exception that a rule raised, which its host keeps.
#[derive(Debug, thiserror::Error)]
#[error("an exception in Python")]
pub(crate) struct Raised {
    pub(crate) host: Py<PyAny>,
    pub(crate) number: usize,
}

impl Raised {
    fn exception(&self, fault: &Fault) -> PyErr {
        made_by(|py| self.host.bind(py).call_method1("exception", (self.number, fault.to_string())))
    }
}
