//! 16-bit labels, for small whole prices on a board of few values. A cell is its code.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16};

use super::lane::{Lane, SIDE, Term};
use crate::Board;
use crate::compile::{Automaton, Edge};
use crate::grid::Grid;

/// With dearer steps than this, labels would overflow within a few tiles.
const MAX_PRICE: u16 = 1 << 12;
/// The prices that one shuffle instruction can choose among.
const PAGE: usize = 8;

/// The price for each code. Codes past the end are forbidden.
pub(super) type ByCode = Vec<[u16; PAGE]>;

fn set(prices: &mut ByCode, code: usize, price: u16) {
    prices.resize(prices.len().max(code / PAGE + 1), [u16::UNREACHED; PAGE]);
    prices[code / PAGE][code % PAGE] = price;
}

impl Lane for u16 {
    type Vector<S: Simd> = u16x16<S>;
    type Prices = ByCode;

    const UNREACHED: Self = u16::MAX;
    const OUTSIDE: Self = u16::MAX;
    const REASON: &str = "a small automaton with small whole prices fits 16 tiles to a vector";

    fn of_units(units: f64) -> Option<Self> {
        Some(units as u16).filter(|&label| label <= MAX_PRICE && f64::from(label) == units)
    }

    fn terms(grid: &Grid, automaton: &Automaton, edge: Edge, _: f64) -> Option<Vec<Term<Self>>> {
        let (board, classes) = (&grid.board, &automaton.classes);
        let cells =
            board.byte_codes().map(|_| classes.enterable(board)).filter(|it| !it.is_empty())?;
        let heres = if automaton.reads_cell_left() { &cells[..] } else { &cells[..1] };
        let price = |here, there| match automaton.step_between(edge, here, there) {
            Some((next, price)) => Some(Some((next as usize, Self::of_units(price)?))),
            None => Some(None),
        };
        let row = |&here| cells.iter().map(|&there| price(here, there)).collect::<Option<Vec<_>>>();
        let rows = heres.iter().map(row).collect::<Option<Vec<_>>>()?;

        // Backwards, the usual rule pays for the cell left alone.
        if heres.len() > 1 && rows.iter().all(|row| row.iter().all(|step| *step == row[0])) {
            let mut leave = BTreeMap::<_, ByCode>::new();
            for (here, (next, price)) in
                heres.iter().zip(&rows).filter_map(|(it, row)| Some((it, row[0]?)))
            {
                set(leave.entry(next).or_default(), here.code, price);
            }
            let enter = |next| vec![(next, Self::walls(board, grid.through_walls))];
            return Some(
                leave
                    .into_iter()
                    .map(|(next, it)| Term { leave: Some(it), enter: enter(next) })
                    .collect(),
            );
        }

        // What is the same from every cell needs no price for leaving. The rest is barred from the
        // cells that it does not apply to.
        let is_common = |there: usize| rows.iter().all(|row| row[there] == rows[0][there]);
        let enter = |row: &[Option<(usize, u16)>], common: bool| {
            let mut enter = BTreeMap::<_, ByCode>::new();
            for (there, step) in row.iter().enumerate().filter(|it| is_common(it.0) == common) {
                step.inspect(|&(next, price)| {
                    set(enter.entry(next).or_default(), cells[there].code, price)
                });
            }
            Vec::from_iter(enter)
        };
        let mut terms = vec![Term { leave: None, enter: enter(&rows[0], true) }];
        for (here, row) in heres.iter().zip(&rows) {
            let enter = enter(row, false);
            let index = terms[1..]
                .iter()
                .position(|term| term.enter == enter)
                .map_or(terms.len(), |it| it + 1);
            terms.extend((index == terms.len()).then_some(Term { leave: None, enter }));
            set(terms[index].leave.get_or_insert_default(), here.code, 0);
        }
        terms.retain(|term| !term.enter.is_empty());
        Some(terms)
    }

    fn scaled(prices: &ByCode, factor: u16) -> Option<ByCode> {
        let fits = Self::dearest(prices).saturating_mul(factor) <= MAX_PRICE;
        let scale = |page: &[u16; PAGE]| page.map(|price| price.saturating_mul(factor));
        fits.then(|| prices.iter().map(scale).collect())
    }

    fn walls(board: &Board, through_walls: bool) -> ByCode {
        let mut prices = ByCode::new();
        board
            .palette()
            .filter(|it| through_walls || it.2.is_finite())
            .for_each(|it| set(&mut prices, it.0, 0));
        prices
    }

    fn dearest(prices: &ByCode) -> Self {
        prices.iter().flatten().copied().filter(|&it| it != Self::UNREACHED).max().unwrap_or(0)
    }

    fn work(prices: &ByCode) -> usize {
        7 * prices.len()
    }

    #[inline(always)]
    fn price_row<S: Simd>(
        simd: S,
        prices: &ByCode,
        codes: &[u16x16<S>; SIDE],
    ) -> [u16x16<S>; SIDE] {
        let mut row = [u16x16::splat(simd, Self::UNREACHED); SIDE];
        for (page, &entries) in prices.iter().enumerate() {
            let entries = u16x16::block_splat(u16x8::load_array(simd, entries));
            for (price, &code) in row.iter_mut().zip(codes) {
                // The shuffle picks bytes, so entry `n` is the pair `2n` and `2n + 1`.
                let bytes = (code & (PAGE as u16 - 1)) * 0x0202 + u16::from_ne_bytes([0, 1]);
                let is_on_page = (code >> PAGE.ilog2()).simd_eq(page as u16);
                *price =
                    is_on_page.select(entries.swizzle_dyn_within_blocks(bytes.to_bytes()), *price);
            }
        }
        row
    }

    #[inline(always)]
    fn add<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
        a.saturating_add(b)
    }
}
