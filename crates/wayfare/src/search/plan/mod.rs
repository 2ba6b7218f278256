//! The planner: a list of engines, fastest first. The first that serves a task, fits in memory and
//! finishes gives the answer.
//!
//! It looks at the board, the automaton and the task, never at which rule it was given or at the
//! machine, so one input gives one route everywhere.

mod list;
mod optimistic;
mod via;

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use list::{Engines, engines};
use via::LastLeg;

use super::arrays::Arrays;
use super::ends::Ends;
use super::engine::{Attempt, Choice, Found, Search, Searcher};
use super::flooded::{Flooded, Kind, Stored};
use super::hashed::Hashed;
use super::reference::Reference;
use super::trace::lost;
use super::{Task, Walk};
use crate::compile::{Automaton, Lazy, Reason, Table, explore, merge};
use crate::context::Context;
use crate::node::Seed;
use crate::scratch::Scratch;
use crate::{Engine, Error, Limit, Result, Speedup};

const ADVICE: &str = "a smaller board, or a rule with fewer states, would shrink it";
const PASSED_OVER: &str = "a faster engine did not fit in the memory allowed";
const FEW_USED: &str = "few of the labels on all cells and states would be used";

pub(crate) struct Plan {
    /// What compiling learnt of the rule. Lazy searches go on from copies of it.
    pub(crate) table: Table,
    compiled: Result<Compiled, Reason>,
    /// For the tasks that no engine of the automaton serves.
    last_resort: Box<dyn Searcher>,
    /// For a lazy rule with ranks: the same rule, where a walker keeps the first rank of its group.
    optimistic: Option<Box<Self>>,
}

struct Compiled {
    automaton: Arc<Automaton>,
    forward: Engines,
    backward: OnceLock<(Arc<Automaton>, Engines)>,
    unmerged: Arc<Automaton>,
}

impl Plan {
    pub(crate) fn new(cx: &Context) -> Result<Self> {
        if cx.options.engine == Some(Engine::Reference) {
            let (table, last_resort) = (Table::default(), Box::new(Reference));
            return Ok(Self { table, compiled: Err(Reason::Asked), last_resort, optimistic: None });
        }
        let mut plan = Self::of(cx, Table::default())?;
        let is_hopeful = plan.lazy() == Some(Reason::ManyStates)
            && cx.options.allows(Speedup::Rank)
            && cx.grid.links.is_empty();
        if is_hopeful && plan.table.is_ranked(cx)? {
            let optimistic = Self::of(cx, Table::optimistic())?;
            plan.optimistic = optimistic.compiled.is_ok().then(|| Box::new(optimistic));
        }
        Ok(plan)
    }

    fn of(cx: &Context, mut table: Table) -> Result<Self> {
        let compiled = match explore(cx, &mut table) {
            Ok(automaton) => {
                let unmerged = Arc::new(automaton);
                let merged = cx.options.allows(Speedup::Merge).then(|| merge(&unmerged)).flatten();
                let automaton = merged.map_or_else(|| Arc::clone(&unmerged), Arc::new);
                let forward = engines(cx, &automaton, &unmerged);
                Ok(Compiled { automaton, forward, backward: OnceLock::new(), unmerged })
            }
            Err(Lazy::Because(reason)) => Err(reason),
            Err(Lazy::Failed(error)) => return Err(error),
        };
        let reason = compiled.as_ref().map_or_else(|reason| reason.text(), |_| FEW_USED);
        Ok(Self { table, compiled, last_resort: Box::new(Hashed { reason }), optimistic: None })
    }

    /// Why the rule has no automaton, if it has none.
    pub(crate) fn lazy(&self) -> Option<Reason> {
        self.compiled.as_ref().err().copied()
    }

    pub(crate) fn automata(&self) -> impl Iterator<Item = &Automaton> {
        let plans = [self].into_iter().chain(self.optimistic.as_deref());
        plans.flat_map(|plan| &plan.compiled).map(|compiled| &*compiled.automaton)
    }

