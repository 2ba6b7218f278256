//! A ring of buckets, backed by a heap.
//!
//! A bucket comes out whole, in no order. That is exact if buckets are no wider than the cheapest
//! step. Cheaper steps, free ones too, refill the current bucket, and may improve a label that has
//! been expanded, which is then expanded again. The heap takes what the ring is bad at: keys too
//! far ahead for it, and a bucket that has been refilled so often that order would pay.

use std::mem;

use super::cost::{Cost, Width};
use crate::heap::Heap;

/// Refills of one bucket before it is put in order. Without order, a raster with a nearly free
/// strip down one side takes four times as long.
const MAX_REFILLS: u32 = 32;
const FIRST_CAPACITY: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Entry<C> {
    pub(super) node: u32,
    pub(super) cost: C,
}

/// The dimensions of a ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    width: Width,
    buckets: usize,
    /// Whether all keys in a bucket are equal, so that there is no order to gain.
    exact: bool,
}

impl Shape {
    /// A ring that suits this sample of prices.
    pub(super) fn suiting<C: Cost>(mut prices: Vec<f64>) -> Self {
        prices.retain(|&price| price > 0.0);
        let dearest = prices.iter().copied().reduce(f64::max);
        // A few steps narrower than a bucket cost less than many more buckets would.
        let few = prices.len() / 20;
        let cheap = dearest.map(|_| *prices.select_nth_unstable_by(few, f64::total_cmp).1);
        let width = Width::at_most(cheap.unwrap_or(1.0));
        let span = dearest.map_or(1, |price| price.bucket(width)).min(1000) as usize;
        let exact = C::floor(width.start_of(1).next_down()).into() == 0.0;
        Self { width, buckets: (2 * span + 2).next_power_of_two(), exact }
    }
}

pub(super) struct Queue<C> {
    shape: Shape,
    ring: Vec<Vec<Entry<C>>>,
    /// The memory of emptied buckets. Few are in use at once, so few are ever allocated.
    spare: Vec<Vec<Entry<C>>>,
    in_ring: usize,
    heap: Heap<C>,
    current: u64,
    refills: u32,
}

impl<C: Cost> Queue<C> {
    pub(super) fn new(shape: Shape) -> Self {
        let ring = vec![Vec::new(); shape.buckets];
        Self {
            shape,
            ring,
            spare: Vec::new(),
            in_ring: 0,
            heap: Heap::default(),
            current: 0,
            refills: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.ring.iter_mut().for_each(Vec::clear);
        self.heap.clear();
        (self.in_ring, self.current, self.refills) = (0, 0, 0);
    }

    /// Adds entries, each with its key. One that rounding has put below the last bucket joins it.
    #[inline]
    pub(super) fn extend(&mut self, entries: impl Iterator<Item = (C, Entry<C>)>) {
        let (width, mask) = (self.shape.width, self.ring.len() - 1);
        // The ring takes the buckets in `first..first + span`.
        let first = self.current + u64::from(self.is_ordered());
        let span = (mask + usize::from(!self.is_ordered())) as u64;
        let (current, mut in_ring) = (self.current, self.in_ring);
        for (key, entry) in entries {
            let bucket = key.bucket(width).max(current);
            if bucket.wrapping_sub(first) < span {
                let entries = &mut self.ring[bucket as usize & mask];
                if entries.capacity() == 0 {
                    *entries =
                        self.spare.pop().unwrap_or_else(|| Vec::with_capacity(FIRST_CAPACITY));
                }
                entries.push(entry);
                in_ring += 1;
            } else {
                self.heap.push(key.into(), entry.node.into(), entry.cost);
            }
        }
        self.in_ring = in_ring;
    }

    /// Moves the next entries into `batch`, which must be empty. Returns a lower bound on their
    /// keys and all others.
    #[inline]
    pub(super) fn pop(&mut self, batch: &mut Vec<Entry<C>>) -> Option<f64> {
        let (width, mask) = (self.shape.width, self.ring.len() - 1);
        let in_heap = self.heap.least().map(|key| key.bucket(width));
        let mut bucket = if self.in_ring == 0 { in_heap?.max(self.current) } else { self.current };
        while self.ring[bucket as usize & mask].is_empty() && in_heap.is_none_or(|it| it > bucket) {
            bucket += 1;
        }
        self.refills = if bucket == self.current { self.refills.saturating_add(1) } else { 0 };
        self.current = bucket;

        let emptied = mem::replace(batch, mem::take(&mut self.ring[bucket as usize & mask]));
        self.spare.extend((emptied.capacity() > 0).then_some(emptied));
        self.in_ring -= batch.len();
        if self.is_ordered() && batch.is_empty() {
            let least = self.heap.least()?;
            self.drain_heap(batch, |key| key <= least);
            return Some(least);
        }
        self.drain_heap(batch, |key| key.bucket(width) <= bucket);
        Some(width.start_of(bucket))
    }

    fn is_ordered(&self) -> bool {
        self.refills >= MAX_REFILLS && !self.shape.exact
    }

    #[inline]
    fn drain_heap(&mut self, batch: &mut Vec<Entry<C>>, is_due: impl Fn(f64) -> bool) {
        while self.heap.least().is_some_and(&is_due) {
            batch.extend(self.heap.pop().map(|(_, node, cost)| Entry { node: node as u32, cost }));
        }
    }
}
