//! The priority queue of every search but two: `flat` has a ring of buckets, and `reference` its
//! own heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// Items by least key, and then by least number. Keys are 0 or more.
pub(crate) struct Heap<T = ()>(BinaryHeap<Entry<T>>);

/// The key's bits, which sort as keys do, and then the number: one comparison, with no branch.
struct Entry<T>(u128, T);

impl<T> Default for Heap<T> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}

impl<T> Heap<T> {
    #[inline]
    pub(crate) fn push(&mut self, key: f64, number: u64, item: T) {
        self.0.push(Entry(u128::from(key.abs().to_bits()) << 64 | u128::from(number), item));
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(f64, u64, T)> {
        let key = self.least()?;
        self.0.pop().map(|Entry(order, item)| (key, order as u64, item))
    }

    #[inline]
    pub(crate) fn least(&self) -> Option<f64> {
        self.0.peek().map(|top| f64::from_bits((top.0 >> 64) as u64))
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn bytes(&self) -> u64 {
        (self.0.capacity() * size_of::<Entry<T>>()) as u64
    }
}

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Entry<T> {}
