//! What a job has to say, kept until the GIL is held again.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use wayfare_io::Message;
use wayfare_job::FrontEnd;

#[derive(Default)]
pub(crate) struct Notes(pub(crate) wayfare_job::Notes);

impl FrontEnd for Notes {
    fn note(&self, message: Message) {
        self.0.note(message);
    }

    /// Only a prompt or a notebook has `sys.ps1`. A loop there must not bring a note for each turn.
    fn offer(&self, find: impl FnOnce() -> Option<Message>) {
        static IS_GIVEN: AtomicBool = AtomicBool::new(false);
        let has_prompt = || Python::attach(|py| py.import("sys")?.hasattr("ps1")).unwrap_or(false);
        if let Some(note) = (!IS_GIVEN.load(Relaxed) && has_prompt()).then(find).flatten() {
            IS_GIVEN.store(true, Relaxed);
            self.note(note);
        }
    }
}
