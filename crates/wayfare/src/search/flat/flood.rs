//! The search itself: Dijkstra's algorithm or A*, a bucket at a time.
//!
//! Whether a step improves a label is a coin toss, so nothing here branches on it. Steps are listed
//! with a flag each, and the flags are then read 64 at a time. No address that is written depends
//! on a label, so the processor can wait for many labels at once.

use std::hint::black_box;

use super::cost::Cost;
use super::dominators::{Credit, Dominators};
use super::flagged::{FlaggedBuffer, Writer};
use super::gated::Gated;
use super::kernel::{Kernel, States};
use super::layout::Layout;
use super::queue::{Entry, Queue, Shape};
use crate::context::Context;
use crate::grid::Grid;
use crate::hubs::Hubs;
use crate::node::{Node, Seed};
use crate::scratch::Scratch;
use crate::search::bits::ones;
use crate::search::bound::Bound;
use crate::search::ends::Ends;
use crate::search::engine::Labels;
use crate::search::gates::Gates;
use crate::search::pages::Pages;
use crate::{Board, Position, Result};

/// About how many cells a near search strays beyond its ends.
const WARM_MARGIN: usize = 8;
/// Visits between two trips to the queue: few enough that the lists stay in the nearest cache.
const VISITS_PER_CHUNK: usize = 1024;

/// What one search looks for.
pub(super) struct Aim<'a> {
    pub(super) ends: &'a Ends,
    /// Sorted cells.
    pub(super) goals: Vec<usize>,
    pub(super) max_cost: f64,
    pub(super) bound: Option<Bound<'a>>,
    /// Whether dominated labels may be dropped.
    pub(super) prunes: bool,
}

/// A kernel, and the labels of its latest search.
pub(super) struct Flood<K: Kernel> {
    pub(super) kernel: K,
    pub(super) layout: Layout,
    states: States,
    /// For each state of the automaton, the labelled one that shows its cost.
    shown: Vec<Option<u32>>,
    dominators: Option<Dominators<K::Cost>>,
    gated: Option<Gated<K::Cost>>,
    hubs: Hubs,
    bytes: u64,
    /// Sorted by node.
    pub(super) seeds: Vec<Entry<K::Cost>>,
    pub(super) labels: Pages<K::Cost>,
    queue: Queue<K::Cost>,
    batch: Vec<Entry<K::Cost>>,
    offers: FlaggedBuffer<Entry<K::Cost>>,
    improved: Vec<Entry<K::Cost>>,
    /// The nodes that have labels, until there are so many that clearing them all is faster.
    touched: Vec<u32>,
    credit: Credit,
    /// The cheapest accepting node on a goal so far.
    best: Option<Entry<K::Cost>>,
}

impl<K: Kernel> Flood<K> {
    pub(super) fn new(
        cx: &Context,
        (mut kernel, states): (K, States),
        layout: Layout,
        dominators: Option<Dominators<K::Cost>>,
        gates: Option<&Gates>,
        bytes: u64,
    ) -> Result<Self> {
        let nodes = layout.nodes() as usize;
        let visits = VISITS_PER_CHUNK.min(nodes);
        // Where chains are contracted, an accepting state shows the label of a hub that accepts.
        let shown = |hubs: &Vec<u32>| {
            hubs.iter().copied().find(|&hub| hubs.len() == 1 || states.accepting[hub as usize])
        };
        Ok(Self {
            shown: states.entered.iter().map(shown).collect(),
            queue: Queue::new(Shape::suiting::<K::Cost>(sample_prices(
                cx.grid,
                &mut kernel,
                &layout,
            ))),
            kernel,
            layout,
            states,
            dominators,
            gated: gates.map(|gates| Gated::new(gates, &layout)),
            hubs: Hubs::default(),
            bytes,
            seeds: Vec::new(),
            labels: Pages::filled_under(&cx.watch, K::Cost::UNREACHED, nodes)?,
            batch: Vec::new(),
            offers: FlaggedBuffer::default(),
            improved: Vec::with_capacity(visits),
            touched: Vec::with_capacity(visits),
            credit: Credit::default(),
            best: None,
        })
    }

    #[inline]
    fn place_of(&self, Node { at, state }: Node) -> Option<usize> {
        Some(self.layout.node(self.layout.cell(at), self.shown[state as usize]? as usize))
    }

