//! Buckets over a lazy table, with labels made on demand. It serves any rule on any board.
//!
//! Labels leave the queue in order of cost and then of rank. So one that comes out later has paid
//! no less, and is worth expanding only if its number is the lowest yet for its cell and group.
//! A state without a rank is a group of its own, which makes this Dijkstra's algorithm.

mod slots;
mod whole;

use rustc_hash::FxHashSet;
use slots::Slots;

use super::engine::{Attempt, Choice, Found, Search, Searcher};
use super::tree::{Tree, Way};
use super::{Need, Task, Walk, no_revisits};
use crate::compile::Table;
use crate::context::Context;
use crate::grid::Grid;
use crate::heap::Heap;
use crate::hubs::Hubs;
use crate::node::Node;
use crate::rule::oracle::StateId;
use crate::scratch::Scratch;
use crate::{Engine, Limit, Position, Result, Revisits, Speedup};

/// A search that stops this often to ask about new states, beyond a few times for each cell, is
/// taken to be endless, unless there is a timeout. Memory alone would take minutes to run out.
const MAX_ROUNDS: u64 = 400_000;

const ADVICE: &str = "fewer states, a rank for the rule or a max_cost would shrink it";

pub(super) struct Hashed {
    /// Why no faster engine serves.
    pub(super) reason: &'static str,
}

impl Searcher for Hashed {
    fn bytes_for(&self, _: &Task) -> Option<u64> {
        Some(0)
    }

    fn search(&self, &Search { cx, task, table, .. }: &Search) -> Result<Attempt> {
        cx.with_table(table, |table| {
            let found = match (task.need, &task.backward) {
                (_, Some(costs)) => whole::backward(cx, table, task, costs)?.map(Found::Tree),
                (Need::Labels, _) => whole::forward(cx, table, task, None)?.map(Found::Tree),
                (Need::Costs | Need::Ways, _) => Some(Found::Tree(field(cx, table, task)?)),
                _ if task.revisits == Revisits::Any => Some(Found::Walk(route(cx, table, task)?)),
                _ => Some(Found::Walk(no_revisits::route(cx, table, task)?)),
            };
            let choice =
                Choice { engine: Engine::Buckets, reason: self.reason, states: table.states() };
            Ok(found.map_or(Attempt::Declined, |found| Attempt::Done(found, choice)))
        })
    }
}

fn route(cx: &Context, table: &mut Table, task: &Task) -> Result<Option<Walk>> {
    let mut search = Frontier::begin(cx, table, task)?;
    let mut goals_are_linked = None;
    while let Some((label, is_past_waypoints)) = search.settle()? {
        let (node, _) = search.tree.label(label);
        if is_past_waypoints && task.is_goal(node.at) && search.table.accepts(cx, node)? {
            return Ok(Some(search.tree.walk_to(label)));
        }
        let is_linked = || linked_cells(cx.grid, task).iter().any(|&at| task.is_goal(at));
        if search.is_long() && !*goals_are_linked.get_or_insert_with(is_linked) {
            break;
        }
        search.expand(label)?;
    }
    Ok(None)
}

fn field(cx: &Context, table: &mut Table, task: &Task) -> Result<Tree> {
    let mut search = Frontier::begin(cx, table, task)?;
    let is_wanted = |at| task.goals.is_empty() || task.is_goal(at);
    let (mut ended, mut linked) = (FxHashSet::default(), None);
    while let Some((label, is_past_waypoints)) = search.settle()? {
        let (node, _) = search.tree.label(label);
        let is_new = is_past_waypoints && is_wanted(node.at) && !ended.contains(&node.at);
        if is_new && cx.grid.weight(node.at).is_some() && search.table.accepts(cx, node)? {
            ended.insert(node.at);
            search.tree.ends.push(label);
        }
        let count_linked =
            || linked_cells(cx.grid, task).into_iter().filter(|&at| is_wanted(at)).count();
        let has_all = !task.goals.is_empty() && ended.len() == task.goals.len();
        if has_all || (search.is_long() && ended.len() == *linked.get_or_insert_with(count_linked))
        {
            break;
        }
        search.expand(label)?;
    }
    search.tree.sort_ends();
    Ok(search.tree)
}

struct Frontier<'a> {
    cx: &'a Context<'a>,
    table: &'a mut Table,
    task: &'a Task,
    /// How many waypoints each label has passed, if there are any.
    passed: Vec<usize>,
    uses_rank: bool,
    tree: Tree,
    /// A number here is a rank, roughly, and then a label.
    queue: Heap,
    slots: Slots,
    hubs: Hubs,
    /// The rule has been asked about the steps of every label before this one.
    asked: u32,
    /// How often the search has had to stop and ask.
    rounds: u64,
    steps: Vec<(Node, f64)>,
}

impl<'a> Frontier<'a> {
    fn begin(cx: &'a Context, table: &'a mut Table, task: &'a Task) -> Result<Self> {
        let mut search = Self {
            cx,
            table,
            task,
            passed: Vec::new(),
            // A clock keeps its promise only while it runs level with the cost.
            uses_rank: cx.options.allows(Speedup::Rank)
                && task.starts.iter().all(|it| it.cost == task.starts[0].cost),
            tree: Tree::default(),
            queue: Heap::default(),
            slots: Slots::new(&cx.grid.board, cx.watch.room() / 4),
            hubs: Hubs::default(),
            asked: 0,
            rounds: 0,
            steps: Vec::new(),
        };
        for start in search.table.starts(cx, &task.starts, task.start_state)? {
            search.offer(start.node, Way::root(start.cost), 0)?;
        }
        Ok(search)
    }

