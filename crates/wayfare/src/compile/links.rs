//! What an automaton does on links.

use super::automaton::{Automaton, LinkRow, Outcome};
use crate::grid::{Grid, Joint};
use crate::hubs::Hubs;
use crate::node::Node;
use crate::rule::Price;

impl Automaton {
    /// The links that lead to a state, each with the state that it leaves.
    pub(crate) fn links_into(&self, state: u32) -> &LinkRow {
        let reverse = || {
            let mut sources = vec![LinkRow::new(); self.states.len()];
            for (index, state) in (0..).zip(&self.states) {
                for &(kind, outcome) in &state.links {
                    sources[outcome.next as usize].push((kind, outcome.entering(index)));
                }
            }
            sources.iter_mut().for_each(|links| links.sort());
            sources
        };
        &self.link_sources.get_or_init(reverse)[state as usize]
    }

    /// The states and prices that a row has for one joint.
    #[inline]
    pub(crate) fn through(&self, row: &LinkRow, joint: &Joint) -> impl Iterator<Item = (u32, f64)> {
        let kind = if self.reads_links { joint.kind } else { 0 };
        let links = row[row.partition_point(|it| it.0 < kind)..].iter();
        links.take_while(move |it| it.0 == kind).map(|it| (it.1.next, it.1.price().on(joint.price)))
    }

    /// Calls `visit` with each node that a link leads to, and the price, unless `hubs` knows a way
    /// there for no more.
    #[inline]
    pub(crate) fn expand_links(
        &self,
        grid: &Grid,
        hubs: &mut Hubs,
        (from, cost): (Node, f64),
        mut visit: impl FnMut(Node, f64),
    ) {
        for joint in grid.links.at(from.at, self.is_reversed) {
            for (state, price) in self.through(&self.states[from.state as usize].links, joint) {
                let exits = hubs.exits(joint, (from, self.is_reversed), state.into(), cost + price);
                exits.for_each(|at| visit(Node { at, state }, price));
            }
        }
    }

    /// Whether every link leaves every state as it is, for the link's own price.
    pub(super) fn ignores_links(&self) -> bool {
        let keeps = |number| [(0, Outcome::new(number, Price::new(0.0, 1.0), 0))];
        let states = || (0..).zip(&self.states);
        states().all(|it| it.1.links.is_empty())
            || (!self.reads_links && states().all(|(number, state)| state.links == keeps(number)))
    }

    /// The most that a link can cost, if every link is sure to cost a whole number.
    pub(crate) fn dearest_whole_link(&self, grid: &Grid) -> Option<f64> {
        fn most(mut numbers: impl Iterator<Item = f64>) -> Option<f64> {
            numbers.try_fold(0.0, |most: f64, it| (it.fract() == 0.0).then_some(most.max(it)))
        }
        let prices = self.states.iter().flat_map(|state| &state.links).map(|it| it.1.price());
        let (toll, rate) =
            (most(prices.clone().map(|it| it.toll))?, most(prices.map(|it| it.rate))?);
        Some(toll + rate * most(grid.links.joints.iter().map(|joint| joint.price))?)
    }
}
