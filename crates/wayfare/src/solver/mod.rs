//! A board and a rule, compiled once for many queries.

mod batch;

use std::cell::Cell;
use std::fmt;
use std::time::Duration;

use crate::context::Context;
use crate::graph::Graph;
use crate::grid::Grid;
use crate::rule::Asker;
use crate::scratch::{Pool, Tag};
use crate::search::plan::Plan;
use crate::search::{Choice, MAX_EXACT, Task, verify};
use crate::watch::Watch;
use crate::{Answer, AnyRule, Board, Field, Options, Position, Query, Result, Stats};

/// From this many cells on, calling a rule in Python for each step takes about a second.
const LARGE_BOARD: u64 = 40_000;

/// A board and a rule, compiled once. Share it between threads: each search has its own scratch,
/// which is kept for the next, so a query costs by the area that it searches.
///
/// ```
/// use wayfare::{Board, Moves, Options, Query, Solver, rules::Plain};
///
/// let mut options = Options::default();
/// options.moves = Some(Moves::Knight);
/// options.charge = Some(wayfare::Charge::Steps);
/// let solver = Solver::new(Board::from_numbers(8, 8, vec![1_u8; 64])?, Plain, options)?;
///
/// let answer = solver.route(&Query::new((0, 0), (7, 7)))?;
/// assert_eq!(answer.route.map(|route| route.cost), Some(6.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
pub struct Solver {
    grid: Grid,
    asker: Asker,
    options: Options,
    plan: Plan,
    pool: Pool,
    compile_time: Duration,
}

impl Solver {
    /// Checks the board and options, and compiles the rule. Time is linear in the cells, plus a
    /// bounded number of calls to the rule.
    ///
    /// # Errors
    ///
    /// If a weight or an option is out of range, or a budget runs out.
    pub fn new(board: Board, rule: impl Into<AnyRule>, options: Options) -> Result<Self> {
        let rule = rule.into();
        let watch = Watch::new(&options);
        let grid = Grid::new(board, &rule.defaults(), &options, &watch)?;
        let (asker, pool) = (Asker::new(rule), Pool::default());
        let cx = Context {
            grid: &grid,
            asker: &asker,
            options: &options,
            watch: watch.beside(grid.bytes(), 1),
            pool: &pool,
            idle_bytes: Cell::new(0),
        };
        let plan = Plan::new(&cx)?;
        let compile_time = cx.watch.elapsed();
        Ok(Self { grid, asker, options, plan, pool, compile_time })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.grid.board
    }

    /// Why the rule will be called for each step, and what would make it fast. `None` if it
    /// compiles, or the board is too small for that to matter.
    pub fn slowness(&self) -> Option<String> {
        let reason = self.plan.lazy.filter(|_| self.board().area() >= LARGE_BOARD)?;
        let (why, cure) = (reason.text(), reason.cure()?);
        let untraced = self.grid.untraced.get().map(|it| format!(" (it cannot be traced: {it})"));
        let untraced = untraced.unwrap_or_default();
        Some(format!("{why}{untraced}, so it is called for each step, which is slow; {cure}"))
    }

    /// The cheapest route. Where revisits are allowed, time is about linear in the cells and states
    /// cheaper to reach than the goal.
    ///
    /// # Errors
    ///
    /// If the query does not fit the board, the rule fails on a step that the search reaches, a
    /// budget runs out, or a whole cost is too large to be exact.
    pub fn route(&self, query: &Query) -> Result<Answer> {
        self.answer(|| self.context(1), query)
    }

