//! What is known of a formula's prices over the whole board.
//!
//! Nothing else can say whether a user's formula is ever negative, or how low it goes. So it is
//! evaluated once on every step, and no engine has to check a price.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};

use super::ground::WEIGHT;
use super::patch::Patch;
use super::pricing::Pricing;
use super::{Grid, MAX_MAGNITUDE};
use crate::threads::map_bands;
use crate::watch::Watch;
use crate::{Position, Result};

/// Rows and columns evaluated at once: few enough to stay in the nearest caches.
const PATCH: (usize, usize) = (8, 256);

/// The prices of the steps with one move. Infinite if there are none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub(crate) least: f64,
    /// A mean, by estimate.
    pub(crate) usual: f64,
}

/// A step whose price is negative, NaN or too large.
pub(crate) struct BadStep {
    pub(crate) at: Position,
    pub(crate) stride: usize,
    pub(crate) price: f64,
}

#[inline]
pub(crate) fn is_bad(price: f64) -> bool {
    !((0.0..=MAX_MAGNITUDE).contains(&price) | (price == f64::INFINITY))
}

impl Grid {
    /// The terrain of each move without a formula, which is least on the lightest, level ground.
    pub(super) fn summarise_charges(&self) -> Vec<Summary> {
        let weights = self.board.scattered_cells().filter_map(|at| self.weight(at));
        let (sum, count) =
            weights.fold((0.0, 0.0), |(sum, count), it| (sum + it.max(0.0), count + 1.0));
        let summary = |stride| {
            let level = |weight: f64| {
                self.terrain
                    .code(stride)
                    .value(|layer, _| if layer == WEIGHT { weight } else { 0.0 })
            };
            Summary { least: level(self.weights.least.max(0.0)), usual: level(sum / count) }
        };
        (0..self.strides.len()).map(summary).collect()
    }

    /// Whether the steps that touch a cell are all good, and no cheaper than their summaries say.
    pub(crate) fn keeps_to(
        &self,
        pricing: &Pricing,
        summaries: &[Summary],
        cell: Position,
    ) -> bool {
        self.strides.iter().zip(summaries).enumerate().all(|(index, (stride, summary))| {
            let origins = self.steps_touching(cell, stride);
            let origins =
                origins.filter(|&at| self.can_enter(at) && self.target(at, stride).is_some());
            origins
                .map(|at| pricing.on_step(self, at, index))
                .all(|it| !is_bad(it) && it >= summary.least)
        })
    }

    /// Summarises each of the moves that `is_used`, or finds a bad step that `counts`.
    pub(crate) fn survey(
        &self,
        watch: &Watch,
        pricing: &Pricing,
        is_used: impl Fn(usize) -> bool + Sync,
        counts: impl Fn(&BadStep) -> bool + Sync,
    ) -> Result<Result<Vec<Summary>, BadStep>> {
        let (board, is_used, counts) = (&self.board, &is_used, &counts);
        let size = (PATCH.0.min(board.rows()), PATCH.1.min(board.cols()));
        let worker = || {
            let mut patch = Patch::new(self, [pricing], size, self.reach());
            let mut prices = vec![0.0; size.0 * patch.pitch];
            move |top| {
                let mut tallies = vec![Tally::NONE; self.strides.len()];
                for at in self.cells_beyond_patches(top..board.rows().min(top + size.0)) {
                    for (stride, tally) in tallies.iter_mut().enumerate().filter(|it| is_used(it.0))
                    {
                        let is_allowed = self.target(at, &self.strides[stride]).is_some();
                        let price = is_allowed.then(|| pricing.on_step(self, at, stride));
                        if let Some(price) = price.filter(|&price| !tally.add_one(price)) {
                            Some(BadStep { at, stride, price })
                                .filter(counts)
                                .map_or(Ok(()), Err)?;
                        }
                    }
                }
                for left in (0..board.cols()).step_by(size.1).filter(|_| board.floors().is_none()) {
                    patch.load(self, (top, left));
                    for index in (0..self.strides.len()).filter(|&it| is_used(it)) {
                        patch.price_into(self, pricing, index, &self.strides[index], &mut prices);
                        for (row, prices) in (top..board.rows()).zip(prices.chunks(patch.pitch)) {
                            let prices = &prices[..size.1.min(board.cols() - left)];
                            if !dispatch!(self.simd, simd => tallies[index].add(simd, prices)) {
                                let mut steps = self.bad_steps((row, left), index, prices);
                                steps.find(counts).map_or(Ok(()), Err)?;
                            }
                        }
                    }
                }
                Ok(tallies)
            }
        };
        let tops = (0..board.rows()).step_by(size.0);
        let bands = map_bands((watch, self.threads, board.area()), tops, worker)?;
        Ok(bands.into_iter().collect::<Result<Vec<_>, _>>().map(|bands| {
            let total =
                |index| bands.iter().map(|it: &Vec<_>| it[index]).fold(Tally::NONE, Tally::join);
            let unused = Summary { least: 0.0, usual: 0.0 };
            let summary = |index| if is_used(index) { total(index).summary() } else { unused };
            (0..self.strides.len()).map(summary).collect()
        }))
    }

