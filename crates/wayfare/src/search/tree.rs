//! Labels that were made on demand, in the rule's own states, each with the one that it came from.

use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Walk;
use crate::grid::Grid;
use crate::node::Node;
use crate::rule::oracle::StateId;
use crate::{Limit, Position, Result};

const NONE: u32 = u32::MAX;
/// Most kept searches are this small, and then allocate just once.
const FIRST_CAPACITY: usize = 224;

/// A node in less room.
type Key = (u32, u32, StateId);

fn key(Node { at, state }: Node) -> Key {
    (at.0 as u32, at.1 as u32, state)
}

/// A cell as one number, which sorts as positions do and is compared with no branch.
#[inline]
fn cell((row, col, _): Key) -> u64 {
    u64::from(row) << 32 | u64::from(col)
}

/// How a label was reached.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) cost: f64,
    /// That of the last step, or a root's whole cost.
    price: f64,
    parent: u32,
    steps: u32,
}

impl Way {
    pub(super) fn root(cost: f64) -> Self {
        Self { cost, price: cost, parent: NONE, steps: 0 }
    }
}

#[derive(Default)]
pub(super) struct Tree {
    labels: Vec<(Key, Way)>,
    /// The cheapest label of each node, where the search keeps that.
    by_node: FxHashMap<Key, u32>,
    /// For each cell reached, its cheapest label on which a walk may end. Sorted by cell at last.
    pub(super) ends: Vec<u32>,
}

impl Tree {
    pub(super) fn with_room() -> Self {
        let by_node = FxHashMap::with_capacity_and_hasher(FIRST_CAPACITY, FxBuildHasher);
        Self { labels: Vec::with_capacity(FIRST_CAPACITY), by_node, ends: Vec::new() }
    }

    pub(super) fn len(&self) -> u32 {
        self.labels.len() as u32
    }

    pub(super) fn bytes(&self) -> u64 {
        let by_node = 2 * self.by_node.capacity() * size_of::<(Key, u32)>();
        (size_of_val(&self.labels[..]) + size_of_val(&self.ends[..]) + by_node) as u64
    }

    /// Fails well before labels run out of numbers.
    pub(super) fn check_room(&self) -> Result<()> {
        if self.len() > NONE / 2 { Err(Limit::Numbers((NONE / 2).into()).into()) } else { Ok(()) }
    }

    /// Adds a label, and returns its number.
    #[inline]
    pub(super) fn push(&mut self, node: Node, way: Way) -> u32 {
        self.labels.push((key(node), way));
        self.len() - 1
    }

    /// The way by a step of this `price` from a label, which must be final.
    #[inline]
    pub(super) fn after(&self, parent: u32, price: f64) -> Way {
        let Way { cost, steps, .. } = self.way(parent);
        Way { cost: cost + price, price, parent, steps: steps + 1 }
    }

    /// Gives a label another way, if that is cheaper.
    #[inline]
    pub(super) fn improve(&mut self, label: u32, way: Way) -> bool {
        let old = &mut self.labels[label as usize].1;
        (way.cost < old.cost).then(|| *old = way).is_some()
    }

    #[inline]
    pub(super) fn entry(&mut self, node: Node) -> Entry<'_, Key, u32> {
        self.by_node.entry(key(node))
    }

    pub(super) fn find(&self, node: Node) -> Option<u32> {
        self.by_node.get(&key(node)).copied()
    }

    /// A label's node and cost.
    #[inline]
    pub(super) fn label(&self, label: u32) -> (Node, f64) {
        let ((row, col, state), way) = self.labels[label as usize];
        (Node { at: (row as usize, col as usize), state }, way.cost)
    }

    #[inline]
    pub(super) fn parent(&self, label: u32) -> Option<u32> {
        Some(self.labels[label as usize].1.parent).filter(|&parent| parent != NONE)
    }

    /// Something of each label from a label's root to it.
    #[inline]
    pub(super) fn along<T: Clone>(&self, mut label: u32, item: impl Fn(u32) -> T) -> Vec<T> {
        let mut items = vec![item(label); self.way(label).steps as usize + 1];
        for slot in items.iter_mut().rev().skip(1) {
            label = self.way(label).parent;
            *slot = item(label);
        }
        items
    }

    /// The walk from a label's root to it.
    pub(super) fn walk_to(&self, label: u32) -> Walk {
        let mut prices = self.along(label, |it| self.way(it).price);
        let path = self.along(label, |it| self.label(it).0.at);
        let states = self.along(label, |it| self.label(it).0.state);
        Walk { path, states, extra: prices.remove(0), prices }
    }

    #[inline]
    fn way(&self, label: u32) -> &Way {
        &self.labels[label as usize].1
    }

    /// Sets [`ends`](Self::ends). On each open cell, labels are tried from the cheapest up.
    pub(super) fn choose_ends(
        &mut self,
        grid: &Grid,
        mut may_end: impl FnMut(Node) -> Result<bool>,
    ) -> Result<()> {
        let mut labels: Vec<_> = self.labels.iter().map(|it| cell(it.0)).zip(0..).collect();
        labels.sort_unstable_by_key(|it| it.0);
        self.ends.reserve(labels.len());
        for labels in labels.chunk_by_mut(|a, b| a.0 == b.0) {
            labels.sort_unstable_by_key(|&(_, label)| (self.way(label).cost.to_bits(), label));
            for &mut (_, label) in labels {
                let (node, _) = self.label(label);
                if (!grid.through_walls || grid.weight(node.at).is_some()) && may_end(node)? {
                    self.ends.push(label);
                    break;
                }
            }
        }
        Ok(())
    }

    pub(super) fn sort_ends(&mut self) {
        self.ends.sort_unstable_by_key(|&label| self.labels[label as usize].0);
    }

    #[inline]
    pub(super) fn end_on(&self, at: Position) -> Option<u32> {
        // Where every label is an end, as with one state, a cell has just one.
        if self.ends.len() == self.labels.len()
            && let Some(label) = self.find(Node { at, state: self.labels.first()?.0.2 })
        {
            return Some(label);
        }
        let wanted = cell(key(Node { at, state: 0 }));
        let index = self.ends.binary_search_by_key(&wanted, |&it| cell(self.labels[it as usize].0));
        Some(self.ends[index.ok()?])
    }

    /// The label at the root of each.
    pub(super) fn roots(&self) -> Vec<u32> {
        let mut roots: Vec<_> = (0..self.len()).map(|it| self.parent(it).unwrap_or(it)).collect();
        // Each round doubles the steps that an entry looks back.
        while let Some(first) = (0..roots.len()).find(|&it| roots[roots[it] as usize] != roots[it])
        {
            (first..roots.len()).for_each(|label| roots[label] = roots[roots[label] as usize]);
        }
        roots
    }
}
