//! The search itself: rounds of the cheapest tiles, until none can improve on the best goal.
//!
//! No two tiles of a round touch, so their visits cannot affect each other, and threads can share
//! them. Rounds do not depend on the number of threads, so neither does any label.

use std::mem;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::crew::with_crew;
use super::guide::Guide;
use super::program::Program;
use super::store::{Store, UNTOUCHED};
use super::visit::{Offer, Visit, Visitor, Windows};
use super::window::{AREA, Tile, Tiling};
use crate::Result;
use crate::context::Context;
use crate::heap::Heap;
use crate::hubs::Hubs;
use crate::node::{Node, Seed};
use crate::search::gates::TiledGates;
use crate::search::rounding::PROMISED;

/// A round takes one in this many of the tiles that wait. Taking more would visit some too early.
const SHARE: usize = 8;
/// Under a good bound most of those that wait are never needed.
const GUIDED_SHARE: usize = 64;
const MAX_ROUND: usize = 128;
/// The work that counts as reached beyond the tiles, since the first few take more than their share.
const FREE_TILES: usize = 16;

const ADVICE: &str = "a smaller board, a max_cost or a rule with fewer states would shrink it";

/// What one search looks for.
pub(super) struct Aim<'a> {
    pub(super) seeds: &'a [Seed],
    /// The nodes at which it may stop, each with what is still to pay there.
    pub(super) goals: &'a [Seed],
    pub(super) max_cost: f64,
    pub(super) guide: Guide<'a>,
    pub(super) gates: Option<&'a TiledGates<Tile>>,
    /// The instructions that it may spend for each cell that it reaches.
    pub(super) max_work: f64,
}

/// What the scheduler knows of a tile.
struct Waiting {
    /// The least of its offers', or infinity if it has none.
    key: f64,
    offers: Vec<Offer>,
    /// The last round that visited it or a neighbour.
    touched_in: u32,
}

struct Scheduler<'a, 'w> {
    tiling: Tiling,
    tiles: Vec<Waiting>,
    queue: Heap,
    waiting: usize,
    round: u32,
    windows: &'a Windows<'w>,
    unused: std::slice::ChunksExactMut<'w, f64>,
    slots: &'a mut [u32],
    used: usize,
    hubs: &'a mut Hubs,
}

/// Labels the nodes that the aim needs. Returns the cost up to which labels are final, or `None` if
/// that would take more than its `max_work`.
pub(super) fn flood(
    cx: &Context,
    program: &Program,
    aim: &Aim,
    store: &mut Store,
) -> Result<Option<f64>> {
    let (grid, tiling) = (cx.grid, store.tiling);
    let windows: Vec<_> = (0..tiling.count()).map(|_| OnceLock::new()).collect();
    let idle = |_| Waiting { key: f64::INFINITY, offers: Vec::new(), touched_in: 0 };
    store.slots.fill(UNTOUCHED);
    store.hubs.clear();
    let mut scheduler = Scheduler {
        tiling,
        tiles: (0..tiling.count()).map(idle).collect(),
        queue: Heap::default(),
        waiting: 0,
        round: 0,
        windows: &windows,
        unused: store.labels.chunks_exact_mut(tiling.window_len()),
        slots: &mut store.slots,
        used: 0,
        hubs: &mut store.hubs,
    };
    aim.seeds.iter().for_each(|&seed| scheduler.sow(aim, seed));

    let visits: Vec<_> = (0..MAX_ROUND).map(|_| Mutex::default()).collect();
    let worker = || {
        let (mut visitor, visits) = (Visitor::new(grid, program, &aim.guide, &windows), &visits);
        move |job: usize| visitor.visit(&mut lock(&visits[job]))
    };
    let ending =
        with_crew(cx.threads(), worker, |round| scheduler.run(cx, program, aim, &visits, round));
    store.used = store.used.max(scheduler.used);
    ending
}

