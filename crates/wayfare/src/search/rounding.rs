//! How far apart two costs may be through rounding alone. Whole costs never are.

/// Whole costs are exact below this. 2^53 + 1 rounds to it, be that a weight, a price or a sum.
pub(crate) const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// What a few operations can add to a number, as a share of it.
pub(crate) const OF_STEP: f64 = 4.0 * f64::EPSILON;
/// What summing a route's prices in another order can add: about a thousand steps' worth.
pub(crate) const OF_ROUTE: f64 = 1e-12;
/// How near to the cheapest a route is promised to be, as a share of its cost: about a million
/// steps' worth of rounding.
pub const PROMISED: f64 = 1e-9;

/// That share of a cost, but less than any difference between exact whole costs.
#[inline]
pub(crate) fn slack(cost: f64, share: f64) -> f64 {
    if (cost < MAX_EXACT) & (cost * share > 0.5) { 0.5 } else { cost * share }
}
