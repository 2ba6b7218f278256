//! The entries whose buckets lie beyond the ring, as a radix heap.
//!
//! An entry's level is the highest bit in which its bucket differs from the last that came due, so
//! the lowest level holds the nearest. Where tiny prices make buckets narrow, most entries pass
//! through here, and a binary heap would take several times as long.

use std::mem;

const LEVELS: usize = u64::BITS as usize;

pub(super) struct Far<T> {
    /// Each with its least bucket. There are none until one is needed.
    levels: Vec<(u64, Vec<(u64, T)>)>,
    /// A bit for each level that holds any.
    occupied: u64,
    last_due: u64,
}

impl<T> Far<T> {
    pub(super) fn new() -> Self {
        Self { levels: Vec::new(), occupied: 0, last_due: 0 }
    }

    /// The bucket must lie after the last that came due.
    #[inline(never)]
    pub(super) fn push(&mut self, bucket: u64, item: T) {
        self.levels.resize_with(LEVELS, || (u64::MAX, Vec::new()));
        let level = (bucket ^ self.last_due).ilog2();
        let (least, items) = &mut self.levels[level as usize];
        *least = bucket.min(*least);
        items.push((bucket, item));
        self.occupied |= 1 << level;
    }

    #[inline]
    pub(super) fn least(&self) -> Option<u64> {
        self.levels.get(self.occupied.trailing_zeros() as usize).map(|level| level.0)
    }

    /// Takes out the least bucket's items, and some others that the caller must put back.
    pub(super) fn take_due(&mut self) -> Vec<(u64, T)> {
        let level = &mut self.levels[self.occupied.trailing_zeros() as usize];
        self.occupied &= self.occupied - 1;
        self.last_due = mem::replace(&mut level.0, u64::MAX);
        mem::take(&mut level.1)
    }
}
