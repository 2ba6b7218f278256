//! Vector relaxation, with a different tile of the board in each lane.
//!
//! A queue hands out the tiles whose labels have improved, cheapest first. Each is loaded with the
//! ring of cells around it into one lane of a [`window`], and swept four times, once from each
//! corner. Lanes never talk to each other, so any small automaton runs as a straight [`program`] of
//! adds and minimums, with no branch that depends on the board. A tile goes back in the queue if
//! its last sweep changed anything, and so does each neighbour whose cells in the ring improved.
//!
//! ```text
//!  the board, in tiles      one window       the same cell of every window
//!  +----+----+----+         r r r r r r      is one vector
//!  |    | A  |    |         r A A A A r
//!  +----+----+----+   ->    r A A A A r  ->  [ A | B | C | ... ]
//!  | B  |done| C  |         r A A A A r
//!  +----+----+----+         r r r r r r      r: the ring, from neighbours
//! ```
//!
//! The narrower a label, the faster. So [`narrow`] labels are tried first, then for a route
//! [`rounded`] ones, and then [`wide`] ones, which also go on where narrow ones overflow. Exact
//! labels for real prices are left to [`rows`](super::rows).
//!
//! This does about ten times the relaxations that Dijkstra's algorithm would, each for a few
//! hundredths of the price. In corridors it does far more, so it counts them, and gives up.

mod flood;
mod lane;
mod narrow;
mod program;
mod refine;
mod rounded;
mod store;
mod sweep;
mod wide;
mod widening;
mod window;

use std::sync::Arc;

use flood::{Ending, Flood};
use lane::Lane;
use program::Program;
use refine::Refiner;
use store::{Store, TILE_AREA, Tile, tile_of};
use widening::Widening;

use super::Task;
use super::arrays::Arrays;
use super::bound::Slopes;
use super::engine::{Attempt, BucketWork, Choice, Found, Search, Searcher};
use super::gates::{Gates, TiledGates};
use crate::compile::Automaton;
use crate::context::Context;
use crate::node::Seed;
use crate::scratch::{Scratch, Tag};
use crate::{Engine, Result, Speedup};

/// Tiles pay if they can visit each tile this often for the work of buckets.
const MIN_AFFORDABLE_VISITS: f64 = 3.5;
/// Refining a route tries every link into a cell.
const MAX_REFINED_GROUP: usize = 1 << 8;

/// The engines that pay for this automaton on this board, fastest first.
pub(super) fn engines(
    cx: &Context,
    automaton: &Arc<Automaton>,
    slopes: Option<&Slopes>,
    gates: Option<&Gates>,
    work: BucketWork,
) -> Vec<Box<dyn Searcher>> {
    let Context { grid, options, .. } = cx;
    let is_unit = |delta: i32| delta.abs() <= 1;
    if !automaton.reads_two_cells(grid)
        || !grid.strides.iter().all(|it| is_unit(it.offset.rows) && is_unit(it.offset.cols))
    {
        return Vec::new();
    }
    let is_whole = automaton.dearest_whole_link(grid).and_then(u16::of_units).is_some();
    let may_round =
        options.allows(Speedup::Rounding) && grid.links.largest_group() <= MAX_REFINED_GROUP;
    let narrow = is_whole.then(|| Tiles::<u16>::new(cx, automaton, slopes, gates, work)).flatten();
    let wide = is_whole.then(|| Tiles::<i32>::new(cx, automaton, slopes, gates, work)).flatten();
    let rounded = may_round.then(|| Tiles::<u32>::new(cx, automaton, slopes, gates, work));
    let widening = narrow.filter(Tiles::may_pay).zip(wide.clone());
    let engines: [Option<Box<dyn Searcher>>; _] = [
        widening.map(|(narrow, wide)| Box::new(Widening { narrow, wide }) as _),
        rounded.flatten().filter(Tiles::may_pay).map(|it| Box::new(it) as _),
        wide.filter(Tiles::may_pay).map(|it| Box::new(it) as _),
    ];
    engines.into_iter().flatten().collect()
}

#[derive(Clone)]
struct Tiles<T: Lane> {
    automaton: Arc<Automaton>,
    program: Arc<Program<T>>,
    slopes: Option<Slopes>,
    gates: Option<Arc<TiledGates<Tile>>>,
    bucket_work: BucketWork,
    bytes: u64,
    tag: Tag,
}

