//! The kernel in which a step is one look-up.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cost::Cost;
use super::fold::{CLOSED, Codes, Fold, Folded};
use super::kernel::Kernel;
use super::layout::Layout;
use super::offered::Offered;
use crate::compile::Edge;
use crate::grid::{Grid, Stride};
use crate::{Move, Position};

/// The cells that decide which diagonals are allowed. Each is a bit of a *pattern*, set if open.
const SIDES: [Move; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

#[derive(Clone, Copy)]
struct Hop {
    offset: usize,
    /// Where its row begins in `entries`.
    row: usize,
}

pub(super) struct Lookup<C> {
    layout: Layout,
    codes: Codes,
    entries: Vec<Folded<C>>,
    hops: Vec<Hop>,
    /// The hops out of a node, by state, code of its cell and pattern.
    lists: Vec<Range<usize>>,
    heres: usize,
    /// The offsets of [`SIDES`], if corners matter.
    sides: Option<[usize; 4]>,
    /// On floors, if every hop has the same row.
    offered: Option<Offered<C>>,
}

impl<C: Cost> Lookup<C> {
    pub(super) fn new(fold: &Fold, layout: Layout) -> Self {
        let Fold { automaton, .. } = fold;
        // The first row forbids everything.
        let mut entries = vec![(0, C::UNREACHED); fold.codes()];
        let mut rows = FxHashMap::default();
        let mut row = |edge: Edge, here| {
            *rows.entry((fold.row_key(edge), here)).or_insert_with(|| {
                entries.extend(fold.row(edge, here));
                entries.len() - fold.codes()
            })
        };

        // A forbidden hop stays in its list, so that the loop's length is easy to predict.
        let (mut hops, mut lists) = (Vec::new(), Vec::new());
        let patterns = if fold.minds_corners { 1 << SIDES.len() } else { 1 };
        for state in &automaton.states {
            for (here, pattern) in
                (0..fold.heres()).flat_map(|it| (0..patterns).map(move |pattern| (it, pattern)))
            {
                lists.push(hops.len()..hops.len() + state.edges.len());
                hops.extend(state.edges.iter().map(|&edge| {
                    let stride = &automaton.strides[edge.stride];
                    let allowed = !fold.minds_corners || clears_corners(stride, pattern);
                    Hop {
                        offset: layout.offset(stride.offset),
                        row: if allowed { row(edge, here) } else { 0 },
                    }
                }));
            }
        }
        let sides = fold.minds_corners.then(|| SIDES.map(|side| layout.offset(side.into())));
        let row = |hop: &Hop| &entries[hop.row..][..fold.codes()];
        let has_one_row = || lists.len() == 1 && hops.iter().all(|hop| row(hop) == row(&hops[0]));
        let offered = (fold.grid.board.floors().is_some() && has_one_row())
            .then(|| Offered::new(hops.iter().map(|it| it.offset).collect(), layout.cells() as _))
            .flatten();
        let (codes, heres) = (fold.plane(layout), fold.heres());
        Self { layout, codes, entries, hops, lists, heres, sides, offered }
    }
}

fn clears_corners(stride: &Stride, pattern: usize) -> bool {
    let open_sides = SIDES.iter().enumerate().filter(|(bit, _)| pattern >> bit & 1 == 1);
    open_sides.filter(|(_, side)| stride.between().contains(&(**side).into())).count()
        >= stride.open_between.into()
}

impl<C: Cost> Kernel for Lookup<C> {
    type Cost = C;

    const REASON: &str = "the rule and the terrain fold into one table";

    #[inline]
    fn expand(
        &mut self,
        _: &Grid,
        nodes: impl ExactSizeIterator<Item = (usize, C)>,
        mut visit: impl FnMut(usize, C),
    ) {
        let (layout, codes, entries) = (self.layout, &self.codes[..], &self.entries[..]);
        if let (Some(offered), Some(&Hop { row, .. })) = (&mut self.offered, self.hops.first()) {
            let price = |to: usize| entries[row + usize::from(codes[to])].1;
            return offered.offer(nodes, |to, cost| visit(to, cost + price(to)));
        }
        for (node, cost) in nodes {
            let (cell, mut list) = layout.split(node);
            if self.heres > 1 {
                list = list * self.heres + usize::from(codes[cell]);
            }
            if let Some(sides) = self.sides {
                let is_open = |side: usize| usize::from(codes[cell.wrapping_add(side)] != CLOSED);
                list = sides.into_iter().rfold(list, |list, side| list << 1 | is_open(side));
            }
            for hop in &self.hops[self.lists[list].clone()] {
                let to = cell.wrapping_add(hop.offset);
                let (next, price) = entries[hop.row + usize::from(codes[to])];
                visit(layout.node(to, next as usize), cost + price);
            }
        }
    }

    fn clear(&mut self) {
        self.offered.iter_mut().for_each(Offered::clear);
    }

    fn refresh(&mut self, grid: &Grid, at: Position) {
        self.codes.refresh(grid, at, self.layout.cell(at));
    }

    fn can_enter(&self, cell: usize) -> bool {
        self.codes[cell] != CLOSED
    }
}
