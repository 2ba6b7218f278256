//! Where a step's price depends only on the cell entered, a cell's first offer is its best.
//!
//! A bit for each cell then stands in for its label. Of 26 neighbours about one is still without an
//! offer, and the bits of all are read in nine look-ups, from an array that fits the caches.

use std::ops::Range;

use super::cost::Cost;
use crate::search::bits::ones;

/// Offsets that follow each other, so that their bits do too.
struct Run {
    first: usize,
    mask: u64,
    /// The index of the first among all offsets.
    shift: u32,
}

pub(super) struct Offered<C> {
    offsets: Vec<usize>,
    runs: Vec<Run>,
    bits: Vec<u8>,
    /// The bytes that may have a bit set.
    dirty: Range<usize>,
    /// The greatest cost from which an offer was made.
    dearest: C,
}

impl<C: Cost> Offered<C> {
    /// `None` if there are more offsets than the bits of a word.
    pub(super) fn new(mut offsets: Vec<usize>, cells: usize) -> Option<Self> {
        if offsets.len() > 64 {
            return None;
        }
        offsets.sort_by_key(|offset| offset.cast_signed());
        let (mut runs, mut shift) = (Vec::new(), 0);
        for run in offsets.chunk_by(|a, b| a.wrapping_add(1) == *b).flat_map(|it| it.chunks(8)) {
            runs.push(Run { first: run[0], mask: (1 << run.len()) - 1, shift });
            shift += run.len() as u32;
        }
        let bits = vec![0; cells / 8 + 2];
        Some(Self { offsets, runs, dirty: bits.len()..0, bits, dearest: C::floor(0.0) })
    }

    pub(super) fn clear(&mut self) {
        self.bits.get_mut(self.dirty.clone()).unwrap_or_default().fill(0);
        (self.dirty, self.dearest) = (self.bits.len()..0, C::floor(0.0));
    }

    /// Calls `visit` with the neighbours of a cell that have had no offer from as low a cost.
    #[inline]
    pub(super) fn offer(&mut self, cell: usize, cost: C, mut visit: impl FnMut(usize)) {
        // A bucket may hold several costs, in any order.
        let is_in_order = cost >= self.dearest;
        self.dearest = if is_in_order { cost } else { self.dearest };
        let mut wanted = 0;
        for run in &self.runs {
            let first = cell.wrapping_add(run.first);
            let word = u16::from_le_bytes([self.bits[first / 8], self.bits[first / 8 + 1]]);
            let offered = if is_in_order { u64::from(word) >> (first % 8) } else { 0 };
            wanted |= (!offered & run.mask) << run.shift;
        }
        for to in ones(wanted).map(|index| cell.wrapping_add(self.offsets[index])) {
            self.bits[to / 8] |= 1 << (to % 8);
            self.dirty = self.dirty.start.min(to / 8)..self.dirty.end.max(to / 8 + 1);
            visit(to);
        }
    }
}
