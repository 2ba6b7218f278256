//! Picks entries out of a list without a branch for each.

use crate::search::bits::ones;

/// Room for entries, and a flag for each.
#[derive(Default)]
pub(super) struct FlaggedBuffer<T> {
    entries: Vec<T>,
    flags: Vec<u8>,
}

impl<T: Copy + Default> FlaggedBuffer<T> {
    /// Starts a new list, with room for so many entries.
    #[inline]
    pub(super) fn writer(&mut self, room: usize) -> Writer<'_, T> {
        if self.entries.len() < room {
            self.entries.resize(room.next_multiple_of(64), T::default());
            self.flags.resize(self.entries.len(), 0);
        }
        Writer { flags: &mut self.flags[..self.entries.len()], entries: &mut self.entries, len: 0 }
    }
}

pub(super) struct Writer<'a, T> {
    entries: &'a mut [T],
    flags: &'a mut [u8],
    len: usize,
}

impl<T: Copy> Writer<'_, T> {
    #[inline(always)]
    pub(super) fn push(&mut self, entry: T, flag: bool) {
        self.entries[self.len] = entry;
        self.flags[self.len] = flag.into();
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn for_each_flagged(self, mut take: impl FnMut(T)) {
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
