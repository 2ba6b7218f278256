//! The answers that have a cost for each cell: fields and corridors.

use super::Solver;
use super::core::Core;
use crate::context::Context;
use crate::node::Terminal;
use crate::search::rounding::MAX_EXACT;
use crate::search::{Choice, Flooded, Need, Task, Walk};
use crate::{Corridor, Error, Field, Flood, Position, Query, Result, Revisits};

impl Solver {
    /// The least cost from any of `starts` to every cell, in an accepting state, with revisits
    /// allowed. A cell dearer than `max_cost` counts as unreached.
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn field(&self, starts: &[Position], max_cost: Option<f64>) -> Result<Field> {
        self.flood(&Flood { max_cost, ..Flood::from_starts(starts.iter().copied()) })
    }

    /// A field from starts or towards goals, by one search.
    ///
    /// ```
    /// use wayfare::{Board, Flood, Options, Solver, rules::Plain};
    ///
    /// let solver = Solver::new(Board::from_chars("1521")?, Plain, Options::default())?;
    /// let mut flood = Flood::to_goals([(0, 0), (0, 3)]);
    /// flood.nearest = true;
    /// let field = solver.flood(&flood)?;
    /// assert_eq!(field.costs, [0.0, 1.0, 1.0, 0.0]);
    /// assert_eq!(field.nearest, [0, 0, 1, 1]);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route), or if a direction is asked for that depends on the state, or
    /// on a board with floors or links.
    pub fn flood(&self, flood: &Flood) -> Result<Field> {
        let grid = &self.core.grid;
        if flood.direction && (grid.board.floors().is_some() || !grid.links.is_empty()) {
            let found = "asked for on a board with floors or links";
            let expected = "a board with neither; a kept search gives the next cell on any";
            return Err(Error::invalid("the direction", found, expected));
        }
        if (flood.nearest || flood.direction)
            && let Some(field) = self.flood_with_fractions(flood)?
        {
            return Ok(field);
        }
        self.flood_beside(flood, 0)
    }

    /// The same, leaving room for so many more bytes on each cell.
    pub(super) fn flood_beside(&self, flood: &Flood, bytes: u64) -> Result<Field> {
        let (core, wants_ways) = (&*self.core, flood.nearest || flood.direction);
        let task =
            Task::flood(&core.grid, flood, if wants_ways { Need::Ways } else { Need::Costs })?;
        let own = 8 + 8 * u64::from(flood.nearest) + 12 * u64::from(flood.direction);
        let cx = core.context_beside(own + bytes)?;
        let (flooded, choice) = core.flood(&cx, &task)?;
        if flood.direction && !flooded.has_one_state() {
            let expected = "a rule with no state; a kept search gives the way in each state";
            return Err(Error::invalid(
                "the direction",
                "one that depends on the walker's state",
                expected,
            ));
        }

        let (mut nearest, mut direction) = (Vec::new(), Vec::new());
        // Zeros take no memory until they are written, which threads can then share.
        let mut costs = vec![0.0; core.grid.board.area() as usize];
        if wants_ways {
            (nearest, direction) = flooded.ways_back(&cx, &core.plan.table, flood, &mut costs)?;
        } else {
            flooded.costs(&cx, &core.plan.table, &mut costs)?;
        }
        flooded.release(&cx);
        core.check_exact(&costs, |at| core.route_on(&task, at))?;
        Ok(Field { costs, nearest, direction, stats: core.stats(&cx, choice) })
    }

    /// For each cell, the cost of the cheapest route that stands on it, by two searches. Adding two
    /// fields would not give that, as a walker must leave a cell in the state in which it arrived.
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route), or if the query has waypoints or forbids revisits.
    pub fn corridor(&self, query: &Query) -> Result<Corridor> {
        if query.revisits != Revisits::Any || !query.via.is_empty() {
            let found = "asked for with waypoints, or without revisits";
            return Err(Error::invalid("a corridor", found, "one between starts and goals alone"));
        }
        let core = &*self.core;
        let (cx, task) = (core.context_beside(8)?, Task::route(&core.grid, query)?);
        let mut costs = vec![0.0; core.grid.board.area() as usize];
        let route_via = |at| core.plan.route(&cx, &Task { via: vec![vec![at]], ..task.clone() });
        let (walk, choice) = match core.both_ways(&cx, &task, &mut costs)? {
            Some(found) => found,
            None => {
                costs.fill(f64::INFINITY);
                let cells = core.grid.board.positions().zip(&mut costs);
                for (at, cost) in cells.filter(|it| core.grid.can_enter(it.0)) {
                    let (walk, _) = route_via(at)?;
                    *cost = walk.map_or(f64::INFINITY, |walk| walk.cost());
                }
                core.plan.route(&cx, &task)?
            }
        };
        core.check_exact(&costs, |at| Ok(route_via(at)?.0))?;
        let route =
            walk.map(|walk| walk.into_route(Some(cx.grid), cx.asker, &cx.watch)).transpose()?;
        Ok(Corridor { costs, route, stats: core.stats(&cx, choice) })
    }
}

