//! The end that serves each cell, found by looking only where catchments meet.
//!
//! Every way into a block comes through the ring of cells around it. So if one end serves all of
//! that ring, and the block holds no seed, that end serves the whole block.
//!
//! ```text
//!  A A A ? B B      A, B: one end serves the block
//!  A ? A ? ? B      ?: mixed, or holds a seed; each node's way is followed out of it
//!  A A ? ? B B
//! ```
//!
//! Blocks are guessed cheapest first, from the neighbours known by then. Any that its whole ring
//! does not bear out then becomes mixed, until none is left. Each node now has the number of the
//! node before it, and so of its seed.

use std::mem;

use super::descents::BLOCK;
use super::forest::{Forest, Top};
use crate::context::Context;
use crate::node::Node;
use crate::search::arrays::Arrays;
use crate::{Position, Result, Speedup};

/// Where so many rounds leave guesses unproved, it is quicker to make none.
const MAX_ROUNDS: usize = 16;
const NO_END: i32 = -1;
const UNKNOWN: i32 = -2;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Unknown,
    ServedBy(u32),
    Mixed,
}

pub(super) struct Catchments<'a> {
    forest: Forest<'a>,
    blocks: Vec<Block>,
    /// The rows and columns of blocks.
    shape: (usize, usize),
    reach: (usize, usize),
}

impl<'a> Catchments<'a> {
    /// `costs` has that of each cell.
    pub(super) fn new(cx: &Context, forest: Forest<'a>, costs: &[f64]) -> Result<Self> {
        let (grid, seeds, reach) = (cx.grid, &forest.arrays.ends.seeds, cx.grid.reach());
        let shape = (grid.board.rows().div_ceil(BLOCK), grid.board.cols().div_ceil(BLOCK));
        let blocks = vec![Block::Unknown; shape.0 * shape.1];
        let mut all = Self { forest, blocks, shape, reach };
        let is_entered_by_ring =
            grid.shape.is_plain() && grid.links.is_empty() && reach.0.max(reach.1) <= BLOCK;
        if is_entered_by_ring && cx.options.allows(Speedup::Catchments) {
            seeds.iter().for_each(|seed| all.mix(block_of(seed.node.at)));
            let order = cheapest_first(costs, grid.board.cols());
            all.guess(cx, &order)?;
            all.prove(cx, &order)?;
        }
        for block in (0..shape.0).flat_map(|row| (0..shape.1).map(move |col| (row, col))) {
            if let Block::ServedBy(end) = all.status(block) {
                all.forest.serve(corner_of(block), end);
            }
        }
        Ok(all)
    }

