//! 32-bit labels in fixed point, for the prices of [`narrow`](super::narrow) labels. They serve
//! where those overflow, and where a label's fraction names the nearest end.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u16x16};

use super::lane::{Lane, SIDE, Term};
use crate::board::convert;
use crate::compile::{Automaton, Edge};
use crate::grid::Grid;
use crate::{Board, Position};

/// The label for a cost of 1. It leaves room for 512 ends, and for costs up to a million.
const ONE: i32 = 1 << 10;

impl Lane for i32 {
    type Vector<S: Simd> = i32x8<S>;
    type Prices = <u16 as Lane>::Prices;

    /// No sum of two overflows.
    const UNREACHED: Self = i32::MAX / 2;
    const OUTSIDE: Self = u16::OUTSIDE as i32;
    const REASON: &str = "a small automaton with whole prices fits 8 tiles to a vector";

    fn unit(_: &Grid, _: &Automaton) -> Option<f64> {
        Some(1.0 / f64::from(ONE))
    }

    fn of_units(units: f64) -> Option<Self> {
        Some(units as i32).filter(|&label| label < Self::UNREACHED && f64::from(label) == units)
    }

    #[allow(clippy::map_identity, reason = "the terms change their type")]
    fn terms(grid: &Grid, automaton: &Automaton, edge: Edge, _: f64) -> Option<Vec<Term<Self>>> {
        let terms = u16::terms(grid, automaton, edge, 1.0)?.into_iter();
        Some(terms.map(|Term { leave, enter }| Term { leave, enter }).collect())
    }

    fn walls(board: &Board, through_walls: bool) -> Self::Prices {
        u16::walls(board, through_walls)
    }

    fn dearest(prices: &Self::Prices) -> Self {
        Self::from(u16::dearest(prices)) * ONE
    }

    fn work(prices: &Self::Prices) -> usize {
        u16::work(prices)
    }

    #[inline(always)]
    fn read_cells<'a>(board: &Board, first: Position, rows: impl Iterator<Item = &'a mut [Self]>) {
        let codes = board.byte_codes().unwrap_or_default();
        for (index, cells) in (board.index(first) as usize..).step_by(board.cols()).zip(rows) {
            convert(&codes[index..], cells, Self::from);
        }
    }

    #[inline(always)]
    fn price_row<S: Simd>(
        simd: S,
        prices: &Self::Prices,
        codes: &[i32x8<S>; SIDE],
    ) -> [i32x8<S>; SIDE] {
        // Each lane is looked up as two narrow ones, of which the lower has the code.
        let (mut halves, mut row) = ([u16x16::splat(simd, 0); SIDE], *codes);
        halves.iter_mut().zip(codes).for_each(|(halves, codes)| *halves = codes.bitcast());
        for (wide, halves) in row.iter_mut().zip(u16::price_row(simd, prices, &halves)) {
            let (price, forbidden) = (halves.bitcast::<i32x8<S>>() & 0xffff, u16::UNREACHED);
            let unreached = i32x8::splat(simd, Self::UNREACHED);
            *wide = price.simd_eq(Self::from(forbidden)).select(unreached, price * ONE);
        }
        row
    }

    #[inline(always)]
    fn add<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> i32x8<S> {
        a + b
    }
}
