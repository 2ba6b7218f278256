//! The search itself: the cheapest tiles in turn, until none can improve on the best goal.

use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::lane::Lane;
use super::program::Program;
use super::store::{Store, TILE, TILE_AREA, Tile, corner_of, tile_of};
use super::window::Window;
use crate::context::Context;
use crate::node::Node;
use crate::search::Task;
use crate::search::bits::ones;
use crate::search::bound::Bound;
use crate::search::ends::Ends;
use crate::search::gates::TiledGates;
use crate::{Position, Result};

/// Batches allowed beyond `max_visits`, since at first the front is too short to fill the lanes.
const FREE_BATCHES: usize = 48;

/// The cheapest label on a goal, in an accepting state.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    cost: f64,
    /// The flood goes this far.
    pub(super) radius: f64,
}

pub(super) enum Ending {
    /// With the cheapest goal, if one is within the task's `max_cost`.
    Settled(Option<Goal>),
    Overflowed,
    Winding,
}

pub(super) struct Flood<'a, T: Lane> {
    pub(super) cx: &'a Context<'a>,
    pub(super) task: &'a Task,
    pub(super) ends: &'a Ends,
    pub(super) program: Arc<Program<T>>,
    pub(super) bound: Option<Bound<'a>>,
    pub(super) gates: Option<&'a TiledGates<Tile>>,
    /// How many visits it may make for each tile that it has reached.
    pub(super) max_visits: f64,
    pub(super) store: Box<Store<T>>,
}

impl<T: Lane> Flood<'_, T> {
    pub(super) fn sow(&mut self, seeds: &[(Node, T)]) {
        for &(node, label) in seeds {
            self.store.set_label(node.at, node.state as usize, label);
            self.push(tile_of(node.at), label);
        }
    }

    /// Begins where a narrower flood ended. That may have lost the steps from labels of `least` or more.
    pub(super) fn take_over<N: Lane>(&mut self, narrow: &Store<N>, least: N)
    where
        T: From<N>,
    {
        let tiles = dispatch!(self.cx.grid.simd, _ => self.store.copy_from(narrow, least));
        tiles.into_iter().for_each(|tile| self.push(tile, T::from(least)));
    }

    pub(super) fn run(&mut self) -> Result<Ending> {
        dispatch!(self.cx.grid.simd, simd => self.spread(simd))
    }

    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S) -> Result<Ending> {
        let program = &*Arc::clone(&self.program);
        let memory = Window::memory(simd, program);
        let mut window = Window::new(simd, program, &memory);
        let mut goals = Goals::new(self.task);
        let mut tiles = Vec::new();
        for batches in 0_usize.. {
            let Some(least) = self.next_batch(goals.radius(), &mut tiles) else { break };
            if (batches.saturating_sub(FREE_BATCHES) * T::LANES) as f64
                > self.max_visits * self.store.touched() as f64
            {
                return Ok(Ending::Winding);
            }
            let touched = self.store.touched();
            window.visit(&self.cx.grid.board, &mut self.store, &tiles);

            for (towards, changes) in window.changes() {
                for lane in
                    ones(changes.simd_lt(T::UNREACHED).to_bitmask() & ((1 << tiles.len()) - 1))
                {
                    let (row, col) = tiles[lane];
                    self.push(
                        (row.wrapping_add_signed(towards.0), col.wrapping_add_signed(towards.1)),
                        changes[lane],
                    );
                }
            }
            if self.gates.is_some_and(|gates| self.pass(gates, &tiles).is_none()) {
                return Ok(Ending::Overflowed);
            }
            tiles.iter().for_each(|&tile| goals.look_in(tile, self.ends, program, &self.store));
            let labels = (self.store.touched() - touched) * TILE_AREA * self.program.states;
            self.cx.watch.count(labels).map_err(|error| error.with_lower_bound(least))?;
        }

        // A label that overflowed looks unreached, which matters only if no goal is cheaper.
        let limit = self.program.overflow_from();
        let is_sure = goals.best.is_some() || self.task.max_cost < limit.cost(self.program.unit);
        if is_sure || !self.store.has_label_from(limit) {
            Ok(Ending::Settled(goals.best.filter(|goal| goal.cost <= self.task.max_cost)))
        } else {
            Ok(Ending::Overflowed)
        }
    }

    /// Takes the steps from the gates of these tiles. `None` if a label cannot hold the result.
    #[inline(never)]
    fn pass(&mut self, gates: &TiledGates<Tile>, tiles: &[Tile]) -> Option<()> {
        let (unit, mut steps) = (self.program.unit, Vec::new());
        for from in tiles.iter().flat_map(|tile| gates.nodes_in(tile)) {
            let label = self.store.label(from.at, from.state as usize);
            if label < T::UNREACHED {
                let (from, hubs) = ((from, label.cost(unit)), &mut self.store.hubs);
                gates.gates.expand(self.cx.grid, hubs, from, |to, price| steps.push((to, price)));
            }
            for (Node { at, state }, price) in steps.drain(..) {
                let label = label.plus(T::of_units(price / unit)?)?;
                if label < self.store.label(at, state as usize) {
                    self.store.set_label(at, state as usize, label);
                    self.push(tile_of(at), label);
                }
            }
        }
        Some(())
    }

    /// Takes up to a tile for each lane, of those that may lead to a cost below `radius`.
    /// Returns their least key.
    fn next_batch(&mut self, radius: f64, tiles: &mut Vec<Tile>) -> Option<f64> {
        tiles.clear();
        let mut least = None;
        while tiles.len() < T::LANES {
            let Some((tile, key)) =
                self.store.pop().filter(|it| it.1 < radius && it.1 <= self.task.max_cost)
            else {
                break;
            };
            tiles.push(tile);
            least.get_or_insert(key);
        }
        least
    }

    #[inline]
    fn push(&mut self, tile: Tile, label: T) {
        let (row, col) = corner_of(tile);
        let to_goal = self
            .bound
            .as_ref()
            .map_or(0.0, |it| it.from((row, col), (row + TILE - 1, col + TILE - 1)));
        self.store.push(tile, label.cost(self.program.unit) + to_goal);
    }
}

