//! What a rule can see around the cell entered.
//!
//! Each cell that it reads is in one of a few *cases*: 0 if it is blocked or off the board. A
//! *view* is a case for each. Views are numbered through a tree with a level for each cell, so only
//! those that occur need a number.

use crate::rule::Probe;

/// With more views than this, few steps share one.
const MAX_VIEWS: usize = 1 << 13;
const MAX_TREE: usize = 1 << 22;
const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Views {
    pub(crate) probes: Vec<Probe>,
    /// How many cases each probe has.
    cases: Vec<usize>,
    /// A node has an entry for each case: where the next node begins, or at last the view.
    tree: Vec<u32>,
    views: Vec<Vec<usize>>,
}

impl Views {
    /// No view yet, on a board with so many kinds of cell.
    pub(super) fn new(probes: Vec<Probe>, kinds: usize) -> Self {
        let cases: Vec<_> =
            probes.iter().map(|probe| if probe.reads_value { kinds + 1 } else { 2 }).collect();
        let tree = vec![UNKNOWN; cases.first().copied().unwrap_or(0)];
        let views = if probes.is_empty() { vec![Vec::new()] } else { Vec::new() };
        Self { probes, cases, tree, views }
    }

    pub(super) fn count(&self) -> usize {
        self.views.len()
    }

    /// How many views there could be.
    pub(super) fn combinations(&self) -> usize {
        self.cases.iter().fold(1, |product, &cases| cases.saturating_mul(product))
    }

    /// The number of a view, given the case of each probe by its index.
    #[inline]
    pub(crate) fn find(&self, case: impl Fn(usize) -> usize) -> Option<usize> {
        (0..self.probes.len()).try_fold(0, |node, probe| {
            Some(self.tree[node + case(probe)]).filter(|&it| it != UNKNOWN).map(|it| it as usize)
        })
    }

    /// Numbers a view if it is new. `None` if there are then too many.
    pub(super) fn add(&mut self, case: impl Fn(usize) -> usize) -> Option<()> {
        if self.find(&case).is_some() {
            return Some(());
        }
        let (view, mut node): (Vec<_>, _) = ((0..self.probes.len()).map(case).collect(), 0);
        for (probe, case) in view.iter().enumerate() {
            if self.tree[node + case] == UNKNOWN {
                let below = self.cases.get(probe + 1);
                self.tree[node + case] = below.map_or(self.views.len(), |_| self.tree.len()) as u32;
                self.tree.extend(std::iter::repeat_n(UNKNOWN, below.copied().unwrap_or(0)));
            }
            node = self.tree[node + case] as usize;
        }
        self.views.push(view);
        (self.views.len() <= MAX_VIEWS + 1 && self.tree.len() <= MAX_TREE).then_some(())
    }

    pub(super) fn add_all(&mut self) -> Option<()> {
        let cases = self.cases.clone();
        let digit = |number: usize, probe| number / cases[..probe].iter().product::<usize>();
        (0..self.combinations())
            .try_for_each(|number| self.add(|probe| digit(number, probe) % cases[probe]))
    }

    /// Each probe with its case in a view. Past the last view, it is the last again.
    pub(super) fn of(&self, view: usize) -> impl Iterator<Item = (Probe, usize)> {
        let cases = &self.views[view.min(self.views.len() - 1)];
        self.probes.iter().copied().zip(cases.iter().copied())
    }
}
