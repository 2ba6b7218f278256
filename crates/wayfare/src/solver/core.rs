//! A board and a rule as compiled, which a solver shares with the searches that are kept from it.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::context::Context;
use crate::grid::Grid;
use crate::rule::{Asker, Defaults};
use crate::scratch::Pool;
use crate::search::Choice;
use crate::search::plan::Plan;
use crate::watch::Watch;
use crate::{Board, Options, Result, Stats};

pub(super) struct Core {
    pub(super) grid: Grid,
    pub(super) asker: Arc<Asker>,
    pub(super) defaults: Defaults,
    pub(super) options: Options,
    pub(super) plan: Plan,
    pub(super) pool: Pool,
    /// Whether the rule reads the board, and has since been shown another.
    pub(super) is_outdated: AtomicBool,
    compile_time: Duration,
}

impl Core {
    pub(super) fn new(
        board: Board,
        asker: Arc<Asker>,
        defaults: Defaults,
        options: Options,
    ) -> Result<Self> {
        let (watch, pool) = (Watch::new(&options), Pool::default());
        let grid = Grid::new(board, &defaults, &options, &watch)?;
        let watch = watch.beside(grid.bytes(), 1);
        let cx = Context {
            grid: &grid,
            asker: &asker,
            options: &options,
            watch,
            pool: &pool,
            idle_bytes: Cell::new(0),
        };
        let plan = Plan::new(&cx)?;
        let (compile_time, is_outdated) = (cx.watch.elapsed(), AtomicBool::new(false));
        Ok(Self { grid, asker, defaults, options, plan, pool, is_outdated, compile_time })
    }

    /// For one of so many searches at once.
    pub(super) fn context(&self, searches: usize) -> Context<'_> {
        let Self { grid, asker, options, pool, .. } = self;
        let watch = Watch::new(options).beside(grid.bytes() + self.plan.bytes(), searches);
        Context { grid, asker, options, watch, pool, idle_bytes: Cell::new(0) }
    }

    /// For a search whose answer holds so many bytes for each cell.
    pub(super) fn context_beside(&self, bytes_per_cell: u64) -> Result<Context<'_>> {
        let (mut cx, bytes) =
            (self.context(1), self.grid.board.area().saturating_mul(bytes_per_cell));
        cx.watch
            .afford(bytes, "a field holds 8 bytes for each cell; crop or resample the board")?;
        cx.watch = cx.watch.beside(bytes, 1);
        Ok(cx)
    }

    pub(super) fn stats(&self, cx: &Context, Choice { engine, reason, states }: Choice) -> Stats {
        let (search_time, expanded) = (cx.watch.elapsed(), cx.watch.expanded());
        Stats { engine, reason, compile_time: self.compile_time, search_time, states, expanded }
    }
}
