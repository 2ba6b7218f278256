//! Finds the rule's own states along a path of cells.
//!
//! The array engines search merged and contracted states, and report only cells. The cheapest way
//! through the table along those cells (Viterbi's algorithm) costs the same, and names real states.

use smallvec::SmallVec;

use super::joining::Joining;
use super::trace::lost;
use super::{Task, Walk};
use crate::compile::Table;
use crate::context::Context;
use crate::grid::{Basis, Grid};
use crate::node::{Node, Seed};
use crate::rule::Price;
use crate::rule::oracle::StateId;
use crate::{Position, Result, Speedup};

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
    if let &[Seed { node, cost }] = starts
        && cx.options.allows(Speedup::Replay)
        && let Some((states, prices)) = only_way(cx.grid, table, node.state, &path)
    {
        return ends(states[path.len() - 1]).then_some(Walk { path, states, extra: cost, prices });
    }
    let first = |it: &Seed| Way { state: it.node.state, cost: it.cost, price: 0.0, before: 0 };
    let mut ways: Vec<_> = starts.iter().map(first).collect();
    let (grid, mut layer, mut next) = (cx.grid, 0..ways.len(), Vec::new());
    for &[at, to] in path.array_windows() {
        // With links, or edges that wrap, two cells may be joined in more ways than one.
        for joining in grid.ways_between(at, to) {
            for before in layer.clone() {
                let Way { state, cost, .. } = ways[before];
                let reply = match joining {
                    Joining::Move(by, _) => table.known_step(grid, Node { at, state }, by, to),
                    Joining::Link(joint) => table.known_link(state, joint.kind),
                };
                for &(state, price) in reply?.as_deref().ok()? {
                    let price = joining.price(grid, at, price).ok()?;
                    let way = Way { state, cost: cost + price, price, before };
                    next.extend((price < f64::INFINITY).then_some(way));
                }
            }
        }
        next.sort_by(|a, b| a.state.cmp(&b.state).then(a.cost.total_cmp(&b.cost)));
        next.dedup_by_key(|way| way.state);
        layer = ways.len()..ways.len() + next.len();
        ways.append(&mut next);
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

/// The states and prices along a path on which the walker never has a choice, as under most rules.
fn only_way(
    grid: &Grid,
    table: &Table,
    mut state: StateId,
    path: &[Position],
) -> Option<(Vec<StateId>, Vec<f64>)> {
    (grid.shape.is_plain() && grid.links.is_empty()).then_some(())?;
    let (is_even, reads_cells) = (grid.is_even(), table.reads_cells());
    // For each move, what holds on any cell: its last outcome from a state, and perhaps what it cost.
    let mut known = SmallVec::<[_; 8]>::from_elem(None, grid.strides.len());
    let (mut states, mut prices) = (Vec::with_capacity(path.len()), Vec::with_capacity(path.len()));
    let (mut stride, known) = (0, &mut known[..]);
    states.push(state);
    for &[at, to] in path.array_windows() {
        let mv = (to.0 as i32 - at.0 as i32, to.1 as i32 - at.1 as i32);
        if grid.strides.get(stride)?.mv() != mv {
            stride = grid.strides.iter().position(|it| it.mv() == mv)?;
        }
        let (outcome, paid) = match known[stride] {
            Some((from, outcome, paid)) if from == state => (outcome, paid),
            _ => match table.known_step(grid, Node { at, state }, stride, to)?.as_deref() {
                Ok([outcome]) => (outcome, None),
                _ => return None,
            },
        };
        let &(next, price): &(StateId, Price) = outcome;
        let paid = match paid {
            Some(paid) => paid,
            None => {
                let terrain = grid.terrain.on_step(grid, at, stride);
                let Ok(paid @ ..f64::INFINITY) = price.on_step(grid, at, stride, terrain) else {
                    return None;
                };
                let is_fixed = is_even && price.basis == Basis::TERRAIN;
                known[stride] =
                    (!reads_cells).then_some((state, outcome, is_fixed.then_some(paid)));
                paid
            }
        };
        states.push(next);
        prices.push(paid);
        state = next;
    }
    Some((states, prices))
}
