//! Why `stateless` went wrong, read from its own run.
//!
//! Follow the best route to the last label that `stateless` expanded too. It was offered the next
//! one and never expanded it, so that label lost its cell to a label in another state.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare::graph::Node;
use wayfare::{Position, Query, Revisits, Route, Solver};

use super::{Budget, Label, Search, Stop, allows, dfs, heap, is_cheaper, stateless};

/// The cell where `stateless` threw away a label that a best route needed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loss {
    /// The cell.
    pub at: Position,
    /// The turn of its search by which both labels had been offered, and so one was gone.
    pub turn: u64,
    /// The label that it kept there.
    pub kept: Fate,
    /// The label that it threw away.
    pub dropped: Fate,
}

/// A label, and what becomes of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fate {
    /// Its state, as the rule describes it.
    pub state: Arc<str>,
    /// The cells from the start to the label's.
    pub path: Vec<Position>,
    /// What it has paid.
    pub paid: f64,
    /// The cost of the cheapest route that goes on from it, or `None` if none does. For the label
    /// that was kept, the route may not step back on `path`, since `stateless` never could.
    pub total: Result<Option<f64>, Stop>,
}

/// A route, as each node with what has been paid on it.
type Trail = Vec<(Node, f64)>;

impl Loss {
    /// Explains why `stateless` does not match the `best` route. `None` if it lost no label of it.
    pub(crate) fn find(
        solver: &Solver,
        query: &Query,
        best: &Route,
        budget: Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut search = Search::new(solver, query, Budget { trace: true, ..budget })?;
        stateless::run(&mut search)?;
        let expanded = search.recorder.take().unwrap_or_default().best;

        let mut trail = trail_of(best);
        let mut tried = FxHashSet::default();
        loop {
            let Some((index, kept)) = first_lost(&trail, &expanded) else { return Ok(None) };
            let onward = way_on(&mut search, kept, query.revisits);
            // If the kept one can do as well, the harm was done further along its route. Two labels
            // can each block the way of the other, and then either will do.
            if let Ok(Some(end)) = &onward
                && !is_cheaper(best.cost, end.cost())
                && tried.insert(kept.cell())
            {
                let nodes = [kept.path(), end.path().split_off(1)].concat();
                trail = trail_of(&search.graph.route(&nodes)?);
                continue;
            }
            let fate = |nodes: &[Node], paid, total| -> Result<Fate, Stop> {
                let state = search.graph.describe(nodes[nodes.len() - 1])?;
                Ok(Fate { state, path: cells(nodes), paid, total })
            };
            let needed: Vec<_> = trail[..=index].iter().map(|&(node, _)| node).collect();
            let parents = [kept.parent(), index.checked_sub(1).map(|it| &expanded[&trail[it].0])];
            return Ok(Some(Self {
                at: kept.cell(),
                turn: parents.into_iter().flatten().map(|it| it.turn().get()).max().unwrap_or(0),
                kept: fate(&kept.path(), kept.cost(), onward.map(|end| end.map(|it| it.cost())))?,
                dropped: fate(&needed, trail[index].1, Ok(Some(best.cost)))?,
            }));
        }
    }
}

fn trail_of(route: &Route) -> Trail {
    let nodes = route.path.iter().zip(route.states.ids()).map(|(&at, &state)| Node { at, state });
    nodes.zip(wayfare_io::totals(route)).collect()
}

/// Where on the trail `stateless` leaves it for good, and the label that it ended with there.
fn first_lost<'a>(
    trail: &Trail,
    expanded: &'a FxHashMap<Node, Label>,
) -> Option<(usize, &'a Label)> {
    let is_matched = |&(node, paid): &(Node, f64)| {
        expanded.get(&node).is_some_and(|label| !is_cheaper(paid, label.cost()))
    };
    let index = trail.iter().rposition(is_matched).map_or(0, |last| last + 1);
    let at = trail.get(index)?.0.at;
    Some((index, expanded.values().filter(|label| label.cell() == at).min()?))
}

/// The end of the cheapest way on from a label.
fn way_on(search: &mut Search, label: &Label, revisits: Revisits) -> Result<Option<Label>, Stop> {
    search.restart_from(label);
    let walk = heap::run(search)?;
    if walk.as_ref().is_none_or(|end| allows(revisits, &cells(&end.path()))) {
        return Ok(walk);
    }
    search.restart_from(label);
    dfs::run(search)
}

fn cells(nodes: &[Node]) -> Vec<Position> {
    nodes.iter().map(|node| node.at).collect()
}
