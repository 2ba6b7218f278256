//! 32-bit labels, for any weights under a rule that reads no values. A cell is its weight, as the
//! bits of an `f32`.
//!
//! Prices are rounded down to whole units, so a label is a lower bound, within a few millionths of
//! the cost. That takes half the time and memory of exact labels, and leaves
//! [`refine`](super::refine) a corridor a few cells wide to search.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::lane::{Lane, SIDE, Term};
use crate::compile::{Automaton, Edge};
use crate::grid::{Grid, role};
use crate::rule::Price;
use crate::{Board, Position};

/// Labels hold this many times the cost of crossing the board on usual ground.
const HEADROOM: f64 = 4.0;
/// Weights and prices up to this convert to `f32` with no overflow, and no underflow that matters.
const MAX_SINGLE: f64 = 1e30;
/// Takes off more than rounding to `f32`, four times over, can add.
const SHADE: f64 = 1.0 - 8.0 * f32::EPSILON as f64;

/// A price in units. The weight of the cell stands for the terrain.
#[derive(Clone, PartialEq)]
pub(super) struct Units {
    toll: f32,
    rate: f32,
    /// The greatest weight on the board.
    heaviest: f32,
}

impl Lane for u32 {
    type Vector<S: Simd> = u32x8<S>;
    type Prices = Units;

    /// The greatest `f32` that is an `i32`. No sum of two overflows.
    const UNREACHED: Self = (1 << 31) - 128;
    const OUTSIDE: Self = f32::INFINITY.to_bits();
    const IS_EXACT: bool = false;
    const REASON: &str = "with rounded prices, 8 tiles to a vector find the corridor of the route";

    fn unit(grid: &Grid, automaton: &Automaton) -> Option<f64> {
        let is_linear = automaton.planes.len() == 1 && grid.terms.formula.is_none();
        (is_linear && !grid.through_walls && grid.weights.least >= 0.0).then_some(())?;
        // The median, because a few cells often have a huge weight to stand for a barrier.
        let mut weights: Vec<_> =
            grid.board.scattered_cells().filter_map(|at| grid.weight(at)).collect();
        weights.sort_unstable_by(f64::total_cmp);
        let median = *weights.get(weights.len() / 2)?;
        let edges = automaton.states.iter().flat_map(|state| &state.edges);
        let prices = edges.flat_map(|&edge| {
            let terrain = grid.terrain.code(edge.stride).value(|_, _| median);
            automaton.outcomes(edge).map(move |outcome| outcome.price().on(terrain))
        });
        let (sum, count) = prices.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        let crossing = sum / count * (grid.board.rows() + grid.board.cols()) as f64;
        let unit = HEADROOM * crossing / f64::from(Self::UNREACHED);
        (unit.is_normal() && grid.weights.most <= MAX_SINGLE).then_some(unit)
    }

    fn of_units(units: f64) -> Option<Self> {
        Some((units * SHADE) as u32).filter(|&label| label < Self::UNREACHED)
    }

    fn terms(grid: &Grid, automaton: &Automaton, edge: Edge, unit: f64) -> Option<Vec<Term<Self>>> {
        let single = |part: f64| Some(part / unit * SHADE).filter(|&it| it <= MAX_SINGLE);
        let in_units = |price: Price| {
            let (toll, rate) = (single(price.toll)? as f32, single(price.rate)? as f32);
            Some(Units { toll, rate, heaviest: grid.weights.most as f32 })
        };
        let &[Some(outcome)] = &automaton.rows[edge.row][..] else { return None };
        // Each charge is linear in the two weights, so a price splits into a part for each cell.
        let code = grid.terrain.code(edge.stride);
        let terrain = |here, there| code.value(|_, it| if it == role::HERE { here } else { there });
        let (price, fixed) = (outcome.price(), terrain(0.0, 0.0));
        let leave = Price::new(0.0, price.rate * (terrain(1.0, 0.0) - fixed));
        let enter = Price::new(price.on(fixed), price.rate * (terrain(0.0, 1.0) - fixed));
        let leave = if leave.rate > 0.0 { Some(in_units(leave)?) } else { None };
        Some(vec![Term { leave, enter: vec![(outcome.next as usize, in_units(enter)?)] }])
    }

    fn walls(_: &Board, _: bool) -> Units {
        Units { toll: 0.0, rate: 0.0, heaviest: 0.0 }
    }

    fn dearest(prices: &Units) -> Self {
        (prices.heaviest * prices.rate + prices.toll).min(Self::UNREACHED as f32) as u32
    }

    fn work(_: &Units) -> usize {
        8
    }

    #[inline(always)]
    fn read_cells<'a>(board: &Board, first: Position, rows: impl Iterator<Item = &'a mut [Self]>) {
        for (row, weights) in (first.0..).zip(rows) {
            board.copy_singles((row, first.1), bytemuck::cast_slice_mut(weights));
        }
    }

    #[inline(always)]
    fn price_row<S: Simd>(simd: S, prices: &Units, cells: &[u32x8<S>; SIDE]) -> [u32x8<S>; SIDE] {
        let forbidden = f32x8::splat(simd, Self::UNREACHED as f32);
        let mut row = *cells;
        for cell in &mut row {
            let price = cell.bitcast::<f32x8<S>>() * prices.rate + prices.toll;
            *cell =
                i32x8::truncate_from(price.simd_lt(forbidden).select(price, forbidden)).bitcast();
        }
        row
    }

    #[inline(always)]
    fn add<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
        a + b
    }
}
