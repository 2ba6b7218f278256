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
//! Blocks are guessed cheapest first, from the cells around them whose ends are known by then. Any
//! that its whole ring does not bear out becomes mixed, and those that relied on it are tested
//! again. Each node then has the number of the node before it, and so of its seed.

use std::mem;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::descents::BLOCK;
use super::forest::{Forest, Top};
use crate::compile::Edge;
use crate::context::Context;
use crate::node::Node;
use crate::{Move, Position, Result, Speedup};

const NO_END: i32 = -1;
const UNKNOWN: i32 = -2;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Unknown,
    ServedBy(u32),
    Mixed,
}

/// The part of a block's ring that lies in one neighbour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Border {
    block: Position,
    neighbour: Position,
}

impl Border {
    /// Whether a move leads from the neighbour's side towards the block.
    fn is_crossed_by(self, (drow, dcol): Move) -> bool {
        let leads =
            |to: usize, from: usize, delta: i32| to == from || to.cmp(&from) == delta.cmp(&0);
        leads(self.block.0, self.neighbour.0, drow) && leads(self.block.1, self.neighbour.1, dcol)
    }
}

pub(super) struct Catchments<'a> {
    forest: Forest<'a>,
    /// For each cell, its cost, and the state that has it unless there is only one.
    costs: &'a [f64],
    states: &'a [u32],
    blocks: Vec<Block>,
    /// The rows and columns of blocks.
    shape: (usize, usize),
    reach: (usize, usize),
}

impl<'a> Catchments<'a> {
    pub(super) fn new(
        cx: &Context,
        forest: Forest<'a>,
        (costs, states): (&'a [f64], &'a [u32]),
    ) -> Result<Self> {
        let (grid, seeds, reach) = (cx.grid, &forest.arrays.ends.seeds, cx.grid.reach());
        let shape = (grid.board.rows().div_ceil(BLOCK), grid.board.cols().div_ceil(BLOCK));
        let blocks = vec![Block::Unknown; shape.0 * shape.1];
        let mut all = Self { forest, costs, states, blocks, shape, reach };
        let is_entered_by_ring =
            grid.shape.is_plain() && grid.links.is_empty() && reach.0.max(reach.1) <= BLOCK;
        if is_entered_by_ring && cx.options.allows(Speedup::Catchments) {
            seeds.iter().for_each(|seed| all.mix(block_of(seed.node.at)));
            let order = cheapest_first(costs, grid.board.cols());
            order.iter().try_for_each(|&block| all.guess(cx, block))?;
            all.prove(cx, &order)?;
        }
        for block in cells(0..shape.0, 0..shape.1) {
            if let Block::ServedBy(end) = all.status(block) {
                all.forest.serve(corner_of(block), end);
            }
        }
        Ok(all)
    }