    /// The next label that no earlier one dominates, and whether it has passed every waypoint.
    fn settle(&mut self) -> Result<Option<(u32, bool)>> {
        while let Some((_, order, ())) = self.queue.pop() {
            let label = order as u32;
            let ((node, _), passed) = (self.tree.label(label), self.passed(label));
            let (group, number) = self.rank(node, passed)?;
            if self.slots.settle(self.cx.grid.board.index(node.at), group, number) {
                return Ok(Some((label, passed == self.task.via.len())));
            }
        }
        Ok(None)
    }

    fn passed(&self, label: u32) -> usize {
        self.passed.get(label as usize).copied().unwrap_or(0)
    }

    fn expand(&mut self, label: u32) -> Result<()> {
        let (from, cost) = self.tree.label(label);
        self.keep_to_budgets().map_err(|error| error.with_lower_bound(cost))?;

        let mut steps = std::mem::take(&mut self.steps);
        let upcoming = || {
            self.rounds += 1;
            let new = std::mem::replace(&mut self.asked, self.tree.len())..self.tree.len();
            new.map(|id| self.tree.label(id)).filter(|it| it.1 >= cost).map(|it| it.0)
        };
        let expanded = self.table.expand_moves(self.cx, from, upcoming, &mut steps);
        expanded.map_err(|error| error.with_lower_bound(cost))?;
        let leg = (self.passed(label) as u64) << StateId::BITS;
        self.table.expand_links(self.cx, from, &mut steps, |joint, state, price| {
            self.hubs.exits(joint, (from, false), leg | u64::from(state), cost + price)
        })?;
        for &(to, price) in &steps {
            self.offer(to, self.tree.after(label, price), self.passed(label))?;
        }
        self.table.forget(self.cx.grid, from);
        self.steps = steps;
        Ok(())
    }

    #[inline]
    fn offer(&mut self, node: Node, way: Way, passed: usize) -> Result<()> {
        let passed = self.task.passed(passed, node.at);
        let (group, number) = self.rank(node, passed)?;
        let cell = self.cx.grid.board.index(node.at);
        if way.cost <= self.task.max_cost && self.slots.admit(cell, group, way.cost, number) {
            let label = self.tree.push(node, way);
            self.passed.extend((!self.task.via.is_empty()).then_some(passed));
            self.queue.push(
                way.cost,
                u64::from(sortable(number as f32)) << 32 | u64::from(label),
                (),
            );
        }
        Ok(())
    }

    /// Walkers on different legs are in different groups.
    #[inline]
    fn rank(&mut self, node: Node, passed: usize) -> Result<(u64, f64)> {
        let (group, number) =
            if self.uses_rank { self.table.rank(self.cx, node.state)? } else { (node.state, 0.0) };
        Ok((u64::from(group) * (self.task.via.len() as u64 + 1) + passed as u64, number))
    }

    fn keep_to_budgets(&self) -> Result<()> {
        let Context { grid, asker, watch, .. } = self.cx;
        watch.count(1)?;
        if !watch.expanded().is_multiple_of(256) {
            return Ok(());
        }
        let labels =
            self.tree.bytes() + self.queue.bytes() + self.slots.bytes() + self.hubs.bytes();
        self.cx.afford(labels + self.table.bytes() + asker.memory(), ADVICE)?;
        if self.rounds > MAX_ROUNDS + 4 * grid.board.area() && watch.time_left().is_none() {
            return Err(Limit::Endless(self.table.states()).into());
        }
        self.tree.check_room()
    }

    /// Whether the search has dwelt on each cell so long that it may never end by itself.
    fn is_long(&self) -> bool {
        u64::from(self.tree.len()) / 16 > self.cx.grid.board.area()
    }
}

/// An integer that sorts as the number does.
fn sortable(number: f32) -> u32 {
    if number < 0.0 { !number.to_bits() } else { number.to_bits() | 1 << 31 }
}

/// The open cells that the board alone lets a walker reach, whatever the rule.
fn linked_cells(grid: &Grid, task: &Task) -> Vec<Position> {
    let mut seen = vec![false; grid.board.area() as usize];
    let mut is_new = |at| !std::mem::replace(&mut seen[grid.board.index(at) as usize], true);
    let mut cells: Vec<_> =
        task.starts.iter().map(|start| start.at).filter(|&at| is_new(at)).collect();
    let (mut next, mut hubs) = (0, Hubs::default());
    while let Some(&at) = cells.get(next) {
        let steps = (0..grid.strides.len()).filter_map(|stride| grid.step(at, stride));
        cells.extend(steps.map(|(to, _)| to).filter(|&to| is_new(to)));
        for joint in grid.links.at(at, false) {
            let exits = hubs.exits(joint, (Node { at, state: 0 }, false), 0, 0.0);
            cells.extend(exits.filter(|&to| is_new(to)));
        }
        next += 1;
    }
    let passes_all =
        task.via.iter().all(|cells| cells.iter().any(|&at| seen[grid.board.index(at) as usize]));
    cells.retain(|&at| passes_all && grid.weight(at).is_some());
    cells
}