    /// The memory that the plan itself holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.table.bytes() + self.automata().map(Automaton::bytes).sum::<u64>()
    }

    /// The most memory that a task is known to need beforehand.
    pub(crate) fn bytes_for(&self, task: &Task) -> u64 {
        let engines = self.compiled.iter().flat_map(|compiled| &compiled.forward);
        engines.filter_map(|engine| engine.bytes_for(task)).max().unwrap_or(0)
    }

    /// Whether a task's costs are all whole, and below 2^31.
    pub(crate) fn has_whole_costs(&self, cx: &Context, task: &Task) -> Result<bool> {
        Ok(self.ends(cx, task)?.is_some_and(|(compiled, ends)| {
            let mut serving =
                compiled.list(cx, task).1.iter().filter(|it| it.bytes_for(task).is_some());
            serving.any(|engine| engine.has_whole_buckets(&ends.seeds))
        }))
    }

    /// The cheapest route, if there is one.
    pub(crate) fn route(&self, cx: &Context, task: &Task) -> Result<(Option<Walk>, Choice)> {
        if let Some(found) = self.optimistic_route(cx, task)? {
            return Ok(found);
        }
        if let Some((compiled, ends)) = self.ends(cx, task)?
            && let Some(found) = compiled.route(&self.search(cx, compiled, task, &ends))?
        {
            return Ok(found);
        }
        match self.lazily(cx, task)? {
            Attempt::Done(Found::Walk(walk), choice) => Ok((walk, choice)),
            _ => Err(lost()),
        }
    }

    /// The labels that a task needs. `None` if no engine can make them all in one search.
    pub(crate) fn flood(&self, cx: &Context, task: &Task) -> Result<Option<(Flooded, Choice)>> {
        if let Some((compiled, ends)) = self.ends(cx, task)?
            && let Some(LastLeg { task, ends, .. }) =
                compiled.last_leg(&self.search(cx, compiled, task, &ends))?
            && let Some((found, choice)) = compiled.run(&self.search(cx, compiled, &task, &ends))?
        {
            return Ok(Some((compiled.keep(cx, task, ends, found)?, choice)));
        }
        Ok(match self.lazily(cx, task)? {
            Attempt::Done(Found::Tree(tree), choice) => {
                Some((Flooded { task: task.clone(), kind: Kind::Tree(tree) }, choice))
            }
            _ => None,
        })
    }

    /// All the labels from these seeds, which are in the rule's own states.
    pub(crate) fn resume(&self, cx: &Context, task: Task, seeds: Vec<Seed>) -> Result<Flooded> {
        let refuse = |why: &str| {
            let found = format!("not compiled for this search, as {why}");
            Error::invalid("the rule", found, "one that is, for a search in parts")
        };
        let compiled = self.compiled.as_ref().map_err(|reason| refuse(reason.text()))?;
        let ends = Ends::default().starting(&compiled.automaton, seeds);
        let ends = ends.ok_or_else(|| refuse("it lacks a state"))?;
        let found = compiled.run(&self.search(cx, compiled, &task, &ends))?;
        let (found, _) = found.ok_or_else(|| refuse(Reason::ManyStates.text()))?;
        compiled.keep(cx, task, ends, found)
    }

    fn ends(&self, cx: &Context, task: &Task) -> Result<Option<(&Compiled, Ends)>> {
        let Ok(compiled) = &self.compiled else { return Ok(None) };
        Ok(Ends::new(cx, &self.table, &compiled.automaton, task)?.map(|ends| (compiled, ends)))
    }

    fn search<'a>(
        &'a self,
        cx: &'a Context,
        compiled: &'a Compiled,
        task: &'a Task,
        ends: &'a Ends,
    ) -> Search<'a> {
        Search { cx, task, table: &self.table, automaton: Some(&compiled.automaton), ends }
    }

    fn lazily(&self, cx: &Context, task: &Task) -> Result<Attempt> {
        self.last_resort.search(&Search {
            cx,
            task,
            table: &self.table,
            automaton: None,
            ends: &Ends::default(),
        })
    }
}

impl Compiled {
    /// The cheapest route. `None` if no engine of the automaton serves it.
    fn route(&self, search: &Search) -> Result<Option<(Option<Walk>, Choice)>> {
        if search.task.via.is_empty() { self.one_leg(search) } else { self.route_via(search) }
    }

    /// The same for a route with no waypoints.
    fn one_leg(&self, search: &Search) -> Result<Option<(Option<Walk>, Choice)>> {
        let (&Search { cx, task, ends, .. }, automaton) = (search, &*self.automaton);
        Ok(match self.run(search)? {
            Some((Found::Labels(labels, tag), choice)) => {
                let arrays = Arrays { grid: cx.grid, automaton, ends, labels: &*labels };
                let path = arrays.route(cx, task)?;
                cx.pool.put(tag, labels);
                Some((path.map(|path| search.replay(path)).transpose()?, choice))
            }
            Some((Found::Walk(walk), choice)) => Some((walk, choice)),
            _ => None,
        })
    }

    /// Goes down the list of engines.
    fn run(&self, search: &Search) -> Result<Option<(Found, Choice)>> {
        let (winding, mut least_need) = (OnceCell::new(), None::<(u64, Error)>);
        let &Search { cx, task, .. } = search;
        let mut search = *search;
        for engine in self.list(cx, task).1 {
            let Some(bytes) = engine.bytes_for(search.task) else { continue };
            match cx.watch.afford(bytes, ADVICE).and_then(|()| engine.search(&search)) {
                Ok(Attempt::Done(found, choice)) => {
                    let reason = if least_need.is_some() { PASSED_OVER } else { choice.reason };
                    return Ok(Some((found, Choice { reason, ..choice })));
                }
                Ok(Attempt::Declined) => {}
                Ok(Attempt::Winding) => {
                    search.task = winding.get_or_init(|| Task { winds: true, ..task.clone() })
                }
                Err(error @ Error::Limit { limit: Limit::Memory { needed, .. }, .. }) => {
                    least_need = least_need.filter(|it| it.0 <= needed).or(Some((needed, error)));
                }
                Err(error) => return Err(error),
            }
        }
        // Labels made on demand take far more room each, so they would only fail later.
        least_need.map_or(Ok(None), |(_, error)| Err(error))
    }

    /// What an engine found, with all that it takes to read it.
    fn keep(&self, cx: &Context, task: Task, ends: Ends, found: Found) -> Result<Flooded> {
        let kind = match found {
            Found::Labels(labels, tag) => {
                let automaton = Arc::clone(self.list(cx, &task).0);
                Kind::Arrays(Stored { automaton, ends, labels, tag })
            }
            Found::Tree(tree) => Kind::Tree(tree),
            Found::Walk(_) => return Err(lost()),
        };
        Ok(Flooded { task, kind })
    }

    /// The automaton that runs the task's way, and its engines.
    fn list(&self, cx: &Context, task: &Task) -> (&Arc<Automaton>, &Engines) {
        if task.backward.is_none() {
            return (&self.automaton, &self.forward);
        }
        let (automaton, engines) = self.backward.get_or_init(|| {
            let reversed = Arc::new(self.automaton.reversed());
            let engines = engines(cx, &reversed, &self.unmerged);
            (reversed, engines)
        });
        (automaton, engines)
    }
}
