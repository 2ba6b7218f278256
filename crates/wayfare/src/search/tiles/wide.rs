//! 64-bit labels, for any weights under a rule that reads no values. A cell is its weight.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::lane::Lane;
use super::program::Term;
use super::store::SIDE;
use crate::compile::{Automaton, Edge};
use crate::grid::{Grid, role};
use crate::rule::Price;
use crate::{Board, Position};

/// A price is paid in two parts, which may be halves. Below this, sums of halves are exact.
const MAX_COST: f64 = (1_u64 << 51) as f64;

/// An edge's price for leaving a cell, if any, and the state entered with the price for that.
/// In each, the weight of the cell stands for the terrain. `None` if the rule reads values.
pub(super) fn linear_term(
    grid: &Grid,
    automaton: &Automaton,
    edge: Edge,
) -> Option<(Option<Price>, (usize, Price))> {
    let (&[Some(outcome)], false) = (
        &automaton.rows[edge.row][..],
        grid.through_walls
            || automaton.planes.len() > 1
            || grid.terms.formula.is_some()
            || grid.weights.least < 0.0,
    ) else {
        return None;
    };
    // Terrain is linear in the two weights.
    let code = grid.terrain.code(edge.stride);
    let terrain = |here, there| {
        code.value(|_, it| if (it == role::HERE) != automaton.is_reversed { here } else { there })
    };
    let (price, fixed) = (outcome.price(), terrain(0.0, 0.0));
    let leave = Price::new(0.0, price.rate * (terrain(1.0, 0.0) - fixed));
    let enter = Price::new(price.on(fixed), price.rate * (terrain(0.0, 1.0) - fixed));
    Some((Some(leave).filter(|leave| leave.rate > 0.0), (outcome.next as usize, enter)))
}

impl Lane for f64 {
    type Vector<S: Simd> = f64x4<S>;
    /// The weight of the cell stands for the terrain.
    type Prices = Price;

    const UNREACHED: Self = f64::INFINITY;
    const OUTSIDE: Self = f64::INFINITY;
    const REASON: &str = "a small automaton that reads no values fits 4 tiles to a vector";

    fn of_units(units: f64) -> Option<Self> {
        Some(units)
    }

    fn terms(grid: &Grid, automaton: &Automaton, edge: Edge, _: f64) -> Option<Vec<Term<Self>>> {
        let (leave, (next, enter)) = linear_term(grid, automaton, edge)?;
        let longest = grid.board.area() as f64 * automaton.states.len() as f64;
        let is_exact =
            leave.is_none_or(|it| (it + enter).on(grid.weights.most) * longest < MAX_COST);
        is_exact.then(|| vec![Term { leave, enter: vec![(next, enter)] }])
    }

    fn walls(_: &Board, _: bool) -> Price {
        Price::new(0.0, 0.0)
    }

    fn dearest(_: &Price) -> Self {
        0.0
    }

    fn work(_: &Price) -> usize {
        6
    }

    #[inline(always)]
    fn read_cells<'a>(board: &Board, first: Position, rows: impl Iterator<Item = &'a mut [Self]>) {
        for (row, weights) in (first.0..).zip(rows) {
            board.copy_weights((row, first.1), weights);
        }
    }

    #[inline(always)]
    fn price_row<S: Simd>(_: S, prices: &Price, weights: &[f64x4<S>; SIDE]) -> [f64x4<S>; SIDE] {
        let mut row = *weights;
        for weight in &mut row {
            *weight = weight
                .simd_lt(Self::UNREACHED)
                .select(*weight * prices.rate + prices.toll, *weight);
        }
        row
    }

    #[inline(always)]
    fn add<S: Simd>(a: f64x4<S>, b: f64x4<S>) -> f64x4<S> {
        a + b
    }
}
