//! How near a search came to a goal that it did not reach.

use serde::Serialize;
use wayfare::{Offset, Position, Query, Revisits, Route};
use wayfare_io::{Address, Message, message};

use crate::front_end::FrontEnd;
use crate::job::Job;

/// How near to a goal a route can come, if none reaches one.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Closest {
    /// Where that route ends.
    pub cell: Address,
    /// The goal nearest to that cell.
    pub goal: Address,
    /// The straight line between them, in the unit of the cell size.
    pub distance: f64,
    /// The cost of the route.
    pub cost: f64,
}

/// What can be said of a query that reached no goal.
#[derive(Clone, Debug)]
pub enum Shortfall {
    /// How near a route comes.
    Near(Closest),
    /// Why no route ends on any cell at all.
    DeadEnd(Message),
}

impl Job {
    /// How a query's route fell short of the goals, if it did. Without a route this is a second
    /// search, whose own faults and limits are no part of the answer.
    pub fn shortfall(
        &self,
        query: &Query,
        route: Option<&Route>,
        front: &impl FrontEnd,
    ) -> Option<Shortfall> {
        let again;
        let route = match route {
            // Without revisits, the second search could be far harder than the first.
            None if query.revisits != Revisits::Any => return None,
            None if !query.closest => {
                front.begin("finding the closest cell");
                again = self.closest_route(query, query.via.len()).ok()?;
                again.as_ref()
            }
            route => route,
        };
        let Some(route) = route else { return self.dead_end(query).map(Shortfall::DeadEnd) };
        let cell = *route.path.last().filter(|_| !route.reached)?;
        let away = query.goals.iter().map(|&goal| (goal, self.distance(cell, goal)));
        let (goal, distance) = away.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let [cell, goal] = [cell, goal].map(|at| Address::of(&self.maps.map.board, at));
        Some(Shortfall::Near(Closest { cell, goal, distance, cost: route.cost }))
    }

    /// The route that comes nearest to a goal, by the first so many waypoints.
    fn closest_route(&self, query: &Query, waypoints: usize) -> wayfare::Result<Option<Route>> {
        let mut part = query.clone();
        part.via.truncate(waypoints);
        (part.closest, part.verify) = (true, false);
        Ok(self.solver.route(&part)?.route)
    }

    /// The first waypoint after which no route can end, or else the rule.
    fn dead_end(&self, query: &Query) -> Option<Message> {
        let can_end = |&count: &usize| !matches!(self.closest_route(query, count), Ok(None));
        let failing = Vec::from_iter(0..query.via.len()).partition_point(can_end);
        let Some(cells) = query.via[..failing].last() else {
            return Some("no cell was reached in a state that the rule accepts".into());
        };
        let cell = Address::of(&self.maps.map.board, *cells.first()?);
        Some(message!("no route passes the waypoint {}", cell))
    }

    /// The straight line between two cells, the short way round any joined edges.
    fn distance(&self, from: Position, to: Position) -> f64 {
        let (map, wrap) = (&self.maps.map, self.maps.joins.wrap);
        let floors = map.board.floors().unwrap_or(1);
        let cells = [from, to];
        let (from, to) = (map.board.triple(from), map.board.triple(to));
        let gap = |from: usize, to: usize, side: usize, wraps: bool| {
            let (gap, side) = (to as i64 - from as i64, side as i64);
            (if wraps && 2 * gap.abs() > side { gap - gap.signum() * side } else { gap }) as i32
        };
        map.length(
            cells,
            Offset {
                floors: gap(from.0, to.0, floors, wrap.floors),
                rows: gap(from.1, to.1, map.board.rows() / floors, wrap.rows),
                cols: gap(from.2, to.2, map.board.cols(), wrap.cols),
            },
        )
    }
}
