//! The kernel that works out each step's terrain. It serves every automaton on every dense board.

use std::sync::Arc;

use super::kernel::Kernel;
use super::layout::Layout;
use crate::compile::Automaton;
use crate::grid::{Grid, Touched};
use crate::rule::Reads;
use crate::search::pages::Pages;

/// The kind of the padding, and of every cell that cannot be entered.
const CLOSED: u8 = u8::MAX;

/// A stride's cells, as offsets.
struct Offsets {
    to: usize,
    between: [usize; 2],
}

pub(super) struct Computed {
    automaton: Arc<Automaton>,
    layout: Layout,
    offsets: Vec<Offsets>,
    kinds: Pages<u8>,
    /// Infinity where blocked.
    weights: Pages<f64>,
    heights: Option<Pages<f64>>,
}

impl Computed {
    pub(super) fn bytes_per_cell(grid: &Grid) -> u64 {
        if grid.elevation.is_some() { 17 } else { 9 }
    }

    pub(super) fn new(grid: &Grid, automaton: Arc<Automaton>, layout: Layout) -> Self {
        let weights_of = |board: &crate::Board| {
            layout.plane(f64::INFINITY, |row, weights| board.copy_weights((row, 0), weights))
        };
        let (mut weights, heights) =
            (weights_of(&grid.board), grid.elevation.as_ref().map(weights_of));
        for (weight, height) in weights.iter_mut().zip(heights.as_deref().unwrap_or_default()) {
            *weight = if height.is_finite() { *weight } else { f64::INFINITY };
        }

        // A board without byte codes has an automaton only if the rule reads no values.
        let kind =
            |code, wall| automaton.classes.kind(code, wall).map_or(CLOSED, |kind| kind as u8);
        let codes = grid
            .board
            .palette()
            .map(|(code, ..)| code as u64)
            .take_while(|&code| code < 256)
            .last();
        let by_code: Vec<_> =
            (0..=codes.unwrap_or(0)).map(|code| [kind(code, false), kind(code, true)]).collect();
        let kinds = layout.plane(CLOSED, |row, kinds| {
            let codes = grid.board.byte_codes().map(|codes| &codes[row * kinds.len()..]);
            let weights = &weights[layout.cell((row, 0))..];
            for (col, (kind, weight)) in kinds.iter_mut().zip(weights).enumerate() {
                let code = codes.map_or(0, |codes| codes[col]);
                *kind = by_code[usize::from(code)][usize::from(weight.is_infinite())];
            }
        });

        let offsets = grid.strides.iter().map(|stride| Offsets {
            to: layout.offset(stride.mv),
            between: stride.between.map(|mv| layout.offset(mv)),
        });
        Self { offsets: offsets.collect(), automaton, layout, kinds, weights, heights }
    }
}

impl Kernel for Computed {
    type Cost = f64;

    const REASON: &str = "the rule compiles to a table, and the terrain is worked out step by step";

    #[inline]
    fn expand(
        &self,
        grid: &Grid,
        nodes: impl Iterator<Item = (usize, f64)>,
        mut visit: impl FnMut(usize, f64),
    ) {
        let Automaton { classes, states, rows, .. } = &*self.automaton;
        let (kinds, weights) = (&self.kinds[..], &self.weights[..]);
        let heights = self.heights.as_deref();
        let reads_ahead = classes.reads().any(Reads::AHEAD);
        let is_open = |cell: usize| weights[cell] < f64::INFINITY;
        let weight = |cell: usize| if is_open(cell) { weights[cell] } else { 1.0 };

        for (node, cost) in nodes {
            let (cell, state) = self.layout.split(node);
            for edge in &states[state].edges {
                let (stride, offsets) = (&grid.strides[edge.stride], &self.offsets[edge.stride]);
                let to = cell.wrapping_add(offsets.to);
                let [a, b] = offsets.between.map(|offset| cell.wrapping_add(offset));
                let is_squeezed =
                    || u8::from(is_open(a)) + u8::from(is_open(b)) < stride.open_between;
                if kinds[to] == CLOSED || (stride.open_between > 0 && is_squeezed()) {
                    continue;
                }
                let ahead =
                    Some(to.wrapping_add(offsets.to)).filter(|&it| reads_ahead && is_open(it));
                let kind = |cell: usize| usize::from(kinds[cell]);
                let class = classes.class(kind(cell), kind(to), ahead.map(kind));
                let Some(outcome) = rows[edge.row][class] else { continue };

                let touched = Touched {
                    here: weight(cell),
                    over: weights[a] + weights[b],
                    there: weight(to),
                };
                let mut terrain = grid.terrain(stride, touched);
                if let Some(heights) = heights {
                    let touched = Touched {
                        here: heights[cell],
                        over: heights[a] + heights[b],
                        there: heights[to],
                    };
                    terrain += grid.climb_price(stride, touched);
                }
                if terrain < f64::INFINITY {
                    visit(
                        self.layout.node(to, outcome.next as usize),
                        cost + outcome.price().on(terrain),
                    );
                }
            }
        }
    }

    fn can_enter(&self, cell: usize) -> bool {
        self.kinds[cell] != CLOSED
    }
}
