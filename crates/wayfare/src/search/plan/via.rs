//! Waypoints, a leg at a time.
//!
//! The cheapest way to a waypoint may leave the walker facing the wrong way. So every state on it,
//! at its own cost, is a seed of the next leg. Each leg counts from its cheapest seed, so that
//! narrow labels serve the last as well as the first.

use rustc_hash::FxHashMap;

use super::Compiled;
use crate::node::{Node, Seed};
use crate::search::arrays::Arrays;
use crate::search::ends::Ends;
use crate::search::engine::{Found, Search};
use crate::search::trace::{self, lost};
use crate::search::{Choice, Need, Task, Walk};
use crate::{Position, Result};

/// The legs to the waypoints of a task, and what is left of it.
pub(super) struct LastLeg {
    legs: Vec<Leg>,
    pub(super) task: Task,
    pub(super) ends: Ends,
}

impl Compiled {
    /// `None` if no engine of the automaton serves the legs to the waypoints.
    pub(super) fn route_via(&self, search: &Search) -> Result<Option<(Option<Walk>, Choice)>> {
        let Some(LastLeg { legs, task, ends }) = self.last_leg(search)? else { return Ok(None) };
        let last = Search { task: &task, ends: &ends, ..*search };
        let (walk, choice) = self.one_leg(&last)?.ok_or_else(lost)?;
        let join = |walk: Walk| {
            let state = self.automaton.number(walk.states[0]).ok_or_else(lost)?;
            let first = Node { at: walk.path[0], state };
            search.replay([path_before(&legs, first), walk.path].concat())
        };
        Ok(Some((walk.map(join).transpose()?, choice)))
    }

    /// Searches up to the last waypoint. `None` if no engine of the automaton serves that.
    pub(super) fn last_leg(&self, search: &Search) -> Result<Option<LastLeg>> {
        let &Search { cx, task, ends, .. } = search;
        let (automaton, mut legs, mut ends) = (&*self.automaton, Vec::new(), ends.clone());
        let mut rest = Task { via: Vec::new(), ..task.clone() };
        for cells in &task.via {
            // With one node to reach, the search can stop there.
            let is_one_node =
                cells.len() == 1 && automaton.states.len() == 1 && automaton.accepts_everywhere();
            let need = if is_one_node { Need::Route } else { Need::Labels };
            let leg = Task { goals: cells.clone(), need, ..rest.clone() };
            let search = Search { task: &leg, ends: &ends, ..*search };
            let (leg, mut starts) = if is_one_node {
                let Some((walk, _)) = self.one_leg(&search)? else { return Ok(None) };
                let start = |walk: &Walk| Seed {
                    node: automaton.own_node(Node { at: cells[0], state: 0 }),
                    cost: walk.cost(),
                };
                (
                    Leg::along(walk.as_ref().map_or(&[], |it| &it.path)),
                    Vec::from_iter(walk.as_ref().map(start)),
                )
            } else {
                let Some((Found::Labels(labels, tag), _)) = self.run(&search)? else {
                    return Ok(None);
                };
                let arrays = Arrays { grid: cx.grid, automaton, ends: &ends, labels: &*labels };
                let leg = Leg::to(&arrays, cells, rest.max_cost);
                cx.pool.put(tag, labels);
                leg?
            };
            let paid = starts.iter().map(|it| it.cost).reduce(f64::min).unwrap_or(0.0);
            starts.iter_mut().for_each(|start| start.cost -= paid);
            (rest.max_cost, rest.resumes) = (rest.max_cost - paid, true);
            ends = ends.starting(automaton, starts).ok_or_else(lost)?;
            legs.push(leg);
        }
        Ok(Some(LastLeg { legs, task: rest, ends }))
    }
}

/// The ways to the nodes on one waypoint: the node before each, back to a seed.
struct Leg(FxHashMap<Node, Node>);

impl Leg {
    /// The leg to a waypoint, and the starts of the next one.
    fn to(arrays: &Arrays, cells: &[Position], max_cost: f64) -> Result<(Self, Vec<Seed>)> {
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
    fn along(path: &[Position]) -> Self {
        let node = |at| Node { at, state: 0 };
        Self(path.array_windows().map(|&[before, at]| (node(at), node(before))).collect())
    }
}

/// The cells of all the legs, up to but not including `first`, where the last search began.
fn path_before(legs: &[Leg], mut first: Node) -> Vec<Position> {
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
