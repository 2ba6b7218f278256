//! The kernel for a contracted automaton, in which an expansion walks whole chains of steps.
//!
//! A straight chain whose steps are priced alike has a *twin*: the same chain, begun one cell
//! further on. If the twin's label is no dearer than walking there, it dominates, and this chain
//! takes only the steps that the twin cannot. With runs of 4 to 10, most expansions then try one
//! end of a run, not seven.

use super::cost::Cost;
use super::flood::Flood;
use super::kernel::{Kernel, States};
use super::layout::Layout;
use super::link_prices::LinkPrices;
use crate::compile::{Contraction, Edge};
use crate::grid::Grid;
use crate::search::trace::{self, Retrace};
use crate::{Position, Result};

/// One step of a chain. Offsets are from where the chain began.
struct Link<P: LinkPrices> {
    cell: usize,
    key: P::Key,
    /// The node that it enters. If it enters none this is 0, where it improves nothing.
    node: usize,
    /// A step that enters several hubs is followed by a free link for each after the first.
    is_step: bool,
}

struct Chain<P: LinkPrices> {
    links: Vec<Link<P>>,
    /// The first link, and those after it that enter no hub.
    lead: usize,
    /// How many links the twin cannot stand in for.
    own: usize,
    /// The offset of the twin's node.
    twin: usize,
}

pub(super) struct Chains<P: LinkPrices> {
    layout: Layout,
    prices: P,
    /// The chains out of each hub.
    chains: Vec<Vec<Chain<P>>>,
    /// For each hub, every `(cell offset, hub)` whose chains may enter it.
    sources: Vec<Vec<(usize, usize)>>,
}

impl<C: Cost, P: LinkPrices<Cost = C>> Chains<P> {
    pub(super) fn new(
        grid: &Grid,
        contraction: &Contraction,
        (prices, mut key_of): (P, impl FnMut(Edge) -> P::Key),
        layout: Layout,
    ) -> (Self, States) {
        let mut sources = vec![Vec::new(); contraction.hubs.len()];
        let mut chain = |from: usize, steps: &[(Edge, usize)]| {
            let (mut links, mut cell) = (Vec::new(), 0_usize);
            for &(edge, state) in steps {
                cell = cell.wrapping_add(layout.offset(grid.strides[edge.stride].offset));
                let key = key_of(edge);
                let mut nodes = contraction.entered[state].iter().map(|&hub| {
                    sources[hub as usize].push((cell, from));
                    cell.wrapping_mul(layout.states()).wrapping_add(hub as usize).wrapping_sub(from)
                });
                links.push(Link {
                    cell,
                    key: key.clone(),
                    node: nodes.next().unwrap_or(0),
                    is_step: true,
                });
                links.extend(nodes.map(|node| Link {
                    cell,
                    key: P::free_after(&key),
                    node,
                    is_step: false,
                }));
            }
            Chain::new(links, contraction.own_steps(steps), &layout)
        };
        let hubs = contraction.hubs.iter().enumerate();
        let chains: Vec<Vec<_>> =
            hubs.map(|(from, hub)| hub.chains.iter().map(|it| chain(from, it)).collect()).collect();

        let visits =
            |chains: &Vec<Chain<P>>| chains.iter().map(|it| 1 + it.links.len() - it.lead).sum();
        let states = States {
            accepting: contraction.hubs.iter().map(|hub| hub.accepting).collect(),
            entered: contraction.entered.clone(),
            fan_out: chains.iter().map(visits).max().unwrap_or(0),
        };
        (Self { layout, prices, chains, sources }, states)
    }

    /// The cheapest way along a chain from one hub to another, and its cost counted from `cost`.
    fn cheapest_links(&self, from: usize, cost: C, to: usize) -> (C, &[Link<P>]) {
        let (cell, hub) = self.layout.split(from);
        let mut best = (C::UNREACHED, &[][..]);
        for Chain { links, .. } in &self.chains[hub] {
            let mut cost = cost;
            for (index, link) in links.iter().enumerate() {
                let Some(paid) = link.follow(&self.prices.prices(), cell, cost) else { break };
                cost = paid;
                if from.wrapping_add(link.node) == to && cost < best.0 {
                    best = (cost, &links[..=index]);
                }
            }
        }
        best
    }

