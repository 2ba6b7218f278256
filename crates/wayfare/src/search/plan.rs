//! The planner: a list of engines, fastest first. The first that serves a task, fits in memory and
//! finishes gives the answer.
//!
//! It looks at the board, the automaton and the task, never at which rule it was given or at the
//! machine, so one input gives one route everywhere.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use super::arrays::Arrays;
use super::ends::Ends;
use super::engine::{Attempt, Choice, Found, Search, Searcher};
use super::flooded::{Flooded, Kind, Stored};
use super::hashed::Hashed;
use super::list::{Engines, engines};
use super::reference::Reference;
use super::replay::replay_lazily;
use super::rounding::{self, slack};
use super::trace::lost;
use super::via::{self, Leg};
use super::{Need, Task, Walk};
use crate::compile::{Automaton, Lazy, Reason, Table, explore, merge, undercuts};
use crate::context::Context;
use crate::node::{Node, Seed};
use crate::scratch::Scratch;
use crate::{Engine, Error, Limit, Result, Speedup};

const ADVICE: &str = "a smaller board, or a rule with fewer states, would shrink it";
const PASSED_OVER: &str = "a faster engine did not fit in the memory allowed";
const FEW_USED: &str = "few of the labels on all cells and states would be used";
const RANK_IS_SLACK: &str =
    "the rule's rank does not bind on this route, so one state stands for each group";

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

/// The legs to the waypoints of a task, and what is left of it.
struct LastLeg {
    legs: Vec<Leg>,
    task: Task,
    ends: Ends,
}

