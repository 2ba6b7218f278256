//! What a job has to say, kept until the GIL is held again.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use wayfare_io::Message;
use wayfare_job::FrontEnd;

#[derive(Default)]
pub(crate) struct Notes(pub(crate) wayfare_job::Notes);

impl FrontEnd for Notes {
    fn note(&self, message: Message) {
        self.0.note(message);
    }

    /// A loop at a prompt must not bring a note for each turn.
    fn offer(&self, find: impl FnOnce() -> Option<Message>) {
        static IS_GIVEN: AtomicBool = AtomicBool::new(false);
        if let Some(note) =
            (!IS_GIVEN.load(Relaxed) && Python::attach(has_prompt)).then(find).flatten()
        {
            IS_GIVEN.store(true, Relaxed);
            self.note(note);
        }
    }
}

/// Only a prompt or a notebook has `sys.ps1`.
fn has_prompt(py: Python) -> bool {
    static SYS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    SYS.import(py, "sys", "__dict__").and_then(|names| names.contains("ps1")).unwrap_or(false)
}
