//! The way back from every node at once: the node before each, and the end that it leads to.
//!
//! Tracing each node in turn would take many times as long as the search. So the steps into a state
//! are tested on a whole patch of the board, and only those nodes are traced that this leaves
//! without a parent: where steps are free, or the rule reads values.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};

use crate::board::convert;
use crate::context::Context;
use crate::grid::Patch;
use crate::interner::Interner;
use crate::node::Node;
use crate::search::arrays::Arrays;
use crate::search::pages::Pages;
use crate::search::rounding::OF_STEP;
use crate::search::trace::{self, Retrace};
use crate::{Limit, Position, Result};

/// Rows and columns tested at once: few enough to stay in the nearest caches.
const PATCH: (usize, usize) = (16, 128);
/// The nodes whose labels stay in registers while every step into them is tested.
const RUN: usize = 16;
/// An entry from this up is a root, and the rest of it is the number of an end.
const ROOT: u32 = 1 << 31;
/// After this many, about one node in a hundred lacks its root, and walking from those is quicker.
const SWEEPS: usize = 4;
const ADVICE: &str = "the way back takes 4 bytes for each cell and state";

pub(super) struct Forest<'a> {
    arrays: Arrays<'a>,
    /// For each row, state and column: the index of an ancestor, its own if none is known, or a root.
    entries: Pages<u32>,
}

/// A step into a state, by where its operands begin in a patch.
struct Source {
    before: usize,
    base: usize,
    toll: f64,
    rate: f64,
    /// What leads from the index of the node entered to that of the node left, in the low bits.
    back: f64,
}

impl<'a> Forest<'a> {
    /// `number` gives that of the end on a cell.
    pub(super) fn new(
        cx: &Context,
        arrays: Arrays<'a>,
        number: impl Fn(Position) -> u32,
    ) -> Result<Self> {
        let nodes = cx.grid.board.area() * arrays.automaton.states.len() as u64;
        cx.afford(arrays.labels.bytes() + 4 * nodes, ADVICE)?;
        if nodes >= ROOT.into() {
            return Err(Limit::Labels(ROOT.into()).into());
        }
        let mut forest = Self { arrays, entries: Pages::zeroed(nodes as usize) };
        if arrays.automaton.classes.count() == 1
            && !cx.grid.through_walls
            && cx.grid.board.floors().is_none()
        {
            forest.link_descents(cx)?;
        } else {
            forest.entries.iter_mut().zip(0..).for_each(|(entry, index)| *entry = index);
        }
        for seed in arrays.ends.seeds.iter().filter(|seed| arrays.is_start(seed.node)) {
            let index = forest.index(seed.node);
            forest.entries[index] = ROOT | number(seed.node.at);
        }
        Ok(forest)
    }

    /// The cell before a node that was reached, unless it is a seed.
    pub(super) fn cell_before(&mut self, node: Node) -> Result<Option<Position>> {
        let parent = self.ancestor(self.index(node))?;
        Ok((parent < ROOT).then(|| self.node(parent as usize).at))
    }

    /// Writes the number of the end that serves each cell with a cost, in the state given or the
    /// only one.
    pub(super) fn number_cells(
        mut self,
        cx: &Context,
        (costs, states): (&[f64], &[u32]),
        numbers: &mut [i32],
    ) -> Result<()> {
        for _ in 0..SWEEPS / 2 {
            cx.watch.check()?;
            shorten::<true>(&mut self.entries);
            shorten::<false>(&mut self.entries);
        }
        let cols = cx.grid.board.cols();
        for (row, (costs, numbers)) in costs.chunks(cols).zip(numbers.chunks_mut(cols)).enumerate()
        {
            cx.watch.check()?;
            let first = self.index(Node { at: (row, 0), state: 0 });
            let states = states.get(row * cols..).unwrap_or_default();
            for (col, (cost, number)) in costs.iter().zip(numbers).enumerate() {
                let index = first + states.get(col).map_or(0, |&state| state as usize * cols) + col;
                *number = match self.entries[index] {
                    _ if *cost == f64::INFINITY => -1,
                    root @ ROOT.. => (root - ROOT) as i32,
                    _ => (self.root(index)? - ROOT) as i32,
                };
            }
        }
        Ok(())
    }

