//! Where every cost is whole, the number of the nearest end can ride in a label's fraction.
//!
//! End `n` of 4 begins with `n / 4` added. A plain field then tells which end won each cell, and
//! every speed-up of a plain field holds. Directions are read off the same labels, so they lead to
//! that end.

use super::Solver;
use crate::search::rounding::MAX_EXACT;
use crate::search::{Need, Task};
use crate::{Field, Flood, Result, Speedup};

/// Whole costs stay below 2^31, which leaves [`split`] room in an `f64` for this many fractions.
const MAX_ENDS: u32 = 1 << 21;

impl Solver {
    /// A field with its nearest ends or its directions. `None` unless this way serves.
    pub(super) fn flood_with_fractions(&self, flood: &Flood) -> Result<Option<Field>> {
        let core = &*self.core;
        let (cx, task) = (core.context(1), Task::flood(&core.grid, flood, Need::Costs)?);
        let last = flood.numbered().map(|(.., number)| number).max().unwrap_or(0);
        if last >= MAX_ENDS
            || !cx.options.allows(Speedup::Catchments)
            || core.grid.charge_start
            || flood.end_costs.iter().any(|cost| cost.fract() != 0.0)
            || !core.plan.has_whole_costs(&cx, &task)?
        {
            return Ok(None);
        }
        let fractions = (last + 1).next_power_of_two();
        let fraction = |number| f64::from(number) / f64::from(fractions);
        let marked = Flood {
            end_costs: flood.numbered().map(|(_, cost, number)| cost + fraction(number)).collect(),
            max_cost: Some(task.max_cost.floor() + fraction(last)),
            nearest: false,
            ..flood.clone()
        };
        let mut field = self.flood_beside(&marked, size_of::<i32>() as u64)?;
        let numbers = split(&mut field.costs, fractions);
        match flood.nearest {
            true => field.nearest = numbers.collect(),
            false => numbers.for_each(drop),
        }
        field.stats.search_time = cx.watch.elapsed();
        Ok(Some(field))
    }
}

/// Takes the fraction off each cost in turn, and gives the number that it stood for.
fn split(costs: &mut [f64], fractions: u32) -> impl Iterator<Item = i32> {
    // With this added, the last bits are the number. That vectorizes, where `floor` would not.
    let (shift, mask) = (MAX_EXACT / 2.0 / f64::from(fractions), u64::from(fractions - 1));
    let number = move |cost: &mut f64| {
        let bits = (*cost + shift).to_bits();
        *cost = f64::from_bits(bits & !mask) - shift;
        if *cost < f64::INFINITY { (bits & mask) as i32 } else { -1 }
    };
    costs.iter_mut().map(number)
}
