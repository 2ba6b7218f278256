//! A task's starts and goals, in the states of an automaton.

use rustc_hash::FxHashSet;

use super::Task;
use crate::compile::{Accepts, Automaton, Table};
use crate::context::Context;
use crate::node::{Node, Seed};
use crate::{Position, Result};

#[derive(Clone, Default)]
pub(super) struct Ends {
    /// Where a route may begin, in the rule's own states. Sorted by cell.
    pub(super) starts: Vec<Seed>,
    /// Where the search begins, in the automaton's states. Sorted by node, and each once.
    pub(super) seeds: Vec<Seed>,
    /// The nodes on goals that the rule refuses, though it accepts their states elsewhere.
    refused: FxHashSet<Node>,
}

impl Ends {
    /// `None` if the automaton cannot serve the task, and the rule must be asked as the search goes.
    pub(super) fn new(
        cx: &Context,
        table: &Table,
        automaton: &Automaton,
        task: &Task,
    ) -> Result<Option<Self>> {
        let starts = table.starts_of(cx, &task.starts, task.start_state)?;
        let lacks_starts = match task.start_state {
            Some(state) => automaton.number(state).is_none(),
            None => task.starts.is_empty() && !automaton.starts_on_every_cell(cx, table)?,
        };
        let Some(mut ends) = Self::default().starting(automaton, starts).filter(|_| !lacks_starts)
        else {
            return Ok(None);
        };

        let asked = (0..)
            .zip(&automaton.states)
            .filter(|it| matches!(it.1.accepts, Accepts::OnSomeCells(_)));
        let goals = if task.backward.is_some() { &task.goals } else { task.stops() };
        let nodes: Vec<_> =
            asked.flat_map(|(state, _)| goals.iter().map(move |&at| Node { at, state })).collect();
        if !nodes.is_empty() {
            let own: Vec<_> = nodes.iter().map(|&node| automaton.own_node(node)).collect();
            for (node, reply) in
                nodes.into_iter().zip(cx.with_table(table, |it| it.accepts_each(cx, &own))?)
            {
                let Ok(accepts) = reply else { return Ok(None) };
                ends.refused.extend((!accepts).then_some(node));
            }
        }
        if let Some(costs) = &task.backward {
            let seeds =
                |(&at, &cost)| ends.nodes_on(automaton, at).map(move |node| Seed { node, cost });
            ends.seeds = task.goals.iter().zip(costs).flat_map(seeds).collect();
        }
        Ok(Some(ends))
    }

    /// The same goals, from other starts. `None` if the automaton lacks one of their states.
    pub(super) fn starting(self, automaton: &Automaton, starts: Vec<Seed>) -> Option<Self> {
        let seed = |&Seed { node, cost }: &Seed| {
            Some(Seed { node: Node { state: automaton.number(node.state)?, ..node }, cost })
        };
        let mut seeds: Vec<_> = starts.iter().map(seed).collect::<Option<_>>()?;
        seeds.sort_by(|a, b| a.node.cmp(&b.node).then(a.cost.total_cmp(&b.cost)));
        seeds.dedup_by_key(|seed| seed.node);
        Some(Self { starts, seeds, ..self })
    }

    /// The nodes on a goal in which a route may end.
    pub(super) fn nodes_on(
        &self,
        automaton: &Automaton,
        at: Position,
    ) -> impl Iterator<Item = Node> {
        automaton
            .accepting()
            .map(move |state| Node { at, state })
            .filter(|&node| !self.refuses(node))
    }

    #[inline]
    pub(super) fn refuses(&self, node: Node) -> bool {
        !self.refused.is_empty() && self.refused.contains(&node)
    }

    /// What a search has paid if it begins on this node.
    pub(super) fn seed_cost(&self, node: Node) -> Option<f64> {
        Some(self.seeds[self.seeds.binary_search_by_key(&node, |seed| seed.node).ok()?].cost)
    }

    pub(super) fn starts_on(&self, at: Position) -> &[Seed] {
        let from_here = &self.starts[self.starts.partition_point(|start| start.node.at < at)..];
        &from_here[..from_here.partition_point(|start| start.node.at == at)]
    }
}
