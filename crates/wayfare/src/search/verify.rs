//! Checks an answer against the reference engine.

use super::reference::{self, Model};
use super::rounding::{OF_ROUTE, PROMISED, slack};
use super::{Task, Walk};
use crate::context::Context;
use crate::{Error, Result, Value};

/// Replays the walk through the rule, and confirms that no route is cheaper, or that there is none.
pub(crate) fn verify(cx: &Context, task: &Task, walk: Option<&Walk>) -> Result<()> {
    let mut cheaper = task.clone();
    if let Some(walk) = walk {
        replay(cx, task, walk)?;
        let cost = walk.cost();
        let whole = cost.fract() == 0.0 && walk.prices.iter().all(|price| price.fract() == 0.0);
        let margin = if whole { slack(cost, PROMISED) } else { cost * PROMISED };
        cheaper.max_cost = (cost - margin).next_down();
    }
    match reference::route(cx, &cheaper)? {
        Some(other) => {
            fail(format!("reference found a route of cost {}", Value::from(other.cost())))
        }
        None => Ok(()),
    }
}

fn replay(cx: &Context, task: &Task, walk: &Walk) -> Result<()> {
    let (model, nodes) = (Model(cx), walk.nodes());
    let (Some(&first), Some(&last)) = (nodes.first(), nodes.last()) else {
        return fail("the route is empty");
    };
    if !model.starts(task)?.contains(&(first, walk.extra)) {
        return fail("the route does not begin on a start, in a start state");
    }
    for (pair, &paid) in nodes.windows(2).zip(&walk.prices) {
        let matches =
            |&(to, price): &(_, f64)| to == pair[1] && (price - paid).abs() <= paid * OF_ROUTE;
        if !model.steps(pair[0])?.iter().any(matches) {
            let [at, to] = [0, 1].map(|end| cx.grid.board.name_of(pair[end].at));
            return fail(format!(
                "the rule has no step from {at} to {to} for {}",
                Value::from(paid)
            ));
        }
    }
    if !task.is_goal(last.at) || !model.accepts(last)? {
        return fail("the route does not end on a goal, in an accepting state");
    }
    if nodes.iter().fold(0, |passed, &node| reference::passed(task, passed, node)) < task.via.len()
    {
        return fail("the route misses a waypoint");
    }
    if !reference::keeps_to(task.revisits, &nodes) {
        return fail("the route enters a cell too often");
    }
    if walk.cost() > task.max_cost {
        return fail("the route costs more than max_cost");
    }
    Ok(())
}

fn fail(reason: impl Into<String>) -> Result<()> {
    Err(Error::Unverified(reason.into()))
}
