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
    /// The bit of the first, in a word with one for each offset.
    place: u64,
}

pub(super) struct Offered<C> {
    offsets: Vec<usize>,
    runs: Vec<Run>,
    /// A bit for each offset.
    all: u64,
    /// Each cell in hand, with its cost and the offsets that it must serve.
    wanted: Vec<(usize, C, u64)>,
    bits: Vec<u8>,
    /// The bytes that may have a bit set.
    dirty: Range<usize>,
    /// The greatest cost from which an offer was made.
    dearest: C,
}

impl<C: Cost> Offered<C> {
    /// `None` if the offsets do not fit the bits of a word.
    pub(super) fn new(mut offsets: Vec<usize>, cells: usize) -> Option<Self> {
        if offsets.len() >= 64 {
            return None;
        }
        offsets.sort_by_key(|offset| offset.cast_signed());
        let (mut runs, mut place) = (Vec::new(), 1);
        for run in offsets.chunk_by(|a, b| a.wrapping_add(1) == *b).flat_map(|it| it.chunks(8)) {
            runs.push(Run { first: run[0], mask: (1 << run.len()) - 1, place });
            place <<= run.len();
        }
        let bits = vec![0; cells / 8 + 2];
        let (all, wanted, dearest) = (place - 1, Vec::new(), C::floor(0.0));
        Some(Self { offsets, runs, all, wanted, dirty: bits.len()..0, bits, dearest })
    }

    pub(super) fn clear(&mut self) {
        self.bits.get_mut(self.dirty.clone()).unwrap_or_default().fill(0);
        (self.dirty, self.dearest) = (self.bits.len()..0, C::floor(0.0));
    }

    /// Calls `visit` with each neighbour of these cells that has had no offer from as low a cost,
    /// and that cost.
    #[inline]
    pub(super) fn offer(
        &mut self,
        cells: impl Iterator<Item = (usize, C)>,
        mut visit: impl FnMut(usize, C),
    ) {
        // All the bits are read before any branch depends on them, so that cache misses overlap.
        let (bits, runs, dearest) = (&mut self.bits[..], &self.runs[..], &mut self.dearest);
        self.wanted.clear();
        self.wanted.extend(cells.map(|(cell, cost)| {
            // A bucket may hold several costs, in any order.
            let is_in_order = cost >= *dearest;
            *dearest = if is_in_order { cost } else { *dearest };
            let offered = runs.iter().fold(0, |offered, run| {
                let first = cell.wrapping_add(run.first);
                let pair = bits[first / 8..].first_chunk().map_or(0, |&it| u16::from_le_bytes(it));
                offered | ((u64::from(pair) >> (first % 8) & run.mask) * run.place)
            });
            (cell, cost, if is_in_order { self.all & !offered } else { self.all })
        }));
        let Range { mut start, mut end } = self.dirty;
        for &(cell, cost, wanted) in &self.wanted {
            for to in ones(wanted).map(|index| cell.wrapping_add(self.offsets[index])) {
                bits[to / 8] |= 1 << (to % 8);
                (start, end) = (start.min(to / 8), end.max(to / 8 + 1));
                visit(to, cost);
            }
        }
        self.dirty = start..end;
    }
}
