//! The witness: textbook searches straight over the rule.
//!
//! Beyond the list of moves and the board's own cells, it shares nothing with the compiler or the
//! other engines, so that a fault in them cannot hide. Keep it plain, however slow.

mod model;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

pub(super) use model::Model;

use super::engine::{Attempt, Choice, Found, Search, Searcher};
use super::tree::{Tree, Way};
use super::{Need, Task, Walk};
use crate::context::Context;
use crate::node::Node;
use crate::{Engine, Error, Limit, Result, Revisits};

/// The budget of the exhaustive search, unless there is a timeout.
const MAX_LABELS: u64 = 2_000_000;
const ADVICE: &str = "the reference engine keeps a large label for each cell and state";

/// The best known way into a node.
#[derive(Clone, Copy)]
struct Label {
    cost: f64,
    /// The node before, and the price of the step from it.
    last_step: Option<(Stage, f64)>,
}

/// A node, and how many waypoints the walker has passed.
type Stage = (Node, usize);

pub(super) struct Reference;

impl Searcher for Reference {
    fn bytes_for(&self, _: &Task) -> Option<u64> {
        Some(0)
    }

    fn search(&self, &Search { cx, task, .. }: &Search) -> Result<Attempt> {
        let found = match task.need {
            // Its callers then work from the definition, a route for each cell.
            _ if task.backward.is_some() || task.need == Need::Labels => {
                return Ok(Attempt::Declined);
            }
            Need::Route => Found::Walk(route(cx, task)?),
            _ => Found::Tree(field(cx, task)?),
        };
        let reason = "it was asked for";
        Ok(Attempt::Done(found, Choice { engine: Engine::Reference, reason, states: 0 }))
    }
}

pub(super) fn route(cx: &Context, task: &Task) -> Result<Option<Walk>> {
    let model = Model(cx);
    let mut goal = None;
    let labels = dijkstra(cx, task, |stage @ (node, passed), _| {
        goal = (passed == task.via.len() && task.is_goal(node.at) && model.accepts(node)?)
            .then_some(stage);
        Ok(goal.is_some())
    })?;
    let Some(goal) = goal else { return Ok(None) };

    let (mut first, mut nodes, mut prices) = (goal, vec![goal.0], Vec::new());
    while let Some((before, price)) = labels[&first].last_step {
        first = before;
        nodes.push(before.0);
        prices.push(price);
    }
    nodes.reverse();
    prices.reverse();
    if keeps_to(task.revisits, &nodes) {
        return Ok(Some(Walk::new(&nodes, labels[&first].cost, prices)));
    }
    exhaust(cx, task).map_err(|error| error.with_lower_bound(labels[&goal].cost))
}

fn field(cx: &Context, task: &Task) -> Result<Tree> {
    let (mut tree, mut settled, mut ended) = (Tree::default(), HashMap::new(), HashSet::new());
    dijkstra(cx, task, |stage @ (node, passed), Label { cost, last_step }| {
        let after = |(before, price)| tree.after(settled[&before], price);
        let label = tree.push(node, last_step.map_or(Way::root(cost), after));
        settled.insert(stage, label);
        let is_new =
            passed == task.via.len() && Model(cx).is_open(node.at) && !ended.contains(&node.at);
        if is_new && Model(cx).accepts(node)? {
            ended.insert(node.at);
            tree.ends.push(label);
        }
        Ok(false)
    })?;
    tree.sort_ends();
    Ok(tree)
}

/// How many waypoints a walker has passed on entering a node, having passed so many before.
pub(super) fn passed(task: &Task, mut before: usize, node: Node) -> usize {
    while task.via.get(before).is_some_and(|cells| cells.contains(&node.at)) {
        before += 1;
    }
    before
}

/// Whether a walk enters no cell more often than `revisits` allows.
pub(super) fn keeps_to(revisits: Revisits, nodes: &[Node]) -> bool {
    let mut entered = HashSet::new();
    let uncounted = usize::from(revisits == Revisits::Start);
    revisits == Revisits::Any || nodes.iter().skip(uncounted).all(|node| entered.insert(node.at))
}

/// Settles nodes in order of cost, until `settle` returns true.
fn dijkstra(
    cx: &Context,
    task: &Task,
    mut settle: impl FnMut(Stage, Label) -> Result<bool>,
) -> Result<HashMap<Stage, Label>> {
    let model = Model(cx);
    let mut labels: HashMap<Stage, Label> = HashMap::new();
    // The bits of costs sort as the costs do. The count breaks ties by age, not by state number.
    let mut heap = BinaryHeap::new();
    let mut offers: Vec<_> = model
        .starts(task)?
        .into_iter()
        .map(|(node, cost)| ((node, passed(task, 0, node)), Label { cost, last_step: None }))
        .collect();
    let mut offered = 0_u64;
    loop {
        for (node, label) in offers.drain(..) {
            if label.cost <= task.max_cost
                && labels.get(&node).is_none_or(|old| label.cost < old.cost)
            {
                labels.insert(node, label);
                offered += 1;
                heap.push(Reverse((label.cost.to_bits(), offered, node)));
            }
        }
        let Some(Reverse((bits, _, node))) = heap.pop() else { return Ok(labels) };
        let cost = f64::from_bits(bits);
        if cost > labels[&node].cost {
            continue;
        }
        if settle(node, labels[&node])? {
            return Ok(labels);
        }
        let bytes =
            (2 * labels.capacity() * size_of::<(Stage, Label)>()) as u64 + cx.asker.memory();
        let within_budget = cx.watch.count(1).and_then(|()| cx.watch.afford(bytes, ADVICE));
        within_budget.map_err(|error| error.with_lower_bound(cost))?;
        for (next, price) in model.steps(node.0)? {
            offers.push((
                (next, passed(task, node.1, next)),
                Label { cost: cost + price, last_step: Some((node, price)) },
            ));
        }
    }
}

/// Tries every walk that keeps to the task's revisits and is cheaper than the best so far.
fn exhaust(cx: &Context, task: &Task) -> Result<Option<Walk>> {
    let model = Model(cx);
    let mut best: Option<(f64, Walk)> = None;
    let mut nodes = Vec::new();
    let mut paid = Vec::new();
    // The steps left to try from each node of the walk, after the choice of a start.
    let mut untried = vec![model.starts(task)?];
    while let Some(choices) = untried.last_mut() {
        let Some((node, price)) = choices.pop() else {
            untried.pop();
            continue;
        };
        nodes.truncate(untried.len() - 1);
        paid.truncate(untried.len() - 1);
        nodes.push(node);
        paid.push(price);

        let cost: f64 = paid.iter().sum();
        let promising = cost <= task.max_cost && best.as_ref().is_none_or(|best| cost < best.0);
        if !promising || !keeps_to(task.revisits, &nodes) {
            continue;
        }
        cx.watch.count(1)?;
        if cx.watch.time_left().is_none() && cx.watch.expanded() > MAX_LABELS {
            return Err(Error::from(Limit::Labels(MAX_LABELS)));
        }
        if task.is_goal(node.at) && model.accepts(node)? {
            best = Some((cost, Walk::new(&nodes, paid[0], paid[1..].to_vec())));
        } else {
            untried.push(model.steps(node)?);
        }
    }
    Ok(best.map(|(_, walk)| walk))
}
