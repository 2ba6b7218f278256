//! Finds a parent for all the nodes of a block at once, in a fraction of the time of tracing each.
//!
//! A *descent* is a tight step from a cheaper node. Each step into a state is tested on a whole row
//! of the block, against a plane of prices. Where steps are free, a node may have none.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};

use crate::grid::Patch;
use crate::interner::Interner;
use crate::node::Node;
use crate::search::arrays::Arrays;
use crate::search::rounding::OF_STEP;
use crate::{Move, Position};

/// The side of a block. A row's labels stay in registers while every step into them is tested.
pub(super) const BLOCK: usize = 16;
const LANES: usize = 4;

pub(super) struct Descents<'a> {
    arrays: Arrays<'a>,
    patch: Patch,
    /// The steps into each state.
    sources: Vec<Vec<Source>>,
    /// The basis and the move of each plane.
    planes: Vec<(usize, usize)>,
    labels: Vec<f64>,
    prices: Vec<f64>,
}

/// A step into a state, by where its operands begin.
struct Source {
    before: usize,
    base: usize,
    toll: f64,
    rate: f64,
    /// The bits of its [`Descent`].
    descent: f64,
}

/// The state left, and then a byte each for the rows and the columns back to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Descent(u32);

impl Descent {
    pub(super) const NONE: Self = Self(0);
    pub(super) const UNREACHED: Self = Self(1);

    fn new(state: u32, (drow, dcol): Move) -> Self {
        Self(state << 16 | ((drow + 128) << 8 | (dcol + 128)).cast_unsigned())
    }

    /// The row, the column and the state of the node left, given those of the cell entered.
    #[inline(always)]
    pub(super) fn from(self, row: u32, col: u32) -> [u32; 3] {
        let back = |at: u32, byte: u32| (at + (byte & 255)).wrapping_sub(128);
        [back(row, self.0 >> 8), back(col, self.0), self.0 >> 16]
    }
}

impl<'a> Descents<'a> {
    /// `None` unless planes give the prices.
    pub(super) fn new(arrays: Arrays<'a>) -> Option<Self> {
        let Arrays { grid, automaton, .. } = arrays;
        let is_flat = grid.board.floors().is_none() && grid.reach().0.max(grid.reach().1) <= BLOCK;
        let states = automaton.states.len();
        if !is_flat || states >= 1 << 16 || automaton.classes.count() > 1 || grid.through_walls {
            return None;
        }
        let pricings = automaton.planes.iter().map(|it| &*it.pricing);
        let patch = Patch::new(grid, pricings, (BLOCK, BLOCK), grid.reach());
        let (layer, plane) = (patch.layer(), BLOCK * patch.pitch);
        let mut planes = Interner::default();
        let mut into = |state: u32| {
            let steps = automaton.steps_into(state).iter().rev().flat_map(|&(from, edge)| {
                automaton.outcomes(edge).map(move |outcome| (from, edge.stride, outcome))
            });
            Vec::from_iter(steps.map(|(from, stride, outcome)| {
                let back = automaton.strides[stride].back().flat();
                Source {
                    before: from as usize * layer.len() + patch.offset(back),
                    base: planes.code((outcome.plane as usize, stride)) as usize * plane,
                    toll: outcome.price().toll,
                    rate: outcome.price().rate,
                    descent: f64::from_bits(Descent::new(from, back).0.into()),
                }
            }))
        };
        let sources = (0..states as u32).map(&mut into).collect();
        let (labels, prices) = (layer.repeat(states), vec![0.0; plane * planes.items.len().max(1)]);
        Some(Self { arrays, patch, sources, planes: planes.items, labels, prices })
    }

    /// Calls `link` with the first node of each row and state of a block, and the descents into it
    /// and those to its right.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        corner: Position,
        max_cost: f64,
        mut link: impl FnMut(Node, [Descent; BLOCK]),
    ) {
        let Self { arrays, patch, sources, labels, prices, .. } = self;
        let Arrays { grid, automaton, .. } = *arrays;
        let (layer, pitch) = (labels.len() / sources.len(), patch.pitch);
        patch.load(grid, corner);
        for (state, layer) in (0..).zip(labels.chunks_mut(layer)) {
            patch.fill(grid, corner, layer, |at, out| arrays.labels.read(Node { at, state }, out));
        }
        for (&(basis, index), prices) in self.planes.iter().zip(prices.chunks_mut(BLOCK * pitch)) {
            let pricing = &automaton.planes[basis].pricing;
            patch.price_into(grid, pricing, index, &automaton.strides[index], prices);
        }
        dispatch!(grid.simd, simd => for (state, sources) in sources.iter().enumerate() {
            let own = &labels[state * layer + patch.offset((0, 0))..];
            for row in 0..BLOCK.min(grid.board.rows() - corner.0) {
                let first = Node { at: (corner.0 + row, corner.1), state: state as u32 };
                let skipped = row * pitch;
                let operands = [&own[skipped..], &labels[skipped..], &prices[skipped..]];
                link(first, descend(simd, sources, max_cost, operands));
            }
        });
    }
}

#[inline(always)]
fn descend<S: Simd>(
    simd: S,
    sources: &[Source],
    max_cost: f64,
    [own, labels, prices]: [&[f64]; 3],
) -> [Descent; BLOCK] {
    let zeros = [f64x4::splat(simd, 0.0); BLOCK / LANES];
    let (mut after, mut limits, mut found) = (zeros, zeros, zeros);
    for (part, own) in own[..BLOCK].chunks_exact(LANES).enumerate() {
        after[part] = f64x4::from_slice(simd, own);
        // No more slack than a trace allows, which finds what this leaves out.
        limits[part] = after[part] + (after[part] * OF_STEP).min(0.5);
    }
    for source in sources {
        let (labels, bases) = (&labels[source.before..][..BLOCK], &prices[source.base..][..BLOCK]);
        for part in 0..BLOCK / LANES {
            let before = f64x4::from_slice(simd, &labels[part * LANES..][..LANES]);
            let base = f64x4::from_slice(simd, &bases[part * LANES..][..LANES]);
            let is_tight = (before + (base * source.rate + source.toll)).simd_le(limits[part]);
            let descends = is_tight & before.simd_lt(after[part]);
            found[part] = descends.select(f64x4::splat(simd, source.descent), found[part]);
        }
    }
    let unreached = f64x4::splat(simd, f64::from_bits(Descent::UNREACHED.0.into()));
    for part in 0..BLOCK / LANES {
        found[part] = after[part].simd_le(max_cost).select(found[part], unreached);
    }
    let mut descents = [Descent::NONE; BLOCK];
    for (lane, descent) in descents.iter_mut().enumerate() {
        *descent = Descent(found[lane / LANES][lane % LANES].to_bits() as u32);
    }
    descents
}
