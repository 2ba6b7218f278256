//! How a job speaks to its user while it runs.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use wayfare_io::Message;

/// The command, or the Python package.
pub trait FrontEnd {
    /// Something was skipped or assumed.
    fn note(&self, message: Message);

    /// The request or its answer is likely not what was meant.
    fn warn(&self, message: Message) {
        self.note(message);
    }

    /// Names the task at hand. An empty name is a pause, in which the user may be typing.
    fn begin(&self, _task: &'static str) {}

    /// The interpreter that runs rule files, in place of the default.
    fn python(&self) -> Option<&Path> {
        None
    }

    /// Offers a note that takes a second search to `find`, which is worth it only if a person is
    /// watching.
    fn offer(&self, _find: impl FnOnce() -> Option<Message>) {}

    /// Whether a route over real ground that crosses itself gets a warning even if no file is
    /// written. A program may ask for thousands of routes, and treat a warning as an error.
    fn warns_of_loops(&self) -> bool {
        false
    }
}

/// A front end that keeps the notes and warnings for later.
#[derive(Debug, Default)]
pub struct Notes(Mutex<Vec<Message>>);

impl Notes {
    /// All that was said, in order.
    pub fn take(self) -> Vec<Message> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FrontEnd for Notes {
    fn note(&self, message: Message) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(message);
    }
}