fn lock(visit: &Mutex<Visit>) -> MutexGuard<'_, Visit> {
    visit.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Scheduler<'_, '_> {
    fn run(
        &mut self,
        cx: &Context,
        program: &Program,
        aim: &Aim,
        visits: &[Mutex<Visit>],
        round: &mut dyn FnMut(usize),
    ) -> Result<Option<f64>> {
        let mut goals = FxHashMap::<_, Vec<_>>::default();
        for goal in aim.goals {
            let (tile, index) = self.tiling.locate(goal.node.at, goal.node.state as usize);
            goals.entry(tile).or_default().push((index, goal.cost));
        }
        // A step of the best route may end in a ring, so tiles whose keys tie with it are visited too.
        let beyond = |cost: f64| (cost * (1.0 + PROMISED)).next_up();
        let (mut radius, mut work) = (beyond(aim.max_cost), 0);
        loop {
            let (least, tiles) = self.next_round(radius, &aim.guide);
            if tiles.is_empty() {
                return Ok(Some(radius));
            } else if work as f64 > aim.max_work * ((self.used + FREE_TILES) * AREA) as f64 {
                return Ok(None);
            }
            let new = tiles.iter().filter(|&&tile| self.slots[tile as usize] == UNTOUCHED).count();
            let bytes = (self.used + new) as u64 * self.tiling.window_bytes();
            let labels = new * self.tiling.rows.step * self.tiling.cols.step * program.states;
            let within_budgets = cx
                .afford(bytes, ADVICE)
                .and_then(|()| cx.watch.count(labels))
                .and_then(|()| cx.watch.check());
            within_budgets.map_err(|error| error.with_lower_bound(least))?;

            tiles
                .iter()
                .zip(visits)
                .for_each(|(&tile, visit)| self.prepare(tile, &mut lock(visit)));
            round(tiles.len());
            for visit in &visits[..tiles.len()] {
                let visit = &*lock(visit);
                work += visit.work;
                self.collect(visit);
                aim.gates.into_iter().for_each(|gates| self.pass(cx, aim, gates, visit.tile));
                if let Some((goals, window)) =
                    goals.get(&visit.tile).zip(self.windows[visit.tile as usize].get())
                {
                    let labels = window.read().unwrap_or_else(PoisonError::into_inner);
                    radius = goals
                        .iter()
                        .map(|&(index, cost)| beyond(labels[index] + cost))
                        .fold(radius, f64::min);
                }
            }
        }
    }

    /// The least key, and the cheapest tiles with keys below `radius`, no two of which touch.
    fn next_round(&mut self, radius: f64, guide: &Guide) -> (f64, Vec<Tile>) {
        self.round += 1;
        let (least, mut tiles, mut put_off) =
            (self.queue.least().unwrap_or(radius), Vec::new(), Vec::new());
        let share = if matches!(guide, Guide::Searched(..)) { GUIDED_SHARE } else { SHARE };
        let count = (self.waiting / share).clamp(1, MAX_ROUND);
        while tiles.len() + put_off.len() < count
            && self.queue.least().is_some_and(|key| key < radius)
        {
            let Some((key, tile, ())) = self.queue.pop() else { break };
            let waiting = &mut self.tiles[tile as usize];
            if key != waiting.key {
                continue;
            } else if waiting.touched_in == self.round {
                put_off.push((key, tile));
                continue;
            }
            (waiting.key, self.waiting) = (f64::INFINITY, self.waiting - 1);
            self.tiling
                .neighbourhood(tile as Tile)
                .for_each(|it| self.tiles[it as usize].touched_in = self.round);
            tiles.push(tile as Tile);
        }
        put_off.into_iter().for_each(|(key, tile)| self.queue.push(key, tile, ()));
        (least, tiles)
    }

    /// Gives a visit its window and its offers.
    fn prepare(&mut self, tile: Tile, visit: &mut Visit) {
        visit.is_first = self.slots[tile as usize] == UNTOUCHED;
        if let Some(labels) = visit.is_first.then(|| self.unused.next()).flatten() {
            self.windows[tile as usize].get_or_init(|| RwLock::new(labels));
            self.slots[tile as usize] = self.used as u32;
            self.used += 1;
        }
        (visit.tile, visit.offers) = (tile, mem::take(&mut self.tiles[tile as usize].offers));
    }

    fn collect(&mut self, visit: &Visit) {
        let mut first = 0;
        for &(neighbour, key, end) in &visit.neighbours {
            self.offer(neighbour, key, &visit.offers[mem::replace(&mut first, end)..end]);
        }
    }

    /// Takes the steps from the gates of a tile.
    fn pass(&mut self, cx: &Context, aim: &Aim, gates: &TiledGates<Tile>, tile: Tile) {
        let mut seeds = Vec::new();
        for from in gates.nodes_in(&tile) {
            let cost = self.label(from);
            if cost < f64::INFINITY {
                let note = |node, price| seeds.push(Seed { node, cost: cost + price });
                gates.gates.expand(cx.grid, self.hubs, (from, cost), note);
            }
        }
        seeds.retain(|seed| seed.cost < self.label(seed.node));
        seeds.into_iter().for_each(|seed| self.sow(aim, seed));
    }

    fn label(&self, Node { at, state }: Node) -> f64 {
        let (tile, index) = self.tiling.locate(at, state as usize);
        let window = self.windows[tile as usize].get();
        window.map_or(f64::INFINITY, |it| it.read().unwrap_or_else(PoisonError::into_inner)[index])
    }

    fn sow(&mut self, aim: &Aim, Seed { node: Node { at, state }, cost }: Seed) {
        let (tile, index) = self.tiling.locate(at, state as usize);
        self.offer(tile, cost + aim.guide.from(at), &[(index as u32, cost)]);
    }

    fn offer(&mut self, tile: Tile, key: f64, offers: &[Offer]) {
        let waiting = &mut self.tiles[tile as usize];
        waiting.offers.extend_from_slice(offers);
        if key < waiting.key {
            self.waiting += usize::from(waiting.key == f64::INFINITY);
            waiting.key = key;
            self.queue.push(key, tile.into(), ());
        }
    }
}
