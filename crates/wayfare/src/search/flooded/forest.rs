//! The way back from every node at once: the node before each, and the seed that it leads to.
//!
//! Looking for each node's tight step in turn would take many times as long as the search. So the
//! steps of one edge are tested on a whole patch of the board, and only those nodes are traced
//! that this leaves without a parent: where steps are free, or the rule reads values.

use fearless_simd::dispatch;

use crate::compile::Outcome;
use crate::context::Context;
use crate::grid::Patch;
use crate::node::Node;
use crate::search::arrays::Arrays;
use crate::search::pages::Pages;
use crate::search::rounding::{OF_STEP, slack};
use crate::search::trace::{self, Retrace};
use crate::{Limit, Position, Result};

/// Rows and columns tested at once: few enough to stay in the nearest caches.
const PATCH: (usize, usize) = (16, 128);
const NONE: u32 = u32::MAX;
const ADVICE: &str = "the way back takes 4 bytes for each cell and state";

pub(super) struct Forest<'a> {
    arrays: Arrays<'a>,
    /// By node. A seed is its own parent.
    parents: Pages<u32>,
}

impl<'a> Forest<'a> {
    pub(super) fn new(cx: &Context, arrays: Arrays<'a>) -> Result<Self> {
        let nodes = cx.grid.board.area() * arrays.automaton.states.len() as u64;
        cx.afford(arrays.labels.bytes() + 4 * nodes, ADVICE)?;
        if nodes >= NONE.into() {
            return Err(Limit::Labels(NONE.into()).into());
        }
        let mut forest =
            Self { arrays, parents: Pages::filled_under(&cx.watch, NONE, nodes as usize)? };
        if arrays.automaton.classes.count() == 1 && !cx.grid.through_walls {
            forest.link_descents(cx)?;
        }
        for seed in arrays.ends.seeds.iter().filter(|seed| arrays.is_start(seed.node)) {
            let index = forest.index(seed.node);
            forest.parents[index] = index as u32;
        }
        Ok(forest)
    }

    /// The cell before a node that was reached, unless it is a seed.
    pub(super) fn cell_before(&mut self, node: Node) -> Result<Option<Position>> {
        let index = self.index(node);
        self.link(index)?;
        Ok(Some(self.parents[index] as usize).filter(|&it| it != index).map(|it| self.node(it).at))
    }

    /// The index of the cell of the seed that a node leads back to. This shortens the ways back, so
    /// it must come after all calls to [`cell_before`](Self::cell_before).
    #[inline]
    pub(super) fn root(&mut self, node: Node) -> Result<usize> {
        let (first, mut root) = (self.index(node), self.index(node));
        while self.parents[root] as usize != root {
            self.link(root)?;
            root = self.parents[root] as usize;
        }
        let mut index = first;
        while index != root {
            index = std::mem::replace(&mut self.parents[index], root as u32) as usize;
        }
        let area = self.arrays.grid.board.area() as usize;
        Ok(if root < area { root } else { root % area })
    }

    /// Gives a node a parent, if it has none.
    #[inline]
    fn link(&mut self, index: usize) -> Result<()> {
        if self.parents[index] == NONE {
            let is_linked = |node| self.parents[self.index(node)] != NONE;
            for &[before, node] in
                trace::trace(&self.arrays, self.node(index), is_linked)?.array_windows()
            {
                let (before, index) = (self.index(before), self.index(node));
                self.parents[index] = before as u32;
            }
        }
        Ok(())
    }

    /// Links each node that has a tight step from a cheaper one.
    fn link_descents(&mut self, cx: &Context) -> Result<()> {
        let Arrays { grid, automaton, labels, .. } = self.arrays;
        let (rows, cols, area) = (grid.board.rows(), grid.board.cols(), grid.board.area() as usize);
        let size = (PATCH.0.min(rows), PATCH.1.min(cols));
        let mut patch =
            Patch::new(grid, automaton.planes.iter().map(|it| &*it.pricing), size, grid.reach());
        let mut prices = vec![0.0; size.0 * patch.pitch];
        let mut labelled = vec![patch.layer(); automaton.states.len()];

        // The steps that share a plane and a move are tested together.
        let steps = (0..).zip(&automaton.states).flat_map(|(from, state)| {
            state.edges.iter().flat_map(move |&edge| {
                automaton.outcomes(edge).map(move |it| (edge.stride, it, from))
            })
        });
        let mut steps: Vec<(_, _, usize)> = steps.collect();
        steps.sort_by_key(|&(stride, outcome, _)| std::cmp::Reverse((stride, outcome.plane)));

        for first in (0..rows)
            .step_by(size.0)
            .flat_map(|top| (0..cols).step_by(size.1).map(move |left| (top, left)))
        {
            cx.watch.check()?;
            patch.load(grid, first);
            for (state, layer) in (0..).zip(&mut labelled) {
                patch.fill(grid, first, layer, |at, out| labels.read(Node { at, state }, out));
            }
            for steps in steps.chunk_by(|a, b| (a.0, a.1.plane) == (b.0, b.1.plane)) {
                let (index, Outcome { plane, .. }, _) = steps[0];
                let stride = &automaton.strides[index];
                patch.price_into(
                    grid,
                    &automaton.planes[plane as usize].pricing,
                    index,
                    stride,
                    &mut prices,
                );
                let back = stride.back().0 as isize * cols as isize + stride.back().1 as isize;
                for (&(_, outcome, from), row) in steps
                    .iter()
                    .flat_map(|it| (0..size.0.min(rows - first.0)).map(move |row| (it, row)))
                {
                    let (next, price, cell) =
                        (outcome.next as usize, outcome.price(), (first.0 + row) * cols + first.1);
                    let parents =
                        &mut self.parents[next * area + cell..][..size.1.min(cols - first.1)];
                    let first_parent = (from * area + cell).wrapping_add_signed(back) as u32;
                    let [before, after] =
                        [(from, stride.back()), (next, (0, 0))].map(|(state, mv)| {
                            &labelled[state][row * patch.pitch + patch.offset(mv)..]
                                [..parents.len()]
                        });
                    let bases = &prices[row * patch.pitch..][..parents.len()];
                    let (steps, price) = ([before, bases, after], (price.toll, price.rate));
                    dispatch!(grid.simd, _ => link_row(parents, first_parent, steps, price));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn index(&self, Node { at, state }: Node) -> usize {
        let board = &self.arrays.grid.board;
        (u64::from(state) * board.area() + board.index(at)) as usize
    }

    fn node(&self, index: usize) -> Node {
        let board = &self.arrays.grid.board;
        Node {
            at: board.position(index as u64 % board.area()),
            state: (index as u64 / board.area()) as u32,
        }
    }
}

/// Links a row of nodes to the row that begins at `first`, wherever the step is a tight descent.
#[inline(always)]
fn link_row(
    parents: &mut [u32],
    first: u32,
    [before, bases, after]: [&[f64]; 3],
    (toll, rate): (f64, f64),
) {
    let steps = before.iter().zip(bases).zip(after);
    for (col, (parent, ((&before, &base), &label))) in parents.iter_mut().zip(steps).enumerate() {
        let is_tight = before + (toll + rate * base) <= label + slack(label, OF_STEP);
        // A mask, since a branch here would be a coin toss.
        let mask = u32::from(is_tight & (before < label)).wrapping_neg();
        *parent = (first.wrapping_add(col as u32) & mask) | (*parent & !mask);
    }
}
