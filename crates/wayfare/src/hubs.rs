//! What makes a group of `n` linked cells cost `n` steps, and not `n * n`.
//!
//! The cheapest walker to enter a group serves every cell of it but their own. That one cell is
//! served by the cheapest walker from any other. No third can improve anything.

use rustc_hash::FxHashMap;

use crate::Position;
use crate::grid::Joint;
use crate::node::Node;

/// What a walker has paid on coming out of the group, and where they went in.
type Walker = (f64, Option<Node>);

/// The two cheapest walkers from different cells, for each group and each sort of walker.
#[derive(Default)]
pub(crate) struct Hubs(FxHashMap<(u32, u64), [Walker; 2]>);

impl Hubs {
    /// Those of a joint's exits that a walker may improve, who comes out of it at this `cost`.
    /// Walkers of one `sort` must come out alike.
    pub(crate) fn exits<'a>(
        &mut self,
        joint: &'a Joint,
        (from, is_backward): (Node, bool),
        sort: u64,
        cost: f64,
    ) -> impl Iterator<Item = Position> + use<'a> {
        let (mut is_first, mut only) = (true, None);
        if joint.is_group {
            let [first, second] =
                self.0.entry((joint.number, sort)).or_insert([(f64::INFINITY, None); 2]);
            let other_cell = first.1.map(|node| node.at).filter(|&at| at != from.at);
            is_first = cost < first.0;
            if is_first {
                *second = if other_cell.is_some() { *first } else { *second };
                *first = (cost, Some(from));
            } else if cost < second.0 && other_cell.is_some() {
                (*second, only) = ((cost, Some(from)), other_cell);
            }
        }
        is_first.then(|| joint.exits(from.at, is_backward)).into_iter().flatten().chain(only)
    }

    /// Where the walkers of one sort went in, who serve a group.
    pub(crate) fn entries(&self, joint: &Joint, sort: u64) -> impl Iterator<Item = Node> {
        self.0.get(&(joint.number, sort)).into_iter().flatten().filter_map(|walker| walker.1)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn bytes(&self) -> u64 {
        (self.0.capacity() * size_of::<((u32, u64), [Walker; 2])>()) as u64
    }
}
