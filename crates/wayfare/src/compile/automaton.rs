//! A rule as plain data. This is all that the array engines know of it.

use std::sync::{Arc, OnceLock};

use super::classes::{Classes, Enterable};
use super::table::{MAX_BATCH, Table};
use crate::context::Context;
use crate::grid::{Grid, Pricing, Stride, Summary, VALUE, WEIGHT, role};
use crate::node::{Node, Seed, Terminal};
use crate::rule::oracle::{Reply, StateId};
use crate::rule::{Price, Reads};
use crate::{Position, Result};

#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    pub(crate) classes: Classes,
    pub(crate) states: Vec<State>,
    /// Each row has an entry for each class; `None` forbids the step. Equal rows are shared.
    pub(crate) rows: Vec<Row>,
    /// The grid's, or each of them reversed.
    pub(crate) strides: Vec<Stride>,
    pub(crate) is_reversed: bool,
    /// If not, every link is of kind 0.
    pub(super) reads_links: bool,
    /// The states in which the rule starts.
    pub(crate) starts: Vec<u32>,
    /// Whether those depend on the cell, and whether they are those of every cell.
    pub(super) starts_vary: bool,
    pub(crate) has_every_start: bool,
    /// The state that stands for each of the rule's, and one of the rule's for each state.
    pub(super) numbers: Vec<Option<u32>>,
    pub(super) ids: Vec<StateId>,
    /// What the prices are multiples of, the terrain first.
    pub(crate) planes: Vec<Plane>,
    /// For each state, every state and edge that may lead to it.
    pub(super) sources: OnceLock<Vec<Vec<(u32, Edge)>>>,
    /// For each state, the links that lead to it, turned round.
    pub(super) link_sources: OnceLock<Vec<LinkRow>>,
}

/// The terrain, or a rule's formula.
#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub(crate) pricing: Arc<Pricing>,
    /// For each move.
    pub(crate) summaries: Vec<Summary>,
}

pub(crate) type Row = Vec<Option<Outcome>>;

/// Each kind of link with each outcome that it has, sorted by kind.
pub(crate) type LinkRow = Vec<(u32, Outcome)>;

/// Where a walk may end in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Accepts {
    Nowhere,
    Everywhere,
    /// The rule must be asked. The number is the state's own, so that it merges with no other.
    OnSomeCells(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) accepts: Accepts,
    /// In the order of the moves. A move has an edge for each outcome that one step can have.
    pub(crate) edges: Vec<Edge>,
    pub(crate) links: LinkRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub(crate) stride: usize,
    pub(crate) row: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Outcome {
    pub(crate) next: u32,
    /// The bits of the toll and the rate, which can be hashed and sorted.
    price: [u64; 2],
    pub(crate) plane: u32,
}

impl Outcome {
    pub(super) fn new(next: u32, price: Price, plane: u32) -> Self {
        Self { next, price: [price.toll, price.rate].map(|part| (part + 0.0).to_bits()), plane }
    }

    /// The same price, for entering another state.
    pub(crate) fn entering(self, next: u32) -> Self {
        Self { next, ..self }
    }

    /// Whether the price is a toll alone, on a step that the terrain allows.
    #[inline]
    pub(crate) fn is_toll(self) -> bool {
        self.plane == 0 && self.price[1] == 0
    }

    /// The price, with the plane in place of the terrain.
    #[inline]
    pub(crate) fn price(self) -> Price {
        Price::new(f64::from_bits(self.price[0]), f64::from_bits(self.price[1]))
    }
}

impl Automaton {
    /// The same automaton with other states and rows.
    pub(super) fn with_table(&self, states: Vec<State>, rows: Vec<Row>) -> Self {
        Self {
            classes: self.classes.clone(),
            states,
            rows,
            strides: self.strides.clone(),
            starts: self.starts.clone(),
            numbers: self.numbers.clone(),
            ids: self.ids.clone(),
            planes: self.planes.clone(),
            sources: OnceLock::new(),
            link_sources: OnceLock::new(),
            ..*self
        }
    }

    /// The state that stands for one of the rule's, if any does.
    #[inline]
    pub(crate) fn number(&self, id: StateId) -> Option<u32> {
        *self.numbers.get(id as usize)?
    }

    /// The same node, in one of the rule's own states.
    #[inline]
    pub(crate) fn own_node(&self, node: Node) -> Node {
        Node { state: self.ids[node.state as usize], ..node }
    }

