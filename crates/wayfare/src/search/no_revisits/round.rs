//! One round: Dijkstra's algorithm, where a label also holds the cells that its walker remembers.
//!
//! Most visits are dearer than the walk that the round will find. So a label waits in the queue at
//! the cost of its cheapest visit not yet tried, and the others take no time.

use std::iter;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::visits::Visits;
use super::{Memories, Space, Visit};
use crate::context::Context;
use crate::heap::Heap;
use crate::node::Node;
use crate::{Board, Limit, Result};

/// The work allowed over all rounds, in labels made or compared, unless there is a timeout.
const MAX_WORK: u64 = 200_000_000;
/// Making a label takes about as long as comparing this many.
const WORK_PER_LABEL: u64 = 8;
/// A comparison counts once more for each this many cells remembered.
const CELLS_PER_WORK: u64 = 8;

const ADVICE: &str = "allowing revisits, or a max_cost, would shrink it";
const NONE: u32 = u32::MAX;

/// The node of each visit in a walk, and the cell that it uses up.
type Trail = Vec<(Node, Option<u64>)>;

#[derive(Default)]
struct Label {
    /// The visit that made it.
    visit: u32,
    cell: Option<u64>,
    /// The cell used before its own, to which it may not turn back.
    left: Option<u64>,
    /// The one cell that it need go on to, if another serves for the others.
    sole_exit: Option<u64>,
    cost: f64,
    steps: u32,
    parent: u32,
    /// The cells remembered, other than its own: a sorted run of `remembered`.
    memory: Range<u32>,
    untried: Range<u32>,
    /// The label made before this one on the same node.
    earlier: u32,
}

pub(super) struct Round<'a, S: Space> {
    visits: Visits<S>,
    board: &'a Board,
    max_cost: f64,
    /// The first stands for the walker before its first visit.
    labels: Vec<Label>,
    remembered: Vec<u64>,
    /// The label last made on each node.
    newest: FxHashMap<Node, u32>,
    /// Of equal costs the label queued last comes first, so that ties do not fan out.
    queue: Heap<u32>,
    pub(super) lower_bound: f64,
    queued: u64,
    made: u64,
    compared: u64,
}

impl<'a, S: Space> Round<'a, S> {
    pub(super) fn new(space: S, board: &'a Board, max_cost: f64) -> Self {
        Self {
            visits: Visits::new(space),
            board,
            max_cost,
            labels: Vec::new(),
            remembered: Vec::new(),
            newest: FxHashMap::default(),
            queue: Heap::default(),
            lower_bound: 0.0,
            queued: 0,
            made: 0,
            compared: 0,
        }
    }

    /// The cheapest walk that is complete, or so long that it has a cycle.
    pub(super) fn run(&mut self, cx: &Context, memories: &Memories) -> Result<Option<Trail>> {
        self.remembered.clear();
        self.newest.clear();
        self.queue.clear();
        self.labels.clear();
        let untried = self.visits.after(None)?;
        self.labels.push(Label { parent: NONE, untried, ..Label::default() });
        self.enqueue(0);

        while let Some((parent, visit)) = self.pop() {
            let Visit { node, ends, .. } = self.visits.all[visit as usize];
            let Some(label) = self.follow(parent, visit, memories) else { continue };
            if ends || u64::from(label.steps) > cx.grid.board.area() + 1 {
                return Ok(Some(self.trail(&label)));
            }
            let index = self.labels.len() as u32;
            let (untried, earlier) =
                (self.visits.after(Some(node))?, self.newest.insert(node, index));
            self.labels.push(Label { untried, earlier: earlier.unwrap_or(NONE), ..label });
            self.enqueue(index);
            self.keep_to_budgets(cx)?;
        }
        Ok(None)
    }

    fn trail(&self, last: &Label) -> Trail {
        let parent = |it: &&Label| (it.parent > 0).then(|| &self.labels[it.parent as usize]);
        let stop = |it: &Label| (self.visits.all[it.visit as usize].node, it.cell);
        let mut trail: Vec<_> = iter::successors(Some(last), parent).map(stop).collect();
        trail.reverse();
        trail
    }

