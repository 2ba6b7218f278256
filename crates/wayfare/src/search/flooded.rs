//! What a search of the board left behind, and the answers that are read off it.
//!
//! A *walk* here runs from a seed to an *end*. Forwards an end is in an accepting state. Backwards
//! it is in a start state, and the walk is a route read from its goal. States are the rule's own.

use std::sync::{Arc, Mutex};
use std::{iter, thread};

use super::arrays::Arrays;
use super::ends::Ends;
use super::engine::Labels;
use super::forest::Forest;
use super::replay::replay;
use super::trace::{self, lost};
use super::tree::{Tree, Way};
use super::{Task, Walk};
use crate::compile::{Accepts, Automaton, Table};
use crate::context::Context;
use crate::node::{Node, Seed};
use crate::rule::oracle::{Reply, StateId};
use crate::scratch::Tag;
use crate::{Move, Position, Result};

/// A smaller field is read in less time than a thread takes to start.
const MIN_SHARED_AREA: u64 = 1 << 18;

pub(crate) struct Flooded {
    pub(crate) task: Task,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Arrays(Stored),
    Tree(Tree),
}

pub(super) struct Stored {
    pub(super) automaton: Arc<Automaton>,
    pub(super) ends: Ends,
    pub(super) labels: Box<dyn Labels>,
    pub(super) tag: Tag,
}

/// For each cell that was reached, in order: the cell of its seed, and the move towards that.
#[derive(Default)]
pub(crate) struct WaysBack {
    /// By their indices on the board.
    pub(crate) seeds: Vec<usize>,
    pub(crate) moves: Vec<Option<Move>>,
}

impl Stored {
    pub(super) fn arrays<'a>(&'a self, cx: &'a Context) -> Arrays<'a> {
        Arrays {
            grid: cx.grid,
            automaton: &self.automaton,
            ends: &self.ends,
            labels: &*self.labels,
        }
    }

    /// Writes the cost of the cheapest end on each cell from `first` rightwards, and notes its state
    /// in `states`, unless that is empty.
    fn lower(
        &self,
        task: &Task,
        first: Position,
        (costs, states): (&mut [f64], &mut [u32]),
        ends_on_each: impl Fn(&[Node]) -> Result<Vec<Reply<bool>>>,
    ) -> Result<()> {
        costs.fill(f64::INFINITY);
        let Self { automaton, labels: store, .. } = self;
        let given = task
            .start_state
            .filter(|_| task.backward.is_some())
            .and_then(|it| automaton.number(it));
        let (mut labels, mut faults) = (vec![0.0; costs.len()], Vec::new());
        for state in
            (0..automaton.states.len() as u32).filter(|&it| given.is_none_or(|given| given == it))
        {
            let accepts = if given.is_some() {
                Accepts::Everywhere
            } else {
                automaton.states[state as usize].accepts
            };
            if accepts == Accepts::Nowhere {
                continue;
            }
            store.read(Node { at: first, state }, &mut labels);
            if accepts != Accepts::Everywhere {
                let cols: Vec<_> =
                    (0..costs.len()).filter(|&col| labels[col] < costs[col]).collect();
                let nodes: Vec<_> =
                    cols.iter().map(|col| Node { at: (first.0, first.1 + col), state }).collect();
                for (col, reply) in cols.into_iter().zip(ends_on_each(&nodes)?) {
                    faults.extend(reply.clone().err().map(|fault| (col, labels[col], fault)));
                    labels[col] =
                        if matches!(reply, Ok(true)) { labels[col] } else { f64::INFINITY };
                }
            }
            for ((best, cost), label) in states.iter_mut().zip(&*costs).zip(&labels) {
                *best = if label < cost { state } else { *best };
            }
            costs
                .iter_mut()
                .zip(&labels)
                .for_each(|(cost, &it)| *cost = if it < *cost { it } else { *cost });
        }
        // A fault counts only if the rule had to be asked, for want of a cheaper end.
        let counts =
            |(col, label, _): &(usize, f64, _)| *label < costs[*col] && *label <= task.max_cost;
        faults.into_iter().find(counts).map_or(Ok(()), |(.., fault)| Err(fault.into()))
    }
}

impl Flooded {
    /// The labels of a search from the goals, to be made from a route for each cell.
    pub(crate) fn of_routes(task: &Task) -> Self {
        Self { task: task.clone(), kind: Kind::Tree(Tree::default()) }
    }

