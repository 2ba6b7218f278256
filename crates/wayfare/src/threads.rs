//! Shares the bands of a board between threads.

use std::sync::{Mutex, PoisonError};
use std::{iter, panic, thread};

use crate::Result;
use crate::watch::Watch;

/// A smaller board is read in less time than a thread takes to start.
const MIN_SHARED_AREA: u64 = 1 << 16;

/// What a worker makes of each band, in order. Each thread makes one worker, and this one heeds the
/// watch. So many cells are read in all.
pub(crate) fn map_bands<Band, T: Send, W: FnMut(Band) -> T>(
    (watch, threads, area): (&Watch, usize, u64),
    bands: impl Iterator<Item = Band> + Send,
    worker: impl Fn() -> W + Sync,
) -> Result<Vec<T>> {
    let bands = Mutex::new(Some(bands.enumerate()));
    let unclaimed = || bands.lock().unwrap_or_else(PoisonError::into_inner);
    let results = || {
        let mut work = worker();
        iter::from_fn(|| unclaimed().as_mut()?.next()).map(move |(index, it)| (index, work(it)))
    };
    let mut done = thread::scope(|scope| {
        // If the system has no thread to spare, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || Vec::from_iter(results()));
        let count = if area < MIN_SHARED_AREA { 1 } else { threads };
        let helpers: Vec<_> = (1..count).flat_map(spawn).collect();
        let own: Result<Vec<_>> = results().map(|it| watch.check().map(|()| it)).collect();
        *unclaimed() = None;
        let theirs =
            helpers.into_iter().map(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)));
        own.map(|own| Vec::from_iter(own.into_iter().chain(theirs.flatten())))
    })?;
    done.sort_unstable_by_key(|it| it.0);
    Ok(done.into_iter().map(|it| it.1).collect())
}
