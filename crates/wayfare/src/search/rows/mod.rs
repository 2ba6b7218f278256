//! Vector relaxation over planes of prices, with part of a row in each vector.
//!
//! The board is cut into tiles. Each has a *window*: its own cells, and a ring as wide as the
//! longest move. For each move, a plane holds the price of stepping into every cell of the window,
//! so a whole row of steps is one add and one minimum, whatever formula priced them.
//!
//! ```text
//!  labels, one row up     . . a b c d .      shifted by the move (1, 1)
//!  plane of that move   +   . . p q r s
//!                         -------------
//!  labels of this row   min . . w x y z      until no row of the window changes
//! ```
//!
//! Labels that improve in the ring are offered to the tiles that own them, and tiles are visited
//! cheapest first. A rule with many states is first searched without them, backwards, and that
//! bounds the real search. In corridors all this does far more than Dijkstra's algorithm would, so
//! it counts its work, and gives up.

mod crew;
mod flood;
mod guide;
mod program;
mod store;
mod sweep;
mod visit;
mod window;

use std::sync::Arc;

use flood::{Aim, flood};
use guide::Guide;
use program::Program;
use store::Store;
use window::{Tile, Tiling};

use super::bound::Slopes;
use super::engine::{Attempt, BucketWork, Choice, Found, Search, Searcher};
use super::gates::{Gates, TiledGates};
use super::{Need, Task};
use crate::compile::Automaton;
use crate::context::Context;
use crate::node::{Node, Seed};
use crate::scratch::{Scratch, Tag};
use crate::{Engine, Result};

/// About how often each pass runs on each row of open ground.
const USUAL_PASSES: f64 = 8.0;
/// With fewer states, a search without them costs what its bound saves.
const MIN_GUIDED_STATES: usize = 6;

pub(super) struct Rows {
    automaton: Arc<Automaton>,
    labelling: Labelling,
    /// The search with no state.
    bounding: Option<Labelling>,
    slopes: Option<Slopes>,
    gates: Option<TiledGates<Tile>>,
    bucket_work: BucketWork,
}

struct Labelling {
    program: Program,
    tiling: Tiling,
    tag: Tag,
}

impl Labelling {
    fn new(cx: &Context, program: Program) -> Self {
        Self { tiling: Tiling::new(cx.grid, program.states), program, tag: Tag::default() }
    }

    /// The labels, and the cost up to which they are final.
    fn flood(&self, cx: &Context, aim: &Aim) -> Result<Option<(Box<Store>, f64)>> {
        let windows =
            (cx.watch.room() / self.tiling.window_bytes()).min(self.tiling.count() as u64) as usize;
        let fresh = || Store::new(self.tiling, windows);
        let mut store = cx.scratch(self.tag, 0, || Ok(fresh()))?;
        if store.labels.len() < windows * self.tiling.window_len() {
            *store = fresh();
        }
        Ok(flood(cx, &self.program, aim, &mut store)?.map(|radius| (store, radius)))
    }
}

impl Rows {
    /// `None` unless it can run this automaton, and for some tasks with less work than buckets.
    pub(super) fn new(
        cx: &Context,
        automaton: &Arc<Automaton>,
        slopes: Option<Slopes>,
        gates: Option<&Gates>,
        bucket_work: BucketWork,
    ) -> Option<Self> {
        let program = Program::new(cx.grid, automaton)
            .filter(|it| USUAL_PASSES * it.work_per_cell() < bucket_work.most)?;
        let is_guided = slopes.is_some()
            && gates.is_none()
            && program.states >= MIN_GUIDED_STATES
            && !automaton.is_reversed;
        let bounding = is_guided.then(|| Program::for_bound(cx.grid, automaton)).flatten();
        let (labelling, bounding) =
            (Labelling::new(cx, program), bounding.map(|it| Labelling::new(cx, it)));
        let gates =
            gates.map(|gates| TiledGates::new(gates, |at| labelling.tiling.locate(at, 0).0));
        Some(Self {
            automaton: Arc::clone(automaton),
            labelling,
            bounding,
            slopes,
            gates,
            bucket_work,
        })
    }
}

impl Searcher for Rows {
    fn bytes_for(&self, task: &Task) -> Option<u64> {
        let Labelling { tiling, program, .. } = &self.labelling;
        // A tight bound keeps buckets to a narrower strip than tiles can.
        let is_aimed = task.is_plain_route() && self.slopes.as_ref().is_some_and(|it| it.is_tight);
        let lead = if is_aimed && self.bounding.is_none() { 3.0 } else { 1.0 };
        let pays = lead * USUAL_PASSES * program.work_per_cell() < self.bucket_work.on(task);
        let fills_board = task.need != Need::Route && task.max_cost == f64::INFINITY;
        (pays && !task.winds)
            .then(|| tiling.window_bytes() * if fills_board { tiling.count() as u64 } else { 1 })
    }

    fn search(&self, &Search { cx, task, ends, .. }: &Search) -> Result<Attempt> {
        let goal = |node| Seed { node, cost: 0.0 };
        let goals: Vec<_> = task
            .stops()
            .iter()
            .flat_map(|&at| ends.nodes_on(&self.automaton, at))
            .map(goal)
            .collect();
        let (max_cost, max_work) = (task.max_cost, self.bucket_work.on(task));
        let (states, gates) = (self.labelling.program.states, self.gates.as_ref());
        cx.watch.expect_labels(cx.grid.board.area() * states as u64);

        let mut bounds = None;
        if let Some(bounding) = self.bounding.as_ref().filter(|_| task.is_plain_route()) {
            let [seeds, goals] = [&goals, &ends.seeds].map(|ends| {
                Vec::from_iter(
                    ends.iter().map(|it| Seed { node: Node { state: 0, ..it.node }, ..*it }),
                )
            });
            let aim =
                Aim { seeds: &seeds, goals: &goals, max_cost, guide: Guide::None, gates, max_work };
            let Some((store, radius)) = bounding.flood(cx, &aim)? else {
                return Ok(Attempt::Winding);
            };
            bounds = Some((store, radius, bounding.tag));
        }
        let guide = match (&bounds, self.slopes.as_ref().filter(|_| task.is_plain_route())) {
            (Some((store, radius, _)), _) => Guide::Searched(store, *radius),
            (None, Some(slopes)) => Guide::Straight(slopes.towards(cx.grid, &task.goals)),
            (None, None) => Guide::None,
        };
        let reason = match guide {
            Guide::Searched(..) => {
                "rows of steps are priced and taken as vectors, within the bound of a search with no state"
            }
            _ => "rows of steps are priced and taken as vectors",
        };
        let beside = cx.beside(bounds.as_ref().map_or(0, |it| it.0.bytes()));
        let flooded = self.labelling.flood(
            &beside,
            &Aim { seeds: &ends.seeds, goals: &goals, max_cost, guide, gates, max_work },
        )?;
        cx.watch.count((beside.watch.expanded() - cx.watch.expanded()) as usize)?;
        bounds.into_iter().for_each(|(store, _, tag)| cx.pool.put(tag, store));
        let choice = Choice { engine: Engine::Tiles, reason, states };
        Ok(flooded.map_or(Attempt::Winding, |(store, _)| {
            Attempt::Done(Found::Labels(store, self.labelling.tag), choice)
        }))
    }
}
