//! Dijkstra's algorithm with labels in a hash table, so that it costs by the area reached.

use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};

use super::ends::Ends;
use super::engine::{Attempt, Choice, Found, Search, Searcher};
use super::tree::{Tree, Way};
use super::{Need, Task};
use crate::compile::Automaton;
use crate::context::Context;
use crate::heap::Heap;
use crate::hubs::Hubs;
use crate::node::{Node, Seed};
use crate::{Engine, Result};

const ADVICE: &str = "fewer states, or a max_cost, would shrink it";

/// Past one label for this many cells, beyond the free ones, an engine with arrays is faster.
const CELLS_PER_LABEL: u64 = 32;
const FREE_LABELS: u64 = 1 << 12;

/// Labels every node within `max_cost`. `None` if that takes more than `max_labels`.
///
/// `steps` lists the steps from a label. It may leave out those to nodes that cost no more. None
/// costs less than `least_price`, so the labels on the rim need not be queued.
pub(super) fn dijkstra(
    cx: &Context,
    seeds: &[Seed],
    (max_cost, least_price, max_labels): (f64, f64, u64),
    mut steps: impl FnMut(&Tree, u32, &mut Vec<(Node, f64)>) -> Result<u64>,
) -> Result<Option<Tree>> {
    let (mut tree, mut queue) = (Tree::with_room(), Heap::default());
    let offer = |tree: &mut Tree, queue: &mut Heap, node: Node, way: Way| {
        if way.cost > max_cost {
            return;
        }
        let fresh = tree.len();
        let label = match tree.entry(node) {
            Entry::Vacant(entry) => *entry.insert(fresh),
            Entry::Occupied(entry) => *entry.get(),
        };
        if label == fresh {
            tree.push(node, way);
        } else if !tree.improve(label, way) {
            return;
        }
        if way.cost + least_price <= max_cost {
            queue.push(way.cost, label.into(), ());
        }
    };
    for &Seed { node, cost } in seeds {
        offer(&mut tree, &mut queue, node, Way::root(cost));
    }
    let mut listed = Vec::new();
    while let Some((cost, label, ())) = queue.pop() {
        let label = label as u32;
        if cost > tree.label(label).1 {
            continue;
        } else if u64::from(tree.len()) > max_labels {
            return Ok(None);
        }
        listed.clear();
        let other_bytes = steps(&tree, label, &mut listed)?;
        for &(node, price) in &listed {
            let way = tree.after(label, price);
            offer(&mut tree, &mut queue, node, way);
        }
        cx.watch.count(1).map_err(|error| error.with_lower_bound(cost))?;
        if cx.watch.expanded().is_multiple_of(256) {
            cx.afford(tree.bytes() + queue.bytes() + other_bytes, ADVICE).and(tree.check_room())?;
        }
    }
    Ok(Some(tree))
}

/// The engine for a kept search that a `max_cost` confines to a small part of the board.
///
/// Its automaton is not merged, so that its labels stand for the rule's own states.
pub(super) struct Confined {
    forward: Arc<Automaton>,
    backward: OnceLock<Automaton>,
    least_price: OnceLock<f64>,
}

impl Confined {
    pub(super) fn new(automaton: Arc<Automaton>) -> Self {
        Self { forward: automaton, backward: OnceLock::new(), least_price: OnceLock::new() }
    }
}

impl Searcher for Confined {
    fn bytes_for(&self, task: &Task) -> Option<u64> {
        (task.need == Need::Ways && task.max_cost < f64::INFINITY).then_some(0)
    }

    fn search(&self, &Search { cx, task, table, .. }: &Search) -> Result<Attempt> {
        let Some(ends) = Ends::new(cx, table, &self.forward, task)? else {
            return Ok(Attempt::Declined);
        };
        let automaton = match task.backward {
            Some(_) => self.backward.get_or_init(|| self.forward.reversed()),
            None => &self.forward,
        };
        let own = |&Seed { node, cost }: &Seed| Seed { node: automaton.own_node(node), cost };
        let seeds: Vec<_> = ends.seeds.iter().map(own).collect();
        let max_labels =
            FREE_LABELS + cx.grid.board.area() * automaton.states.len() as u64 / CELLS_PER_LABEL;
        let prices = || automaton.prices().map(|it| it.1.least).fold(f64::INFINITY, f64::min);
        let has_links = !cx.grid.links.is_empty();
        let least_price = if has_links { 0.0 } else { *self.least_price.get_or_init(prices) };
        let mut hubs = Hubs::default();
        let steps = |tree: &Tree, label, steps: &mut Vec<_>| {
            let (Node { at, state }, cost) = tree.label(label);
            let Some(state) = automaton.number(state) else { return Ok(0) };
            if has_links {
                let note = |to, price| steps.push((automaton.own_node(to), price));
                automaton.expand_links(cx.grid, &mut hubs, (Node { at, state }, cost), note);
            }
            // No step back to the node before can improve it.
            let before = tree
                .parent(label)
                .filter(|_| automaton.states.len() == 1)
                .map(|it| tree.label(it).0.at);
            for &edge in &automaton.states[state as usize].edges {
                if before != Some(cx.grid.moved(at, automaton.strides[edge.stride].offset))
                    && let Some((node, price)) = automaton.step(cx.grid, at, edge)
                {
                    steps.push((automaton.own_node(node), price));
                }
            }
            Ok(0)
        };
        let limits = (task.max_cost, least_price, max_labels);
        let Some(mut tree) = dijkstra(cx, &seeds, limits, steps)? else {
            return Ok(Attempt::Declined);
        };
        let accepts_all = task.backward.is_none() && automaton.accepts_everywhere();
        match accepts_all {
            true => tree.choose_ends(cx.grid, |_| Ok(true))?,
            false => cx.with_table(table, |table| {
                tree.choose_ends(cx.grid, |node| task.may_end(cx, table, node))
            })?,
        }
        let reason = "a max_cost confines the search to a small part of the board";
        let choice = Choice { engine: Engine::Buckets, reason, states: automaton.states.len() };
        Ok(Attempt::Done(Found::Tree(tree), choice))
    }
}
