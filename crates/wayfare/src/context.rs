//! What every stage of one compilation or search needs at hand.

use std::cell::Cell;

use crate::grid::Grid;
use crate::rule::Asker;
use crate::scratch::{Pool, Scratch, Tag};
use crate::watch::Watch;
use crate::{Options, Result};

pub(crate) struct Context<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) asker: &'a Asker,
    pub(crate) options: &'a Options,
    pub(crate) watch: Watch,
    pub(crate) pool: &'a Pool,
    /// What the pool held when this search last looked.
    pub(crate) idle_bytes: Cell<u64>,
}

impl Context<'_> {
    /// The context of another search for the same answer, while this one holds so many bytes.
    pub(crate) fn beside(&self, bytes: u64) -> Self {
        Self { watch: self.watch.clone().beside(bytes, 1), idle_bytes: Cell::new(0), ..*self }
    }

    /// The threads that this search may use. In a batch, the queries have them instead.
    pub(crate) fn threads(&self) -> usize {
        if self.watch.is_alone() { self.options.threads.get() } else { 1 }
    }

    /// Idle scratch with this tag, or else what `make` gives, for which `bytes` must be free.
    pub(crate) fn scratch<T: Scratch>(
        &self,
        tag: Tag,
        bytes: u64,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Box<T>> {
        let (idle, idle_bytes) = self.pool.take(tag);
        self.idle_bytes.set(idle_bytes);
        self.make_room(bytes);
        idle.map_or_else(|| make().map(Box::new), Ok)
    }

    /// Fails unless this search may use `bytes` in all. Idle scratch is freed if it is in the way.
    #[inline]
    pub(crate) fn afford(&self, bytes: u64, advice: &'static str) -> Result<()> {
        self.watch.afford(bytes, advice).map(|()| self.make_room(bytes))
    }

    #[inline]
    fn make_room(&self, bytes: u64) {
        if self.idle_bytes.get() > 0 && self.idle_bytes.get() + bytes > self.watch.room() {
            self.pool.clear();
            self.idle_bytes.set(0);
        }
    }
}
