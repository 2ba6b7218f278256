//! Recovers a path from labels alone, so that no engine has to store parents.
//!
//! A step is *tight* if the label before it, plus its price, is no more than the label after it.
//! Any chain of tight steps back to a start is a cheapest route. Where prices are 0, the first
//! tight step may lead in a circle, so a plateau is searched, heading for the start.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::heap::Heap;
use crate::{Error, Result};

/// The labels that a search left behind.
pub(super) trait Retrace {
    type Node: Copy + Eq + Hash;

    /// Whether a route may begin on this node, for no more than its label.
    fn is_start(&self, node: Self::Node) -> bool;

    /// The nodes from which a tight step leads to `node`, each with whether it is cheaper.
    fn tight_steps_to(&self, node: Self::Node) -> impl Iterator<Item = (Self::Node, bool)>;

    /// A guess at how far a start is, and the node's number. They decide between equal routes.
    fn order(&self, node: Self::Node) -> (u64, u64);
}

/// The nodes of a cheapest route to `goal`, from a start or from a node that `is_known`.
pub(super) fn trace<L: Retrace>(
    labels: &L,
    goal: L::Node,
    is_known: impl Fn(L::Node) -> bool,
) -> Result<Vec<L::Node>> {
    let (mut node, mut path) = (goal, Vec::with_capacity(32));
    let is_done = |node| is_known(node) || labels.is_start(node);
    path.push(goal);
    while !is_done(node) {
        match step_down(labels, node) {
            Some(before) => path.push(before),
            None => path.extend(cross_plateau(labels, node, is_done, |it| labels.order(it))?),
        }
        node = path[path.len() - 1];
    }
    path.reverse();
    Ok(path)
}

/// The node before this one, unless it is a start. On a plateau it is on a shortest way off, so
/// that asking again and again never leads in a circle.
pub(super) fn step_back<L: Retrace>(labels: &L, node: L::Node) -> Result<Option<L::Node>> {
    if labels.is_start(node) {
        return Ok(None);
    } else if let Some(before) = step_down(labels, node) {
        return Ok(Some(before));
    }
    let mut ages = 0..;
    let way =
        cross_plateau(labels, node, |it| labels.is_start(it), |_| (0, ages.next().unwrap_or(0)))?;
    Ok(way.first().copied())
}

pub(super) fn lost() -> Error {
    Error::Unverified("the route could not be retraced, which is a bug in wayfare".to_owned())
}

fn step_down<L: Retrace>(labels: &L, node: L::Node) -> Option<L::Node> {
    labels.tight_steps_to(node).find_map(|(before, is_cheaper)| is_cheaper.then_some(before))
}

/// The nodes back from `from`, over free steps, to one that `is_done` or has a step down. Nodes are
/// tried in `order`.
fn cross_plateau<L: Retrace>(
    labels: &L,
    from: L::Node,
    is_done: impl Fn(L::Node) -> bool,
    mut order: impl FnMut(L::Node) -> (u64, u64),
) -> Result<Vec<L::Node>> {
    let mut after = FxHashMap::from_iter([(from, from)]);
    let mut open = Heap::default();
    open.push(0.0, 0, from);
    while let Some((_, _, node)) = open.pop() {
        if is_done(node) || step_down(labels, node).is_some() {
            let onwards = std::iter::successors(Some(node), |node| after.get(node).copied());
            let mut nodes: Vec<_> = onwards.take_while(|&node| node != from).collect();
            nodes.reverse();
            return Ok(nodes);
        }
        for (before, _) in labels.tight_steps_to(node) {
            after.entry(before).or_insert_with(|| {
                let (distance, number) = order(before);
                open.push(distance as f64, number, before);
                node
            });
        }
    }
    Err(lost())
}

/// The squared distance between two cells, whose descent is a straight line.
pub(super) fn distance(a: crate::Position, b: crate::Position) -> u64 {
    (a.0.abs_diff(b.0) as u64).pow(2) + (a.1.abs_diff(b.1) as u64).pow(2)
}
