//! Checks each formula of an automaton on the steps that use it.

use super::automaton::{Automaton, Edge, Plane};
use super::lazy::{Lazy, Reason};
use crate::context::Context;
use crate::grid::{BadStep, Basis};

/// Checking a formula for one move takes about as long as a search of the board takes for one
/// state, so more than this many would not pay.
const MAX_CHECKS: usize = 1 << 10;

/// The plane for each basis. A step with a bad price leaves the rule to the lazy search, unless the
/// board is at fault.
pub(super) fn planes(
    cx: &Context,
    automaton: &Automaton,
    bases: &[Basis],
) -> Result<Vec<Plane>, Lazy> {
    let grid = cx.grid;
    let mut planes =
        vec![Plane { pricing: grid.pricing(Basis::TERRAIN)?, summaries: grid.summaries.clone() }];
    let checks_terrain = grid.weights.least < 0.0 && grid.terms.formula.is_none();
    if bases.len() == 1 && !checks_terrain {
        return Ok(planes);
    }

    // For each plane and move, the rows that use it.
    let mut users = vec![vec![Vec::new(); grid.strides.len()]; bases.len()];
    for &edge @ Edge { stride, row } in automaton.states.iter().flat_map(|state| &state.edges) {
        for outcome in automaton.outcomes(edge) {
            let rows = &mut users[outcome.plane as usize][stride];
            rows.extend(Some(row).filter(|row| !rows.contains(row)));
        }
    }
    if users[1..].iter().flatten().filter(|rows| !rows.is_empty()).count() > MAX_CHECKS {
        return Err(Reason::ManyFormulas.into());
    }
    for (plane, (&basis, users)) in
        (0..).zip(bases.iter().zip(&users)).skip(usize::from(!checks_terrain))
    {
        let is_paid = |&BadStep { at, stride, .. }: &BadStep| {
            let class = automaton.classes.of_step(grid, at, stride);
            let mut outcomes = users[stride].iter().filter_map(|&row| automaton.rows[row][class?]);
            outcomes.any(|it| it.plane == plane && it.price().rate != 0.0)
        };
        let pricing = grid.pricing(basis)?;
        match grid.survey(&cx.watch, &pricing, |stride| !users[stride].is_empty(), is_paid)? {
            Ok(_) if basis == Basis::TERRAIN => {}
            Ok(summaries) => planes.push(Plane { pricing, summaries }),
            Err(step) if basis == Basis::TERRAIN => {
                return Err(grid.blame(&step, "the terrain").into());
            }
            Err(_) => return Err(Reason::Faulty.into()),
        }
    }
    Ok(planes)
}