    fn is_tracking(&self) -> bool {
        self.touched.len() < self.labels.len() / 16
    }

    fn clear(&mut self) {
        if self.is_tracking() {
            let labels = &mut self.labels[..];
            self.touched.iter().for_each(|&node| labels[node as usize] = K::Cost::UNREACHED);
        } else {
            self.labels.fill(K::Cost::UNREACHED);
        }
        self.touched.clear();
        self.queue.clear();
        self.hubs.clear();
        self.kernel.clear();
        self.batch.clear();
        (self.credit, self.best) = (Credit::default(), None);
    }

    /// Reads the ground between two cells close by in one go, so that its cache misses overlap.
    pub(super) fn warm(&self, board: &Board, start: Position, goal: Position) {
        let around = |a: usize, b: usize, len: usize| {
            a.min(b).saturating_sub(WARM_MARGIN)..len.min(a.max(b) + WARM_MARGIN)
        };
        let cols = around(start.1, goal.1, board.cols());
        for row in around(start.0, goal.0, board.rows()) {
            for cell in cols.clone().step_by(8).map(|col| self.layout.cell((row, col))) {
                black_box((self.labels[self.layout.node(cell, 0)], self.kernel.can_enter(cell)));
            }
        }
    }

    /// Labels every node cheaper than the cheapest goal, and returns that goal's.
    pub(super) fn run(&mut self, cx: &Context, aim: &Aim) -> Result<Option<usize>> {
        self.clear();
        self.seeds.clear();
        for &Seed { node: Node { at, state }, cost } in &aim.ends.seeds {
            let node = |&state: &u32| self.layout.node(self.layout.cell(at), state as usize) as u32;
            let nodes = self.states.entered[state as usize].iter().map(node);
            self.seeds.extend(nodes.map(|node| Entry { node, cost: K::Cost::floor(cost) }));
        }
        self.seeds
            .sort_by(|a, b| a.node.cmp(&b.node).then(a.cost.into().total_cmp(&b.cost.into())));
        self.seeds.dedup_by_key(|entry| entry.node);
        self.seeds.iter().for_each(|seed| self.labels[seed.node as usize] = seed.cost);
        self.improved.clone_from(&self.seeds);
        self.enqueue(aim);

        let chunk = (VISITS_PER_CHUNK / self.states.fan_out.max(1)).max(1);
        let mut batch = std::mem::take(&mut self.batch);
        while let Some(least) = self.queue.pop(&mut batch) {
            if least > aim.max_cost || self.best.is_some_and(|best| best.cost.into() <= least) {
                break;
            }
            for entries in batch.chunks(chunk) {
                let expanded = self.relax(cx.grid, aim, entries);
                self.enqueue(aim);
                cx.watch.count(expanded).map_err(|error| error.with_lower_bound(least))?;
            }
            batch.clear();
        }
        self.batch = batch;
        Ok(self.best.filter(|best| best.cost.into() <= aim.max_cost).map(|best| best.node as usize))
    }

    /// Expands the entries that are neither stale nor dominated, and returns how many those
    /// were. The labels that improve are left in `improved`.
    #[inline(never)]
    fn relax(&mut self, grid: &Grid, aim: &Aim, entries: &[Entry<K::Cost>]) -> usize {
        let Self { labels, offers, improved, credit, .. } = self;
        let labels = &mut labels[..];

        improved.clear();
        for entries in entries.chunks(64) {
            let is_fresh =
                |entry: &Entry<K::Cost>| u64::from(entry.cost <= labels[entry.node as usize]);
            let fresh = entries.iter().rfold(0, |bits, entry| 2 * bits + is_fresh(entry));
            improved.extend(ones(fresh).map(|index| entries[index]));
        }
        if let Some(dominators) = self.dominators.as_ref().filter(|_| aim.prunes) {
            dominators.prune(&self.layout, labels, improved, credit);
        }
        let expanded = improved.len();
        if let Some(gated) = &mut self.gated {
            gated.note(&self.layout, improved);
        }

        let offers = (offers, expanded * self.states.fan_out);
        let writer = match aim.prunes {
            true => list_offers::<K, true>(&mut self.kernel, grid, labels, improved, offers),
            false => list_offers::<K, false>(&mut self.kernel, grid, labels, improved, offers),
        };
        improved.clear();
        let mut take = |offer: Entry<K::Cost>| {
            // An earlier offer in this chunk may have gone to the same node.
            let label = &mut labels[offer.node as usize];
            if offer.cost < *label {
                *label = offer.cost;
                improved.push(offer);
            }
        };
        writer.for_each_flagged(&mut take);
        if let Some(gated) = &mut self.gated {
            gated.expand((grid, &self.layout), &mut self.hubs, take);
        }
        expanded
    }