impl Plan {
    pub(crate) fn new(cx: &Context) -> Result<Self> {
        if cx.options.engine == Some(Engine::Reference) {
            let (table, last_resort) = (Table::default(), Box::new(Reference));
            return Ok(Self { table, compiled: Err(Reason::Asked), last_resort, optimistic: None });
        }
        let mut plan = Self::of(cx, Table::default())?;
        let is_hopeful =
            plan.lazy() == Some(Reason::ManyStates) && cx.options.allows(Speedup::Rank);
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

    /// The cheapest route, if there is one.
    pub(crate) fn route(&self, cx: &Context, task: &Task) -> Result<(Option<Walk>, Choice)> {
        if let Some(found) = self.optimistic_route(cx, task)? {
            return Ok(found);
        }
        let Some((compiled, ends)) = self.ends(cx, task)? else { return self.lazy_route(cx, task) };
        if task.via.is_empty() {
            return self
                .one_leg(cx, compiled, task, &ends)?
                .map_or_else(|| self.lazy_route(cx, task), Ok);
        }
        let Some(last) = self.last_leg(cx, compiled, task, &ends)? else {
            return self.lazy_route(cx, task);
        };
        let (walk, choice) =
            self.one_leg(cx, compiled, &last.task, &last.ends)?.ok_or_else(lost)?;
        let join = |walk: Walk| {
            let first = Node {
                at: walk.path[0],
                state: compiled.automaton.number(walk.states[0]).ok_or_else(lost)?,
            };
            let path = [via::path_before(&last.legs, first), walk.path].concat();
            self.search(cx, compiled, task, &ends).replay(path)
        };
        Ok((walk.map(join).transpose()?, choice))
    }

    /// The labels that a task needs. `None` if no engine can make them all in one search.
    pub(crate) fn flood(&self, cx: &Context, task: &Task) -> Result<Option<(Flooded, Choice)>> {
        if let Some((compiled, ends)) = self.ends(cx, task)?
            && let Some(LastLeg { task, ends, .. }) = self.last_leg(cx, compiled, task, &ends)?
            && let Some((found, choice)) = self.run(cx, compiled, &task, &ends)?
        {
            let kind = match found {
                Found::Labels(labels, tag) => {
                    let automaton = Arc::clone(compiled.list(cx, &task).0);
                    Kind::Arrays(Stored { automaton, ends, labels, tag })
                }
                Found::Tree(tree) => Kind::Tree(tree),
                Found::Walk(_) => return Err(lost()),
            };
            return Ok(Some((Flooded { task, kind }, choice)));
        }
        Ok(match self.lazily(cx, task)? {
            Attempt::Done(Found::Tree(tree), choice) => {
                Some((Flooded { task: task.clone(), kind: Kind::Tree(tree) }, choice))
            }
            _ => None,
        })
    }

    /// If the rule allows the optimist's route for as little, and none of its own can be cheaper,
    /// then that is the cheapest, and no label needed a rank.
    fn optimistic_route(
        &self,
        cx: &Context,
        task: &Task,
    ) -> Result<Option<(Option<Walk>, Choice)>> {
        let applies =
            |_: &_| task.is_plain_route() && task.start_state.is_none() && task.via.is_empty();
        let Some(plan) = self.optimistic.as_ref().filter(applies) else { return Ok(None) };
        let Some((compiled, ends)) = plan.ends(cx, task)? else { return Ok(None) };
        let (hoped, choice) = match plan.one_leg(cx, compiled, task, &ends) {
            Ok(Some((Some(walk), choice))) => (walk, Choice { reason: RANK_IS_SLACK, ..choice }),
            Ok(_) | Err(Error::Limit { limit: Limit::Memory { .. }, .. }) => return Ok(None),
            Err(error) => return Err(error),
        };
        let limit = task.max_cost.min(hoped.cost() + slack(hoped.cost(), rounding::OF_ROUTE));
        let walk =
            cx.with_table(&self.table, |table| replay_lazily(cx, table, task, hoped.path))?;
        let Some(walk) = walk.filter(|walk| walk.cost() <= limit) else { return Ok(None) };
        let starts = cx.with_table(&self.table, |table| table.starts(cx, &task.starts, None))?;
        let starts = starts.iter().map(|start| start.node.state);
        let is_cheapest = cx.with_table(&plan.table, |it| {
            undercuts(cx, it, &compiled.automaton, starts, walk.cost())
        })?;
        Ok(is_cheapest.then_some((Some(walk), choice)))
    }

    fn ends(&self, cx: &Context, task: &Task) -> Result<Option<(&Compiled, Ends)>> {
        let Ok(compiled) = &self.compiled else { return Ok(None) };
        Ok(Ends::new(cx, &self.table, &compiled.automaton, task)?.map(|ends| (compiled, ends)))
    }

    /// Searches up to the last waypoint. `None` if no engine of the automaton serves that.
    fn last_leg(
        &self,
        cx: &Context,
        compiled: &Compiled,
        task: &Task,
        ends: &Ends,
    ) -> Result<Option<LastLeg>> {
        let (automaton, mut legs, mut ends) = (&*compiled.automaton, Vec::new(), ends.clone());
        let rest = Task { via: Vec::new(), ..task.clone() };
        for cells in &task.via {
            // With one node to reach, the search can stop there.
            let is_one_node =
                cells.len() == 1 && automaton.states.len() == 1 && automaton.accepts_everywhere();
            let need = if is_one_node { Need::Route } else { Need::Labels };
            let leg = Task { goals: cells.clone(), need, ..rest.clone() };
            let (leg, starts) = if is_one_node {
                let Some((walk, _)) = self.one_leg(cx, compiled, &leg, &ends)? else {
                    return Ok(None);
                };
                let start = |walk: &Walk| Seed {
                    node: automaton.own_node(Node { at: cells[0], state: 0 }),
                    cost: walk.cost(),
                };
                (
                    Leg::along(walk.as_ref().map_or(&[], |it| &it.path)),
                    Vec::from_iter(walk.as_ref().map(start)),
                )
            } else {
                let Some((Found::Labels(labels, tag), _)) = self.run(cx, compiled, &leg, &ends)?
                else {
                    return Ok(None);
                };
                let leg = Leg::to(
                    &Arrays { grid: cx.grid, automaton, ends: &ends, labels: &*labels },
                    cells,
                    task.max_cost,
                );
                cx.pool.put(tag, labels);
                leg?
            };
            ends = ends.starting(automaton, starts).ok_or_else(lost)?;
            legs.push(leg);
        }
        Ok(Some(LastLeg { legs, task: rest, ends }))
    }

    /// A route with no waypoints. `None` if no engine of the automaton serves it.
    fn one_leg(
        &self,
        cx: &Context,
        compiled: &Compiled,
        task: &Task,
        ends: &Ends,
    ) -> Result<Option<(Option<Walk>, Choice)>> {
        Ok(match self.run(cx, compiled, task, ends)? {
            Some((Found::Labels(labels, tag), choice)) => {
                let arrays = Arrays {
                    grid: cx.grid,
                    automaton: &compiled.automaton,
                    ends,
                    labels: &*labels,
                };
                let path = arrays.route(cx, task)?;
                cx.pool.put(tag, labels);
                let search = self.search(cx, compiled, task, ends);
                Some((path.map(|path| search.replay(path)).transpose()?, choice))
            }
            Some((Found::Walk(walk), choice)) => Some((walk, choice)),
            _ => None,
        })
    }

    /// Goes down the list of engines.
    fn run(
        &self,
        cx: &Context,
        compiled: &Compiled,
        task: &Task,
        ends: &Ends,
    ) -> Result<Option<(Found, Choice)>> {
        let (winding, mut least_need) = (OnceCell::new(), None::<(u64, Error)>);
        let mut search = self.search(cx, compiled, task, ends);
        for engine in compiled.list(cx, task).1 {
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

    fn lazy_route(&self, cx: &Context, task: &Task) -> Result<(Option<Walk>, Choice)> {
        let Attempt::Done(Found::Walk(walk), choice) = self.lazily(cx, task)? else {
            return Err(lost());
        };
        Ok((walk, choice))
    }
}

impl Compiled {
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
