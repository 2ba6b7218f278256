//! A ring of buckets.
//!
//! A bucket comes out whole, in no order. That is exact if buckets are no wider than the cheapest
//! step. Cheaper steps, free ones too, refill the current bucket, and may improve a label that has
//! been expanded, which is then expanded again. Heaps take what the ring is bad at: keys too far
//! ahead for it, and a bucket that has been refilled so often that order would pay.

use std::mem;

use super::cost::{Cost, Width};
use super::far::Far;
use crate::heap::Heap;

/// Refills of one bucket before it is put in order. Without order, a raster with a nearly free
/// strip down one side takes four times as long.
const MAX_REFILLS: u32 = 32;
const FIRST_CAPACITY: usize = 16;

#[derive(Clone, Copy, Default)]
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
    far: Far<Entry<C>>,
    /// The current bucket, once it is kept in order.
    ordered: Heap<C>,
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
            far: Far::new(),
            ordered: Heap::default(),
            current: 0,
            refills: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.ring.iter_mut().for_each(Vec::clear);
        self.far = Far::new();
        self.ordered.clear();
        (self.in_ring, self.current, self.refills) = (0, 0, 0);
    }

    /// Adds entries, each with its key. One that rounding has put below the last bucket joins it.
    #[inline]
    pub(super) fn extend(&mut self, entries: impl Iterator<Item = (C, Entry<C>)>) {
        let (width, current, is_ordered) = (self.shape.width, self.current, self.is_ordered());
        for (key, entry) in entries {
            let bucket = key.bucket(width).max(current);
            if is_ordered && bucket == current {
                self.ordered.push(key.into(), entry.node.into(), entry.cost);
            } else {
                self.put(bucket, entry);
            }
        }
    }

    /// Moves the next entries into `batch`, which must be empty. Returns a lower bound on their
    /// keys and all others.
    #[inline]
    pub(super) fn pop(&mut self, batch: &mut Vec<Entry<C>>) -> Option<f64> {
        if let Some(least) = self.ordered.least() {
            while self.ordered.least() == Some(least) {
                let entry = |(_, node, cost)| Entry { node: node as u32, cost };
                batch.extend(self.ordered.pop().map(entry));
            }
            return Some(least);
        }
        let (far, mask) = (self.far.least(), self.ring.len() - 1);
        let mut bucket = if self.in_ring == 0 { far? } else { self.current };
        while self.ring[bucket as usize & mask].is_empty() && far != Some(bucket) {
            bucket += 1;
        }
        self.refills = if bucket == self.current { self.refills.saturating_add(1) } else { 0 };
        self.current = bucket;
        if far == Some(bucket) {
            self.far.take_due().into_iter().for_each(|(bucket, entry)| self.put(bucket, entry));
        }

        let emptied = mem::replace(batch, mem::take(&mut self.ring[bucket as usize & mask]));
        self.spare.extend((emptied.capacity() > 0).then_some(emptied));
        self.in_ring -= batch.len();
        Some(self.shape.width.start_of(bucket))
    }

    #[inline(always)]
    fn put(&mut self, bucket: u64, entry: Entry<C>) {
        let mask = self.ring.len() - 1;
        if bucket - self.current > mask as u64 {
            return self.far.push(bucket, entry);
        }
        let entries = &mut self.ring[bucket as usize & mask];
        if entries.capacity() == 0 {
            *entries = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(FIRST_CAPACITY));
        }
        entries.push(entry);
        self.in_ring += 1;
    }

    fn is_ordered(&self) -> bool {
        self.refills >= MAX_REFILLS && !self.shape.exact
    }
}