    /// Queues the improved labels, and notes those on a goal.
    #[inline]
    fn enqueue(&mut self, aim: &Aim) {
        let is_tracking = self.is_tracking();
        let Self { queue, improved, touched, best, .. } = self;
        let (layout, improved) = (&self.layout, &improved[..]);
        if is_tracking {
            touched.extend(improved.iter().map(|entry| entry.node));
        }

        if let (Some(&first), Some(&last)) = (aim.goals.first(), aim.goals.last()) {
            let (first, span) = (layout.node(first, 0), layout.node(last - first + 1, 0));
            for &entry in improved.iter().filter(|it| (it.node as usize).wrapping_sub(first) < span)
            {
                let (cell, state) = layout.split(entry.node as usize);
                let is_goal = self.states.accepting[state]
                    && aim.goals.binary_search(&cell).is_ok()
                    && !aim.ends.refuses(Node { at: layout.position(cell), state: state as u32 });
                if is_goal && best.is_none_or(|best| entry.cost < best.cost) {
                    *best = Some(entry);
                }
            }
        }

        match &aim.bound {
            None => queue.extend(improved.iter().map(|&entry| (entry.cost, entry))),
            Some(bound) => queue.extend(improved.iter().map(|&entry| {
                let at = layout.position(layout.split(entry.node as usize).0);
                (entry.cost + K::Cost::of_bound(bound.from(at, at)), entry)
            })),
        }
    }
}

impl<K: Kernel> Scratch for Flood<K> {
    fn bytes(&self) -> u64 {
        self.bytes
    }

    fn refresh(&mut self, grid: &Grid, at: Position) {
        self.kernel.refresh(grid, at);
    }
}

impl<K: Kernel> Labels for Flood<K> {
    fn label(&self, node: Node) -> f64 {
        self.place_of(node).map_or(f64::INFINITY, |place| self.labels[place].widen())
    }

    fn read(&self, first: Node, out: &mut [f64]) {
        let Some(place) = self.place_of(first) else { return out.fill(f64::INFINITY) };
        let labels = self.labels[place..].iter().step_by(self.layout.states());
        out.iter_mut().zip(labels).for_each(|(out, label)| *out = label.widen());
    }

    fn hubs(&self) -> &Hubs {
        &self.hubs
    }
}

/// The steps out of these entries, each flagged if it improves a label. Out of line, its loop has
/// the registers to itself.
#[inline(never)]
fn list_offers<'a, K: Kernel, const PRUNES: bool>(
    kernel: &mut K,
    grid: &Grid,
    labels: &[K::Cost],
    entries: &[Entry<K::Cost>],
    (offers, room): (&'a mut FlaggedBuffer<Entry<K::Cost>>, usize),
) -> Writer<'a, Entry<K::Cost>> {
    let mut writer = offers.writer(room);
    let nodes = entries.iter().map(|it| (it.node as usize, it.cost));
    let offer = |node, cost| writer.push(Entry { node: node as u32, cost }, cost < labels[node]);
    match PRUNES {
        true => kernel.expand_beside(grid, labels, nodes, offer),
        false => kernel.expand(grid, nodes, offer),
    }
    writer
}

/// The prices of the steps out of some nodes spread over the board.
fn sample_prices<K: Kernel>(grid: &Grid, kernel: &mut K, layout: &Layout) -> Vec<f64> {
    let nodes = grid.board.scattered_cells().enumerate().filter_map(|(sample, at)| {
        let cell = layout.cell(at);
        let node = layout.node(cell, sample % layout.states());
        kernel.can_enter(cell).then_some((node, K::Cost::floor(0.0)))
    });
    let (nodes, mut prices) = (Vec::from_iter(nodes), Vec::with_capacity(128));
    kernel.expand(grid, nodes.into_iter(), |_, price| {
        prices.extend((price < K::Cost::UNREACHED).then(|| price.into()))
    });
    prices
}
