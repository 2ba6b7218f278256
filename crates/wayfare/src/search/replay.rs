//! Finds the rule's own states along a path of cells.
//!
//! The array engines search merged and contracted states, and report only cells. The cheapest way
//! through the table along those cells (Viterbi's algorithm) costs the same, and names real states.

use super::Walk;
use super::trace::lost;
use crate::compile::Table;
use crate::context::Context;
use crate::graph::Node;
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

/// `table` must hold every answer that the path needs.
pub(super) fn replay(cx: &Context, table: &Table, path: Vec<Position>) -> Result<Walk> {
    try_replay(cx, table, path).ok_or_else(lost)
}

fn try_replay(cx: &Context, table: &Table, path: Vec<Position>) -> Option<Walk> {
    let grid = cx.grid;
    let starts = table.known_start(grid, *path.first()?)?.iter().flatten();
    let mut ways = Vec::with_capacity(path.len());
    ways.extend(starts.map(|&state| Way { state, cost: 0.0, price: 0.0, before: 0 }));
    let (mut layer, mut stride, mut terrain) = (0..ways.len(), usize::MAX, 0.0);
    // Along a straight stretch, most rules give one answer again and again.
    let (mut asked, mut outcomes) = (None, &[][..]);
    let (is_even, reads_cells) = (grid.is_even(), table.reads_cells());

    for &[at, to] in path.array_windows() {
        let mv = (to.0 as i32 - at.0 as i32, to.1 as i32 - at.1 as i32);
        let bends = grid.strides.get(stride).is_none_or(|it| it.mv != mv);
        if bends {
            stride = grid.strides.iter().position(|it| it.mv == mv)?;
        }
        if bends || !is_even {
            terrain = grid.terrain.on_step(grid, at, stride);
        }
        let first = ways.len();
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
        if ways.len() > first + 1 {
            let mut next = ways.split_off(first);
            next.sort_by(|a, b| a.state.cmp(&b.state).then(a.cost.total_cmp(&b.cost)));
            next.dedup_by_key(|way| way.state);
            ways.append(&mut next);
        }
        layer = first..ways.len();
    }

    let goal = *path.last()?;
    let accepting =
        layer.filter(|&way| table.known_to_accept(grid, Node { at: goal, state: ways[way].state }));
    let mut way = ways[accepting.min_by(|&a, &b| ways[a].cost.total_cmp(&ways[b].cost))?];
    let (mut states, mut prices) = (vec![way.state; path.len()], vec![0.0; path.len() - 1]);
    for (state, price) in states.iter_mut().zip(&mut prices).rev() {
        *price = way.price;
        way = ways[way.before];
        *state = way.state;
    }
    Some(Walk { path, states, prices })
}
