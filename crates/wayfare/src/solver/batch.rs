//! Many queries on several threads.

use std::convert::identity;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

use super::Solver;
use crate::search::Task;
use crate::watch::{REPORT_INTERVAL, Watch};
use crate::{Answer, Limit, Monitor, Options, Query, Result};

/// A thread claims at most this many queries at once, and at most one in this many of its share of
/// those left. So threads seldom meet at the lock, and still finish together.
const CLAIM: usize = 16;

impl Solver {
    /// The answers to many queries, in their order, on up to `threads` threads including this one.
    /// `None` uses every core.
    ///
    /// The threads share the memory budget, and each query has the whole timeout. This thread calls
    /// the monitor throughout. If it cancels on any thread, so do all the queries not yet answered.
    pub fn routes(&self, queries: &[Query], threads: Option<NonZeroUsize>) -> Vec<Result<Answer>> {
        self.map_routes(queries, threads, identity)
    }

    /// Like [`routes`](Self::routes), but holds only what `keep` makes of each answer, on the thread
    /// that found it. Where the paths are not all wanted, that saves their memory, and time.
    ///
    /// ```
    /// use wayfare::{Board, Options, Query, Solver, rules::Plain};
    ///
    /// let solver = Solver::new(Board::from_chars("123\n456")?, Plain, Options::default())?;
    /// let queries = [Query::new((0, 0), (0, 2)), Query::new((0, 0), (1, 0))];
    /// let costs = solver.map_routes(&queries, None, |answer| Some(answer.ok()?.route?.cost));
    /// assert_eq!(costs, [Some(5.0), Some(4.0)]);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn map_routes<T: Send>(
        &self,
        queries: &[Query],
        threads: Option<NonZeroUsize>,
        keep: impl Fn(Result<Answer>) -> T + Sync,
    ) -> Vec<T> {
        let mut slots: Vec<_> = queries.iter().map(|query| Slot { query, kept: None }).collect();
        Batch {
            solver: self,
            keep: &keep,
            threads: self.affordable(queries, threads).min(queries.len()).max(1),
            monitor: self.options.monitor.as_ref().map(Monitor::latched),
            unclaimed: Mutex::new(&mut slots),
        }
        .run();
        let cancelled = || keep(Err(Limit::Cancelled.into()));
        slots.into_iter().map(|slot| slot.kept.unwrap_or_else(cancelled)).collect()
    }

    fn affordable(&self, queries: &[Query], threads: Option<NonZeroUsize>) -> usize {
        let threads = threads.or_else(|| thread::available_parallelism().ok());
        let cx = self.context(1);
        let task = queries.iter().find_map(|query| Task::route(cx.grid, query).ok());
        let searches = cx.watch.room() / task.map_or(0, |it| self.plan.bytes_for(&it)).max(1);
        (threads.map_or(1, NonZeroUsize::get) as u64).min(searches) as usize
    }
}

struct Slot<'a, T> {
    query: &'a Query,
    kept: Option<T>,
}

struct Batch<'a, 'q, T> {
    solver: &'a Solver,
    keep: &'a (dyn Fn(Result<Answer>) -> T + Sync),
    threads: usize,
    monitor: Option<Monitor>,
    unclaimed: Mutex<&'a mut [Slot<'q, T>]>,
}

impl<'a, 'q, T: Send> Batch<'a, 'q, T> {
    fn run(&self) {
        let (caller, working) = (thread::current(), AtomicUsize::new(0));
        let help = || {
            working.fetch_add(1, Ordering::SeqCst);
            let ending = panic::catch_unwind(panic::AssertUnwindSafe(|| self.work()));
            working.fetch_sub(1, Ordering::SeqCst);
            caller.unpark();
            ending
        };
        thread::scope(|scope| {
            // If the system has no thread to spare, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..self.threads).filter_map(spawn).collect();
            self.work();
            let watch = self.watch();
            while working.load(Ordering::SeqCst) > 0 && watch.check().is_ok() {
                thread::park_timeout(REPORT_INTERVAL);
            }
            for helper in helpers {
                helper.join().flatten().unwrap_or_else(|cause| panic::resume_unwind(cause));
            }
        });
    }

    /// Answers queries until there are none left, or the monitor cancels.
    fn work(&self) {
        // A short query ends before its own watch would call the monitor.
        let between_queries = self.watch();
        let context = || {
            let mut cx = self.solver.context(self.threads);
            cx.watch.monitor.clone_from(&self.monitor);
            cx
        };
        let slots = std::iter::from_fn(|| self.claim()).flatten();
        for slot in slots.take_while(|_| between_queries.check().is_ok()) {
            slot.kept = Some((self.keep)(self.solver.answer(context, slot.query)));
        }
    }

    fn claim(&self) -> Option<&'a mut [Slot<'q, T>]> {
        let mut unclaimed = self.unclaimed.lock().unwrap_or_else(PoisonError::into_inner);
        let count = (unclaimed.len() / self.threads / CLAIM).clamp(1, CLAIM);
        unclaimed.split_off_mut(..count)
    }

    fn watch(&self) -> Watch {
        Watch::new(&Options { monitor: self.monitor.clone(), ..Options::default() })
    }
}
