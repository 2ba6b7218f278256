//! Buckets over a lazy table, with labels made on demand. It serves any rule on any board.
//!
//! Labels leave the queue in order of cost and then of rank. So one that comes out later has paid
//! no less, and is worth expanding only if its number is the lowest yet for its cell and group.
//! A state without a rank is a group of its own, which makes this Dijkstra's algorithm.

mod slots;

use slots::Slots;

use super::engine::{Attempt, Choice, Found, Search, Searcher};
use super::heap::Heap;
use super::tree::Tree;
use super::{Task, Walk, no_revisits};
use crate::compile::Table;
use crate::context::Context;
use crate::graph::Node;
use crate::grid::Grid;
use crate::rule::oracle::Rank;
use crate::scratch::{Scratch, Tag};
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
        let mut table = cx.scratch(Tag::LAZY_TABLE, 0, || Ok(table.clone()))?;
        let found = match task.revisits {
            _ if task.goals.is_empty() => Found::Tree(field(cx, &mut table, task)?),
            Revisits::Any => Found::Walk(route(cx, &mut table, task)?),
            _ => Found::Walk(no_revisits::route(cx, &mut table, task)?),
        };
        let choice =
            Choice { engine: Engine::Buckets, reason: self.reason, states: table.states() };
        cx.pool.put(Tag::LAZY_TABLE, table);
        Ok(Attempt::Done(found, choice))
    }
}

fn route(cx: &Context, table: &mut Table, task: &Task) -> Result<Option<Walk>> {
    let mut search = Frontier::begin(cx, table, task)?;
    let mut goals_are_linked = None;
    while let Some(label) = search.settle()? {
        let (node, _) = search.tree.label(label);
        if task.is_goal(node.at) && search.table.accepts(cx, node)? {
            let nodes = search.tree.path_to(label);
            return Walk::through(cx, table, nodes).map(Some);
        }
        let is_linked = || linked_cells(cx.grid, &task.starts).iter().any(|&at| task.is_goal(at));
        if search.is_long() && !*goals_are_linked.get_or_insert_with(is_linked) {
            break;
        }
        search.expand(label)?;
    }
    Ok(None)
}

fn field(cx: &Context, table: &mut Table, task: &Task) -> Result<Tree> {
    let mut search = Frontier::begin(cx, table, task)?;
    let (mut has_end, mut linked) = (vec![false; cx.grid.board.area() as usize], None);
    while let Some(label) = search.settle()? {
        let (node, _) = search.tree.label(label);
        let has_end = &mut has_end[cx.grid.board.index(node.at) as usize];
        if !*has_end && cx.grid.weight(node.at).is_some() && search.table.accepts(cx, node)? {
            *has_end = true;
            search.tree.ends.push(label);
        }
        let count_linked = || linked_cells(cx.grid, &task.starts).len();
        if search.is_long() && search.tree.ends.len() == *linked.get_or_insert_with(count_linked) {
            break;
        }
        search.expand(label)?;
    }
    Ok(search.tree)
}

struct Frontier<'a> {
    cx: &'a Context<'a>,
    table: &'a mut Table,
    max_cost: f64,
    uses_rank: bool,
    tree: Tree,
    /// A number here is a rank, roughly, and then a label.
    queue: Heap,
    slots: Slots,
    /// The rule has been asked about the steps of every label before this one.
    asked: u32,
    /// How often the search has had to stop and ask.
    rounds: u64,
    steps: Vec<(Node, f64)>,
}

impl<'a> Frontier<'a> {
    fn begin(cx: &'a Context, table: &'a mut Table, task: &Task) -> Result<Self> {
        let mut search = Self {
            cx,
            table,
            max_cost: task.max_cost,
            uses_rank: cx.options.allows(Speedup::Rank),
            tree: Tree::default(),
            queue: Heap::default(),
            slots: Slots::new(&cx.grid.board, cx.watch.room() / 4),
            asked: 0,
            rounds: 0,
            steps: Vec::new(),
        };
        for (node, cost) in search.table.starts(cx, &task.starts)? {
            search.offer(node, cost, None)?;
        }
        Ok(search)
    }

    /// The next label that no earlier one dominates.
    fn settle(&mut self) -> Result<Option<u32>> {
        while let Some((_, order, ())) = self.queue.pop() {
            let label = order as u32;
            let (node, _) = self.tree.label(label);
            let (group, number) = self.rank(node)?;
            if self.slots.settle(self.cx.grid.board.index(node.at), group, number) {
                return Ok(Some(label));
            }
        }
        Ok(None)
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
        let expanded = self.table.expand(self.cx, from, upcoming, &mut steps);
        expanded.map_err(|error| error.with_lower_bound(cost))?;
        for &(to, price) in &steps {
            self.offer(to, cost + price, Some(label))?;
        }
        self.table.forget(self.cx.grid, from);
        self.steps = steps;
        Ok(())
    }

    #[inline]
    fn offer(&mut self, node: Node, cost: f64, parent: Option<u32>) -> Result<()> {
        let (group, number) = self.rank(node)?;
        let cell = self.cx.grid.board.index(node.at);
        if cost <= self.max_cost && self.slots.admit(cell, group, cost, number) {
            let label = self.tree.push(node, cost, parent);
            self.queue.push(cost, u64::from(sortable(number as f32)) << 32 | u64::from(label), ());
        }
        Ok(())
    }

    #[inline]
    fn rank(&mut self, node: Node) -> Result<Rank> {
        if self.uses_rank { self.table.rank(self.cx, node.state) } else { Ok((node.state, 0.0)) }
    }

    fn keep_to_budgets(&self) -> Result<()> {
        let Context { grid, asker, watch, .. } = self.cx;
        watch.count(1)?;
        if !watch.expanded().is_multiple_of(256) {
            return Ok(());
        }
        let labels = self.tree.bytes() + self.queue.bytes() + self.slots.bytes();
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
fn linked_cells(grid: &Grid, starts: &[Position]) -> Vec<Position> {
    let mut seen = vec![false; grid.board.area() as usize];
    let mut is_new = |at| !std::mem::replace(&mut seen[grid.board.index(at) as usize], true);
    let mut cells: Vec<_> = starts.iter().copied().filter(|&at| is_new(at)).collect();
    let mut next = 0;
    while let Some(&at) = cells.get(next) {
        let steps = (0..grid.strides.len()).filter_map(|stride| grid.step(at, stride));
        cells.extend(steps.map(|(to, _)| to).filter(|&to| is_new(to)));
        next += 1;
    }
    cells.retain(|&at| grid.weight(at).is_some());
    cells
}
