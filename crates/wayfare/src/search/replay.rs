//! Finds the rule's own states along a path of cells.
//!
//! The array engines search merged and contracted states, and report only cells. The cheapest way
//! through the table along those cells (Viterbi's algorithm) costs the same, and names real states.

use super::joining::Joining;
use super::trace::lost;
use super::{Task, Walk};
use crate::compile::Table;
use crate::context::Context;
use crate::grid::Grid;
use crate::node::{Node, Seed};
use crate::rule::oracle::StateId;
use crate::{Position, Result};

/// The cheapest way to be in one state on one cell of the path.
#[derive(Clone, Copy)]
struct Way {
    state: StateId,
    cost: f64,
    price: f64,
    /// The index of the way on the cell before.
    before: usize,
}

/// With more states than this on one cell of a path, a search is as quick.
const MAX_LAZY_STATES: usize = 64;

/// The cheapest way along a path from one of `starts`, to a state that `ends` the route.
///
/// `table` must hold every answer that the path needs.
pub(super) fn replay(
    cx: &Context,
    table: &Table,
    starts: &[Seed],
    path: Vec<Position>,
    ends: impl Fn(StateId) -> bool,
) -> Result<Walk> {
    try_replay(cx, table, starts, path, ends).ok_or_else(lost)
}

/// The same for a path that the rule may not allow, and has yet to be asked about.
pub(super) fn replay_lazily(
    cx: &Context,
    table: &mut Table,
    task: &Task,
    path: Vec<Position>,
) -> Result<Option<Walk>> {
    let mut starts = table.starts(cx, &task.starts, task.start_state)?;
    starts.retain(|start| start.node.at == path[0]);
    let (mut nodes, mut steps): (Vec<_>, _) =
        (starts.iter().map(|it| it.node).collect(), Vec::new());
    for &to in &path[1..] {
        for node in std::mem::take(&mut nodes) {
            table.expand(cx, node, std::iter::empty, &mut steps)?;
            nodes.extend(steps.iter().map(|it| it.0).filter(|node| node.at == to));
        }
        nodes.sort_unstable();
        nodes.dedup();
        nodes.truncate(MAX_LAZY_STATES);
    }
    let accepted = table.accepts_each(cx, &nodes)?;
    let ends = |state| {
        nodes.iter().zip(&accepted).any(|(node, it)| node.state == state && matches!(it, Ok(true)))
    };
    Ok(try_replay(cx, table, &starts, path, ends))
}

fn try_replay(
    cx: &Context,
    table: &Table,
    starts: &[Seed],
    path: Vec<Position>,
    ends: impl Fn(StateId) -> bool,
) -> Option<Walk> {
    let (grid, mut ways) = (cx.grid, Vec::with_capacity(path.len()));
    ways.extend(starts.iter().map(|it| Way {
        state: it.node.state,
        cost: it.cost,
        price: 0.0,
        before: 0,
    }));
    let (mut layer, mut stride, mut terrain) = (0..ways.len(), usize::MAX, 0.0);
    // Along a straight stretch, most rules give one answer again and again.
    let (mut asked, mut outcomes) = (None, &[][..]);
    let (is_even, reads_cells) = (grid.is_even(), table.reads_cells());

    for &[at, to] in path.array_windows() {
        let first = ways.len();
        if !grid.shape.is_plain() || !grid.links.is_empty() {
            for before in layer {
                let Way { state, cost, .. } = ways[before];
                let way = |(state, price)| Way { state, cost: cost + price, price, before };
                ways.extend(all_ways(grid, table, Node { at, state }, to)?.into_iter().map(way));
            }
        } else {
            let mv = (to.0 as i32 - at.0 as i32, to.1 as i32 - at.1 as i32);
            let bends = grid.strides.get(stride).is_none_or(|it| it.mv() != mv);
            if bends {
                stride = grid.strides.iter().position(|it| it.mv() == mv)?;
            }
            if bends || !is_even {
                terrain = grid.terrain.on_step(grid, at, stride);
            }
            for before in layer {
                let Way { state, cost, .. } = ways[before];
                if asked != Some((state, stride)) {
                    outcomes =
                        table.known_step(grid, Node { at, state }, stride, to)?.as_deref().ok()?;
                    asked = (!reads_cells).then_some((state, stride));
                }
                for &(state, price) in outcomes {
                    let price = price.on_step(grid, at, stride, terrain).ok()?;
                    let way = Way { state, cost: cost + price, price, before };
                    ways.extend((price < f64::INFINITY).then_some(way));
                }
            }
        }
        if ways.len() > first + 1 {
            let mut next = ways.split_off(first);
            next.sort_by(|a, b| a.state.cmp(&b.state).then(a.cost.total_cmp(&b.cost)));
            next.dedup_by_key(|way| way.state);
            ways.append(&mut next);
        }
        layer = first..ways.len();
    }

    let accepting = layer.filter(|&way| ends(ways[way].state));
    let mut way = ways[accepting.min_by(|&a, &b| ways[a].cost.total_cmp(&ways[b].cost))?];
    let (mut states, mut prices) = (vec![way.state; path.len()], vec![0.0; path.len() - 1]);
    for (state, price) in states.iter_mut().zip(&mut prices).rev() {
        *price = way.price;
        way = ways[way.before];
        *state = way.state;
    }
    Some(Walk { path, states, extra: way.cost, prices })
}

/// The states in which a walker can enter a cell, with their prices, where two cells may be joined
/// in more ways than one.
fn all_ways(grid: &Grid, table: &Table, from: Node, to: Position) -> Option<Vec<(StateId, f64)>> {
    let mut ways = Vec::new();
    for way in grid.ways_between(from.at, to) {
        let reply = match way {
            Joining::Move(stride, _) => table.known_step(grid, from, stride, to),
            Joining::Link(joint) => table.known_link(from.state, joint.kind),
        };
        for &(state, price) in reply?.as_deref().ok()? {
            ways.push((state, way.price(grid, from.at, price).ok()?));
        }
    }
    ways.retain(|way| way.1 < f64::INFINITY);
    Some(ways)
}
