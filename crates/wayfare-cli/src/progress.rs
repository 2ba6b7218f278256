//! A progress bar on standard error. It shows only on a terminal, and only after a second.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use wayfare::Monitor;

use crate::terminal::is_capable;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
const CELLS: u64 = 20;

/// A handle on the bar. A thread draws it, so it moves while a file is read or a rule thinks.
#[derive(Clone)]
pub(crate) struct Bar(Option<Arc<Mutex<Status>>>);

#[derive(Default)]
struct Status {
    /// What is going on. Empty hides the bar.
    task: &'static str,
    done: u64,
    total: Option<u64>,
    is_drawn: bool,
}

impl Bar {
    pub(crate) fn start() -> Self {
        if !is_capable(&io::stderr()) {
            return Self(None);
        }
        let status = Arc::new(Mutex::new(Status::default()));
        let (watched, began) = (Arc::downgrade(&status), Instant::now());
        // Without a thread there is just no bar.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(DELAY);
            while watched.upgrade().map(|status| lock(&status).draw(began.elapsed())).is_some() {
                thread::sleep(TICK);
            }
        });
        Self(Some(status))
    }

    /// Names the task at hand, whose length is not known. An empty name hides the bar.
    pub(crate) fn begin(&self, task: &'static str) {
        self.report(task, 0, None);
    }

    pub(crate) fn report(&self, task: &'static str, done: u64, total: Option<u64>) {
        if let Some(mut status) = self.0.as_deref().map(lock) {
            (status.task, status.done, status.total) = (task, done, total);
        }
    }

    /// A monitor that moves the bar with a search.
    pub(crate) fn monitor(&self) -> Option<Monitor> {
        let bar = Self(Some(self.0.clone()?));
        Some(Monitor::new(move |progress| {
            bar.report("searching", progress.expanded, progress.total);
            ControlFlow::Continue(())
        }))
    }

    /// Takes the bar off the screen while something else is written.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut status = self.0.as_deref().map(lock);
        if let Some(status) = status.as_mut().filter(|status| status.is_drawn) {
            let _ = io::stderr().write_all(b"\r\x1b[K");
            status.is_drawn = false;
        }
        write()
    }
}

impl Status {
    fn draw(&mut self, elapsed: Duration) {
        if !self.task.is_empty() {
            let _ = io::stderr().write_all(format!("\r{}\x1b[K", self.line(elapsed)).as_bytes());
            self.is_drawn = true;
        }
    }

    fn line(&self, elapsed: Duration) -> String {
        let extent = match self.total.filter(|&total| total >= self.done.max(1)) {
            Some(total) => {
                let full = (self.done.saturating_mul(CELLS) / total) as usize;
                let bar = "█".repeat(full) + &"░".repeat(CELLS as usize - full);
                format!(" {bar} {:3}%", self.done.saturating_mul(100) / total)
            }
            None if self.done > 0 => format!(", {} labels", self.done),
            None => String::new(),
        };
        format!("{}{extent}  {:.1} s", self.task, elapsed.as_secs_f64())
    }
}

fn lock(status: &Mutex<Status>) -> MutexGuard<'_, Status> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_shows_a_share_only_of_a_total_that_holds() {
        let line = |done, total| {
            Status { task: "searching", done, total, is_drawn: false }.line(DELAY * 2)
        };
        assert_eq!(line(1, Some(4)), "searching █████░░░░░░░░░░░░░░░  25%  2.0 s");
        assert_eq!(line(9, Some(4)), "searching, 9 labels  2.0 s");
        assert_eq!(line(0, Some(0)), "searching  2.0 s");
    }
}
