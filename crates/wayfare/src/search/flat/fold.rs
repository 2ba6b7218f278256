//! Folds the terrain into the automaton, on a board with few distinct values.
//!
//! A cell is a byte, so the whole price of a step, with the next state, is one look-up in a row of
//! a few entries. What the cell left contributes is settled by the choice of row.

use std::ops::Deref;

use super::cost::Cost;
use super::layout::Layout;
use crate::Position;
use crate::compile::{Automaton, Edge, Enterable, Outcome};
use crate::grid::Grid;
use crate::search::pages::Pages;

/// A larger table would miss the cache more than the arithmetic that it saves.
const MAX_ENTRIES: usize = 1 << 18;

/// The code of the padding, and of every cell that cannot be entered.
pub(super) const CLOSED: u8 = 0;

/// A look-up's result: the next state, and the price.
pub(super) type Folded<C> = (u32, C);

pub(super) struct Fold<'a> {
    pub(super) grid: &'a Grid,
    pub(super) automaton: &'a Automaton,
    /// What each code after [`CLOSED`] stands for.
    cells: Vec<Enterable>,
    /// Whether a price depends on the cell left.
    pub(super) reads_here: bool,
    /// Whether a wall can forbid a diagonal past it.
    pub(super) minds_corners: bool,
}

impl<'a> Fold<'a> {
    /// `None` if a price depends on more than two cells' values, or the table would be large.
    pub(super) fn new(grid: &'a Grid, automaton: &'a Automaton) -> Option<Self> {
        let (board, classes) = (&grid.board, &automaton.classes);
        let fold = Self {
            grid,
            automaton,
            cells: board.byte_codes().map(|_| classes.enterable(board))?,
            reads_here: automaton.reads_cell_left(),
            minds_corners: grid.strides.iter().any(|stride| stride.open_between > 0)
                && grid.weights.has_walls,
        };
        let reads_other_cells = !automaton.reads_two_cells(grid)
            || grid.strides.iter().any(|stride| stride.passes_over)
            || (fold.minds_corners && grid.through_walls);
        // An edge's rows should be fewer entries than the steps that will use them.
        let entries = fold.heres() * fold.codes();
        let pays = entries as u64 <= board.area().max(64) / 2;
        let fits = fold.codes() <= 256 && automaton.edge_count() * entries <= MAX_ENTRIES;
        (pays && fits && !reads_other_cells).then_some(fold)
    }

    /// Edges that agree on this have the same rows.
    pub(super) fn row_key(&self, edge: Edge) -> (usize, usize) {
        let codes = self.automaton.planes.iter().map(|plane| plane.pricing.code_index(edge.stride));
        // The planes tell moves apart by shape or else all of them, so the finest decides.
        let finest = codes.zip(&self.automaton.planes).max_by_key(|it| it.1.pricing.codes.len());
        (edge.row, finest.map_or(0, |it| it.0))
    }

    /// Edges that agree on this have the same prices, whatever states they enter.
    pub(super) fn price_key(&self, edge: Edge) -> (Vec<Option<Outcome>>, usize) {
        let row = self.automaton.rows[edge.row].iter();
        (row.map(|it| it.map(|outcome| outcome.entering(0))).collect(), self.row_key(edge).1)
    }

    /// The number of codes, and so the length of a row.
    pub(super) fn codes(&self) -> usize {
        self.cells.len() + 1
    }

    /// The number of rows that an edge needs.
    pub(super) fn heres(&self) -> usize {
        if self.reads_here { self.codes() } else { 1 }
    }

    /// The row of an edge that leaves a cell with the code `here`.
    pub(super) fn row<C: Cost>(&self, edge: Edge, here: usize) -> impl Iterator<Item = Folded<C>> {
        let step = move |&there| {
            self.automaton.step_between(edge, self.cells[here.saturating_sub(1)], there)
        };
        let steps = [None].into_iter().chain(self.cells.iter().map(step));
        steps.map(|step| step.map_or((0, C::UNREACHED), |(next, price)| (next, C::floor(price))))
    }

    /// If every price is whole, what a seed may cost so that no label reaches the limit of a `u32`.
    pub(super) fn narrow_headroom(&self) -> Option<f64> {
        let mut edges: Vec<_> =
            self.automaton.states.iter().flat_map(|it| &it.edges).copied().collect();
        edges.sort_unstable_by_key(|&edge| self.row_key(edge));
        edges.dedup_by_key(|edge| self.row_key(*edge));
        let rows = edges.iter().flat_map(|&edge| (0..self.heres()).map(move |here| (edge, here)));
        let prices = rows.flat_map(|(edge, here)| self.row::<f64>(edge, here)).map(|entry| entry.1);
        let mut prices = prices.filter(|price| price.is_finite());
        let link = self.automaton.dearest_whole_link(self.grid)?;
        let dearest =
            prices.try_fold(link, |most: f64, it| (it.fract() == 0.0).then_some(most.max(it)))?;

        // A label is the cost of a walk that repeats no node.
        let longest = self.grid.board.area() as f64 * self.automaton.states.len() as f64 + 1.0;
        Some(f64::from(u32::UNREACHED) - dearest * longest).filter(|&headroom| headroom > 0.0)
    }

    pub(super) fn plane(&self, layout: Layout) -> Codes {
        let mut recode = [CLOSED; 256];
        self.cells.iter().zip(1..=u8::MAX).for_each(|(cell, code)| recode[cell.code] = code);
        let board_codes = self.grid.board.byte_codes().unwrap_or_default();
        let codes = layout.plane(CLOSED, |row, codes| {
            let originals = &board_codes[row * codes.len()..];
            codes.iter_mut().zip(originals).for_each(|(code, &it)| *code = recode[usize::from(it)]);
        });
        Codes { codes, recode }
    }
}

/// The code of each cell.
pub(super) struct Codes {
    codes: Pages<u8>,
    /// By the board's own code.
    recode: [u8; 256],
}

impl Codes {
    pub(super) fn refresh(&mut self, grid: &Grid, at: Position, cell: usize) {
        self.codes[cell] = self.recode[grid.board.key(at) as usize];
    }
}

impl Deref for Codes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.codes
    }
}
