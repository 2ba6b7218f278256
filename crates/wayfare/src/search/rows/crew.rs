//! Threads that share rounds of short jobs.
//!
//! A round takes well under a millisecond, which is about what waking a thread takes. So a helper
//! spins for a while before it sleeps, and the leader never waits for one that has claimed no job.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{hint, thread};

const SPINS: u32 = 1 << 12;
/// Helpers start once this many jobs have shown that the search is a long one.
const JOBS_ALONE: usize = 64;

/// Jobs are numbered through all rounds.
#[derive(Default)]
struct Jobs {
    first: AtomicUsize,
    end: AtomicUsize,
    claimed: AtomicUsize,
    done: AtomicUsize,
    is_over: AtomicBool,
}

/// Does something when dropped, so that a panic on one thread leaves no other waiting.
struct Finally<F: Fn()>(F);

impl<F: Fn()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Jobs {
    /// Does jobs until none is left to claim. Returns whether there were any.
    fn work(&self, worker: &mut impl FnMut(usize)) -> bool {
        let claim = || {
            self.claimed.fetch_update(SeqCst, SeqCst, |job| {
                (job < self.end.load(SeqCst)).then_some(job + 1)
            })
        };
        let mut has_worked = false;
        while let Ok(job) = claim() {
            let _done = Finally(|| _ = self.done.fetch_add(1, SeqCst));
            worker(job - self.first.load(SeqCst));
            has_worked = true;
        }
        has_worked
    }

    fn help(&self, mut worker: impl FnMut(usize)) {
        let mut spins = 0;
        while !self.is_over.load(SeqCst) {
            spins = if self.work(&mut worker) { 0 } else { spins + 1 };
            if spins < SPINS { hint::spin_loop() } else { thread::park() }
        }
    }
}

/// Runs `lead` with a function that does a round of so many jobs. Each thread makes a worker, which
/// is called with the index of a job in its round.
pub(super) fn with_crew<W: FnMut(usize), R>(
    threads: usize,
    worker: impl Fn() -> W + Sync,
    lead: impl FnOnce(&mut dyn FnMut(usize)) -> R,
) -> R {
    let (jobs, helpers) = (Jobs::default(), std::cell::OnceCell::<Vec<thread::Thread>>::new());
    let wake = || helpers.get().into_iter().flatten().for_each(thread::Thread::unpark);
    thread::scope(|scope| {
        let _over = Finally(|| {
            jobs.is_over.store(true, SeqCst);
            wake();
        });
        // If the system has no thread to spare, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || jobs.help(worker())).ok();
        let mut own = worker();
        lead(&mut |count| {
            let first = jobs.end.load(SeqCst);
            jobs.first.store(first, SeqCst);
            jobs.end.store(first + count, SeqCst);
            if count > 1 && first >= JOBS_ALONE {
                helpers.get_or_init(|| {
                    (1..threads).filter_map(spawn).map(|it| it.thread().clone()).collect()
                });
                wake();
            }
            jobs.work(&mut own);
            for spins in (0_u64..).take_while(|_| jobs.done.load(SeqCst) < first + count) {
                if spins < SPINS.into() { hint::spin_loop() } else { thread::yield_now() }
            }
        })
    })
}