impl Core {
    /// The labels that a task needs: from one search, or else from a route for each cell.
    pub(super) fn flood(&self, cx: &Context, task: &Task) -> Result<(Flooded, Choice)> {
        if let Some(found) = self.plan.flood(cx, task)? {
            return Ok(found);
        }
        let (mut flooded, mut choice) = (Flooded::of_routes(task), None);
        for at in self.grid.open_cells() {
            let (walk, chosen) = self.route_from(cx, task, at)?;
            walk.into_iter().try_for_each(|walk| flooded.add_route(cx, walk))?;
            choice = Some(chosen);
        }
        Ok((flooded, choice.ok_or_else(|| Error::invalid("the board", "blocked", "an open cell"))?))
    }

    /// The cheapest route from one cell to the goals of a task that runs backwards.
    pub(super) fn route_from(
        &self,
        cx: &Context,
        task: &Task,
        at: Position,
    ) -> Result<(Option<Walk>, Choice)> {
        let mut goals: Vec<_> = task.backward.iter().flatten().zip(&task.goals).collect();
        goals.sort_by(|a, b| a.0.total_cmp(b.0));
        let mut best: Option<(Option<Walk>, Choice)> = None;
        for goals in goals.chunk_by(|a, b| a.0 == b.0) {
            let (starts, goals) =
                (vec![Terminal { at, cost: *goals[0].0 }], goals.iter().map(|it| *it.1).collect());
            let found = self.plan.route(
                cx,
                &Task { starts, goals, backward: None, need: Need::Route, ..task.clone() },
            )?;
            let cost =
                |found: &(Option<Walk>, _)| found.0.as_ref().map_or(f64::INFINITY, Walk::cost);
            best = best.filter(|best| cost(best) <= cost(&found)).or(Some(found));
        }
        best.ok_or_else(|| Error::invalid("the list of goals", "empty", "at least one cell"))
    }

    /// The route that gives a cell of a field its cost.
    pub(super) fn route_on(&self, task: &Task, at: Position) -> Result<Option<Walk>> {
        let cx = self.context(1);
        Ok(match task.backward {
            Some(_) => self.route_from(&cx, task, at)?.0,
            None => {
                self.plan
                    .route(&cx, &Task { goals: vec![at], need: Need::Route, ..task.clone() })?
                    .0
            }
        })
    }

    /// Writes a corridor, and gives the best route. `None` if two searches cannot do it.
    fn both_ways(
        &self,
        cx: &Context,
        task: &Task,
        costs: &mut [f64],
    ) -> Result<Option<(Option<Walk>, Choice)>> {
        let outward = Task { need: Need::Labels, ..task.clone() };
        let inward = Task { backward: Some(vec![0.0; task.goals.len()]), ..outward.clone() };
        let Some((backward, _)) = self.plan.flood(cx, &inward)? else { return Ok(None) };
        let beside = cx.beside(backward.bytes());
        let Some((forward, choice)) = self.plan.flood(&beside, &outward)? else { return Ok(None) };
        backward.add_to(cx, &forward, costs)?;
        let walk = match forward.route(cx, &self.plan.table)? {
            Some(walk) => walk,
            None => self.plan.route(cx, task)?.0,
        };
        backward.release(cx);
        forward.release(cx);
        Ok(Some((walk, choice)))
    }

    /// Only a route knows whether its prices are whole, so this asks for one to the dearest cell.
    pub(super) fn check_exact(
        &self,
        costs: &[f64],
        route: impl FnOnce(Position) -> Result<Option<Walk>>,
    ) -> Result<()> {
        let is_dear = |cost: &f64| (MAX_EXACT..f64::INFINITY).contains(cost);
        if !costs.iter().fold(false, |found, cost| found | (*cost >= MAX_EXACT) & cost.is_finite())
        {
            return Ok(());
        }
        let cells = costs.iter().zip(0..).filter(|it| is_dear(it.0));
        let Some((_, dearest)) = cells.max_by(|a, b| a.0.total_cmp(b.0)) else { return Ok(()) };
        route(self.grid.board.position(dearest))?.iter().try_for_each(Walk::check_exact)
    }
}
