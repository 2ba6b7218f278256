//! Exact routes that enter no cell twice, by the "ng-route" relaxation.
//!
//! Remembering every cell visited is what makes the problem hard, so at first the walker remembers
//! only the cell that it has just left. Each round finds the cheapest walk for a walker that
//! forgetful, whose cost is a lower bound. If it repeats no cell, it is the answer. Otherwise the
//! cells along each of its cycles learn to remember the cell repeated, which rules those cycles
//! out, and the next round begins.

mod forward;
mod round;
mod visits;

pub(super) use forward::route;
use round::Round;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Context;
use crate::node::Node;
use crate::{Position, Result, Revisits};

/// A graph to search, in either direction.
pub(super) trait Space {
    /// Adds the visits that may follow a node, or that may come first.
    fn visits(&mut self, from: Option<Node>, visits: &mut Vec<Visit>) -> Result<()>;

    /// The memory that the space has come to use.
    fn bytes(&self) -> u64 {
        0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) node: Node,
    /// At least 0. A space may shift cost between the visits of a walk, to guide the search.
    pub(super) price: f64,
    /// Under [`Revisits::Start`], beginning on a cell does not use it up.
    pub(super) uses_cell: bool,
    /// Whether the walk is complete.
    pub(super) ends: bool,
}

/// For each cell, the sorted cells that a walker on it can remember having visited.
type Memories = FxHashMap<u64, Vec<u64>>;

pub(super) fn allows(revisits: Revisits, path: &[Position]) -> bool {
    let mut entered = FxHashSet::default();
    match revisits {
        Revisits::Any => true,
        Revisits::None => path.iter().all(|at| entered.insert(at)),
        Revisits::Start => path.iter().skip(1).all(|at| entered.insert(at)),
    }
}

/// The nodes of the cheapest complete walk that uses no cell twice.
pub(super) fn search<S: Space>(cx: &Context, space: S, max_cost: f64) -> Result<Option<Vec<Node>>> {
    let mut memories = Memories::default();
    let mut round = Round::new(space, &cx.grid.board, max_cost);
    loop {
        let walk = round.run(cx, &memories);
        let Some(walk) = walk.map_err(|error| error.with_lower_bound(round.lower_bound))? else {
            return Ok(None);
        };
        let cells: Vec<_> = walk.iter().filter_map(|&(_, cell)| cell).collect();
        if !forbid_cycles(&cells, &mut memories) {
            return Ok(Some(walk.into_iter().map(|(node, _)| node).collect()));
        }
    }
}

/// Makes the cells along each cycle remember where it began. Returns whether there were any.
fn forbid_cycles(cells: &[u64], memories: &mut Memories) -> bool {
    let mut last_seen = FxHashMap::default();
    for (index, &repeated) in cells.iter().enumerate() {
        let Some(before) = last_seen.insert(repeated, index) else { continue };
        for &cell in &cells[before + 1..index] {
            let memory = memories.entry(cell).or_default();
            if let Err(place) = memory.binary_search(&repeated) {
                memory.insert(place, repeated);
            }
        }
    }
    last_seen.len() < cells.len()
}
