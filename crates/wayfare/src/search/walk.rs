//! What an engine finds, and how it becomes a route.

use crate::compile::Table;
use crate::context::Context;
use crate::graph::Node;
use crate::rule::oracle::StateId;
use crate::{Error, Position, Result, Route, States};

/// Whole costs are exact below this. 2^53 + 1 rounds to it, be that a weight, a price or a sum.
pub(crate) const MAX_EXACT: u64 = 1 << 53;

pub(crate) struct Walk {
    pub(crate) path: Vec<Position>,
    /// One for each cell.
    pub(crate) states: Vec<StateId>,
    /// One for each step.
    pub(crate) prices: Vec<f64>,
}

impl Walk {
    pub(crate) fn new(nodes: &[Node], prices: Vec<f64>) -> Self {
        let (path, states) = nodes.iter().map(|node| (node.at, node.state)).unzip();
        Self { path, states, prices }
    }

    pub(crate) fn nodes(&self) -> Vec<Node> {
        self.path.iter().zip(&self.states).map(|(&at, &state)| Node { at, state }).collect()
    }

    /// Prices the steps between these nodes.
    pub(crate) fn through(cx: &Context, table: &mut Table, nodes: Vec<Node>) -> Result<Self> {
        let (mut prices, mut steps) = (Vec::new(), Vec::new());
        for (index, pair) in nodes.windows(2).enumerate() {
            table.expand(cx, pair[0], || nodes[index..].iter().copied(), &mut steps)?;
            let ways = steps.iter().filter(|(to, _)| *to == pair[1]).map(|&(_, price)| price);
            prices.push(ways.reduce(f64::min).ok_or_else(|| {
                let step = format!("the step from {:?} to {:?}", pair[0].at, pair[1].at);
                Error::invalid(step, "forbidden", "a step that the rule allows every time")
            })?);
        }
        Ok(Self::new(&nodes, prices))
    }

    /// Everything paid, in order.
    fn payments(&self, cx: &Context) -> impl Iterator<Item = f64> {
        let start = self.path.first().map(|&at| cx.grid.start_cost(at));
        start.into_iter().chain(self.prices.iter().copied())
    }

    pub(crate) fn cost(&self, cx: &Context) -> f64 {
        self.payments(cx).fold(0.0, |cost, price| cost + price)
    }

    pub(crate) fn into_route(self, cx: &Context) -> Result<Route> {
        let cost = self.cost(cx);
        if cost >= MAX_EXACT as f64 && self.payments(cx).all(|price| price.fract() == 0.0) {
            return Err(Error::Inexact);
        }
        Ok(Route {
            cost,
            path: self.path,
            states: States::described(self.states, |ids| cx.asker.describe(ids, &cx.watch))?,
            step_costs: self.prices,
        })
    }
}