    /// Walks back to a root, and gives it to all the nodes on the way.
    #[inline(never)]
    fn root(&mut self, first: usize) -> Result<u32> {
        let (mut root, mut entry) = (first as u32, first as u32);
        while root < ROOT {
            root = self.ancestor(root as usize)?;
        }
        while entry < ROOT {
            entry = std::mem::replace(&mut self.entries[entry as usize], root);
        }
        Ok(root)
    }

    /// A node's entry, for which it is traced if it has none.
    fn ancestor(&mut self, index: usize) -> Result<u32> {
        if self.entries[index] == index as u32 {
            let is_linked = |node| self.entries[self.index(node)] != self.index(node) as u32;
            let nodes = trace::trace(&self.arrays, self.node(index), is_linked)?;
            for &[before, node] in nodes.array_windows() {
                let (before, index) = (self.index(before), self.index(node));
                self.entries[index] = before as u32;
            }
        }
        Ok(self.entries[index])
    }

    /// Links each node that has a tight step from a cheaper one.
    fn link_descents(&mut self, cx: &Context) -> Result<()> {
        let Arrays { grid, automaton, labels, .. } = self.arrays;
        let (rows, cols) = (grid.board.rows(), grid.board.cols());
        let size = (PATCH.0.min(rows), PATCH.1.min(cols.next_multiple_of(RUN)));
        let pricings = automaton.planes.iter().map(|it| &*it.pricing);
        let mut patch = Patch::new(grid, pricings, size, grid.reach());
        let (layer, plane) = (patch.layer().len(), size.0 * patch.pitch);
        let (sources, planes) = self.sources(&patch, (layer, plane));
        let mut labelled = patch.layer().repeat(sources.len());
        let mut prices = vec![0.0; plane * planes.len().max(1)];

        for top in (0..rows).step_by(size.0) {
            cx.watch.check()?;
            for left in (0..cols).step_by(size.1) {
                patch.load(grid, (top, left));
                for (state, layer) in (0..).zip(labelled.chunks_mut(layer)) {
                    let read = |at, out: &mut _| labels.read(Node { at, state }, out);
                    patch.fill(grid, (top, left), layer, read);
                }
                for (&(basis, index), prices) in planes.iter().zip(prices.chunks_mut(plane)) {
                    let pricing = &automaton.planes[basis].pricing;
                    patch.price_into(grid, pricing, index, &automaton.strides[index], prices);
                }
                for (state, sources) in sources.iter().enumerate() {
                    let own = &labelled[state * layer + patch.offset((0, 0))..];
                    for row in 0..size.0.min(rows - top) {
                        let first = self.index(Node { at: (top + row, left), state: state as u32 });
                        let entries = &mut self.entries[first..][..size.1.min(cols - left)];
                        let operands = [own, &labelled, &prices].map(|it| &it[row * patch.pitch..]);
                        dispatch!(grid.simd, simd => link(simd, entries, first as u32, sources, operands));
                    }
                }
            }
        }
        Ok(())
    }

