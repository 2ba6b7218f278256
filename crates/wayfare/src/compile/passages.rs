//! The rule's answers for links, which the table holds beside those for steps.

use super::table::Table;
use crate::context::Context;
use crate::grid::{Grid, Joint};
use crate::node::Node;
use crate::rule::oracle::{Reply, StateId, Successors};
use crate::rule::{Passage, Reads};
use crate::{Position, Result};

impl Table {
    /// How many kinds of link the rule tells apart.
    pub(super) fn link_kinds(&self, grid: &Grid) -> usize {
        grid.links.kinds.len().min(if self.reads_links { usize::MAX } else { 1 })
    }

    /// The outcomes of a link, if the rule has been asked about its like.
    pub(crate) fn known_link(&self, state: StateId, kind: u32) -> Option<&Reply<Successors>> {
        self.links.get(&(state, if self.reads_links { kind } else { 0 }))
    }

    /// Asks about these states and kinds. Returns false, having dropped all answers for links
    /// instead, if the rule turns out to tell kinds apart.
    pub(super) fn learn_links(
        &mut self,
        cx: &Context,
        keys: impl Iterator<Item = (StateId, u32)>,
    ) -> Result<bool> {
        let keys: Vec<_> = keys.collect();
        let passage = |kind: u32| Passage::new(cx.grid, cx.grid.links.kinds[kind as usize].clone());
        let questions: Vec<_> = keys.iter().map(|&(state, kind)| (state, passage(kind))).collect();
        let replies = cx.asker.link(&questions, &cx.watch)?;
        if !self.reads_links && questions.iter().any(|it| it.1.reads() != Reads::default()) {
            self.reads_links = true;
            self.links.clear();
            return Ok(false);
        }
        replies.iter().flatten().flat_map(|it| it.iter()).for_each(|&(state, _)| self.meet(state));
        self.links.extend(keys.into_iter().zip(replies));
        Ok(true)
    }

    /// Adds the links from a node to `steps`. `exits` gives the cells that are worth entering, from
    /// a joint, the next state and the price.
    pub(crate) fn expand_links<'a, I: Iterator<Item = Position>>(
        &mut self,
        cx: &Context<'a>,
        from: Node,
        steps: &mut Vec<(Node, f64)>,
        mut exits: impl FnMut(&'a Joint, StateId, f64) -> I,
    ) -> Result<()> {
        for joint in cx.grid.links.at(from.at, false) {
            let outcomes = loop {
                if let Some(reply) = self.known_link(from.state, joint.kind) {
                    break reply.as_deref().map_err(Clone::clone)?;
                }
                let kind = if self.reads_links { joint.kind } else { 0 };
                self.learn_links(cx, [(from.state, kind)].into_iter())?;
            };
            for &(state, price) in outcomes {
                let price = price.on(joint.price);
                steps.extend(exits(joint, state, price).map(|at| (Node { at, state }, price)));
            }
        }
        Ok(())
    }
}