    /// The least cost from any of `starts` to every cell, in an accepting state, with revisits
    /// allowed. A cell dearer than `max_cost` counts as unreached.
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn field(&self, starts: &[Position], max_cost: Option<f64>) -> Result<Field> {
        let mut cx = self.context(1);
        let task = Task::field(&self.grid, starts, max_cost)?;
        let bytes = self.board().area().saturating_mul(size_of::<f64>() as u64);
        cx.watch
            .afford(bytes, "a field holds 8 bytes for each cell; crop or resample the board")?;
        cx.watch = cx.watch.beside(bytes, 1);

        let mut costs = vec![f64::INFINITY; self.board().area() as usize];
        let choice = self.plan.field(&cx, &task, &mut costs)?;
        if self.grid.through_walls {
            let walls = self
                .board()
                .positions()
                .zip(&mut costs)
                .filter(|it| self.grid.weight(it.0).is_none());
            walls.for_each(|(_, cost)| *cost = f64::INFINITY);
        }
        self.check_exact(starts, &costs)?;
        Ok(Field { costs, stats: self.stats(&cx, choice) })
    }

    /// Only a route knows whether its prices are whole, so this asks for one to a dear cell.
    fn check_exact(&self, starts: &[Position], costs: &[f64]) -> Result<()> {
        let is_dear = |cost: &f64| (MAX_EXACT as f64..f64::INFINITY).contains(cost);
        let cells = costs.iter().zip(0..).filter(|it| is_dear(it.0));
        let Some((_, dearest)) = cells.max_by(|a, b| a.0.total_cmp(b.0)) else { return Ok(()) };
        self.route(&Query::between(starts.iter().copied(), [self.board().position(dearest)]))
            .map(drop)
    }

    /// The board and rule as a graph, for a search of your own.
    pub fn graph(&self) -> Graph<'_> {
        let table = self.pool.take(Tag::LAZY_TABLE).0;
        Graph {
            cx: self.context(1),
            table: table.map_or_else(|| self.plan.table.clone(), |it| *it),
        }
    }

    /// Verifying is a second search, so it gets a second context.
    fn answer<'a>(&self, context: impl Fn() -> Context<'a>, query: &Query) -> Result<Answer> {
        let cx = context();
        let task = Task::route(&self.grid, query)?;
        let (walk, choice) = self.plan.route(&cx, &task)?;
        if query.verify {
            verify::verify(&context(), &task, walk.as_ref())?;
        }
        let route = walk.map(|walk| walk.into_route(&cx)).transpose()?;
        Ok(Answer { route, stats: self.stats(&cx, choice) })
    }

    fn context(&self, searches: usize) -> Context<'_> {
        let watch =
            Watch::new(&self.options).beside(self.grid.bytes() + self.plan.bytes(), searches);
        let Self { grid, asker, options, pool, .. } = self;
        Context { grid, asker, options, watch, pool, idle_bytes: Cell::new(0) }
    }

    fn stats(&self, cx: &Context, Choice { engine, reason, states }: Choice) -> Stats {
        let (search_time, expanded) = (cx.watch.elapsed(), cx.watch.expanded());
        Stats { engine, reason, compile_time: self.compile_time, search_time, states, expanded }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solver({} x {})", self.board().rows(), self.board().cols())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Plain;

    #[test]
    fn idle_scratch_of_all_engines_stays_within_the_budget() {
        let idle_after_near_and_far = |bytes_per_cell: u64| {
            let weights = (0..90_000_u32).map(|cell| (cell % 997 * 31 % 7 + 1) as u8).collect();
            let options = Options { max_memory: 90_000 * bytes_per_cell, ..Options::default() };
            let solver = Solver::new(Board::from_numbers(300, 300, weights)?, Plain, options)?;
            solver.route(&Query::new((0, 0), (5, 5)))?;
            solver.route(&Query::new((0, 0), (299, 299)))?;
            Ok::<_, crate::Error>(solver.pool.take::<crate::compile::Table>(Tag::unique()).1)
        };
        assert!(idle_after_near_and_far(100).is_ok_and(|bytes| bytes > 90_000 * 7));
        assert!(idle_after_near_and_far(7).is_ok_and(|bytes| bytes < 90_000 * 6));
    }
}
