//! How near a search came to a goal that it did not reach.

use std::borrow::Cow;

use serde::Serialize;
use wayfare::{Offset, Position, Query, Revisits};
use wayfare_io::Address;

use crate::answer::Found;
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

impl Job {
    /// How near the query's route came to a goal, if it reached none. Without a route this is a
    /// second search, whose own faults and limits are no part of the answer.
    pub fn closest(&self, query: &Query, found: &Found, front: &impl FrontEnd) -> Option<Closest> {
        let route = match &found.route {
            Some(route) => Cow::Borrowed(route),
            // Without revisits, the second search could be far harder than the first.
            None if query.closest || query.revisits != Revisits::Any => return None,
            None => {
                front.begin("finding the closest cell");
                let mut again = query.clone();
                (again.closest, again.verify) = (true, false);
                Cow::Owned(self.solver.route(&again).ok()?.route?)
            }
        };
        let cell = *route.path.last().filter(|_| !route.reached)?;
        let away = query.goals.iter().map(|&goal| (goal, self.distance(cell, goal)));
        let (goal, distance) = away.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let [cell, goal] = [cell, goal].map(|at| Address::of(&self.maps.map.board, at));
        Some(Closest { cell, goal, distance, cost: route.cost })
    }

    /// The first waypoint that no route passes, if that is why a query has none.
    pub fn missed_waypoint(&self, query: &Query) -> Option<Address> {
        query.via.first()?;
        let passes = |&count: &usize| {
            let mut part = query.clone();
            part.via.truncate(count);
            (part.closest, part.verify) = (true, false);
            self.solver.route(&part).map_or(true, |answer| answer.route.is_some())
        };
        let failing = Vec::from_iter(0..=query.via.len()).partition_point(passes);
        let cells = query.via.get(failing.checked_sub(1)?)?;
        Some(Address::of(&self.maps.map.board, *cells.first()?))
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
