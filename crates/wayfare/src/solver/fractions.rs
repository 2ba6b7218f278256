//! Where every cost is whole, the number of the nearest end can ride in a label's fraction.
//!
//! End `n` of 4 begins with `n / 4` added. A plain field then tells which end won each cell, and
//! every speed-up of a plain field holds.

use super::Solver;
use crate::search::rounding::MAX_EXACT;
use crate::search::{Need, Task};
use crate::{Field, Flood, Result, Speedup};

/// Buckets keep whole costs below 2^31, which leaves an `f64` this many fractions.
const MAX_ENDS: usize = 1 << 21;

impl Solver {
    /// A field with its nearest ends. `None` unless this way serves.
    pub(super) fn nearest_by_fractions(&self, flood: &Flood) -> Result<Option<Field>> {
        let core = &*self.core;
        let (cx, task) = (core.context_beside(12)?, Task::flood(&core.grid, flood, Need::Costs)?);
        if flood.ends.len() > MAX_ENDS
            || !cx.options.allows(Speedup::Catchments)
            || core.grid.charge_start
            || flood.end_costs.iter().any(|cost| cost.fract() != 0.0)
            || !core.plan.has_whole_costs(&cx, &task)?
        {
            return Ok(None);
        }
        let fractions = flood.ends.len().next_power_of_two() as u32;
        let fraction = |end: usize| end as f64 / f64::from(fractions);
        let cost = |end| flood.end_costs.get(end).unwrap_or(&0.0) + fraction(end);
        let mut field = self.flood(&Flood {
            end_costs: (0..flood.ends.len()).map(cost).collect(),
            max_cost: Some(task.max_cost.floor() + fraction(fractions as usize - 1)),
            nearest: false,
            ..flood.clone()
        })?;
        field.nearest = split(&mut field.costs, fractions);
        field.stats.search_time = cx.watch.elapsed();
        Ok(Some(field))
    }
}

/// Takes the fraction off each cost, and gives the numbers that they stood for.
fn split(costs: &mut [f64], fractions: u32) -> Vec<i32> {
    // With this added, the last bits are the number. That vectorizes, where `floor` would not.
    let (shift, mask) = (MAX_EXACT / 2.0 / f64::from(fractions), u64::from(fractions - 1));
    let number = |cost: &mut f64| {
        let bits = (*cost + shift).to_bits();
        *cost = f64::from_bits(bits & !mask) - shift;
        if *cost < f64::INFINITY { (bits & mask) as i32 } else { -1 }
    };
    costs.iter_mut().map(number).collect()
}
