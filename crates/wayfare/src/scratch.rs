//! The one owner of scratch between searches. Fresh pages cost more than a short query does.

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Position;
use crate::grid::Grid;

/// All that an engine allocates for a search, which its next search can use again.
pub(crate) trait Scratch: Any + Send + Sync {
    fn bytes(&self) -> u64;

    /// Brings what it holds of the board up to date, after a cell has changed.
    fn refresh(&mut self, _: &Grid, _: Position) {}
}

/// Tells one engine's scratch from another's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tag(usize);

/// A tag unlike any other.
impl Default for Tag {
    fn default() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

type Idle = Vec<(Tag, u64, Box<dyn Scratch>)>;

/// Idle scratch: for each engine, as much as there have been searches at once.
#[derive(Default)]
pub(crate) struct Pool(Box<Aligned>);

/// A lock on cache lines of its own, so that taking it does not evict what other threads read.
#[derive(Default)]
#[repr(align(128))]
struct Aligned(Mutex<Idle>);

impl Pool {
    /// The scratch with this tag, if any is idle, and the bytes that then stay idle.
    pub(crate) fn take<T: Scratch>(&self, tag: Tag) -> (Option<Box<T>>, u64) {
        let mut idle = self.lock();
        let taken = idle.iter().rposition(|it| it.0 == tag).map(|index| idle.remove(index).2);
        let taken = taken.and_then(|scratch| (scratch as Box<dyn Any>).downcast().ok());
        (taken, idle.iter().map(|it| it.1).sum())
    }

    pub(crate) fn put(&self, tag: Tag, scratch: Box<dyn Scratch>) {
        let bytes = scratch.bytes();
        self.lock().push((tag, bytes, scratch));
    }

    pub(crate) fn refresh(&self, grid: &Grid, at: Position) {
        self.lock().iter_mut().for_each(|it| it.2.refresh(grid, at));
    }

    pub(crate) fn clear(&self) {
        self.lock().clear();
    }

    fn lock(&self) -> MutexGuard<'_, Idle> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
