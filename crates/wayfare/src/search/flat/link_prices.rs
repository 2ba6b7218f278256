//! The two ways to price a step of a chain from the cell that it enters.

use std::marker::PhantomData;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cost::Cost;
use super::fold::{CLOSED, Codes, Fold};
use super::layout::Layout;
use crate::Position;
use crate::compile::{Automaton, Edge};
use crate::grid::{Grid, Patch};
use crate::rule::Price;
use crate::search::pages::Pages;

/// The rows that are priced at once.
const BAND: usize = 8;

pub(super) trait LinkPrices: Send + Sync + 'static {
    type Cost: Cost;
    /// What a link keeps, to find its price on any cell.
    type Key: Clone + PartialEq + Send + Sync;

    const REASON: &str;

    /// The key of a link that costs nothing on a cell that this one has just entered.
    fn free_after(key: &Self::Key) -> Self::Key;

    fn prices(&self) -> impl Fn(&Self::Key, usize) -> Self::Cost;

    fn can_enter(&self, cell: usize) -> bool;

    /// Reads a cell that has changed.
    fn refresh(&mut self, grid: &Grid, layout: &Layout, at: Position);
}

/// For prices that depend on nothing but the value of the cell entered: a look-up by its code.
pub(super) struct ByCode<C>(Codes, PhantomData<C>);

impl<C: Cost> ByCode<C> {
    /// With the key of each edge.
    pub(super) fn new<'a>(
        fold: &'a Fold,
        layout: Layout,
    ) -> (Self, impl FnMut(Edge) -> Arc<[C; 256]> + 'a) {
        let mut rows = FxHashMap::default();
        let key = move |edge| {
            let row = rows.entry(fold.price_key(edge)).or_insert_with(|| {
                let mut prices = [C::UNREACHED; 256];
                prices
                    .iter_mut()
                    .zip(fold.row(edge, 0))
                    .for_each(|(price, entry)| *price = entry.1);
                Arc::new(prices)
            });
            Arc::clone(row)
        };
        (Self(fold.plane(layout), PhantomData), key)
    }
}

impl<C: Cost> LinkPrices for ByCode<C> {
    type Cost = C;
    /// A byte needs no bounds test to index it.
    type Key = Arc<[C; 256]>;

    const REASON: &str = "the rule's forced chains contract, and fold with the terrain";

    fn free_after(_: &Self::Key) -> Self::Key {
        Arc::new([C::zeroed(); 256])
    }

    #[inline(always)]
    fn prices(&self) -> impl Fn(&Self::Key, usize) -> C {
        let codes = &self.0[..];
        move |prices, cell| prices[usize::from(codes[cell])]
    }

    fn can_enter(&self, cell: usize) -> bool {
        self.0[cell] != CLOSED
    }

    fn refresh(&mut self, grid: &Grid, layout: &Layout, at: Position) {
        self.0.refresh(grid, at, layout.cell(at));
    }
}

/// For any prices under a rule that reads no values: a plane over the whole board for each move.
pub(super) struct ByPlane {
    automaton: Arc<Automaton>,
    /// For each of the automaton's planes and each move, the price of entering each cell.
    prices: Pages<f64>,
    cells: usize,
}

impl ByPlane {
    pub(super) fn bytes_per_cell(automaton: &Automaton) -> u64 {
        (automaton.planes.len() * automaton.strides.len() * size_of::<f64>()) as u64
    }

    /// With the key of each edge.
    pub(super) fn new<'a>(
        grid: &Grid,
        automaton: &'a Arc<Automaton>,
        layout: Layout,
    ) -> (Self, impl FnMut(Edge) -> (usize, Price) + 'a) {
        let (cells, strides, cols) =
            (layout.cells() as usize, &automaton.strides, grid.board.cols());
        let mut prices =
            Pages::filled(f64::INFINITY, automaton.planes.len() * strides.len() * cells);
        let pricings = || automaton.planes.iter().map(|plane| &*plane.pricing);
        let mut patch = Patch::new(grid, pricings(), (BAND, cols), grid.reach());
        let mut band = vec![0.0; BAND * patch.pitch];
        for top in (0..grid.board.rows()).step_by(BAND) {
            patch.load(grid, (top, 0));
            let planes = pricings()
                .flat_map(|pricing| strides.iter().enumerate().map(move |it| (pricing, it)));
            for ((pricing, (index, stride)), prices) in planes.zip(prices.chunks_mut(cells)) {
                patch.price_into(grid, pricing, index, stride, &mut band);
                for (row, band) in (top..grid.board.rows()).zip(band.chunks(patch.pitch)) {
                    prices[layout.cell((row, 0))..][..cols].copy_from_slice(&band[..cols]);
                }
            }
        }
        let key = move |edge: Edge| {
            let outcome = automaton.outcomes(edge).next();
            outcome.map_or((0, f64::INFINITY.into()), |it| {
                ((it.plane as usize * strides.len() + edge.stride) * cells, it.price())
            })
        };
        (Self { automaton: Arc::clone(automaton), prices, cells }, key)
    }
}

impl LinkPrices for ByPlane {
    type Cost = f64;
    /// Where its plane begins, and its price in terms of that.
    type Key = (usize, Price);

    const REASON: &str = "the rule's forced chains contract, over planes of prices";

    fn free_after(key: &Self::Key) -> Self::Key {
        (key.0, 0.into())
    }

    #[inline(always)]
    fn prices(&self) -> impl Fn(&Self::Key, usize) -> f64 {
        let prices = &self.prices[..];
        move |&(first, price), cell| price.on(prices[first + cell])
    }

    /// Every step out of a wall has an infinite price, so there is no harm in trying.
    fn can_enter(&self, _: usize) -> bool {
        true
    }

    fn refresh(&mut self, grid: &Grid, layout: &Layout, cell: Position) {
        let Automaton { planes, strides, .. } = &*self.automaton;
        let planes =
            planes.iter().flat_map(|plane| strides.iter().enumerate().map(move |it| (plane, it)));
        for ((plane, (index, stride)), prices) in planes.zip(self.prices.chunks_mut(self.cells)) {
            for at in grid
                .steps_touching(cell, stride)
                .filter(|&at| grid.shift(at, stride.offset).is_some())
            {
                let is_open = grid.can_enter(at) && grid.target(at, stride).is_some();
                let price =
                    if is_open { plane.pricing.on_step(grid, at, index) } else { f64::INFINITY };
                prices[layout.cell(grid.moved(at, stride.offset))] = price;
            }
        }
    }
}
