//! Budgets, progress and cancellation.

use std::cell::Cell;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Limit, Options, Result};

/// Labels between two looks at the clock: well under a millisecond for the array engines.
const LABELS_PER_CHECK: u64 = 4096;
pub(crate) const REPORT_INTERVAL: Duration = Duration::from_millis(20);

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Labels expanded so far.
    pub expanded: u64,
    /// About how many a search of the whole board would expand, if that is known.
    pub total: Option<u64>,
}

/// A function that hears of progress about 50 times a second, on the thread that searches. It
/// cancels the search by returning [`ControlFlow::Break`].
#[derive(Clone)]
pub struct Monitor(Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>);

impl Monitor {
    /// Wraps the function.
    pub fn new(hear: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Arc::new(hear))
    }

    /// A monitor that, once this one has cancelled through it, cancels on every thread.
    pub(crate) fn latched(&self) -> Self {
        let (hear, is_cancelled) = (Arc::clone(&self.0), AtomicBool::new(false));
        Self::new(move |progress| {
            if is_cancelled.load(Ordering::Relaxed) || hear(progress).is_break() {
                is_cancelled.store(true, Ordering::Relaxed);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Monitor")
    }
}

/// Holds one compilation or search to its budgets.
#[derive(Clone, Debug)]
pub struct Watch {
    began: Instant,
    timeout: Option<Duration>,
    pub(crate) monitor: Option<Monitor>,
    max_memory: u64,
    /// Bytes in use outside this search.
    held: u64,
    /// How many searches share what is left.
    sharers: u64,
    progress: Cell<Progress>,
    next_check: Cell<u64>,
    next_report: Cell<Duration>,
}

impl Watch {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            began: Instant::now(),
            timeout: options.timeout,
            monitor: options.monitor.clone(),
            max_memory: options.max_memory,
            held: 0,
            sharers: 1,
            progress: Cell::new(Progress { expanded: 0, total: None }),
            next_check: Cell::new(LABELS_PER_CHECK),
            next_report: Cell::new(REPORT_INTERVAL),
        }
    }

    /// The same watch, for each of `sharers` searches beside `bytes` more of other data.
    pub(crate) fn beside(self, bytes: u64, sharers: usize) -> Self {
        Self {
            held: self.held + bytes * self.sharers,
            sharers: self.sharers * sharers as u64,
            ..self
        }
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.sharers == 1
    }

    /// The bytes that this search may use.
    pub(crate) fn room(&self) -> u64 {
        self.max_memory.saturating_sub(self.held) / self.sharers
    }

    /// What remains of the timeout, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.timeout.map(|timeout| timeout.saturating_sub(self.elapsed()))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.progress.get().expanded
    }

    pub(crate) fn expect_labels(&self, total: u64) {
        self.progress.set(Progress { total: Some(total), ..self.progress.get() });
    }

    /// Counts expanded labels, and now and then makes a [`check`](Self::check).
    #[inline]
    pub(crate) fn count(&self, labels: usize) -> Result<()> {
        let expanded = self.expanded() + labels as u64;
        self.progress.set(Progress { expanded, ..self.progress.get() });
        if expanded < self.next_check.get() {
            return Ok(());
        }
        self.next_check.set(expanded + LABELS_PER_CHECK);
        self.check()
    }

    /// Fails if time is up or the monitor cancels.
    pub(crate) fn check(&self) -> Result<()> {
        let elapsed = self.elapsed();
        if let Some(timeout) = self.timeout.filter(|&timeout| elapsed >= timeout) {
            return Err(Limit::Time(timeout).into());
        }
        if let Some(monitor) = self.monitor.as_ref().filter(|_| elapsed >= self.next_report.get()) {
            self.next_report.set(elapsed + REPORT_INTERVAL);
            if monitor.0(self.progress.get()).is_break() {
                return Err(Limit::Cancelled.into());
            }
        }
        Ok(())
    }

    /// Fails unless this search may use `bytes` in all.
    pub(crate) fn afford(&self, bytes: u64, advice: &'static str) -> Result<()> {
        let needed = self.held.saturating_add(bytes.saturating_mul(self.sharers));
        Ok(Limit::check_memory(needed, self.max_memory, advice)?)
    }
}