    #[inline(always)]
    fn walk(
        &self,
        nodes: impl ExactSizeIterator<Item = (usize, C)>,
        label: impl Fn(usize) -> C,
        mut visit: impl FnMut(usize, C),
    ) {
        let prices = self.prices.prices();
        for (node, cost) in nodes {
            let (cell, hub) = self.layout.split(node);
            for &Chain { ref links, lead, own, twin } in &self.chains[hub] {
                let follow = |cost, link: &Link<P>| link.follow(&prices, cell, cost);
                let Some(at_twin) = follow(cost, &links[0]) else { continue };
                if links[0].node != 0 {
                    visit(node.wrapping_add(links[0].node), at_twin);
                }
                let Some(cost) = links[1..lead].iter().try_fold(at_twin, follow) else { continue };
                let is_dominated = label(node.wrapping_add(twin)) <= at_twin;
                let rest = if is_dominated { &links[lead..own] } else { &links[lead..] };
                rest.iter().try_fold(cost, |cost, link| {
                    follow(cost, link).inspect(|&cost| visit(node.wrapping_add(link.node), cost))
                });
            }
        }
    }
}

impl<P: LinkPrices> Chain<P> {
    fn new(links: Vec<Link<P>>, own_steps: usize, layout: &Layout) -> Self {
        let lead = 1 + links[1..].iter().take_while(|link| link.node == 0).count();
        let steps: Vec<_> = (0..links.len()).filter(|&link| links[link].is_step).collect();
        let is_level = steps.iter().all(|&link| links[link].key == links[0].key);
        let shared = steps.get(own_steps).filter(|_| is_level);
        let own = shared.map_or(links.len(), |&link| link.max(lead));
        Self { twin: links[0].cell.wrapping_mul(layout.states()), links, lead, own }
    }
}

impl<C: Cost, P: LinkPrices<Cost = C>> Link<P> {
    /// The cost after this link, unless it is forbidden.
    #[inline(always)]
    fn follow(
        &self,
        prices: &impl Fn(&P::Key, usize) -> C,
        first_cell: usize,
        cost: C,
    ) -> Option<C> {
        let price = prices(&self.key, first_cell.wrapping_add(self.cell));
        Some(cost + price).filter(|&cost| cost < C::UNREACHED)
    }
}

impl<C: Cost, P: LinkPrices<Cost = C>> Kernel for Chains<P> {
    type Cost = C;

    const REASON: &str = P::REASON;

    #[inline]
    fn expand(
        &mut self,
        _: &Grid,
        nodes: impl ExactSizeIterator<Item = (usize, C)>,
        visit: impl FnMut(usize, C),
    ) {
        self.walk(nodes, |_| C::UNREACHED, visit);
    }

    #[inline]
    fn expand_beside(
        &mut self,
        _: &Grid,
        labels: &[C],
        nodes: impl ExactSizeIterator<Item = (usize, C)>,
        visit: impl FnMut(usize, C),
    ) {
        self.walk(nodes, |node| labels[node], visit);
    }

    fn refresh(&mut self, grid: &Grid, at: Position) {
        self.prices.refresh(grid, &self.layout, at);
    }

    fn can_enter(&self, cell: usize) -> bool {
        self.prices.can_enter(cell)
    }
}

impl<C: Cost, P: LinkPrices<Cost = C>> Flood<Chains<P>> {
    /// The cells of the cheapest route to a hub.
    pub(super) fn path_to(&self, goal: usize) -> Result<Vec<Position>> {
        let hubs = trace::trace(self, goal, |_| false)?;
        let mut cells = vec![self.layout.split(hubs[0]).0];
        for &[from, to] in hubs.array_windows() {
            let (_, links) = self.kernel.cheapest_links(from, C::zeroed(), to);
            let (first, _) = self.layout.split(from);
            cells
                .extend(links.iter().filter(|it| it.is_step).map(|it| first.wrapping_add(it.cell)));
        }
        Ok(cells.into_iter().map(|cell| self.layout.position(cell)).collect())
    }
}

impl<C: Cost, P: LinkPrices<Cost = C>> Retrace for Flood<Chains<P>> {
    type Node = usize;

    fn is_start(&self, node: usize) -> bool {
        let seed = self.seeds.binary_search_by_key(&node, |seed| seed.node as usize);
        seed.is_ok_and(|seed| self.seeds[seed].cost <= self.labels[node])
    }

    fn tight_steps_to(&self, node: usize) -> impl Iterator<Item = (usize, bool)> {
        let (Self { kernel, layout, labels, .. }, (cell, hub)) = (self, self.layout.split(node));
        kernel.sources[hub].iter().filter_map(move |&(offset, hub)| {
            let cell =
                Some(cell.wrapping_sub(offset)).filter(|&it| (it as u64) < layout.cells())?;
            let before = Some(layout.node(cell, hub)).filter(|&it| labels[it] <= labels[node])?;
            (kernel.cheapest_links(before, labels[before], node).0 <= labels[node])
                .then_some((before, labels[before] < labels[node]))
        })
    }

    fn order(&self, node: usize) -> (u64, u64) {
        let position = |node| self.layout.position(self.layout.split(node).0);
        (trace::distance(position(node), position(self.seeds[0].node as usize)), node as u64)
    }
}
