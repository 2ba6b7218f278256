//! Recovers a path from labels alone, so that no engine has to store parents.
//!
//! A step is *tight* if the label before it, plus its price, is no more than the label after it.
//! Any chain of tight steps back to a start is a cheapest route. Where prices are 0, the first
//! tight step may lead in a circle, so a plateau is searched, heading for the start.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::heap::Heap;
use crate::{Error, Result};

/// The labels that a search left behind.
pub(super) trait Retrace {
    type Node: Copy + Eq + Hash;

    fn label(&self, node: Self::Node) -> f64;

    /// Whether a route may begin on this node, for no more than its label.
    fn is_start(&self, node: Self::Node) -> bool;

    /// The nodes from which a tight step leads to `node`.
    fn tight_steps_to(&self, node: Self::Node) -> impl Iterator<Item = Self::Node>;

    /// A guess at how far a start is. It only decides between routes of equal cost.
    fn distance_to_start(&self, node: Self::Node) -> u64;
}

/// The nodes of a cheapest route, from a start to `goal`.
pub(super) fn trace<L: Retrace>(labels: &L, goal: L::Node) -> Result<Vec<L::Node>> {
    let (mut node, mut path) = (goal, Vec::with_capacity(32));
    path.push(goal);
    while !labels.is_start(node) {
        match step_down(labels, node) {
            Some(before) => path.push(before),
            None => path.extend(cross_plateau(labels, node).ok_or_else(lost)?),
        }
        node = path[path.len() - 1];
    }
    path.reverse();
    Ok(path)
}

pub(super) fn lost() -> Error {
    Error::Unverified("the route could not be retraced, which is a bug in wayfare".to_owned())
}

fn step_down<L: Retrace>(labels: &L, node: L::Node) -> Option<L::Node> {
    let label = labels.label(node);
    labels.tight_steps_to(node).find(|&before| labels.label(before) < label)
}

/// The nodes back from `from`, over free steps, to a start or a node with a step down.
fn cross_plateau<L: Retrace>(labels: &L, from: L::Node) -> Option<Vec<L::Node>> {
    let mut after = FxHashMap::from_iter([(from, from)]);
    let mut open = Heap::default();
    open.push(0.0, 0, from);
    while let Some((_, _, node)) = open.pop() {
        if labels.is_start(node) || step_down(labels, node).is_some() {
            let onwards = std::iter::successors(Some(node), |node| after.get(node).copied());
            let mut nodes: Vec<_> = onwards.take_while(|&node| node != from).collect();
            nodes.reverse();
            return Some(nodes);
        }
        for before in labels.tight_steps_to(node) {
            after.entry(before).or_insert_with(|| {
                open.push(0.0, labels.distance_to_start(before), before);
                node
            });
        }
    }
    None
}

/// The squared distance between two cells, whose descent is a straight line.
pub(super) fn distance(a: crate::Position, b: crate::Position) -> u64 {
    (a.0.abs_diff(b.0) as u64).pow(2) + (a.1.abs_diff(b.1) as u64).pow(2)
}
