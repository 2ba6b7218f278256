//! Picks entries out of a list without a branch for each.

use super::cost::Cost;
use super::queue::Entry;
use crate::search::bits::ones;

/// Room for entries, and a flag for each.
pub(super) struct FlaggedBuffer<C> {
    entries: Vec<Entry<C>>,
    flags: Vec<u8>,
}

impl<C: Cost> FlaggedBuffer<C> {
    pub(super) fn new(capacity: usize) -> Self {
        let capacity = capacity.next_multiple_of(64);
        Self {
            entries: vec![Entry { node: 0, cost: C::UNREACHED }; capacity],
            flags: vec![0; capacity],
        }
    }

    pub(super) fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// Starts a new list.
    #[inline]
    pub(super) fn writer(&mut self) -> Writer<'_, C> {
        Writer { flags: &mut self.flags[..self.entries.len()], entries: &mut self.entries, len: 0 }
    }
}

pub(super) struct Writer<'a, C> {
    entries: &'a mut [Entry<C>],
    flags: &'a mut [u8],
    len: usize,
}

impl<C: Cost> Writer<'_, C> {
    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<C>, flag: bool) {
        self.entries[self.len] = entry;
        self.flags[self.len] = flag.into();
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn for_each_flagged(self, mut take: impl FnMut(Entry<C>)) {
        // Multiplying by this gathers the low bit of each of 8 bytes into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let gather = |bits: u64, bytes: &[u8; 8]| {
            bits << 8 | u64::from_le_bytes(*bytes).wrapping_mul(GATHER) >> 56
        };
        for (entries, flags) in
            self.entries[..self.len].chunks(64).zip(self.flags.as_chunks::<64>().0)
        {
            let bits =
                flags.as_chunks().0.iter().rfold(0, gather) & u64::MAX >> (64 - entries.len());
            ones(bits).for_each(|index| take(entries[index]));
        }
    }
}