/// How far a flood must go once a goal has a label of this cost. A rounded label is just below the
/// true cost, unless the route has thousands of steps that each cost few units.
fn radius<T: Lane>(cost: f64, unit: f64) -> f64 {
    let beyond_rounding = cost * (1.0 + 1.0 / 512.0) + 4096.0 * unit;
    if T::IS_EXACT { cost } else { beyond_rounding.min(T::UNREACHED.into() * unit) }
}

/// The goals by tile, and the cheapest so far.
struct Goals {
    by_tile: Vec<(Tile, Position)>,
    best: Option<Goal>,
}

impl Goals {
    fn new(task: &Task) -> Self {
        let mut by_tile: Vec<_> = task.stops().iter().map(|&at| (tile_of(at), at)).collect();
        by_tile.sort_unstable();
        Self { by_tile, best: None }
    }

    fn radius(&self) -> f64 {
        self.best.map_or(f64::INFINITY, |goal| goal.radius)
    }

    fn look_in<T: Lane>(
        &mut self,
        tile: Tile,
        ends: &Ends,
        program: &Program<T>,
        store: &Store<T>,
    ) {
        let first = self.by_tile.partition_point(|goal| goal.0 < tile);
        for &(_, at) in self.by_tile[first..].iter().take_while(|goal| goal.0 == tile) {
            for &state in
                program.accepting.iter().filter(|&&it| !ends.refuses(Node { at, state: it as u32 }))
            {
                let cost = store.label(at, state).cost(program.unit);
                if cost < self.best.map_or(f64::INFINITY, |goal| goal.cost) {
                    let radius = radius::<T>(cost, program.unit);
                    self.best = Some(Goal { cost, radius });
                }
            }
        }
    }
}
