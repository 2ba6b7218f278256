//! The visits out of each node that a round has expanded. Later rounds cover much the same ground.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Space, Visit};
use crate::Result;
use crate::node::Node;

pub(super) struct Visits<S: Space> {
    pub(super) space: S,
    /// A run for each node, cheapest first.
    pub(super) all: Vec<Visit>,
    runs: FxHashMap<Option<Node>, Range<u32>>,
}

impl<S: Space> Visits<S> {
    pub(super) fn new(space: S) -> Self {
        Self { space, all: Vec::new(), runs: FxHashMap::default() }
    }

    /// The run of visits that may follow a node, or that may come first.
    pub(super) fn after(&mut self, from: Option<Node>) -> Result<Range<u32>> {
        if let Some(run) = self.runs.get(&from) {
            return Ok(run.clone());
        }
        let first = self.all.len();
        self.space.visits(from, &mut self.all)?;
        self.all[first..].sort_by(|a, b| a.price.total_cmp(&b.price));
        let run = first as u32..self.all.len() as u32;
        self.runs.insert(from, run.clone());
        Ok(run)
    }

    pub(super) fn bytes(&self) -> u64 {
        let runs = 2 * self.runs.len() * size_of::<(Option<Node>, Range<u32>)>();
        (size_of_val(&self.all[..]) + runs) as u64 + self.space.bytes()
    }
}
