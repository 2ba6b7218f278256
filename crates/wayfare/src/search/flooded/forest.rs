//! The way back from each node towards its seed, worked out where it is asked for.

use std::hint::select_unpredictable;
use std::mem;

use super::descents::{BLOCK, Descent, Descents};
use crate::context::Context;
use crate::node::Node;
use crate::search::arrays::Arrays;
use crate::search::pages::Pages;
use crate::search::trace::{self, Retrace};
use crate::{Limit, Position, Result, Speedup};

/// No node has this index, and new entries are zeros.
const UNLINKED: u32 = 0;
/// An entry from this up is a root, and the rest of it is the number of an end.
const ROOT: u32 = 1 << 31;
const UNREACHED: u32 = u32::MAX;
const SIDE: u32 = BLOCK as u32;
const AREA: u32 = SIDE * SIDE;
const ADVICE: &str = "the way back takes 4 bytes for each cell and state";

pub(super) struct Forest<'a> {
    pub(super) arrays: Arrays<'a>,
    /// A dearer label may not be final.
    max_cost: f64,
    descents: Option<Descents<'a>>,
    layout: Layout,
    entries: Entries,
}

/// As far back as a node's way is known.
pub(super) enum Top {
    End(u32),
    Unlinked(Node),
}

impl<'a> Forest<'a> {
    /// `number` gives that of the end on a cell.
    pub(super) fn new(
        cx: &Context,
        (arrays, max_cost): (Arrays<'a>, f64),
        number: impl Fn(Position) -> u32,
    ) -> Result<Self> {
        let (board, states) = (&cx.grid.board, arrays.automaton.states.len());
        let [rows, cols] = [board.rows(), board.cols()].map(|side| side.div_ceil(BLOCK));
        let layers = rows as u64 * cols as u64 * states as u64 + 1;
        cx.afford(arrays.labels.bytes() + 4 * layers * u64::from(AREA), ADVICE)?;
        if layers > (ROOT / AREA).into() {
            return Err(Limit::Numbers(ROOT.into()).into());
        }
        let mut forest = Self {
            arrays,
            max_cost: max_cost.min(f64::MAX),
            descents: cx
                .options
                .allows(Speedup::Catchments)
                .then(|| Descents::new(arrays))
                .flatten(),
            layout: Layout { states: states as u32, blocks_per_row: cols as u32 },
            entries: Entries::new(layers as u32),
        };
        for seed in arrays.ends.seeds.iter().filter(|seed| arrays.is_start(seed.node)) {
            *forest.entries.at(forest.layout.index(seed.node)) = ROOT | number(seed.node.at);
        }
        Ok(forest)
    }

    #[inline]
    pub(super) fn is_reached(&self, node: Node) -> bool {
        match self.entries.get(self.layout.index(node)) {
            UNLINKED => self.arrays.labels.label(node) <= self.max_cost,
            entry => entry != UNREACHED,
        }
    }

    /// Links those nodes of a block that can be linked together. The rest need [`link`](Self::link).
    pub(super) fn link_block(&mut self, corner: Position) {
        let Self { descents: Some(descents), layout, entries, .. } = self else { return };
        descents.find(
            corner,
            self.max_cost,
            #[inline(always)]
            |first, descents| {
                let index = layout.index(first);
                let entries = &mut entries.layer(index)[(index % AREA) as usize..][..BLOCK];
                for col in 0..BLOCK {
                    let (entry, descent) = (entries[col], descents[col]);
                    let parent = descent.from(first.at.0 as u32, (first.at.1 + col) as u32);
                    let is_reached = descent != Descent::UNREACHED;
                    let found = select_unpredictable(is_reached, layout.place(parent), UNREACHED);
                    let is_new = (entry == UNLINKED) & (descent != Descent::NONE);
                    entries[col] = select_unpredictable(is_new, found, entry);
                }
            },
        );
    }

    /// Moves a block's links on towards its edge, with no branches for [`top`](Self::top) to miss.
    pub(super) fn shorten(&mut self, corner: Position) {
        let first = self.layout.index(Node { at: corner, state: 0 });
        let entries = self.entries.layer(first);
        let mut skip = |place: usize| {
            let (entry, next) = (entries[place], entries[(entries[place] % AREA) as usize]);
            let is_inside = (entry / AREA == first / AREA) & (next != UNLINKED);
            entries[place] = select_unpredictable(is_inside, next, entry);
        };
        (0..AREA as usize).for_each(&mut skip);
        (0..AREA as usize).rev().for_each(&mut skip);
        (0..AREA as usize).for_each(&mut skip);
    }

    /// Makes every node of a block a root, reached or not.
    pub(super) fn serve(&mut self, corner: Position, end: u32) {
        let first = self.layout.index(Node { at: corner, state: 0 }) / AREA;
        (first..first + self.layout.states).for_each(|layer| self.entries.fill(layer, ROOT | end));
    }

    /// Links a node that was reached. Over free steps this goes on to the edge of the plateau, so
    /// that no links form a circle.
    pub(super) fn link(&mut self, node: Node) -> Result<()> {
        let Self { arrays, layout, entries, .. } = self;
        let label = arrays.labels.label(node);
        let is_done =
            |it| entries.get(layout.index(it)) != UNLINKED || arrays.labels.label(it) < label;
        for &[before, node] in trace::trace(arrays, node, is_done)?.array_windows() {
            *entries.at(layout.index(node)) = layout.index(before);
        }
        Ok(())
    }

    /// The cell before a node that was reached, unless it is a seed. No [`top`](Self::top) may have
    /// been asked for yet.
    pub(super) fn cell_before(&mut self, node: Node) -> Result<Option<Position>> {
        let index = self.layout.index(node);
        if self.entries.get(index) == UNLINKED {
            self.link(node)?;
        }
        Ok(Some(self.entries.get(index)).filter(|&it| it < ROOT).map(|it| self.layout.node(it).at))
    }

    /// The end of each reached node along a row of a block, if it is at most one link away.
    #[inline(always)]
    pub(super) fn known_ends(
        &self,
        first: Position,
        state: impl Fn(usize) -> u32,
    ) -> impl Fn(usize) -> Option<u32> {
        let first = self.layout.index(Node { at: first, state: 0 });
        move |place| {
            let index = first + state(place) * AREA + place as u32;
            let entry = self.entries.get(index);
            self.entries.get(select_unpredictable(entry < ROOT, entry, index)).checked_sub(ROOT)
        }
    }

    /// Follows the links from a node that was reached, and gives the nodes on the way a short cut.
    #[inline(always)]
    pub(super) fn top(&mut self, node: Node) -> Top {
        let mut index = self.layout.index(node);
        let (mut last, mut top) = (index, self.entries.get(index));
        while (1..ROOT).contains(&top) {
            (last, top) = (top, self.entries.get(top));
        }
        if top == UNLINKED {
            top = last;
        }
        while index != last {
            index = mem::replace(self.entries.at(index), top);
        }
        if top < ROOT { Top::Unlinked(self.layout.node(top)) } else { Top::End(top - ROOT) }
    }
}

/// For each node, the index of an ancestor, or a root. A layer has one entry for all its nodes until
/// it is written to.
struct Entries {
    entries: Pages<u32>,
    used: u32,
    /// Where each layer's entries begin, and a mask for the place among them. So reading one takes
    /// no branch, which would be a coin toss where catchments meet.
    layers: Vec<(u32, u32)>,
}

impl Entries {
    fn new(layers: u32) -> Self {
        let entries = Pages::zeroed(layers as usize * (1 + AREA as usize));
        Self { entries, used: layers, layers: (0..layers).map(|layer| (layer, 0)).collect() }
    }

