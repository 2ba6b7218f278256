//! The bucket search's use of [`Gates`].

use super::cost::Cost;
use super::layout::Layout;
use super::queue::Entry;
use crate::grid::Grid;
use crate::hubs::Hubs;
use crate::node::Node;
use crate::search::gates::Gates;

pub(super) struct Gated<C> {
    gates: Gates,
    /// A bit for each cell, set on a gate.
    bits: Vec<u64>,
    waiting: Vec<Entry<C>>,
}

impl<C: Cost> Gated<C> {
    pub(super) fn new(gates: &Gates, layout: &Layout) -> Self {
        let mut bits = vec![0; layout.cells().div_ceil(64) as usize];
        for cell in gates.cells.iter().map(|&at| layout.cell(at)) {
            bits[cell / 64] |= 1 << (cell % 64);
        }
        Self { gates: gates.clone(), bits, waiting: Vec::new() }
    }

    /// Notes the entries on gates, and takes out those that the kernel must not expand.
    #[inline]
    pub(super) fn note(&mut self, layout: &Layout, entries: &mut Vec<Entry<C>>) {
        let is_gate = |entry: &Entry<C>| {
            let (cell, _) = layout.split(entry.node as usize);
            self.bits[cell / 64] >> (cell % 64) & 1 == 1
        };
        self.waiting.extend(entries.iter().copied().filter(is_gate));
        if self.gates.takes_all && !self.waiting.is_empty() {
            entries.retain(|entry| !is_gate(entry));
        }
    }

    /// Offers what the entries that were noted lead to.
    pub(super) fn expand(
        &mut self,
        (grid, layout): (&Grid, &Layout),
        hubs: &mut Hubs,
        mut offer: impl FnMut(Entry<C>),
    ) {
        for Entry { node, cost } in self.waiting.drain(..) {
            let (cell, state) = layout.split(node as usize);
            let from = Node { at: layout.position(cell), state: state as u32 };
            self.gates.expand(grid, hubs, (from, cost.into()), |to, price| {
                let node = layout.node(layout.cell(to.at), to.state as usize) as u32;
                offer(Entry { node, cost: cost + C::floor(price) });
            });
        }
    }
}
