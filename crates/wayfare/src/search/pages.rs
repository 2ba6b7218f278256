//! Large arrays on huge pages, where the system has them.
//!
//! A search front crosses every row of a board, so with small pages nearly each step misses the
//! address cache, and the first touch of each page is a fault.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::Result;
use crate::watch::Watch;

const HUGE_PAGE: usize = 2 << 20;

pub(super) enum Pages<T> {
    Small(Vec<T>),
    Huge(MmapMut, usize),
}

impl<T: Pod> Pages<T> {
    /// An array of zeros. A large one takes memory only where it is written.
    pub(super) fn zeroed(len: usize) -> Self {
        let bytes = len * size_of::<T>();
        // Only whole huge pages are used, and Linux aligns only a map that is made of them.
        let map = || MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE));
        let Some(Ok(map)) = (bytes >= HUGE_PAGE / 2).then(map) else {
            return Self::Small(vec![T::zeroed(); len]);
        };
        // It is only advice: without it, the search is slower and just as right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Self::Huge(map, bytes)
    }

    pub(super) fn filled(value: T, len: usize) -> Self {
        let mut pages = Self::zeroed(len);
        pages.fill(value);
        pages
    }

    /// The same for labels, which may be so many that filling them must heed the watch.
    pub(super) fn filled_under(watch: &Watch, value: T, len: usize) -> Result<Self> {
        let mut pages = Self::zeroed(len);
        for part in pages.chunks_mut(HUGE_PAGE / size_of::<T>()) {
            part.fill(value);
            watch.check()?;
        }
        Ok(pages)
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(items) => items,
            Self::Huge(map, bytes) => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(items) => items,
            Self::Huge(map, bytes) => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}