    #[inline(always)]
    fn get(&self, index: u32) -> u32 {
        let (first, mask) = self.layers[(index / AREA) as usize];
        self.entries[(first + (index & mask)) as usize]
    }

    #[inline(always)]
    fn at(&mut self, index: u32) -> &mut u32 {
        &mut self.layer(index)[(index % AREA) as usize]
    }

    #[inline(always)]
    fn layer(&mut self, index: u32) -> &mut [u32; AREA as usize] {
        let Self { entries, used, layers } = self;
        let (first, mask) = &mut layers[(index / AREA) as usize];
        if *mask == 0 {
            let entry = entries[*first as usize];
            (*first, *mask, *used) = (*used, AREA - 1, *used + AREA);
            entries[*first as usize..*used as usize].fill(entry);
        }
        &mut entries[*first as usize..].as_chunks_mut().0[0]
    }

    fn fill(&mut self, layer: u32, entry: u32) {
        self.layers[layer as usize] = (layer, 0);
        self.entries[layer as usize] = entry;
    }
}

/// Indexes nodes by layer, which is a block and a state, and then by row and column.
struct Layout {
    states: u32,
    blocks_per_row: u32,
}

impl Layout {
    #[inline(always)]
    fn index(&self, Node { at: (row, col), state }: Node) -> u32 {
        self.place([row as u32, col as u32, state])
    }

    /// It wraps round, since lanes with no descent give it any numbers.
    #[inline(always)]
    fn place(&self, [row, col, state]: [u32; 3]) -> u32 {
        let block = (row / SIDE).wrapping_mul(self.blocks_per_row).wrapping_add(col / SIDE);
        let layer = block.wrapping_mul(self.states).wrapping_add(state + 1);
        layer.wrapping_mul(AREA) | (row % SIDE * SIDE) | (col % SIDE)
    }

    #[inline(always)]
    fn node(&self, index: u32) -> Node {
        let (block, state) = ((index / AREA - 1) / self.states, (index / AREA - 1) % self.states);
        let row = block / self.blocks_per_row * SIDE + index / SIDE % SIDE;
        let col = block % self.blocks_per_row * SIDE + index % SIDE;
        Node { at: (row as usize, col as usize), state }
    }
}
