//! A rule's way to fail.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

/// Why a rule could not answer.
#[derive(Clone, Debug)]
pub struct Fault {
    message: Arc<str>,
    cause: Option<Arc<dyn Error + Send + Sync>>,
}

impl Fault {
    /// A fault with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into().into(), cause: None }
    }

    /// Attaches the error behind the fault, which [`Error::source`] then returns.
    pub fn caused_by(self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { cause: Some(cause.into().into()), ..self }
    }

    /// Says which call of the rule failed.
    pub(super) fn in_call(self, call: &str) -> Self {
        let message = format!("the rule failed: {}\n  in {call}", self.message);
        Self { message: message.into(), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for Fault {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.cause.as_deref().map(|cause| cause as _)
    }
}
