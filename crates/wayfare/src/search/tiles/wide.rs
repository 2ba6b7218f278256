//! 32-bit labels, for the prices of [`narrow`](super::narrow) labels. They go on where those
//! overflow.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u16x16};

use super::lane::{Lane, SIDE, Term};
use super::narrow::ByCode;
use crate::Board;
use crate::compile::{Automaton, Edge};
use crate::grid::Grid;

/// Narrow prices, each to be multiplied by a factor.
#[derive(Clone, PartialEq)]
pub(super) struct Scaled {
    narrow: ByCode,
    factor: u16,
}

fn unscaled(narrow: ByCode) -> Scaled {
    Scaled { narrow, factor: 1 }
}

impl Lane for i32 {
    type Vector<S: Simd> = i32x8<S>;
    type Prices = Scaled;

    /// No sum of two overflows.
    const UNREACHED: Self = i32::MAX / 2;
    const OUTSIDE: Self = u16::OUTSIDE as i32;
    const REASON: &str = "a small automaton with whole prices fits 8 tiles to a vector";

    fn of_units(units: f64) -> Option<Self> {
        Some(units as i32).filter(|&label| label < Self::UNREACHED && f64::from(label) == units)
    }

    fn terms(grid: &Grid, automaton: &Automaton, edge: Edge, unit: f64) -> Option<Vec<Term<Self>>> {
        let widen = |Term { leave, enter }: Term<u16>| Term {
            leave: leave.map(unscaled),
            enter: enter.into_iter().map(|(next, prices)| (next, unscaled(prices))).collect(),
        };
        Some(u16::terms(grid, automaton, edge, unit)?.into_iter().map(widen).collect())
    }

    fn scaled(prices: &Scaled, factor: u16) -> Option<Scaled> {
        Some(Scaled { factor: prices.factor.checked_mul(factor)?, ..prices.clone() })
    }

    fn walls(board: &Board, through_walls: bool) -> Scaled {
        unscaled(u16::walls(board, through_walls))
    }

    fn dearest(prices: &Scaled) -> Self {
        Self::from(u16::dearest(&prices.narrow)) * Self::from(prices.factor)
    }

    fn work(prices: &Scaled) -> usize {
        u16::work(&prices.narrow)
    }

    #[inline(always)]
    fn price_row<S: Simd>(
        simd: S,
        Scaled { narrow, factor }: &Scaled,
        codes: &[i32x8<S>; SIDE],
    ) -> [i32x8<S>; SIDE] {
        // Each lane is looked up as two narrow ones, of which the lower has the code.
        let (mut halves, mut row) = ([u16x16::splat(simd, 0); SIDE], *codes);
        halves.iter_mut().zip(codes).for_each(|(halves, codes)| *halves = codes.bitcast());
        for (wide, halves) in row.iter_mut().zip(u16::price_row(simd, narrow, &halves)) {
            let (price, forbidden) = (halves.bitcast::<i32x8<S>>() & 0xffff, u16::UNREACHED);
            let unreached = i32x8::splat(simd, Self::UNREACHED);
            *wide =
                price.simd_eq(Self::from(forbidden)).select(unreached, price * Self::from(*factor));
        }
        row
    }

    #[inline(always)]
    fn add<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> i32x8<S> {
        a + b
    }
}