    /// Writes the number of the end that serves each cell, in the state given or the only one, or
    /// -1 where it has no cost.
    pub(super) fn write(
        &mut self,
        cx: &Context,
        (costs, states): (&[f64], &[u32]),
        numbers: &mut [i32],
    ) -> Result<()> {
        let cols = cx.grid.board.cols();
        for (row, (costs, numbers)) in costs.chunks(cols).zip(numbers.chunks_mut(cols)).enumerate()
        {
            cx.watch.check()?;
            let runs = costs.chunks(BLOCK).zip(numbers.chunks_mut(BLOCK));
            for (left, (costs, numbers)) in (0..).step_by(BLOCK).zip(runs) {
                let state =
                    |place: usize| states.get(row * cols + left + place).copied().unwrap_or(0);
                match self.status(block_of((row, left))) {
                    Block::ServedBy(end) => fill(numbers, costs, |_| end as i32),
                    _ => {
                        let known = self.forest.known_ends((row, left), state);
                        fill(numbers, costs, move |it| known(it).map_or(UNKNOWN, |it| it as i32));
                        for (place, it) in numbers.iter_mut().enumerate() {
                            if *it == UNKNOWN {
                                let node = Node { at: (row, left + place), state: state(place) };
                                *it = self.end_of(node)? as i32;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn guess(&mut self, cx: &Context, order: &[Position]) -> Result<()> {
        for &block in order {
            if self.status(block) == Block::Unknown {
                match self.end_of_ring(block, |neighbour| neighbour != Block::Unknown)? {
                    // Following a way from the ring may have led into the block.
                    Some(_) if self.status(block) == Block::Mixed => {}
                    Some(end) => {
                        self.blocks[block.0 * self.shape.1 + block.1] = Block::ServedBy(end)
                    }
                    None => cx.watch.check().map(|()| self.mix(block))?,
                }
            }
        }
        Ok(())
    }

    fn prove(&mut self, cx: &Context, order: &[Position]) -> Result<()> {
        for _ in 0..MAX_ROUNDS {
            let mut holds = true;
            for &block in order {
                if let Block::ServedBy(end) = self.status(block)
                    && self.end_of_ring(block, |_| true)? != Some(end)
                {
                    cx.watch.check()?;
                    self.mix(block);
                    holds = false;
                }
            }
            if holds {
                return Ok(());
            }
        }
        self.blocks.fill(Block::Unknown);
        Ok(())
    }

    /// The one end that serves a block's ring, as far as that lies in the neighbours that `count`.
    fn end_of_ring(
        &mut self,
        block: Position,
        count: impl Fn(Block) -> bool,
    ) -> Result<Option<u32>> {
        let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
        let mut found = None;
        for row in around(block.0, self.shape.0) {
            for col in around(block.1, self.shape.1).filter(|&col| (row, col) != block) {
                let agrees = match self.status((row, col)) {
                    status if !count(status) => true,
                    Block::ServedBy(end) => *found.get_or_insert(end) == end,
                    _ => self.agrees_beside(block, (row, col), &mut found)?,
                };
                if !agrees {
                    return Ok(None);
                }
            }
        }
        Ok(found)
    }

    /// Whether one end serves the part of a block's ring that lies in a neighbour, and is the one
    /// `found` so far.
    fn agrees_beside(
        &mut self,
        block: Position,
        neighbour: Position,
        found: &mut Option<u32>,
    ) -> Result<bool> {
        let Arrays { grid, automaton, .. } = self.forest.arrays;
        let near = |block: usize, neighbour: usize, reach: usize, side: usize| {
            let end = ((block + 1) * BLOCK + reach).min((neighbour + 1) * BLOCK).min(side);
            (block * BLOCK).saturating_sub(reach).max(neighbour * BLOCK)..end
        };
        let rows = near(block.0, neighbour.0, self.reach.0, grid.board.rows());
        let cols = near(block.1, neighbour.1, self.reach.1, grid.board.cols());
        for state in 0..automaton.states.len() as u32 {
            for at in rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col))) {
                if self.forest.is_reached(Node { at, state }) {
                    let end = self.end_of(Node { at, state })?;
                    if *found.get_or_insert(end) != end {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    /// The end that serves a node that was reached, if the guesses are right.
    #[inline(always)]
    fn end_of(&mut self, node: Node) -> Result<u32> {
        loop {
            let top = match self.forest.top(node) {
                Top::End(end) => return Ok(end),
                Top::Unlinked(top) => top,
            };
            match self.status(block_of(top.at)) {
                Block::ServedBy(end) => return Ok(end),
                Block::Unknown => self.mix(block_of(top.at)),
                Block::Mixed => self.forest.link(top)?,
            }
        }
    }

    fn mix(&mut self, (row, col): Position) {
        if mem::replace(&mut self.blocks[row * self.shape.1 + col], Block::Mixed) != Block::Mixed {
            self.forest.link_block(corner_of((row, col)));
            self.forest.shorten(corner_of((row, col)));
        }
    }

    #[inline]
    fn status(&self, (row, col): Position) -> Block {
        self.blocks[row * self.shape.1 + col]
    }
}

/// A block's row and column among the blocks.
#[inline]
fn block_of((row, col): Position) -> Position {
    (row / BLOCK, col / BLOCK)
}

#[inline]
fn corner_of((row, col): Position) -> Position {
    (row * BLOCK, col * BLOCK)
}

#[inline(always)]
fn fill(numbers: &mut [i32], costs: &[f64], number: impl Fn(usize) -> i32) {
    for (place, (out, &cost)) in numbers.iter_mut().zip(costs).enumerate() {
        *out = if cost < f64::INFINITY { number(place) } else { NO_END };
    }
}

/// The blocks that are seen to have a cost, going by the middle row of each.
fn cheapest_first(costs: &[f64], cols: usize) -> Vec<Position> {
    let mut blocks = Vec::new();
    for (row, band) in costs.chunks(BLOCK * cols).enumerate() {
        let runs = band[band.len() / cols / 2 * cols..][..cols].chunks(BLOCK).enumerate();
        // The bits of costs sort as costs do.
        let least = |run: &[f64]| run.iter().map(|cost| cost.to_bits()).fold(u64::MAX, u64::min);
        blocks.extend(runs.map(|(col, run)| (least(run), row as u32, col as u32)));
    }
    blocks.retain(|it| it.0 < f64::INFINITY.to_bits());
    blocks.sort_by_key(|it| it.0);
    blocks.into_iter().map(|(_, row, col)| (row as usize, col as usize)).collect()
}
