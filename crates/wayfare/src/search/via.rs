//! Waypoints, a leg at a time.
//!
//! The cheapest way to a waypoint may leave the walker facing the wrong way. So every state on it,
//! at its own cost, is a seed of the next leg.

use rustc_hash::FxHashMap;

use super::arrays::Arrays;
use super::trace;
use crate::node::{Node, Seed};
use crate::{Position, Result};

/// The ways to the nodes on one waypoint: the node before each, back to a seed.
pub(super) struct Leg(FxHashMap<Node, Node>);

impl Leg {
    /// The leg to a waypoint, and the starts of the next one.
    pub(super) fn to(
        arrays: &Arrays,
        cells: &[Position],
        max_cost: f64,
    ) -> Result<(Self, Vec<Seed>)> {
        let (mut before, mut starts) = (FxHashMap::default(), Vec::new());
        let states = 0..arrays.automaton.states.len() as u32;
        for node in cells.iter().flat_map(|&at| states.clone().map(move |state| Node { at, state }))
        {
            let cost = arrays.labels.label(node);
            if cost <= max_cost.min(f64::MAX) {
                let nodes = trace::trace(arrays, node, |node| before.contains_key(&node))?;
                before.extend(nodes.array_windows().map(|&[before, node]| (node, before)));
                starts.push(Seed { node: arrays.automaton.own_node(node), cost });
            }
        }
        Ok((Self(before), starts))
    }

    /// A leg that is one route, for an automaton of one state.
    pub(super) fn along(path: &[Position]) -> Self {
        let node = |at| Node { at, state: 0 };
        Self(path.array_windows().map(|&[before, at]| (node(at), node(before))).collect())
    }
}

/// The cells of all the legs, up to but not including `first`, where the last search began.
pub(super) fn path_before(legs: &[Leg], mut first: Node) -> Vec<Position> {
    let mut path = Vec::new();
    for Leg(before) in legs.iter().rev() {
        while let Some(&node) = before.get(&first) {
            path.push(node.at);
            first = node;
        }
    }
    path.reverse();
    path
}
