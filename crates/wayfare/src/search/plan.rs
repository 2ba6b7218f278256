//! The planner: a list of engines, fastest first. The first that serves a task, fits in memory and
//! finishes gives the answer.
//!
//! It looks at the board, the automaton and the task, never at which rule it was given or at the
//! machine, so one input gives one route everywhere.

use std::sync::Arc;

use super::arrays::Arrays;
use super::beeline::Beeline;
use super::bound::Slopes;
use super::engine::{Attempt, Choice, Found, Search, Searcher, Seed};
use super::flat::{Buckets, Nearby};
use super::hashed::Hashed;
use super::jumps::Jumps;
use super::reference::Reference;
use super::{Task, Walk, tiles, trace};
use crate::compile::{Automaton, Lazy, Reason, Table, explore, merge};
use crate::context::Context;
use crate::graph::Node;
use crate::scratch::Scratch;
use crate::{Engine, Error, Limit, Result, Speedup};

/// On a smaller board, a front is too short to fill the lanes of a vector.
const MIN_TILED_AREA: u64 = 1 << 14;
/// A smaller board is flooded in about the time that a failed try would take.
const MIN_BEELINE_AREA: u64 = 1 << 10;

const ADVICE: &str = "a smaller board, or a rule with fewer states, would shrink it";
const PASSED_OVER: &str = "a faster engine did not fit in the memory allowed";

pub(crate) struct Plan {
    /// What compiling learnt of the rule. Lazy searches go on from copies of it.
    pub(crate) table: Table,
    automaton: Option<Arc<Automaton>>,
    /// Why there is none.
    pub(crate) lazy: Option<Reason>,
    engines: Vec<Box<dyn Searcher>>,
    /// For the tasks that none of those serves.
    last_resort: Box<dyn Searcher>,
}

/// The engines for an automaton, in the order in which they are tried.
fn engines(cx: &Context, automaton: &Arc<Automaton>) -> Vec<Box<dyn Searcher>> {
    fn boxed(engine: impl Searcher + 'static) -> Box<dyn Searcher> {
        Box::new(engine)
    }
    let Context { grid, options, .. } = cx;
    let wants = |engine, min_area| {
        options.engine.map_or(grid.board.area() >= min_area, |asked| asked == engine)
    };
    let slopes = options.allows(Speedup::Bound).then(|| Slopes::new(grid, automaton));
    let buckets = Buckets::new(cx, automaton, slopes.clone());
    let chains = buckets.contracted(cx);
    let best = chains.as_ref().unwrap_or(&buckets);

    let jumps = wants(Engine::Jumps, 0).then(|| Jumps::new(grid, automaton)).flatten();
    let wants_beeline = jumps.is_none() && wants(Engine::Beeline, MIN_BEELINE_AREA);
    let beeline = slopes.clone().filter(|_| wants_beeline).and_then(Beeline::new);
    let tiles = match wants(Engine::Tiles, MIN_TILED_AREA) {
        true => tiles::engines(cx, automaton, slopes.as_ref(), best.work()),
        false => Vec::new(),
    };
    let nearby = (jumps.is_none() && !tiles.is_empty()).then(|| Nearby::new(cx, best)).flatten();

    let first = [beeline.map(boxed), jumps.map(boxed), nearby.map(boxed)];
    let last = [chains.map(boxed), Some(boxed(buckets))];
    first.into_iter().flatten().chain(tiles).chain(last.into_iter().flatten()).collect()
}

impl Plan {
    pub(crate) fn new(cx: &Context) -> Result<Self> {
        let mut table = Table::default();
        if cx.options.engine == Some(Engine::Reference) {
            let last_resort = Box::new(Reference);
            return Ok(Self {
                table,
                automaton: None,
                lazy: None,
                engines: Vec::new(),
                last_resort,
            });
        }
        let (automaton, lazy) = match explore(cx, &mut table) {
            Ok(automaton) => {
                let merges = cx.options.allows(Speedup::Merge);
                let automaton = Arc::new(if merges { merge(automaton) } else { automaton });
                (Some(automaton), None)
            }
            Err(Lazy::Because(reason)) => (None, Some(reason)),
            Err(Lazy::Failed(error)) => return Err(error),
        };
        let reason =
            lazy.map_or("few of the labels on all cells and states would be used", Reason::text);
        let engines = automaton.as_ref().map_or(Vec::new(), |automaton| engines(cx, automaton));
        Ok(Self { table, automaton, lazy, engines, last_resort: Box::new(Hashed { reason }) })
    }

