//! Narrow labels as far as they go, and wide ones for the rest.

use super::Tiles;
use super::flood::Ending;
use super::store::TILE_AREA;
use crate::Result;
use crate::scratch::Scratch;
use crate::search::Task;
use crate::search::engine::{Attempt, Search, Searcher};

/// If less than one part in this many of the board was reached, little is lost by starting again,
/// and another engine may be faster.
const MIN_REACHED: u64 = 4;

pub(super) struct Widening {
    pub(super) narrow: Tiles<u16>,
    pub(super) wide: Tiles<i32>,
}

impl Searcher for Widening {
    fn bytes_for(&self, task: &Task) -> Option<u64> {
        self.narrow.bytes_for(task)
    }

    fn search(&self, search: &Search) -> Result<Attempt> {
        let Search { cx, ends, .. } = search;
        let Some((narrow, ending)) = self.narrow.run(search)? else {
            return Ok(Attempt::Declined);
        };
        // A step through a link or a wrapping edge that overflows ends a flood with tiles still waiting.
        let is_complete = narrow.gates.is_none();
        let goes_on = matches!(ending, Ending::Overflowed)
            && is_complete
            && (narrow.store.touched() * TILE_AREA) as u64 * MIN_REACHED >= cx.grid.board.area()
            && cx.afford(narrow.store.bytes() + self.wide.bytes, "").is_ok();
        let Some(program) = goes_on.then(|| self.wide.program.for_seeds(&ends.seeds)).flatten()
        else {
            return self.narrow.finish(search, narrow, ending);
        };
        let mut wide = self.wide.flood(search, program)?;
        wide.take_over(&narrow.store, narrow.program.overflow_from());
        cx.pool.put(self.narrow.tag, narrow.store);
        let ending = wide.run()?;
        self.wide.finish(search, wide, ending)
    }
}
