//! The cost on each cell: a field, or with a second search a corridor.

use std::{iter, mem};

use super::{Flooded, Kind, Stored};
use crate::compile::{Accepts, Table};
use crate::context::Context;
use crate::node::Node;
use crate::rule::oracle::Reply;
use crate::search::Task;
use crate::search::trace::lost;
use crate::threads::map_bands;
use crate::{Position, Result};

impl Stored {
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
        let (mut labels, mut faults, mut is_first) = (Vec::new(), Vec::new(), true);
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
            if mem::take(&mut is_first) && accepts == Accepts::Everywhere {
                store.read(Node { at: first, state }, costs);
                states.fill(state);
                continue;
            }
            labels.resize(costs.len(), 0.0);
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
    /// Writes the cost of the cheapest end on each cell.
    pub(crate) fn costs(&self, cx: &Context, table: &Table, costs: &mut [f64]) -> Result<()> {
        self.ends(cx, table, costs, &mut [])
    }

    /// The same, with the state of each end in the automaton, if `states` is not empty.
    pub(super) fn ends(
        &self,
        cx: &Context,
        table: &Table,
        costs: &mut [f64],
        states: &mut [u32],
    ) -> Result<()> {
        let Kind::Arrays(stored) = &self.kind else {
            costs.fill(f64::INFINITY);
            let (cells, listed) = self.listed_costs(cx).unwrap_or_default();
            for (at, cost) in cells.into_iter().zip(listed) {
                costs[cx.grid.board.index(at) as usize] = cost;
            }
            return Ok(());
        };
        let (cols, task) = (cx.grid.board.cols(), &self.task);
        let state_rows = states.chunks_mut(cols).chain(iter::repeat_with(Default::default));
        let mut rows = costs.chunks_mut(cols).zip(state_rows).enumerate();
        let automaton = &stored.automaton;
        if automaton.states.iter().any(|it| matches!(it.accepts, Accepts::OnSomeCells(_))) {
            rows.try_for_each(|(row, out)| {
                cx.watch.check()?;
                stored.lower(task, (row, 0), out, |nodes| automaton.ends_on_each(cx, table, nodes))
            })?;
        } else {
            let worker = || |(row, out)| stored.lower(task, (row, 0), out, |_| Err(lost()));
            let crew = (&cx.watch, cx.threads(), cx.grid.board.area());
            map_bands(crew, rows, worker)?.into_iter().collect::<Result<()>>()?;
        }
        costs
            .chunks_mut(cols)
            .enumerate()
            .for_each(|(row, costs)| self.settle(cx, (row, 0), costs));
        Ok(())
    }

    /// The cells reached and their costs, row by row, if the search has a list of them.
    pub(crate) fn listed_costs(&self, cx: &Context) -> Option<(Vec<Position>, Vec<f64>)> {
        let Kind::Tree(tree) = &self.kind else { return None };
        let ends = tree.ends.iter().map(|&label| tree.label(label));
        let ends = ends.map(|(node, cost)| (node.at, self.settled(cx, node.at, cost)));
        let mut listed = (Vec::with_capacity(ends.len()), Vec::with_capacity(ends.len()));
        listed.extend(ends.filter(|it| it.1 < f64::INFINITY));
        Some(listed)
    }

    /// Turns labels into costs: no walk ends on a wall or past the limit, and a start may be charged.
    fn settle(&self, cx: &Context, (row, col): Position, labels: &mut [f64]) {
        if cx.grid.through_walls || (cx.grid.charge_start && self.task.backward.is_some()) {
            (col..)
                .zip(labels)
                .for_each(|(col, label)| *label = self.settled(cx, (row, col), *label));
        } else {
            self.drop_dear(labels);
        }
    }

    fn drop_dear(&self, costs: &mut [f64]) {
        if self.task.max_cost < f64::INFINITY {
            costs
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
        let Kind::Arrays(stored) = &self.kind else {
            let end = self.listed_end(at);
            return Ok(end.and_then(|(node, label)| Some((node, self.cost(cx, at, label)?))));
        };
        let (mut label, mut state) = ([f64::INFINITY], [0]);
        let ask = |nodes: &[Node]| stored.automaton.ends_on_each(cx, table, nodes);
        stored.lower(&self.task, at, (&mut label, &mut state), ask)?;
        let node = Node { at, state: state[0] };
        let Some(cost) = self.cost(cx, at, label[0]) else { return Ok(None) };
        // Of the states that were merged into this one, backwards only a start state will do.
        let own = match (&self.task.backward, self.task.start_state) {
            (None, _) => Some(stored.automaton.own_node(node)),
            (_, Some(state)) => Some(Node { at, state }),
            (_, None) => stored.automaton.own_starts(cx, table, &[node])?[0],
        };
        Ok(Some((own.ok_or_else(lost)?, cost)))
    }

    /// The cheapest end on a cell and its label, if the search has a list of its labels.
    pub(crate) fn listed_end(&self, at: Position) -> Option<(Node, f64)> {
        let Kind::Tree(tree) = &self.kind else { return None };
        tree.end_on(at).map(|label| tree.label(label))
    }

    /// The cost of a walk that ends on a node with this label.
    fn cost(&self, cx: &Context, at: Position, label: f64) -> Option<f64> {
        Some(self.settled(cx, at, label)).filter(|cost| cost.is_finite())
    }

    /// Writes the least sum, on each cell, of a label of this search from the goals and
    /// the same node's label in a search from the starts. A wall has one if a rule can stand on it.
    pub(crate) fn add_to(&self, cx: &Context, forward: &Self, costs: &mut [f64]) -> Result<()> {
        let board = &cx.grid.board;
        match (&self.kind, &forward.kind) {
            (Kind::Arrays(backward), Kind::Arrays(forward)) => {
                let [mut before, mut after] = [0, 1].map(|_| vec![0.0; board.cols()]);
                for (row, costs) in costs.chunks_mut(board.cols()).enumerate() {
                    cx.watch.check()?;
                    costs.fill(f64::INFINITY);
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
                costs.fill(f64::INFINITY);
                for (node, _) in (0..tree.len()).map(|label| tree.label(label)) {
                    let Some((after, before)) = self.label(node).zip(forward.label(node)) else {
                        continue;
                    };
                    let cost = &mut costs[board.index(node.at) as usize];
                    *cost = cost.min(before + after);
                }
            }
        }
        self.drop_dear(costs);
        Ok(())
    }
}