impl<T: Lane> Tiles<T> {
    fn new(
        cx: &Context,
        automaton: &Arc<Automaton>,
        slopes: Option<&Slopes>,
        gates: Option<&Gates>,
        bucket_work: BucketWork,
    ) -> Option<Self> {
        let program = Arc::new(Program::<T>::new(cx.grid, automaton)?);
        Some(Self {
            automaton: Arc::clone(automaton),
            slopes: slopes.cloned(),
            gates: gates.map(|gates| Arc::new(TiledGates::new(gates, tile_of))),
            bucket_work,
            bytes: Store::<T>::bytes_for(&cx.grid.board, program.states),
            program,
            tag: Tag::default(),
        })
    }

    /// Whether it pays for any task.
    fn may_pay(&self) -> bool {
        self.affordable_visits(self.bucket_work.most) >= MIN_AFFORDABLE_VISITS
    }

    /// How often it can visit each tile for so much work on each cell.
    fn affordable_visits(&self, work: f64) -> f64 {
        work * TILE_AREA as f64 / self.program.work_per_visit()
    }

    /// A flood with no labels yet.
    fn flood<'a>(
        &'a self,
        &Search { cx, task, ends, .. }: &Search<'a>,
        program: Arc<Program<T>>,
    ) -> Result<Flood<'a, T>> {
        let mut store = cx.scratch(self.tag, self.bytes, || Store::new(cx, program.states))?;
        store.reset(program.unit);
        cx.watch.expect_labels(cx.grid.board.area() * program.states as u64);

        let slopes = self.slopes.as_ref().filter(|_| task.is_plain_route());
        let bound = slopes.map(|slopes| slopes.towards(cx.grid, &task.goals));
        // What it spends before giving up is wasted, so it stops at half of what buckets would
        // spend, unless that would not even cover open ground.
        let max_visits = (self.affordable_visits(self.bucket_work.on(task)) / 2.0).max(5.0);
        let gates = self.gates.as_deref();
        Ok(Flood { cx, task, ends, program, bound, gates, max_visits, store })
    }

    /// A flood from the seeds, run to its end. `None` if this type cannot hold their costs.
    fn run<'a>(&'a self, search: &Search<'a>) -> Result<Option<(Flood<'a, T>, Ending)>> {
        let Some(program) = self.program.for_seeds(&search.ends.seeds) else { return Ok(None) };
        let label = |seed: &Seed| Some((seed.node, T::of_units(seed.cost / program.unit)?));
        let Some(seeds) = search.ends.seeds.iter().map(label).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let mut flood = self.flood(search, program)?;
        flood.sow(&seeds);
        let ending = flood.run()?;
        Ok(Some((flood, ending)))
    }

    /// What a flood has found.
    fn finish(&self, search: &Search, flood: Flood<T>, ending: Ending) -> Result<Attempt> {
        let (Flood { cx, task, ends, store, .. }, states) = (flood, self.program.states);
        let choice = Choice { engine: Engine::Tiles, reason: T::REASON, states };
        let goal = match ending {
            Ending::Overflowed => return Ok(Attempt::Declined),
            Ending::Winding => return Ok(Attempt::Winding),
            _ if T::IS_EXACT => return Ok(Attempt::Done(Found::Labels(store, self.tag), choice)),
            Ending::Settled(goal) => goal,
        };
        let mut walk = None;
        if let Some(goal) = goal {
            let arrays =
                Arrays { grid: cx.grid, automaton: &self.automaton, ends, labels: &*store };
            let refiner = Refiner::new(&arrays, goal.radius.min(task.max_cost));
            let labels = store.touched() * TILE_AREA * states;
            let Some(path) = refiner.run(cx, task, labels, store.bytes())? else {
                return Ok(Attempt::Declined);
            };
            walk = path.map(|path| search.replay(path)).transpose()?;
        }
        cx.pool.put(self.tag, store);
        Ok(Attempt::Done(Found::Walk(walk), choice))
    }
}

impl<T: Lane> Searcher for Tiles<T> {
    fn bytes_for(&self, task: &Task) -> Option<u64> {
        // A bound makes a search narrow, and a narrow search leaves lanes empty, so tiles then need
        // three times the usual lead.
        let is_aimed = task.is_plain_route() && self.slopes.as_ref().is_some_and(|it| it.is_tight);
        let lead = if is_aimed { 3.0 } else { 1.0 };
        let pays =
            self.affordable_visits(self.bucket_work.on(task)) >= lead * MIN_AFFORDABLE_VISITS;
        (pays && !task.winds && (T::IS_EXACT || task.is_plain_route())).then_some(self.bytes)
    }

    fn search(&self, search: &Search) -> Result<Attempt> {
        let Some((flood, ending)) = self.run(search)? else { return Ok(Attempt::Declined) };
        self.finish(search, flood, ending)
    }
}
