//! What the table knows of where a route may start and end.

use super::table::{MAX_BATCH, Table};
use crate::context::Context;
use crate::grid::Grid;
use crate::node::{Node, Seed, Terminal};
use crate::rule::Place;
use crate::rule::oracle::{Reply, StateId};
use crate::{Position, Result};

impl Table {
    /// The start states on a cell, if the rule has been asked about its like.
    pub(crate) fn known_start(&self, grid: &Grid, at: Position) -> Option<&Reply<Vec<StateId>>> {
        self.starts.get(grid, Node { at, state: 0 })
    }

    /// Every start node, with what it has paid, if the rule has been asked about the like of each.
    fn known_starts(
        &self,
        grid: &Grid,
        starts: &[Terminal],
        given: Option<StateId>,
    ) -> Option<Result<Vec<Seed>>> {
        let mut seeds = Vec::with_capacity(starts.len());
        for &Terminal { at, cost } in starts {
            let states = match given.as_slice() {
                [] => match self.known_start(grid, at)? {
                    Ok(states) => states,
                    Err(fault) => return Some(Err(fault.clone().into())),
                },
                given => given,
            };
            let cost = cost + grid.start_cost(at);
            seeds.extend(states.iter().map(|&state| Seed { node: Node { at, state }, cost }));
        }
        Some(Ok(seeds))
    }

    /// Every start node, with what it has paid. A `given` state replaces the rule's.
    pub(crate) fn starts(
        &mut self,
        cx: &Context,
        starts: &[Terminal],
        given: Option<StateId>,
    ) -> Result<Vec<Seed>> {
        given.into_iter().for_each(|state| self.meet(state));
        let mut seeds = Vec::new();
        for starts in starts.chunks(MAX_BATCH) {
            // One answer often serves all. Learning what the rule reads may lose earlier ones.
            for count in [1].into_iter().chain(std::iter::repeat(starts.len())) {
                if let Some(known) = self.known_starts(cx.grid, starts, given) {
                    seeds.extend(known?);
                    break;
                }
                let unknown = starts
                    .iter()
                    .map(|it| it.at)
                    .filter(|&at| self.known_start(cx.grid, at).is_none());
                self.learn_starts(cx, &unknown.take(count).collect::<Vec<_>>())?;
            }
        }
        Ok(seeds)
    }

    /// The same from a table that is shared. A copy learns whatever it lacks.
    pub(crate) fn starts_of(
        &self,
        cx: &Context,
        starts: &[Terminal],
        given: Option<StateId>,
    ) -> Result<Vec<Seed>> {
        let learn = || cx.with_table(self, |table| table.starts(cx, starts, given));
        self.known_starts(cx.grid, starts, given).unwrap_or_else(learn)
    }

    /// Whether a route may start on this node, where a `given` state replaces the rule's.
    pub(crate) fn starts_on(
        &mut self,
        cx: &Context,
        node: Node,
        given: Option<StateId>,
    ) -> Result<bool> {
        let starts = self.starts(cx, &[Terminal { at: node.at, cost: 0.0 }], given)?;
        Ok(starts.iter().any(|start| start.node == node))
    }

    /// Whether a route may end on each of these nodes.
    pub(crate) fn accepts_each(
        &mut self,
        cx: &Context,
        nodes: &[Node],
    ) -> Result<Vec<Reply<bool>>> {
        let mut replies = Vec::with_capacity(nodes.len());
        for (index, &node) in nodes.iter().enumerate() {
            if self.accepts.get(cx.grid, node).is_none() {
                let unknown =
                    nodes[index..].iter().filter(|&&it| self.accepts.get(cx.grid, it).is_none());
                let most = if self.accepts.answers.len() < 16 {
                    1
                } else {
                    self.accepts.answers.len().min(MAX_BATCH)
                };
                self.learn_accepts(cx, &unknown.take(most).copied().collect::<Vec<_>>())?;
            }
            replies.push(self.accepts.get(cx.grid, node).cloned().unwrap_or(Ok(false)));
        }
        Ok(replies)
    }

    /// Whether a route may end on this node's cell in its state.
    pub(crate) fn accepts(&mut self, cx: &Context, node: Node) -> Result<bool> {
        if self.accepts.get(cx.grid, node).is_none() {
            self.learn_accepts(cx, &[node])?;
        }
        Ok(self.accepts.get(cx.grid, node).cloned().transpose()? == Some(true))
    }

    pub(super) fn learn_starts(&mut self, cx: &Context, cells: &[Position]) -> Result<()> {
        let places: Vec<_> =
            cells.iter().map(|&at| Place::new(cx.grid, at, cx.grid.value(at))).collect();
        let mut replies = cx.asker.start(&places, &cx.watch)?;
        replies.iter().flatten().flatten().for_each(|&state| self.meet(state));
        if self.is_optimistic {
            for state in replies.iter_mut().flatten().flatten() {
                *state = self.first_of_group(cx, *state)?;
            }
        }
        self.starts.record(
            cx.grid,
            cells.iter().map(|&at| Node { at, state: 0 }),
            places.iter(),
            replies,
        );
        Ok(())
    }

    fn learn_accepts(&mut self, cx: &Context, nodes: &[Node]) -> Result<()> {
        let question =
            |node: &Node| (node.state, Place::new(cx.grid, node.at, cx.grid.value(node.at)));
        let questions: Vec<_> = nodes.iter().map(question).collect();
        let replies = cx.asker.accept(&questions, &cx.watch)?;
        self.accepts.record(
            cx.grid,
            nodes.iter().copied(),
            questions.iter().map(|it| &it.1),
            replies,
        );
        Ok(())
    }
}