    /// Adds the route from a cell that comes after those of all earlier ones.
    pub(crate) fn add_route(&mut self, cx: &Context, walk: Walk) -> Result<()> {
        let (Kind::Tree(tree), Some(goal_costs)) = (&mut self.kind, &self.task.backward) else {
            return Err(lost());
        };
        let mut nodes = walk.nodes();
        let goal = nodes.pop().ok_or_else(lost)?;
        let mut label = tree
            .push(goal, Way::root(goal_costs[self.task.goals.partition_point(|&at| at < goal.at)]));
        for (node, price) in nodes.into_iter().zip(walk.prices).rev() {
            label = tree.push(node, Way::after(label, tree.label(label).1, price));
        }
        tree.ends.push(label);
        cx.afford(
            tree.bytes(),
            "this rule needs a route from each cell; a smaller board would shrink it",
        )
    }

    pub(crate) fn bytes(&self) -> u64 {
        match &self.kind {
            Kind::Arrays(stored) => stored.labels.bytes(),
            Kind::Tree(tree) => tree.bytes(),
        }
    }

    /// The cheapest route to the task's goals, if it can be read off the labels with no more asking.
    pub(crate) fn route(&self, cx: &Context, table: &Table) -> Result<Option<Option<Walk>>> {
        let Kind::Arrays(_) = &self.kind else { return Ok(None) };
        let mut best: Option<(Node, f64)> = None;
        for &at in &self.task.goals {
            best = self
                .end_on(cx, table, at)?
                .filter(|it| best.is_none_or(|best| it.1 < best.1))
                .or(best);
        }
        best.map(|(node, _)| self.walk(cx, table, node)).transpose().map(Some)
    }

    /// Gives the engine its scratch back.
    pub(crate) fn release(self, cx: &Context) {
        if let Kind::Arrays(Stored { labels, tag, .. }) = self.kind {
            cx.pool.put(tag, labels);
        }
    }

    /// Writes the cost of the cheapest end on each cell.
    pub(crate) fn costs(&self, cx: &Context, table: &Table, costs: &mut [f64]) -> Result<()> {
        self.ends(cx, table, costs, &mut [])
    }

