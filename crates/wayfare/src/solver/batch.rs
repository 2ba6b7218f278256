//! Many queries on several threads.

use std::convert::identity;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{iter, panic, thread};

use super::Solver;
use super::core::Core;
use crate::context::Context;
use crate::search::{Need, Task};
use crate::watch::{REPORT_INTERVAL, Watch};
use crate::{Answer, End, Limit, Monitor, Options, Position, Query, Result};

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
        let core = &*self.core;
        let task = queries.iter().find_map(|query| Task::route(&core.grid, query).ok());
        let answers = core.on_threads(queries, threads, task, &|context, query| {
            keep(core.answer(context, query))
        });
        answers
            .into_iter()
            .map(|kept| kept.unwrap_or_else(|| keep(Err(Limit::Cancelled.into()))))
            .collect()
    }

    /// The cost from each start to each goal, with starts outermost and infinity for no route. Each
    /// end is a set of cells, any of which will do. It takes one search for each start, and threads
    /// are used as in [`routes`](Self::routes).
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn matrix(
        &self,
        starts: &[Vec<Position>],
        goals: &[Vec<Position>],
        max_cost: Option<f64>,
        threads: Option<NonZeroUsize>,
    ) -> Result<Vec<f64>> {
        let core = &*self.core;
        let goals: Vec<_> =
            goals.iter().map(|it| core.grid.open_ends(it, End::Goal)).collect::<Result<_>>()?;
        let task = |start: &Vec<Position>| {
            let query = Query { max_cost, ..Query::between(start.iter().copied(), goals.concat()) };
            let need = if goals.len() == 1 { Need::Route } else { Need::Costs };
            Ok(Task { need, ..Task::route(&core.grid, &query)? })
        };
        let tasks: Vec<_> = starts.iter().map(task).collect::<Result<_>>()?;
        let rows = core.on_threads(&tasks, threads, tasks.first().cloned(), &|context, task| {
            core.costs_to_each(&context(), task, &goals)
        });
        let rows = rows.into_iter().map(|row| row.unwrap_or(Err(Limit::Cancelled.into())));
        Ok(rows.collect::<Result<Vec<_>>>()?.concat())
    }
}

/// Answers one question, given a way to make the context of a search.
type Work<'a, Q, T> = dyn Fn(&dyn Fn() -> Context<'a>, &Q) -> T + Sync + 'a;

impl Core {
    /// The answer to each question, unless it was cancelled. `typical` tells what each one needs.
    fn on_threads<'a, Q: Sync, T: Send>(
        &'a self,
        questions: &[Q],
        threads: Option<NonZeroUsize>,
        typical: Option<Task>,
        work: &Work<'a, Q, T>,
    ) -> Vec<Option<T>> {
        let threads =
            threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let affordable =
            self.context(1).watch.room() / typical.map_or(0, |it| self.plan.bytes_for(&it)).max(1);
        let threads = (affordable.min(threads as u64) as usize).min(questions.len()).max(1);
        let monitor = self.options.monitor.as_ref().map(Monitor::latched);
        let watch = || Watch::new(&Options { monitor: monitor.clone(), ..Options::default() });
        let context = || {
            let mut cx = self.context(threads);
            cx.watch.monitor.clone_from(&monitor);
            cx
        };

        let mut slots: Vec<_> = questions.iter().map(|question| (question, None)).collect();
        let unclaimed = Mutex::new(&mut slots[..]);
        let claim = || {
            let mut unclaimed = unclaimed.lock().unwrap_or_else(PoisonError::into_inner);
            let count = (unclaimed.len() / threads / CLAIM).clamp(1, CLAIM);
            unclaimed.split_off_mut(..count)
        };
        run_together(threads, watch, || {
            // A short query ends before its own watch would call the monitor.
            let between_queries = watch();
            let claimed = iter::from_fn(claim).flatten();
            for (question, answer) in claimed.take_while(|_| between_queries.check().is_ok()) {
                *answer = Some(work(&context, question));
            }
        });
        slots.into_iter().map(|(_, answer)| answer).collect()
    }

    /// One row of a matrix.
    fn costs_to_each(
        &self,
        cx: &Context,
        task: &Task,
        goals: &[Vec<Position>],
    ) -> Result<Vec<f64>> {
        if task.need == Need::Route {
            let (walk, _) = self.plan.route(cx, task)?;
            return Ok(vec![
                walk.map_or(Ok(f64::INFINITY), |it| it.check_exact().map(|()| it.cost()))?,
            ]);
        }
        let (flooded, _) = self.flood(cx, task)?;
        let cost = |cells: &Vec<Position>| {
            let mut best = (f64::INFINITY, cells[0]);
            for &at in cells {
                let cost =
                    flooded.end_on(cx, &self.plan.table, at)?.map_or(f64::INFINITY, |it| it.1);
                best = if cost < best.0 { (cost, at) } else { best };
            }
            self.check_exact(&[best.0], |_| self.route_on(task, best.1)).map(|()| best.0)
        };
        let costs = goals.iter().map(cost).collect();
        flooded.release(cx);
        costs
    }
}

/// Runs `work` on so many threads, including this one, which then heeds a watch until all are done.
fn run_together(threads: usize, watch: impl FnOnce() -> Watch, work: impl Fn() + Sync) {
    let (caller, working) = (thread::current(), AtomicUsize::new(0));
    let help = || {
        working.fetch_add(1, Ordering::SeqCst);
        let ending = panic::catch_unwind(panic::AssertUnwindSafe(&work));
        working.fetch_sub(1, Ordering::SeqCst);
        caller.unpark();
        ending
    };
    thread::scope(|scope| {
        // If the system has no thread to spare, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        work();
        let watch = watch();
        while working.load(Ordering::SeqCst) > 0 && watch.check().is_ok() {
            thread::park_timeout(REPORT_INTERVAL);
        }
        for helper in helpers {
            helper.join().flatten().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}
