//! Where every cost is whole, the number of the nearest end can ride in a label's fraction.
//!
//! End `n` of 4 begins with `n / 8` added. A plain field then tells which end won each cell, and
//! every speed-up of a plain field holds, but for the narrowest labels.

use super::Solver;
use crate::search::{Need, Task};
use crate::{Field, Flood, Result, Speedup};

/// Buckets keep whole costs below 2^31, which leaves an `f64` this many fractions and one bit.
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
            || !core.plan.suits_fractions(&cx, &task)?
        {
            return Ok(None);
        }
        let fractions = 2.0 * flood.ends.len().next_power_of_two() as f64;
        let cost = |end| flood.end_costs.get(end).unwrap_or(&0.0) + end as f64 / fractions;
        let mut field = self.flood(&Flood {
            end_costs: (0..flood.ends.len()).map(cost).collect(),
            max_cost: Some(task.max_cost.floor() + 0.5),
            nearest: false,
            ..flood.clone()
        })?;
        let split = |cost: &mut f64| {
            if *cost == f64::INFINITY {
                return -1;
            }
            let whole = f64::from(*cost as i32);
            ((std::mem::replace(cost, whole) - whole) * fractions) as i32
        };
        field.nearest = field.costs.iter_mut().map(split).collect();
        Ok(Some(field))
    }
}
