//! Keeps a fork from catching a batch's thread as it enters Python, or a board as it changes.
//!
//! Python makes such a thread's state under a lock and without the GIL. Python 3.11 takes that lock
//! in a forked child before it resets it, so the child would hang inside `os.fork`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

const PAUSE: Duration = Duration::from_micros(50);

/// A flag and not a `Mutex`, because one fork hook takes it and another lets it go.
static IS_LOCKED: AtomicBool = AtomicBool::new(false);

/// The calls of [`unforked`] in progress.
static UNFINISHED: AtomicUsize = AtomicUsize::new(0);

/// Runs `work`, which a child must find either done or not begun. Call it without the GIL.
pub(crate) fn unforked<T>(work: impl FnOnce() -> T) -> T {
    lock();
    UNFINISHED.fetch_add(1, SeqCst);
    unlock();
    let outcome = work();
    UNFINISHED.fetch_sub(1, SeqCst);
    outcome
}

/// `Python::attach`, for a thread that lacks the GIL. One that Python called from has its state.
pub(crate) fn attach<T>(work: impl FnOnce(Python) -> T) -> T {
    if crate::interrupt::is_in_call() {
        return Python::attach(work);
    }
    lock();
    Python::attach(|py| {
        unlock();
        work(py)
    })
}

pub(crate) fn register_hooks(py: Python) -> PyResult<()> {
    let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? else { return Ok(()) };
    let (before, after) = (wrap_pyfunction!(before_fork, py)?, wrap_pyfunction!(unlock, py)?);
    let hooks = [("before", &before), ("after_in_parent", &after), ("after_in_child", &after)];
    register.call((), Some(&hooks.into_py_dict(py)?)).map(drop)
}

#[pyfunction]
fn before_fork(py: Python) {
    py.detach(|| {
        lock();
        // A rule that forks may be what the unfinished work waits for.
        while UNFINISHED.load(SeqCst) > 0 && !crate::interrupt::is_in_call() {
            unlock();
            std::thread::sleep(PAUSE);
            lock();
        }
    });
}

fn lock() {
    while IS_LOCKED.swap(true, SeqCst) {
        std::thread::sleep(PAUSE);
    }
}

#[pyfunction]
fn unlock() {
    IS_LOCKED.store(false, SeqCst);
}
