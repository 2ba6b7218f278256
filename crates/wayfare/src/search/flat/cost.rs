//! The two types of label: narrow for whole prices, wide for all others.

use std::ops::Add;

use bytemuck::Pod;

pub(super) trait Cost:
    Pod + Default + PartialOrd + Add<Output = Self> + Into<f64> + Send + Sync
{
    /// The label of a node not reached, and the price of a forbidden step. Adding any real cost to
    /// it does not overflow.
    const UNREACHED: Self;

    /// The greatest cost that is at most `cost`.
    fn floor(cost: f64) -> Self;

    /// A bound as a cost. Where costs are whole, it may be raised as far as the next whole number.
    fn of_bound(bound: f64) -> Self;

    /// The index of the bucket that holds this cost.
    fn bucket(self, width: Width) -> u64;

    /// The same cost, with infinity for a node not reached.
    #[inline]
    fn widen(self) -> f64 {
        if self < Self::UNREACHED { self.into() } else { f64::INFINITY }
    }
}

/// The width of a bucket: a power of two, so that dividing by it is fast and exact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Width {
    log2: u32,
    inverse: f64,
}

impl Width {
    pub(super) fn at_most(price: f64) -> Self {
        const EXPONENT: u64 = 0x7ff << 52;
        let width = f64::from_bits(price.max(f64::MIN_POSITIVE).to_bits() & EXPONENT);
        Self { log2: (width as u32).max(1).ilog2(), inverse: width.recip() }
    }

    /// The least cost in a bucket.
    pub(super) fn start_of(self, bucket: u64) -> f64 {
        bucket as f64 / self.inverse
    }
}

impl Cost for u32 {
    const UNREACHED: Self = u32::MAX / 2;

    #[inline]
    fn floor(cost: f64) -> Self {
        (cost as u32).min(Self::UNREACHED)
    }

    #[inline]
    fn of_bound(bound: f64) -> Self {
        // A true ceiling would convert the number back, which the queue would have to wait for.
        Self::floor(bound + (1.0 - 1.0 / 1024.0))
    }

    #[inline]
    fn bucket(self, width: Width) -> u64 {
        (self >> width.log2).into()
    }
}

impl Cost for f64 {
    const UNREACHED: Self = f64::INFINITY;

    #[inline]
    fn floor(cost: f64) -> Self {
        cost
    }

    #[inline]
    fn of_bound(bound: f64) -> Self {
        bound
    }

    #[inline]
    fn bucket(self, width: Width) -> u64 {
        // The signed conversion is one instruction.
        (self * width.inverse) as i64 as u64
    }
}
