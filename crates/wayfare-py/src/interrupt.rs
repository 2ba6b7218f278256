//! Ctrl-C, for searches that run without the GIL.
//!
//! A solver has one monitor but serves many calls at once. The monitor runs on the thread that
//! made the call, among others, so what belongs to one call is kept there and harms no other.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use wayfare::{Limit, Monitor};

use crate::error::{raise, warn};
use crate::notes::Notes;

/// Running signal handlers takes the GIL, for which a busy thread makes us wait 5 ms.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) static MONITOR: LazyLock<Monitor> = LazyLock::new(|| Monitor::new(|_| poll()));

struct Call {
    polled: Instant,
    /// The exception that ends the call.
    raised: Option<PyErr>,
}

thread_local! {
    /// The calls in progress on this thread. They nest if a rule calls wayfare.
    static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work` without the GIL. It raises whatever interrupted it, or else gives its notes as
/// warnings.
pub(crate) fn run<T: Send>(
    py: Python,
    work: impl FnOnce(&Notes) -> wayfare_job::Result<T> + Send,
) -> PyResult<T> {
    let notes = Notes::default();
    CALLS.with_borrow_mut(|calls| calls.push(Call { polled: Instant::now(), raised: None }));
    let outcome = py.detach(|| work(&notes));
    CALLS.with_borrow_mut(Vec::pop).and_then(|call| call.raised).map_or(Ok(()), Err)?;
    notes.0.take().iter().try_for_each(|note| warn(py, note))?;
    outcome.map_err(raise)
}

/// Ends this thread's call with `exception`, by way of the error that is returned.
pub(crate) fn abandon(exception: PyErr) -> wayfare::Error {
    with_call(|call| call.raised = Some(exception));
    Limit::Cancelled.into()
}

/// Whether this thread's call may go on. Now and then it runs Python's signal handlers.
fn poll() -> ControlFlow<()> {
    let is_due = |call: &mut Call| call.polled.elapsed() >= SIGNAL_INTERVAL;
    if with_call(is_due) == Some(true) {
        if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
            abandon(exception);
        }
        with_call(|call| call.polled = Instant::now());
    }
    if is_raised() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Whether an exception has already ended this thread's call.
pub(crate) fn is_raised() -> bool {
    with_call(|call| call.raised.is_some()) == Some(true)
}

pub(crate) fn is_in_call() -> bool {
    with_call(|_| ()).is_some()
}

fn with_call<T>(visit: impl FnOnce(&mut Call) -> T) -> Option<T> {
    CALLS.with_borrow_mut(|calls| calls.last_mut().map(visit))
}