    /// The memory that the plan itself holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.table.bytes() + self.automaton.as_ref().map_or(0, |it| it.bytes())
    }

    /// The most memory that a task is known to need beforehand.
    pub(crate) fn bytes_for(&self, task: &Task) -> u64 {
        self.engines.iter().filter_map(|engine| engine.bytes_for(task)).max().unwrap_or(0)
    }

    pub(crate) fn route(&self, cx: &Context, task: &Task) -> Result<(Option<Walk>, Choice)> {
        let search = Search { cx, task, table: &self.table, seeds: &self.seeds(cx, task) };
        match self.search(&search)? {
            (Found::Walk(walk), choice) => Ok((walk, choice)),
            (found, choice) => Ok((self.read(&search, found, |it| it.route(&search))??, choice)),
        }
    }

    pub(crate) fn field(&self, cx: &Context, task: &Task, costs: &mut [f64]) -> Result<Choice> {
        let search = Search { cx, task, table: &self.table, seeds: &self.seeds(cx, task) };
        let (found, choice) = self.search(&search)?;
        match found {
            Found::Tree(tree) => tree.field(&cx.grid.board, costs),
            _ => self.read(&search, found, |arrays| arrays.field(task.max_cost, costs))?,
        }
        Ok(choice)
    }

    fn search(&self, &search: &Search) -> Result<(Found, Choice)> {
        let (mut search, cx) = (search, search.cx);
        let (winding, mut least_need) = (std::cell::OnceCell::new(), None::<(u64, Error)>);
        for engine in &self.engines {
            let Some(bytes) = engine.bytes_for(search.task) else { continue };
            match cx.watch.afford(bytes, ADVICE).and_then(|()| engine.search(&search)) {
                Ok(Attempt::Done(found, choice)) => {
                    let reason = if least_need.is_some() { PASSED_OVER } else { choice.reason };
                    return Ok((found, Choice { reason, ..choice }));
                }
                Ok(Attempt::Declined) => {}
                Ok(Attempt::Winding) => {
                    search.task =
                        winding.get_or_init(|| Task { winds: true, ..search.task.clone() });
                }
                Err(error @ Error::Limit { limit: Limit::Memory { needed, .. }, .. }) => {
                    least_need = least_need.filter(|it| it.0 <= needed).or(Some((needed, error)));
                }
                Err(error) => return Err(error),
            }
        }
        // Labels made on demand take far more room each, so they would only fail later.
        least_need.map_or(Ok(()), |(_, error)| Err(error))?;
        match self.last_resort.search(&search)? {
            Attempt::Done(found, choice) => Ok((found, choice)),
            _ => Err(trace::lost()),
        }
    }

    /// Reads an answer off labels, which then go back in the pool.
    fn read<T>(&self, search: &Search, found: Found, read: impl FnOnce(&Arrays) -> T) -> Result<T> {
        let (Found::Labels(labels, tag), Some(automaton)) = (found, &self.automaton) else {
            return Err(trace::lost());
        };
        let Search { cx, seeds, .. } = search;
        let answer = read(&Arrays { grid: cx.grid, automaton, seeds, labels: &*labels });
        cx.pool.put(tag, labels);
        Ok(answer)
    }

    fn seeds(&self, cx: &Context, task: &Task) -> Vec<Seed> {
        let Some(automaton) = &self.automaton else { return Vec::new() };
        let mut seeds = Vec::new();
        for &at in &task.starts {
            let ids = self.table.known_start(cx.grid, at).into_iter().flatten().flatten();
            let nodes = ids.map(|id| Node { at, state: automaton.starts[id] });
            seeds.extend(nodes.map(|node| Seed { node, cost: cx.grid.start_cost(at) }));
        }
        seeds.sort_by_key(|seed| seed.node);
        seeds
    }
}