    /// The cells in these rows that have steps which a patch cannot price: all on floors, and
    /// otherwise those beside an edge that wraps.
    fn cells_beyond_patches(&self, rows: Range<usize>) -> impl Iterator<Item = Position> {
        let depth = if self.board.floors().is_some() { None } else { Some(self.longest_move()) };
        self.shape.rim(rows, depth).filter(|&at| self.can_enter(at))
    }

    /// Of the steps with these prices into the cells from `first` rightwards, those that are bad.
    fn bad_steps(
        &self,
        (row, left): Position,
        stride: usize,
        prices: &[f64],
    ) -> impl Iterator<Item = BadStep> {
        let back = self.strides[stride].back();
        let steps = (left..).zip(prices).filter(|it| is_bad(*it.1));
        steps.filter_map(move |(col, &price)| {
            let is_inside = !self.shape.leaves((row, col), back);
            is_inside.then(|| BadStep { at: self.moved((row, col), back), stride, price })
        })
    }
}

#[derive(Clone, Copy)]
struct Tally {
    least: f64,
    sum: f64,
    count: f64,
}

impl Tally {
    const NONE: Self = Self { least: f64::INFINITY, sum: 0.0, count: 0.0 };

    fn join(self, other: Self) -> Self {
        let least = self.least.min(other.least);
        Self { least, sum: self.sum + other.sum, count: self.count + other.count }
    }

    /// Returns whether the price is good.
    #[inline(always)]
    fn add_one(&mut self, price: f64) -> bool {
        self.least = self.least.min(price);
        if (0.0..=MAX_MAGNITUDE).contains(&price) {
            (self.sum, self.count) = (self.sum + price, self.count + 1.0);
        }
        !is_bad(price)
    }

    /// Returns whether all these prices are good. A few of them stand for the rest in the mean.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, prices: &[f64]) -> bool {
        let (chunks, rest) = prices.as_chunks::<4>();
        let mut least = f64x4::splat(simd, f64::INFINITY);
        let mut are_good = least.simd_eq(least);
        for chunk in chunks {
            let prices = f64x4::from_slice(simd, chunk);
            least = prices.simd_lt(least).select(prices, least);
            are_good &= prices.simd_le(MAX_MAGNITUDE) | prices.simd_eq(f64::INFINITY);
        }
        let least = least[0].min(least[1]).min(least[2].min(least[3]));
        self.least = self.least.min(least);
        let mut are_good = are_good.all_true() && least >= 0.0;
        for &price in rest.iter().chain([&prices[prices.len() / 2]]) {
            are_good &= self.add_one(price);
        }
        are_good
    }

    fn summary(&self) -> Summary {
        let least = self.least.max(0.0);
        Summary { least, usual: if self.count > 0.0 { self.sum / self.count } else { least } }
    }
}