    /// The states in which a walk may end, at least on some cells.
    pub(crate) fn accepting(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.states).filter(|it| it.1.accepts != Accepts::Nowhere).map(|it| it.0)
    }

    pub(crate) fn accepts_everywhere(&self) -> bool {
        self.states.iter().all(|state| state.accepts == Accepts::Everywhere)
    }

    /// Whether a walk may end on each of these nodes, by asking the rule.
    pub(crate) fn ends_on_each(
        &self,
        cx: &Context,
        table: &Table,
        nodes: &[Node],
    ) -> Result<Vec<Reply<bool>>> {
        if !self.is_reversed {
            let own: Vec<_> = nodes.iter().map(|&node| self.own_node(node)).collect();
            return cx.with_table(table, |table| table.accepts_each(cx, &own));
        }
        let is_start = |start: Option<Node>| Ok(start.is_some());
        Ok(self.own_starts(cx, table, nodes)?.into_iter().map(is_start).collect())
    }

    /// For each of some nodes in the order of their cells, a start of the rule that it stands for.
    pub(crate) fn own_starts(
        &self,
        cx: &Context,
        table: &Table,
        nodes: &[Node],
    ) -> Result<Vec<Option<Node>>> {
        let open = nodes.iter().map(|node| node.at).filter(|&at| cx.grid.weight(at).is_some());
        let starts = starts_on(cx, table, open)?;
        let find = |node: &Node| {
            let later = starts[starts.partition_point(|it| it.node.at < node.at)..].iter();
            let mut here = later.map(|it| it.node).take_while(|it| it.at == node.at);
            here.find(|it| self.number(it.state) == Some(node.state))
        };
        Ok(nodes.iter().map(find).collect())
    }

    /// Whether it has the start states of every open cell. Where it was made from those of a sample,
    /// the rule is asked about the rest.
    pub(crate) fn starts_on_every_cell(&self, cx: &Context, table: &Table) -> Result<bool> {
        let is_known =
            |it: &Seed| self.number(it.node.state).is_some_and(|it| self.starts.contains(&it));
        let mut cells = cx.grid.open_cells().peekable();
        while !self.has_every_start && cells.peek().is_some() {
            if !starts_on(cx, table, cells.by_ref().take(MAX_BATCH))?.iter().all(is_known) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Every state and edge that may lead to `state`.
    pub(crate) fn steps_into(&self, state: u32) -> &[(u32, Edge)] {
        let reverse = || {
            let mut sources = vec![Vec::new(); self.states.len()];
            for (index, state) in (0..).zip(&self.states) {
                for (&edge, next) in state.edges.iter().flat_map(|edge| {
                    self.outcomes(*edge).map(move |outcome| (edge, outcome.next as usize))
                }) {
                    if sources[next].last() != Some(&(index, edge)) {
                        sources[next].push((index, edge));
                    }
                }
            }
            sources
        };
        &self.sources.get_or_init(reverse)[state as usize]
    }

    /// Where an edge leads from a cell that can be entered, and for what price, if it is allowed.
    #[inline(always)]
    pub(crate) fn step(&self, grid: &Grid, at: Position, edge: Edge) -> Option<(Node, f64)> {
        let stride = &self.strides[edge.stride];
        let to = grid.target(at, stride)?;
        let here = if self.is_reversed { to } else { at };
        let class = self.classes.of_step(grid, here, edge.stride)?;
        let outcome = self.rows[edge.row][class]?;
        let price = outcome.price().on(self.pricing(outcome).on_step(grid, here, edge.stride));
        (price < f64::INFINITY).then_some((Node { at: to, state: outcome.next }, price))
    }

    #[inline]
    fn pricing(&self, outcome: Outcome) -> &Pricing {
        &self.planes[outcome.plane as usize].pricing
    }

    /// Every layer and role that a price reads, some more than once.
    pub(crate) fn reads(&self) -> impl Iterator<Item = (usize, usize)> {
        self.planes.iter().flat_map(|plane| plane.pricing.reads())
    }

    /// Whether the values of the cells left and entered settle a step, walls apart.
    pub(crate) fn reads_two_cells(&self, grid: &Grid) -> bool {
        let is_end =
            |(layer, role)| matches!((layer, role), (WEIGHT | VALUE, role::HERE | role::THERE));
        grid.elevation.is_none() && !self.classes.reads.any(Reads::NEAR) && self.reads().all(is_end)
    }

    pub(crate) fn reads_cell_left(&self) -> bool {
        let (facts, left) = match self.is_reversed {
            true => (Reads::THERE | Reads::WALL, role::THERE),
            false => (Reads::HERE, role::HERE),
        };
        self.classes.reads.any(facts) || self.reads().any(|it| it.1 == left)
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.states.iter().map(|state| state.edges.len()).sum()
    }

    /// The most edges that leave one state.
    pub(crate) fn fan_out(&self) -> usize {
        self.states.iter().map(|state| state.edges.len()).max().unwrap_or(0)
    }

    pub(crate) fn bytes(&self) -> u64 {
        let entries = self.rows.len() * self.classes.count();
        (entries * size_of::<Option<Outcome>>() + self.edge_count() * size_of::<Edge>()) as u64
    }

    pub(crate) fn outcomes(&self, edge: Edge) -> impl Iterator<Item = Outcome> {
        self.rows[edge.row].iter().flatten().copied()
    }

    /// The next state and the whole price of a step that touches just two cells, if it is allowed.
    pub(crate) fn step_between(
        &self,
        edge: Edge,
        left: Enterable,
        entered: Enterable,
    ) -> Option<(u32, f64)> {
        let (here, there) = if self.is_reversed { (entered, left) } else { (left, entered) };
        let outcome = self.rows[edge.row][self.classes.class(here.kind, there.kind, 0)]?;
        let read = |layer, role| {
            let cell = if role == role::HERE { here } else { there };
            if layer == WEIGHT { cell.weight } else { cell.number }
        };
        // A bad price is one for two values that never lie side by side.
        let price = outcome.price().on(self.pricing(outcome).code(edge.stride).value(read));
        (0.0..f64::INFINITY).contains(&price).then_some((outcome.next, price))
    }

    /// The move, and the least and usual price, of every step in the table that is ever allowed.
    pub(crate) fn prices(&self) -> impl Iterator<Item = (usize, Summary)> {
        let edges = self.states.iter().flat_map(|state| &state.edges);
        let prices = edges.flat_map(move |&edge| {
            self.outcomes(edge).map(move |outcome| {
                let Summary { least, usual } =
                    self.planes[outcome.plane as usize].summaries[edge.stride];
                let price = outcome.price();
                (edge.stride, Summary { least: price.on(least), usual: price.on(usual) })
            })
        });
        prices.filter(|it| it.1.least < f64::INFINITY)
    }
}

fn starts_on(
    cx: &Context,
    table: &Table,
    cells: impl Iterator<Item = Position>,
) -> Result<Vec<Seed>> {
    let cells: Vec<_> = cells.map(|at| Terminal { at, cost: 0.0 }).collect();
    table.starts_of(cx, &cells, None)
}
