//! The ways from one cell to another. With links, or edges that wrap, there may be several.

use super::rounding::{OF_ROUTE, slack};
use super::trace::lost;
use crate::grid::{Grid, Joint};
use crate::node::Node;
use crate::rule::{Asker, Facts, Passage, Price, Step};
use crate::watch::Watch;
use crate::{Position, Result};

#[derive(Clone, Copy)]
pub(super) enum Joining<'a> {
    /// A stride, and the terrain of the step.
    Move(usize, f64),
    Link(&'a Joint),
}

impl Grid {
    /// The moves that the board allows from one cell to another, and then the links.
    pub(super) fn ways_between(
        &self,
        at: Position,
        to: Position,
    ) -> impl Iterator<Item = Joining<'_>> {
        let leads = move |&stride: &usize| self.shift(at, self.strides[stride].offset) == Some(to);
        let step = move |stride| Some(Joining::Move(stride, self.step(at, stride)?.1));
        let links = self.links.at(at, false).filter(move |joint| joint.leads(at, to));
        (0..self.strides.len()).filter(leads).filter_map(step).chain(links.map(Joining::Link))
    }
}

impl<'a> Joining<'a> {
    /// What the rule's price comes to, on this way from a cell.
    pub(super) fn price(self, grid: &Grid, at: Position, price: Price) -> Result<f64> {
        match self {
            Self::Move(stride, terrain) => price.on_step(grid, at, stride, terrain),
            Self::Link(joint) => Ok(price.on(joint.price)),
        }
    }

    /// The first way that leads from one node to another for what was `paid`.
    pub(super) fn taken(
        grid: &'a Grid,
        asker: &Asker,
        watch: &Watch,
        (from, to): (Node, Node),
        paid: f64,
    ) -> Result<Self> {
        let mut ways = grid.ways_between(from.at, to.at).peekable();
        while let Some(way) = ways.next() {
            let mut replies = match way {
                _ if ways.peek().is_none() => return Ok(way),
                Self::Move(stride, _) => {
                    let step = Step::new(grid, Facts::of(grid, from.at, &grid.strides[stride]));
                    asker.step(&[(from.state, step)], watch)?
                }
                Self::Link(joint) => {
                    let passage = Passage::new(grid, grid.links.kinds[joint.kind as usize].clone());
                    asker.link(&[(from.state, passage)], watch)?
                }
            };
            for &(state, price) in replies.remove(0)?.iter() {
                let gap = (way.price(grid, from.at, price)? - paid).abs();
                if state == to.state && gap <= slack(paid, OF_ROUTE) {
                    return Ok(way);
                }
            }
        }
        Err(lost())
    }
}
