//! A rule as plain data. This is all that the array engines know of it.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::classes::{Classes, Enterable};
use crate::Position;
use crate::graph::Node;
use crate::grid::{Grid, Pricing, Summary, VALUE, WEIGHT, role};
use crate::rule::oracle::StateId;
use crate::rule::{Price, Reads};

#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    pub(crate) classes: Classes,
    pub(crate) states: Vec<State>,
    /// Each row has an entry for each class; `None` forbids the step. Equal rows are shared.
    pub(crate) rows: Vec<Row>,
    /// The index in `states` of each start state of the rule.
    pub(crate) starts: FxHashMap<StateId, u32>,
    /// What the prices are multiples of, the terrain first.
    pub(crate) planes: Vec<Plane>,
    /// For each state, every state and edge that may lead to it.
    sources: OnceLock<Vec<Vec<(u32, Edge)>>>,
}

/// The terrain, or a rule's formula.
#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub(crate) pricing: Arc<Pricing>,
    /// For each move.
    pub(crate) summaries: Vec<Summary>,
}

pub(crate) type Row = Vec<Option<Outcome>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) accepting: bool,
    /// In the order of the moves. A move has an edge for each outcome that one step can have.
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub(crate) stride: usize,
    pub(crate) row: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

    /// The price, with the plane in place of the terrain.
    #[inline]
    pub(crate) fn price(self) -> Price {
        Price::new(f64::from_bits(self.price[0]), f64::from_bits(self.price[1]))
    }
}

impl Automaton {
    pub(super) fn new(
        classes: Classes,
        states: Vec<State>,
        rows: Vec<Row>,
        starts: FxHashMap<StateId, u32>,
        planes: Vec<Plane>,
    ) -> Self {
        Self { classes, states, rows, starts, planes, sources: OnceLock::new() }
    }

    pub(crate) fn accepting(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.states).filter(|it| it.1.accepting).map(|it| it.0)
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
    #[inline]
    pub(crate) fn step(&self, grid: &Grid, at: Position, edge: Edge) -> Option<(Node, f64)> {
        let stride = &grid.strides[edge.stride];
        let to = grid.target(at, stride)?;
        let outcome = self.rows[edge.row][self.classes.of_step(grid, at, to, stride.mv)?]?;
        let price = outcome.price().on(self.pricing(outcome).on_step(grid, at, edge.stride));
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
        grid.elevation.is_none()
            && !self.classes.reads().any(Reads::AHEAD)
            && self.reads().all(is_end)
    }

    pub(crate) fn reads_cell_left(&self) -> bool {
        self.classes.reads().any(Reads::HERE) || self.reads().any(|it| it.1 == role::HERE)
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.states.iter().map(|state| state.edges.len()).sum()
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
        here: Enterable,
        there: Enterable,
    ) -> Option<(u32, f64)> {
        let outcome = self.rows[edge.row][self.classes.class(here.kind, there.kind, None)]?;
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
