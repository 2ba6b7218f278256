//! A route for a rule with endless states, found as if its rank never changed.

use super::Plan;
use crate::compile::undercuts;
use crate::context::Context;
use crate::search::replay::replay_lazily;
use crate::search::rounding::{self, slack};
use crate::search::{Choice, Task, Walk};
use crate::{Error, Limit, Result};

const RANK_IS_SLACK: &str =
    "the rule's rank does not bind on this route, so one state stands for each group";

impl Plan {
    /// If the rule allows the optimist's route for as little, and none of its own can be cheaper,
    /// then that is the cheapest, and no label needed a rank.
    pub(super) fn optimistic_route(
        &self,
        cx: &Context,
        task: &Task,
    ) -> Result<Option<(Option<Walk>, Choice)>> {
        let applies =
            |_: &_| task.is_plain_route() && task.start_state.is_none() && task.via.is_empty();
        let Some(plan) = self.optimistic.as_ref().filter(applies) else { return Ok(None) };
        let Some((compiled, ends)) = plan.ends(cx, task)? else { return Ok(None) };
        let (hoped, choice) = match compiled.one_leg(&plan.search(cx, compiled, task, &ends)) {
            Ok(Some((Some(walk), choice))) => (walk, Choice { reason: RANK_IS_SLACK, ..choice }),
            Ok(_) | Err(Error::Limit { limit: Limit::Memory { .. }, .. }) => return Ok(None),
            Err(error) => return Err(error),
        };
        let limit = task.max_cost.min(hoped.cost() + slack(hoped.cost(), rounding::OF_ROUTE));
        let walk =
            cx.with_table(&self.table, |table| replay_lazily(cx, table, task, hoped.path))?;
        let Some(walk) = walk.filter(|walk| walk.cost() <= limit) else { return Ok(None) };
        let starts = cx.with_table(&self.table, |table| table.starts(cx, &task.starts, None))?;
        let starts = starts.iter().map(|start| start.node.state);
        let is_cheapest = cx.with_table(&plan.table, |it| {
            undercuts(cx, it, &compiled.automaton, starts, walk.cost())
        })?;
        Ok(is_cheapest.then_some((Some(walk), choice)))
    }
}