    /// Writes the number of the end that serves each cell, or -1 where it has no cost.
    pub(super) fn write(&mut self, cx: &Context, numbers: &mut [i32]) -> Result<()> {
        let (costs, states, cols) = (self.costs, self.states, cx.grid.board.cols());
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
                                *it = self.end_of(node, |_| {})? as i32;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives a block the end of the cells around it, as far as those are known, if they agree.
    fn guess(&mut self, cx: &Context, block: Position) -> Result<()> {
        if self.status(block) != Block::Unknown {
            return Ok(());
        }
        let (mut found, mut agree) = (None, true);
        let mut note = |status| {
            if let Block::ServedBy(end) = status {
                agree &= *found.get_or_insert(end) == end;
            }
        };
        for neighbour in self.neighbours(block) {
            if self.status(neighbour) != Block::Mixed {
                note(self.status(neighbour));
                continue;
            }
            for at in self.cells_of(Border { block, neighbour }) {
                let cell = cx.grid.board.index(at) as usize;
                if self.costs[cell] < f64::INFINITY {
                    let state = self.states.get(cell).copied().unwrap_or(0);
                    note(match self.follow(Node { at, state })? {
                        Top::End(end) => Block::ServedBy(end),
                        Top::Unlinked(top) => self.status(block_of(top.at)),
                    });
                }
            }
        }
        match found.filter(|_| agree) {
            Some(end) => self.blocks[block.0 * self.shape.1 + block.1] = Block::ServedBy(end),
            None => cx.watch.check().map(|()| self.mix(block))?,
        }
        Ok(())
    }

    /// Mixes blocks until the ring of each other bears out its guess.
    fn prove(&mut self, cx: &Context, blocks: &[Position]) -> Result<()> {
        // For a block, the borders whose proof used its guess.
        let mut reliant = FxHashMap::<_, FxHashSet<Border>>::default();
        let mut due = Vec::new();
        for &block in blocks {
            due.extend(self.neighbours(block).map(|neighbour| Border { block, neighbour }));
            while let Some(border @ Border { block, .. }) = due.pop() {
                let mut last = None;
                let note = |source| {
                    if last.replace(source) != Some(source) {
                        reliant.entry(source).or_default().insert(border);
                    }
                };
                if self.belies(border, note)? {
                    cx.watch.check()?;
                    self.mix(block);
                    due.extend(reliant.remove(&block).into_iter().flatten());
                    due.extend(
                        self.neighbours(block).map(|it| Border { block: it, neighbour: block }),
                    );
                }
            }
        }
        Ok(())
    }

    /// Whether a block has a guess that a border contradicts. `note` gets each block whose own guess
    /// was relied on, the neighbour apart.
    fn belies(&mut self, border: Border, mut note: impl FnMut(Position)) -> Result<bool> {
        let Block::ServedBy(end) = self.status(border.block) else { return Ok(false) };
        if let Block::ServedBy(other) = self.status(border.neighbour) {
            return Ok(other != end);
        }
        let automaton = self.forest.arrays.automaton;
        let may_cross = |edge: &Edge| border.is_crossed_by(automaton.strides[edge.stride].mv());
        for (state, _) in (0..).zip(&automaton.states).filter(|it| it.1.edges.iter().any(may_cross))
        {
            for node in self.cells_of(border).map(|at| Node { at, state }) {
                if self.forest.is_reached(node) && self.end_of(node, &mut note)? != end {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn neighbours(&self, block: Position) -> impl Iterator<Item = Position> + use<> {
        let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
        let (rows, cols) = (around(block.0, self.shape.0), around(block.1, self.shape.1));
        cells(rows, cols).filter(move |&it| it != block)
    }

    fn cells_of(
        &self,
        Border { block, neighbour }: Border,
    ) -> impl Iterator<Item = Position> + use<> {
        let board = &self.forest.arrays.grid.board;
        let near = |block: usize, neighbour: usize, reach: usize, side: usize| {
            let end = ((block + 1) * BLOCK + reach).min((neighbour + 1) * BLOCK).min(side);
            (block * BLOCK).saturating_sub(reach).max(neighbour * BLOCK)..end
        };
        let rows = near(block.0, neighbour.0, self.reach.0, board.rows());
        cells(rows, near(block.1, neighbour.1, self.reach.1, board.cols()))
    }

    /// The end that serves a node that was reached. If a guess says so, `note` gets its block.
    #[inline(always)]
    fn end_of(&mut self, node: Node, mut note: impl FnMut(Position)) -> Result<u32> {
        loop {
            let block = match self.follow(node)? {
                Top::End(end) => return Ok(end),
                Top::Unlinked(top) => block_of(top.at),
            };
            if let Block::ServedBy(end) = self.status(block) {
                note(block);
                return Ok(end);
            }
            self.mix(block);
        }
    }

    /// Follows the way from a node that was reached, as far as it runs through mixed blocks.
    #[inline(always)]
    fn follow(&mut self, node: Node) -> Result<Top> {
        loop {
            match self.forest.top(node) {
                Top::Unlinked(top) if self.status(block_of(top.at)) == Block::Mixed => {
                    self.forest.link(top)?;
                }
                top => return Ok(top),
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

fn cells(rows: Range<usize>, cols: Range<usize>) -> impl Iterator<Item = Position> {
    rows.flat_map(move |row| cols.clone().map(move |col| (row, col)))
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