    /// The same, with the state of each end in the automaton, if `states` is not empty.
    fn ends(
        &self,
        cx: &Context,
        table: &Table,
        costs: &mut [f64],
        states: &mut [u32],
    ) -> Result<()> {
        let Kind::Arrays(stored) = &self.kind else {
            costs.fill(f64::INFINITY);
            for (at, cost) in self.listed_costs(cx).into_iter().flatten() {
                costs[cx.grid.board.index(at) as usize] = cost;
            }
            return Ok(());
        };
        let (cols, task) = (cx.grid.board.cols(), &self.task);
        let state_rows = states.chunks_mut(cols).chain(iter::repeat_with(Default::default));
        let rows = Mutex::new(costs.chunks_mut(cols).zip(state_rows).enumerate());
        let next_row = || rows.lock().ok()?.next();
        let asks =
            stored.automaton.states.iter().any(|it| matches!(it.accepts, Accepts::OnSomeCells(_)));
        let helpers =
            if asks || cx.grid.board.area() < MIN_SHARED_AREA { 0 } else { cx.threads() - 1 };
        thread::scope(|scope| {
            let help = || {
                iter::from_fn(next_row)
                    .try_for_each(|(row, out)| stored.lower(task, (row, 0), out, |_| Err(lost())))
            };
            (0..helpers).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, help));
            iter::from_fn(next_row).try_for_each(|(row, out)| {
                cx.watch.check()?;
                stored.lower(task, (row, 0), out, |nodes| {
                    stored.automaton.ends_on_each(cx, table, nodes)
                })
            })
        })?;
        costs
            .chunks_mut(cols)
            .enumerate()
            .for_each(|(row, costs)| self.settle(cx, (row, 0), costs));
        Ok(())
    }

    /// The cells reached and their costs, row by row, if the search has a list of them.
    pub(crate) fn listed_costs(
        &self,
        cx: &Context,
    ) -> Option<impl Iterator<Item = (Position, f64)>> {
        let Kind::Tree(tree) = &self.kind else { return None };
        let ends = tree.ends.iter().map(|&label| tree.label(label));
        let ends = ends.map(|(node, cost)| (node.at, self.settled(cx, node.at, cost)));
        Some(ends.filter(|it| it.1 < f64::INFINITY))
    }

    /// Turns labels into costs: no walk ends on a wall or past the limit, and a start may be charged.
    fn settle(&self, cx: &Context, (row, col): Position, labels: &mut [f64]) {
        if cx.grid.through_walls || (cx.grid.charge_start && self.task.backward.is_some()) {
            (col..)
                .zip(labels)
                .for_each(|(col, label)| *label = self.settled(cx, (row, col), *label));
        } else if self.task.max_cost < f64::INFINITY {
            labels
                .iter_mut()
                .filter(|it| **it > self.task.max_cost)
                .for_each(|it| *it = f64::INFINITY);
        }
    }

    #[inline]
    fn settled(&self, cx: &Context, at: Position, label: f64) -> f64 {
        let cost = label + if self.task.backward.is_some() { cx.grid.start_cost(at) } else { 0.0 };
        let is_open = !cx.grid.through_walls || cx.grid.weight(at).is_some();
        if is_open && cost <= self.task.max_cost { cost } else { f64::INFINITY }
    }

    /// The cheapest end on a cell, and its cost.
    pub(crate) fn end_on(
        &self,
        cx: &Context,
        table: &Table,
        at: Position,
    ) -> Result<Option<(Node, f64)>> {
        let (node, label) = match &self.kind {
            Kind::Tree(_) => self.listed_end(at).unzip(),
            Kind::Arrays(stored) => {
                let (mut label, mut state) = ([f64::INFINITY], [0]);
                let ask = |nodes: &[Node]| stored.automaton.ends_on_each(cx, table, nodes);
                stored.lower(&self.task, at, (&mut label, &mut state), ask)?;
                let node = Node { at, state: state[0] };
                (
                    label[0].is_finite().then(|| self.own_end(cx, table, stored, node)),
                    Some(label[0]),
                )
            }
        };
        Ok(node.zip(label.map(|label| self.settled(cx, at, label)).filter(|cost| cost.is_finite())))
    }

    /// Of the states that were merged into this one, backwards only a start state will do.
    fn own_end(&self, cx: &Context, table: &Table, stored: &Stored, node: Node) -> Node {
        let mut starts =
            table.known_start(cx.grid, node.at).into_iter().flatten().flatten().copied();
        let start = starts.find(|&it| stored.automaton.number(it) == Some(node.state));
        let state = self.task.start_state.or(start).filter(|_| self.task.backward.is_some());
        state.map_or(stored.automaton.own_node(node), |state| Node { state, ..node })
    }

    /// The label of a node, if the search would have given it one.
    pub(crate) fn label(&self, node: Node) -> Option<f64> {
        match &self.kind {
            Kind::Tree(tree) => tree.find(node).map(|label| tree.label(label).1),
            Kind::Arrays(Stored { automaton, labels, .. }) => {
                Some(labels.label(Node { state: automaton.number(node.state)?, ..node }))
            }
        }
    }

    /// The cost of a walk that ends on a node with this label.
    pub(crate) fn cost(&self, cx: &Context, at: Position, label: f64) -> Option<f64> {
        Some(self.settled(cx, at, label)).filter(|cost| cost.is_finite())
    }

    /// The route along the cheapest walk to a node that was reached.
    pub(crate) fn walk(&self, cx: &Context, table: &Table, node: Node) -> Result<Walk> {
        let stored = match &self.kind {
            Kind::Tree(_) => return self.listed_walk(node, cx.grid.start_cost(node.at)),
            Kind::Arrays(stored) => stored,
        };
        let Stored { automaton, ends, .. } = stored;
        let end = Node { state: automaton.number(node.state).ok_or_else(lost)?, ..node };
        let mut nodes = trace::trace(&stored.arrays(cx), end, |_| false)?;
        let own_start = [Seed { node, cost: cx.grid.start_cost(node.at) }];
        let (starts, goal_cost) = match self.task.backward {
            Some(_) => (&own_start[..], ends.seed_cost(nodes[0]).ok_or_else(lost)?),
            None => (ends.starts_on(nodes[0].at), 0.0),
        };
        if self.task.backward.is_some() {
            nodes.reverse();
        }
        let mut walk = along(cx, table, automaton, starts, &nodes)?;
        walk.extra += goal_cost;
        Ok(walk)
    }

    /// The same where the search has a list of its labels, which needs no board.
    pub(crate) fn listed_walk(&self, node: Node, start_cost: f64) -> Result<Walk> {
        let Kind::Tree(tree) = &self.kind else { return Err(lost()) };
        let end = tree.end_on(node.at).filter(|&label| tree.label(label).0 == node);
        let walk = tree.walk_to(end.or_else(|| tree.find(node)).ok_or_else(lost)?);
        Ok(if self.task.backward.is_some() { walk.reversed(start_cost) } else { walk })
    }

    /// The cheapest end on a cell and its label, if the search has a list of its labels.
    pub(crate) fn listed_end(&self, at: Position) -> Option<(Node, f64)> {
        let Kind::Tree(tree) = &self.kind else { return None };
        tree.end_on(at).map(|label| tree.label(label))
    }

    /// After a search from the goals, the node after one that was reached, unless a route ends there.
    pub(crate) fn next(&self, cx: &Context, table: &Table, node: Node) -> Result<Option<Node>> {
        let stored = match &self.kind {
            Kind::Tree(_) => return Ok(self.listed_walk(node, 0.0)?.nodes().get(1).copied()),
            Kind::Arrays(stored) => stored,
        };
        let here = Node { state: stored.automaton.number(node.state).ok_or_else(lost)?, ..node };
        let Some(next) = trace::step_back(&stored.arrays(cx), here)? else { return Ok(None) };
        let walk = along(cx, table, &stored.automaton, &[Seed { node, cost: 0.0 }], &[here, next])?;
        Ok(walk.nodes().pop())
    }

    /// Whether the way back from a cell is the same in every state.
    pub(crate) fn has_one_state(&self) -> bool {
        match &self.kind {
            Kind::Arrays(stored) => stored.automaton.states.len() <= 1,
            Kind::Tree(tree) => {
                (1..tree.len()).all(|it| tree.label(it).0.state == tree.label(0).0.state)
            }
        }
    }

    /// As [`costs`](Self::costs), with the seed of each cell, and if they are wanted the moves.
    pub(crate) fn ways_back(
        &self,
        cx: &Context,
        table: &Table,
        costs: &mut [f64],
        wants_moves: bool,
    ) -> Result<WaysBack> {
        let board = &cx.grid.board;
        let towards =
            |at: Position, to: Position| (to.0 as i32 - at.0 as i32, to.1 as i32 - at.1 as i32);
        let mut states = vec![0; if self.has_one_state() { 0 } else { costs.len() }];
        self.ends(cx, table, costs, &mut states)?;
        let reached =
            || board.positions().zip(&*costs).filter(|it| it.1.is_finite()).map(|it| it.0);
        let mut ways = WaysBack::default();
        match &self.kind {
            Kind::Tree(tree) => {
                let roots = tree.roots();
                for (at, label) in reached().filter_map(|at| Some((at, tree.end_on(at)?))) {
                    ways.seeds.push(board.index(tree.label(roots[label as usize]).0.at) as usize);
                    ways.moves.push(tree.parent(label).map(|it| towards(at, tree.label(it).0.at)));
                }
            }
            Kind::Arrays(stored) => {
                let mut forest = Forest::new(cx, stored.arrays(cx))?;
                let node = |at| Node {
                    at,
                    state: states.get(board.index(at) as usize).copied().unwrap_or(0),
                };
                for at in reached().filter(|_| wants_moves) {
                    ways.moves.push(forest.cell_before(node(at))?.map(|to| towards(at, to)));
                }
                ways.seeds.reserve(costs.len());
                for at in reached() {
                    ways.seeds.push(forest.root(node(at))?);
                }
            }
        }
        Ok(ways)
    }

    /// The cell of the seed of each of these, if the search has a list of its labels.
    pub(crate) fn listed_seeds(&self, cells: &[Position]) -> impl Iterator<Item = Position> {
        let tree =
            if let Kind::Tree(tree) = &self.kind { Some((tree, tree.roots())) } else { None };
        cells.iter().filter_map(move |&at| {
            let (tree, roots) = tree.as_ref()?;
            Some(tree.label(roots[tree.end_on(at)? as usize]).0.at)
        })
    }

    /// Lowers `costs` to the least sum, on each cell, of a label of this search from the goals and
    /// the same node's label in a search from the starts.
    pub(crate) fn add_to(&self, cx: &Context, forward: &Self, costs: &mut [f64]) -> Result<()> {
        let board = &cx.grid.board;
        match (&self.kind, &forward.kind) {
            (Kind::Arrays(backward), Kind::Arrays(forward)) => {
                let [mut before, mut after] = [0, 1].map(|_| vec![0.0; board.cols()]);
                for (row, costs) in costs.chunks_mut(board.cols()).enumerate() {
                    cx.watch.check()?;
                    for state in 0..backward.automaton.states.len() as u32 {
                        forward.labels.read(Node { at: (row, 0), state }, &mut before);
                        backward.labels.read(Node { at: (row, 0), state }, &mut after);
                        for (cost, sum) in
                            costs.iter_mut().zip(before.iter().zip(&after).map(|(a, b)| a + b))
                        {
                            *cost = if sum < *cost { sum } else { *cost };
                        }
                    }
                }
            }
            (Kind::Tree(tree), _) | (_, Kind::Tree(tree)) => {
                for (node, _) in (0..tree.len()).map(|label| tree.label(label)) {
                    let Some((after, before)) = self.label(node).zip(forward.label(node)) else {
                        continue;
                    };
                    let cost = &mut costs[board.index(node.at) as usize];
                    *cost = cost.min(before + after);
                }
            }
        }
        costs
            .chunks_mut(board.cols())
            .enumerate()
            .for_each(|(row, costs)| forward.settle(cx, (row, 0), costs));
        Ok(())
    }
}

/// The rule's own states along nodes of an automaton.
fn along(
    cx: &Context,
    table: &Table,
    automaton: &Automaton,
    starts: &[Seed],
    nodes: &[Node],
) -> Result<Walk> {
    let ends = |state: StateId| automaton.number(state) == nodes.last().map(|node| node.state);
    replay(cx, table, starts, nodes.iter().map(|node| node.at).collect(), ends)
}
