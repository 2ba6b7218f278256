//! An automaton that runs backwards, so that any engine can search from the goals.
//!
//! The states keep their numbers. Each step is turned round, with its price, and a walk may end
//! where a route may start.

use super::automaton::{Accepts, Automaton, Edge, Row, State};
use crate::grid::Stride;
use crate::interner::Interner;

impl Automaton {
    pub(crate) fn reversed(&self) -> Self {
        let mut rows = Interner::<Row>::default();
        let mut reverse = |state: u32| {
            let turn = |&(from, edge): &(u32, Edge)| {
                let into_state =
                    self.rows[edge.row].iter().map(|it| it.filter(|it| it.next == state));
                let row = into_state.map(|outcome| outcome.map(|it| it.entering(from))).collect();
                Edge { row: rows.code(row) as usize, ..edge }
            };
            let mut edges: Vec<_> = self.steps_into(state).iter().map(turn).collect();
            edges.sort();
            let accepts = match (self.starts.contains(&state), self.starts_vary) {
                (false, _) => Accepts::Nowhere,
                (true, false) => Accepts::Everywhere,
                (true, true) => Accepts::OnSomeCells(state),
            };
            State { accepts, edges, links: self.links_into(state).clone() }
        };
        let states = (0..self.states.len() as u32).map(&mut reverse).collect();
        let strides = self.strides.iter().map(Stride::reversed).collect();
        Self { strides, is_reversed: true, ..self.with_table(states, rows.items) }
    }
}
