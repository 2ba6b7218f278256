//! What an engine finds, and how it becomes a route.

use super::joining::Joining;
use super::rounding::MAX_EXACT;
use crate::compile::Table;
use crate::context::Context;
use crate::grid::Grid;
use crate::node::{Node, Terminal};
use crate::rule::Asker;
use crate::rule::oracle::StateId;
use crate::watch::Watch;
use crate::{Error, Position, Result, Route, States};

pub(crate) struct Walk {
    pub(crate) path: Vec<Position>,
    /// One for each cell.
    pub(crate) states: Vec<StateId>,
    /// What the route pays besides its steps, for its start or its goal.
    pub(crate) extra: f64,
    /// One for each step.
    pub(crate) prices: Vec<f64>,
}

impl Walk {
    pub(crate) fn new(nodes: &[Node], extra: f64, prices: Vec<f64>) -> Self {
        let (path, states) = nodes.iter().map(|node| (node.at, node.state)).unzip();
        Self { path, states, extra, prices }
    }

    /// The route that this walk from a goal stands for.
    pub(crate) fn reversed(mut self, start_cost: f64) -> Self {
        self.path.reverse();
        self.states.reverse();
        self.prices.reverse();
        Self { extra: self.extra + start_cost, ..self }
    }

    pub(crate) fn nodes(&self) -> Vec<Node> {
        self.path.iter().zip(&self.states).map(|(&at, &state)| Node { at, state }).collect()
    }

    /// Prices the steps between these nodes.
    pub(crate) fn through(
        cx: &Context,
        table: &mut Table,
        starts: &[Terminal],
        nodes: Vec<Node>,
    ) -> Result<Self> {
        let (mut prices, mut steps) = (Vec::new(), Vec::new());
        let name = |at| cx.grid.board.name_of(at);
        for (index, pair) in nodes.windows(2).enumerate() {
            table.expand(cx, pair[0], || nodes[index..].iter().copied(), &mut steps)?;
            let ways = steps.iter().filter(|(to, _)| *to == pair[1]).map(|&(_, price)| price);
            prices.push(ways.reduce(f64::min).ok_or_else(|| {
                let step = format!("the step from {} to {}", name(pair[0].at), name(pair[1].at));
                Error::invalid(step, "forbidden", "a step that the rule allows every time")
            })?);
        }
        let extra = nodes.first().map_or(0.0, |first| {
            let start = starts.iter().find(|start| start.at == first.at);
            start.map_or(0.0, |start| start.cost) + cx.grid.start_cost(first.at)
        });
        Ok(Self::new(&nodes, extra, prices))
    }

    /// Everything paid, in order.
    fn payments(&self) -> impl Iterator<Item = f64> {
        [self.extra].into_iter().chain(self.prices.iter().copied())
    }

    pub(crate) fn cost(&self) -> f64 {
        self.payments().fold(0.0, |cost, price| cost + price)
    }

    pub(crate) fn check_exact(&self) -> Result<()> {
        let is_inexact = self.cost() >= MAX_EXACT && self.payments().all(|it| it.fract() == 0.0);
        if is_inexact { Err(Error::Inexact) } else { Ok(()) }
    }

    /// Without a `grid`, no step may be a link or pass an edge.
    pub(crate) fn into_route(
        self,
        grid: Option<&Grid>,
        asker: &Asker,
        watch: &Watch,
    ) -> Result<Route> {
        self.check_exact()?;
        let (mut links, mut wraps) = (Vec::new(), Vec::new());
        if let Some(grid) = grid.filter(|grid| grid.has_gates()) {
            for (index, &[from, to]) in self.nodes().array_windows().enumerate() {
                match Joining::taken(grid, asker, watch, (from, to), self.prices[index])? {
                    Joining::Link(_) => links.push(index),
                    Joining::Move(stride, _) => {
                        let offset = grid.strides[stride].offset;
                        wraps.extend(grid.shape.leaves(from.at, offset).then_some((index, offset)));
                    }
                }
            }
        }
        Ok(Route {
            cost: self.cost(),
            path: self.path,
            states: States::described(self.states, |ids| asker.describe(ids, watch))?,
            step_costs: self.prices,
            reached: true,
            links,
            wraps,
        })
    }
}