    fn enqueue(&mut self, index: u32) {
        let label = &mut self.labels[index as usize];
        let all = &self.visits.all;
        let is_open = |visit: &Visit| {
            let cell = Some(self.board.index(visit.node.at));
            label.sole_exit.map_or(cell != label.left || !visit.uses_cell, |it| cell == Some(it))
        };
        let Some(skipped) = all[span(&label.untried)].iter().position(is_open) else { return };
        label.untried.start += skipped as u32;
        let next = &all[label.untried.start as usize];
        let cost = label.cost + next.price;
        if cost <= self.max_cost {
            self.queued += 1;
            self.queue.push(cost, !self.queued, index);
        }
    }

    /// The label with the cheapest untried visit, and that visit.
    fn pop(&mut self) -> Option<(u32, u32)> {
        let (cost, _, index) = self.queue.pop()?;
        self.lower_bound = self.lower_bound.max(cost);
        let visit = self.labels[index as usize].untried.next()?;
        self.enqueue(index);
        Some((index, visit))
    }

    /// The label after a visit, unless the walker remembers its cell or another dominates it.
    fn follow(&mut self, parent: u32, visit: u32, memories: &Memories) -> Option<Label> {
        self.made += 1;
        let Visit { node, price, uses_cell, ends } = self.visits.all[visit as usize];
        let cell = uses_cell.then(|| self.board.index(node.at));
        let before = &self.labels[parent as usize];
        let (left, cost, steps) = (before.cell, before.cost + price, before.steps + 1);
        let knows = |remembered: &[u64], cell| {
            left == Some(cell) || remembered[span(&before.memory)].binary_search(&cell).is_ok()
        };
        if cell.is_some_and(|cell| knows(&self.remembered, cell)) {
            return None;
        }

        let first = self.remembered.len();
        for &other in cell.and_then(|cell| memories.get(&cell)).into_iter().flatten() {
            self.compared += 1;
            if knows(&self.remembered, other) {
                self.remembered.push(other);
            }
        }
        let memory = first as u32..self.remembered.len() as u32;
        let mut label =
            Label { visit, cell, left, cost, steps, parent, memory, ..Label::default() };
        // A walker that has not used up its own cell is freer than its memory shows.
        if uses_cell && !ends && self.is_dominated(node, &mut label) {
            self.remembered.truncate(first);
            return None;
        }
        Some(label)
    }

    /// Whether labels made on this node, and so no dearer, can go wherever this one can. One
    /// that remembers no more can, except back to the cell that it left: that is the `sole_exit`.
    fn is_dominated(&mut self, node: Node, label: &mut Label) -> bool {
        let memory = &self.remembered[span(&label.memory)];
        let first = self.newest.get(&node).map(|&index| &self.labels[index as usize]);
        iter::successors(first, |label| self.labels.get(label.earlier as usize)).any(|earlier| {
            self.compared += 1 + memory.len() as u64 / CELLS_PER_WORK;
            is_subset(&self.remembered[span(&earlier.memory)], memory)
                && earlier.left.is_none_or(|left| {
                    Some(left) == label.left || *label.sole_exit.get_or_insert(left) != left
                })
        })
    }

    fn keep_to_budgets(&self, cx: &Context) -> Result<()> {
        cx.watch.count(1)?;
        if !cx.watch.expanded().is_multiple_of(64) {
            return Ok(());
        }
        cx.watch.check()?;
        let out_of_work = self.made * WORK_PER_LABEL + self.compared > MAX_WORK;
        let numbers = self.labels.len().max(self.remembered.len()).max(self.visits.all.len());
        if numbers > NONE as usize / 2 || (out_of_work && cx.watch.time_left().is_none()) {
            return Err(Limit::Labels(self.made).into());
        }
        let per_label = size_of::<Label>() + 2 * size_of::<(Node, u64, u32)>();
        let bytes = self.labels.len() * per_label + size_of_val(&self.remembered[..]);
        cx.afford(bytes as u64 + self.visits.bytes(), ADVICE)
    }
}

/// Both are sorted.
fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    let mut rest = whole.iter();
    part.len() <= whole.len() && part.iter().all(|cell| rest.find(|&it| it >= cell) == Some(cell))
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
