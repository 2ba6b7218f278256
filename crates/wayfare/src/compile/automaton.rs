//! A rule as plain data. This is all that the array engines know of it.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::classes::{Classes, Enterable};
use crate::Position;
use crate::graph::Node;
use crate::grid::{Grid, Touched};
use crate::rule::Price;
use crate::rule::oracle::StateId;

#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    pub(crate) classes: Classes,
    pub(crate) states: Vec<State>,
    /// Each row has an entry for each class; `None` forbids the step. Equal rows are shared.
    pub(crate) rows: Vec<Row>,
    /// The index in `states` of each start state of the rule.
    pub(crate) starts: FxHashMap<StateId, u32>,
    /// For each state, every state and edge that may lead to it.
    sources: OnceLock<Vec<Vec<(u32, Edge)>>>,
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
}

impl Outcome {
    pub(super) fn new(next: u32, price: Price) -> Self {
        Self { next, price: [price.toll, price.rate].map(|part| (part + 0.0).to_bits()) }
    }

    /// The same price, for entering another state.
    pub(crate) fn entering(self, next: u32) -> Self {
        Self { next, ..self }
    }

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
    ) -> Self {
        Self { classes, states, rows, starts, sources: OnceLock::new() }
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
        let (to, terrain) = grid.step(at, stride)?;
        let outcome = self.rows[edge.row][self.classes.of_step(grid, at, to, stride.mv)?]?;
        Some((Node { at: to, state: outcome.next }, outcome.price().on(terrain)))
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
        grid: &Grid,
        edge: Edge,
        here: Enterable,
        there: Enterable,
    ) -> Option<(u32, f64)> {
        let outcome = self.rows[edge.row][self.classes.class(here.kind, there.kind, None)]?;
        let weights = Touched { here: here.weight, over: 0.0, there: there.weight };
        Some((outcome.next, outcome.price().on(grid.terrain(&grid.strides[edge.stride], weights))))
    }

    /// The move and price of every step in the table, where all cells have one weight.
    pub(crate) fn prices(&self, grid: &Grid, weight: f64) -> impl Iterator<Item = (usize, f64)> {
        let weights = Touched { here: weight, over: 2.0 * weight, there: weight };
        self.states.iter().flat_map(|state| &state.edges).flat_map(move |&edge| {
            let terrain = grid.terrain(&grid.strides[edge.stride], weights);
            self.outcomes(edge).map(move |outcome| (edge.stride, outcome.price().on(terrain)))
        })
    }
}