    /// The steps into each state, and the basis and move of each plane that they read.
    fn sources(
        &self,
        patch: &Patch,
        (layer, plane): (usize, usize),
    ) -> (Vec<Vec<Source>>, Vec<(usize, usize)>) {
        let Arrays { grid, automaton, .. } = self.arrays;
        let (states, cols) = (automaton.states.len() as i64, grid.board.cols() as i64);
        let mut planes = Interner::default();
        let mut into = |state: u32| {
            let steps = automaton.steps_into(state).iter().rev().flat_map(|&(from, edge)| {
                automaton.outcomes(edge).map(move |outcome| (from, edge.stride, outcome))
            });
            Vec::from_iter(steps.map(|(from, stride, outcome)| {
                let back @ (drow, dcol) = automaton.strides[stride].back().flat();
                let rows = i64::from(drow) * states + i64::from(from) - i64::from(state);
                Source {
                    before: from as usize * layer + patch.offset(back),
                    base: planes.code((outcome.plane as usize, stride)) as usize * plane,
                    toll: outcome.price().toll,
                    rate: outcome.price().rate,
                    back: f64::from_bits((rows * cols + i64::from(dcol)).cast_unsigned()),
                }
            }))
        };
        ((0..states as u32).map(&mut into).collect(), planes.items)
    }

    #[inline]
    fn index(&self, Node { at: (row, col), state }: Node) -> usize {
        let Arrays { grid, automaton, .. } = self.arrays;
        (row * automaton.states.len() + state as usize) * grid.board.cols() + col
    }

    fn node(&self, index: usize) -> Node {
        let (states, cols) = (self.arrays.automaton.states.len(), self.arrays.grid.board.cols());
        Node { at: (index / cols / states, index % cols), state: (index / cols % states) as u32 }
    }
}

/// Links a row of nodes, whose first has this index, wherever a step is a tight descent.
#[inline(always)]
fn link<S: Simd>(
    simd: S,
    entries: &mut [u32],
    first: u32,
    sources: &[Source],
    [own, labels, prices]: [&[f64]; 3],
) {
    const LANES: usize = 4;
    for (col, entries) in (0..).step_by(RUN).zip(entries.chunks_mut(RUN)) {
        let zeros = [f64x4::splat(simd, 0.0); RUN / LANES];
        let (mut after, mut limits, mut backs) = (zeros, zeros, zeros);
        for (part, own) in own[col..][..RUN].chunks_exact(LANES).enumerate() {
            after[part] = f64x4::from_slice(simd, own);
            // No more slack than a trace allows, which finds what this leaves out.
            limits[part] = after[part] + (after[part] * OF_STEP).min(0.5);
        }
        for source in sources {
            let labels = &labels[source.before + col..][..RUN];
            let bases = &prices[source.base + col..][..RUN];
            for part in 0..RUN / LANES {
                let before = f64x4::from_slice(simd, &labels[part * LANES..][..LANES]);
                let base = f64x4::from_slice(simd, &bases[part * LANES..][..LANES]);
                let is_tight = (before + (base * source.rate + source.toll)).simd_le(limits[part]);
                let descends = is_tight & before.simd_lt(after[part]);
                backs[part] = descends.select(f64x4::splat(simd, source.back), backs[part]);
            }
        }
        let mut parents = [0; RUN];
        for (lane, parent) in parents.iter_mut().enumerate() {
            let back = backs[lane / LANES][lane % LANES].to_bits() as u32;
            *parent = (first + (col + lane) as u32).wrapping_add(back);
        }
        convert(&parents, entries, |parent| parent);
    }
}

/// Gives each node the entry of its ancestor, if the sweep has passed that. So a root is carried as
/// far as a way runs with the sweep.
fn shorten<const UPWARDS: bool>(entries: &mut [u32]) {
    let runs = entries.len() / RUN;
    for run in (0..runs).map(|run| if UPWARDS { runs - 1 - run } else { run }) {
        if entries[run * RUN..][..RUN].iter().fold(ROOT, |all, entry| all & entry) == ROOT {
            continue;
        }
        for lane in 0..RUN {
            let index = run * RUN + if UPWARDS { RUN - 1 - lane } else { lane };
            // Any other node reads itself, since a branch here would be a coin toss.
            let (entry, own) = (entries[index], index as u32);
            let is_passed = if UPWARDS { entry.cast_signed() > own as i32 } else { entry < own };
            entries[index] = entries[select_unpredictable(is_passed, entry, own) as usize];
        }
    }
}
