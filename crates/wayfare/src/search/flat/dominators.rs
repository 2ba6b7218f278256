//! Drops the labels that another on the same cell dominates.

use super::cost::Cost;
use super::layout::Layout;
use super::queue::Entry;
use crate::compile::{self, Automaton};
use crate::{Engine, Options, Speedup};

/// A forced engine uses all its speed-ups even on a small board, so that tests reach them.
const FORCED_BUDGET: u64 = 1 << 18;
/// Dropping one entry in this many pays for testing them all.
const TESTS_PER_EXPANSION: i64 = 8;
/// Where tests drop nothing, one entry in this many is still tested, in case that changes.
const TEST_WORK: i64 = 16;

/// What pruning has saved in one search, less what it has cost. Where every state is a fair trade
/// between cost and ability, it drops nothing, and would add a third to the time.
pub(super) struct Credit(i64);

impl Default for Credit {
    /// Early in a search few labels are dominated, so the first few hundred tests are free.
    fn default() -> Self {
        Self(256 * TEST_WORK)
    }
}

/// For each state, those that dominate it, each with its handicap.
pub(super) struct Dominators<C>(Vec<Vec<(usize, C)>>);

impl<C: Cost> Dominators<C> {
    /// `None` if no state is dominated, or finding out would take long beside a search.
    pub(super) fn new(options: &Options, automaton: &Automaton, layout: &Layout) -> Option<Self> {
        let floor = if options.engine == Some(Engine::Buckets) { FORCED_BUDGET } else { 0 };
        let budget = if options.allows(Speedup::Dominance) { layout.nodes().max(floor) } else { 0 };
        let narrowed = |dominators: Vec<compile::Dominator>| {
            let payable = dominators.iter().filter(|it| it.handicap < C::UNREACHED.into());
            payable.map(|other| (other.state, C::of_bound(other.handicap))).collect()
        };
        let dominators = compile::dominators(automaton, budget)?;
        dominators
            .iter()
            .any(|it| !it.is_empty())
            .then(|| Self(dominators.into_iter().map(narrowed).collect()))
    }

    /// Drops the useless entries, if that has been paying.
    pub(super) fn prune(
        &self,
        layout: &Layout,
        labels: &[C],
        entries: &mut Vec<Entry<C>>,
        Credit(credit): &mut Credit,
    ) {
        let count = entries.len() as i64;
        if *credit < 0 {
            *credit += count;
            return;
        }
        entries.retain(|&entry| !self.is_dominated(layout, labels, entry));
        let dropped = count - entries.len() as i64;
        *credit += TEST_WORK * (TESTS_PER_EXPANSION * dropped - count);
    }

    /// Whether another label makes this entry useless. Of two equal labels, the lower state survives.
    #[inline]
    fn is_dominated(&self, layout: &Layout, labels: &[C], entry: Entry<C>) -> bool {
        let (cell, state) = layout.split(entry.node as usize);
        let labels = &labels[layout.node(cell, 0)..];
        self.0[state].iter().fold(false, |is_dominated, &(other, handicap)| {
            let comes_first = (labels[other] < entry.cost) | (other < state);
            is_dominated | (labels[other] + handicap <= entry.cost) & comes_first
        })
    }
}
