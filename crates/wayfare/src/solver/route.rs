//! One route: to a goal, or as close to one as the walker can get.

use super::core::Core;
use crate::context::Context;
use crate::search::rounding::OF_STEP as TIE;
use crate::search::{Choice, Need, Task, Walk, verify};
use crate::{Answer, End, Error, Position, Query, Result, Revisits, Route, RowLengths};

impl Core {
    /// Verifying is a second search, so it gets a second context.
    pub(super) fn answer<'a>(
        &self,
        context: &dyn Fn() -> Context<'a>,
        query: &Query,
    ) -> Result<Answer> {
        let cx = context();
        let search = |task: &Task| {
            let (walk, choice) = self.plan.route(&cx, task)?;
            if query.verify {
                verify::verify(&context(), task, walk.as_ref())?;
            }
            Ok((walk, choice))
        };
        let found = match Task::route(&self.grid, query) {
            Err(Error::Blocked { end: End::Goal, .. }) if query.closest => None,
            task => Some(search(&task?)?).filter(|(walk, _)| walk.is_some() || !query.closest),
        };
        let reached = found.is_some();
        let (walk, choice) = found.map_or_else(|| self.closest(context(), query, search), Ok)?;
        let route =
            walk.map(|walk| walk.into_route(Some(cx.grid), cx.asker, &cx.watch)).transpose()?;
        Ok(Answer {
            route: route.map(|it| Route { reached, ..it }),
            stats: self.stats(&cx, choice),
        })
    }

    /// The route to the cells that can be reached and are nearest to a goal.
    fn closest(
        &self,
        cx: Context,
        query: &Query,
        search: impl Fn(&Task) -> Result<(Option<Walk>, Choice)>,
    ) -> Result<(Option<Walk>, Choice)> {
        let task = Task::before_goals(&self.grid, query)?;
        let (mut cells, choice) =
            self.reached_cells(&cx, &Task { revisits: Revisits::Any, ..task.clone() })?;
        // Only without revisits can the nearest cells turn out to have no route.
        while !cells.is_empty() {
            let goals = nearest(&cx, &cells, &query.goals)?;
            cells.retain(|at| goals.binary_search(at).is_err());
            if let found @ (Some(_), _) =
                search(&Task { goals, need: Need::Route, ..task.clone() })?
            {
                return Ok(found);
            }
        }
        Ok((None, choice))
    }

    /// The cells on which a route can end, in order.
    fn reached_cells(&self, cx: &Context, task: &Task) -> Result<(Vec<Position>, Choice)> {
        let (flooded, choice) = self.flood(cx, task)?;
        let listed = flooded.listed_costs(cx).map(|(cells, _)| cells);
        let cells = match listed {
            Some(cells) => cells,
            None => {
                cx.afford(self.grid.board.area() * 24, "finding the closest cell takes a field")?;
                let mut costs = vec![f64::INFINITY; self.grid.board.area() as usize];
                flooded.costs(cx, &self.plan.table, &mut costs)?;
                self.grid
                    .board
                    .positions()
                    .zip(costs)
                    .filter(|it| it.1.is_finite())
                    .map(|it| it.0)
                    .collect()
            }
        };
        flooded.release(cx);
        Ok((cells, choice))
    }
}

/// Those of these sorted cells that are nearest to any goal in a straight line, in order.
fn nearest(cx: &Context, cells: &[Position], goals: &[Position]) -> Result<Vec<Position>> {
    let (shape, mut least, mut found) = (&cx.grid.shape, f64::INFINITY, Vec::new());
    let rows: Vec<_> = cells.chunk_by(|a, b| a.0 == b.0).collect();
    let widths =
        |it: &RowLengths| Vec::from_iter((0..shape.sides[1]).map(|row| it.between(row, row, 1)));
    let widths = cx.options.row_lengths.as_ref().map(widths);
    for &goal in goals {
        cx.watch.check()?;
        let span = |at: Position| {
            let by = shape.between(at, goal);
            let [up, south, east] = shape.span(by);
            // On a globe both rows' widths count, as in the haversine formula.
            let on_globe = |it: &Vec<f64>| f64::from(by.cols) * (it[at.0] * it[goal.0]).sqrt();
            [up, south, widths.as_ref().map_or(east, on_globe)]
        };
        for row in &rows {
            // Along a row the distance has one low point, or two where the columns wrap.
            let [up, south, _] = span(row[0]);
            if up * up + south * south > least * (1.0 + TIE) {
                continue;
            }
            let skew = if shape.is_hex { shape.between(row[0], goal).rows / 2 } else { 0 };
            let right = row.partition_point(|at| (at.1 as i64) < goal.1 as i64 + i64::from(skew));
            let beside = &row[right.saturating_sub(2)..row.len().min(right + 2)];
            for &at in if shape.wraps[2] { row } else { beside } {
                let distance: f64 = span(at).iter().map(|part| part * part).sum();
                least = least.min(distance);
                found.extend((distance <= least * (1.0 + TIE)).then_some((at, distance)));
            }
        }
    }
    found.retain(|it| it.1 <= least * (1.0 + TIE));
    let mut cells: Vec<_> = found.iter().map(|it| it.0).collect();
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}
