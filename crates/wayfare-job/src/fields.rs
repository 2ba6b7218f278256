//! The questions that have many cells for an answer: fields, corridors, matrices and kept searches.

use std::collections::HashSet;
use std::panic::resume_unwind;
use std::thread::{self, Builder};

use wayfare::{End, Flood, Position, Query, Reach, Route};
use wayfare_draw::Scene;
use wayfare_io::message;
use wayfare_io::text::quote;

use crate::answer::Stats;
use crate::ends::{Name, Numbered};
use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::job::{Job, note_stand_in};
use crate::picture::Picture;
use crate::raster::{self, Raster};
use crate::spec::Spec;
use crate::values::Margin;

/// The number of the end that serves an unreached cell.
const NO_END: i32 = -1;

/// A field, or a corridor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Costs {
    /// The cost of each cell, row by row, or infinity.
    pub costs: Vec<f64>,
    /// A corridor's best route.
    pub route: Option<Route>,
    /// How they were found.
    pub stats: Stats,
    /// The name of each end of a field, if the spec has an `id`.
    pub names: Vec<Name>,
    starts: Vec<Position>,
    goals: Vec<Position>,
}

/// The least cost from each start to each goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matrix {
    /// A row for each start, with infinity for no route.
    pub costs: Vec<f64>,
    /// The name of each start, and of each goal.
    pub names: [Vec<Name>; 2],
}

impl Job {
    /// The least cost from the starts to every cell, or from every cell to the goals, with the
    /// files that the spec asks for.
    pub fn field(&self, spec: &Spec, front: &impl FrontEnd) -> Result<Costs> {
        spec.picture.iter().try_for_each(Picture::check_still)?;
        self.maps.check_outputs(spec)?;
        let [output, nearest, direction] = [&spec.output, &spec.nearest, &spec.direction]
            .map(|path| Raster::of(path.as_deref(), &self.maps.map));
        let (output, nearest, direction) = (output?, nearest?, direction?);
        let (mut flood, ends) = self.flood(spec, front)?;
        (flood.nearest, flood.direction) = (nearest.is_some(), direction.is_some());
        if flood.nearest {
            self.warn_of_numbers(&flood, &ends, front);
        }

        front.begin("searching");
        let field = self.solver.flood(&flood).map_err(|error| match &error {
            wayfare::Error::Invalid { what, .. } if what == "the direction" => Error {
                hint: Some("a kept search, such as Python's Solver.reach, has each".into()),
                ..Error::request(message!(
                    "`direction` gives one way on from a cell, but this rule has one for each state"
                ))
            },
            _ => self.blame(error),
        })?;
        note_stand_in(spec, field.stats.engine, front);
        let degrees = raster::degrees(&field.direction)?;
        let (starts, goals) = match flood.side {
            End::Start => (flood.ends, Vec::new()),
            End::Goal => (Vec::new(), flood.ends),
        };
        let stats = Stats::new(&field.stats, self.compile_time);
        let names = spec.id.iter().flat_map(|_| ends.names()).collect();
        let costs = Costs { costs: field.costs, route: None, stats, names, starts, goals };

        let write_nearest = || {
            let mut scene = self.costs_scene(&costs);
            scene.nearest = Some(&field.nearest);
            nearest
                .iter()
                .try_for_each(|raster| raster.write_integers(&field.nearest, NO_END, &scene))
        };
        thread::scope(|scope| {
            let is_beside = spec.threads.is_some_and(|it| it.get() > 1)
                && nearest.as_ref().is_some_and(|it| it.is_apart_from(&output));
            let helper = is_beside.then(|| Builder::new().spawn_scoped(scope, write_nearest));
            self.write_costs(&costs, output, spec, front)?;
            match helper {
                Some(Ok(helper)) => helper.join().unwrap_or_else(|panic| resume_unwind(panic)),
                _ => write_nearest(),
            }
        })?;
        let scene = self.costs_scene(&costs);
        direction.iter().try_for_each(|raster| raster.write_costs(&degrees, &scene))?;
        Ok(costs)
    }

    /// For each cell, the cost of the cheapest route that stands on it, with the files that the
    /// spec asks for.
    pub fn corridor(&self, query: &Query, spec: &Spec, front: &impl FrontEnd) -> Result<Costs> {
        spec.picture.iter().try_for_each(Picture::check_still)?;
        self.maps.check_outputs(spec)?;
        let output = Raster::of(spec.output.as_deref(), &self.maps.map)?;
        front.begin("searching");
        let mut corridor = self.solver.corridor(query).map_err(|error| self.blame(error))?;
        note_stand_in(spec, corridor.stats.engine, front);
        match (spec.within, corridor.route.as_ref().map(|route| route.cost)) {
            (Some(Margin::Cost(extra)), Some(_)) => corridor.keep_within(extra),
            (Some(Margin::Share(share)), Some(best)) => corridor.keep_within(share * best),
            _ => {}
        }
        let stats = Stats::new(&corridor.stats, self.compile_time);
        let (starts, goals, names) = (query.starts.clone(), query.goals.clone(), Vec::new());
        let costs =
            Costs { costs: corridor.costs, route: corridor.route, stats, names, starts, goals };
        self.write_costs(&costs, output, spec, front)?;
        Ok(costs)
    }

    /// The least cost from each start to each goal, with the cost of those ends themselves.
    pub fn matrix(&self, spec: &Spec, front: &impl FrontEnd) -> Result<Matrix> {
        let [starts, goals] = self.maps.both_ends(spec, front)?;
        let names = [&starts, &goals].map(Numbered::names);
        front.begin("searching");
        let mut costs = self.costs_between([&starts, &goals], spec)?;
        let ([first, last], limit) =
            ([starts, goals].map(own_costs), spec.max_cost.unwrap_or(f64::INFINITY));
        let extras = first.iter().flat_map(|first| last.iter().map(move |last| first + last));
        for (cost, extra) in costs.iter_mut().zip(extras).filter(|it| it.1 > 0.0) {
            *cost = if *cost + extra <= limit { *cost + extra } else { f64::INFINITY };
        }
        Ok(Matrix { costs, names })
    }

    /// A feature that is off the map keeps its row or its column, with no route.
    fn costs_between(&self, ends: [&Numbered; 2], spec: &Spec) -> Result<Vec<f64>> {
        let [starts, goals] = ends.map(Numbered::groups);
        let blame = |error| match error {
            wayfare::Error::Blocked { end, at, .. } => {
                let name = ends[usize::from(end == End::Goal)].name_at(at);
                let hint = name.map(|name| {
                    format!("move the {end} {}, or leave it out", quote(&name.to_string())).into()
                });
                Error { hint, ..self.blame(error) }
            }
            _ => self.blame(error),
        };
        let on_map = |ends: &[Vec<Position>]| -> Vec<_> {
            // With none at all, the solver has the error.
            let is_bare = ends.iter().all(Vec::is_empty);
            ends.iter().filter(|cells| is_bare || !cells.is_empty()).cloned().collect()
        };
        let found =
            self.solver.matrix(&on_map(&starts), &on_map(&goals), spec.max_cost, spec.threads);
        let mut found = found.map_err(blame)?.into_iter();
        let pairs = starts.iter().flat_map(|start| goals.iter().map(move |goal| [start, goal]));
        let cost =
            |pair: [&Vec<_>; 2]| pair.iter().all(|it| !it.is_empty()).then(|| found.next())?;
        Ok(pairs.map(cost).map(|cost| cost.unwrap_or(f64::INFINITY)).collect())
    }

    /// A search from the starts or towards the goals, kept.
    pub fn reach(&self, spec: &Spec, front: &impl FrontEnd) -> Result<(Reach, Stats)> {
        let (flood, _) = self.flood(spec, front)?;
        let reach = self.solver.reach(&flood).map_err(|error| self.blame(error))?;
        let stats = Stats::new(reach.stats(), self.compile_time);
        note_stand_in(spec, reach.stats().engine, front);
        Ok((reach, stats))
    }

    /// The board with a field or a corridor, to draw.
    pub fn costs_scene<'a>(&'a self, costs: &'a Costs) -> Scene<'a> {
        let mut scene = self.maps.scene();
        (scene.starts, scene.goals) = (&costs.starts, &costs.goals);
        (scene.field, scene.route) = (Some(&costs.costs[..]), costs.route.as_ref());
        scene
    }

    /// The search that the spec asks for, and the numbers of its ends.
    fn flood(&self, spec: &Spec, front: &impl FrontEnd) -> Result<(Flood, Numbered)> {
        let side = if spec.names(End::Goal) { End::Goal } else { End::Start };
        if side == End::Goal && spec.names(End::Start) {
            let mut error = Error::request(message!("give `from` or `to`, but not both"));
            error.hint = Some("corridor gives the cost between them through each cell".into());
            return Err(error);
        }
        let mut ends = self.maps.ends(side, spec.ends(side), spec, front)?;
        let mut flood = Flood::from_starts(std::mem::take(&mut ends.cells));
        (flood.side, flood.end_costs) = (side, std::mem::take(&mut ends.costs));
        flood.end_numbers = ends.numbers.iter().map(|number| number.cast_unsigned()).collect();
        (flood.start_state, flood.max_cost) = (self.start_state(spec)?, spec.max_cost);
        Ok((flood, ends))
    }

    /// Ends that `nearest` would not tell apart, or would never show.
    fn warn_of_numbers(&self, flood: &Flood, ends: &Numbered, front: &impl FrontEnd) {
        let (board, side, cells) = (self.solver.board(), flood.side, flood.ends.len());
        if ends.count == 1 && cells > 1 {
            let cure = message!("`nearest` gives one number to all the cells of an end");
            front.warn(cure.after(format!("the {cells} cells are one {side}; ")));
        }
        let open = flood.ends.iter().zip(&ends.numbers).filter(|it| board.weight(*it.0).is_some());
        let open: HashSet<_> = open.map(|it| it.1).collect();
        // With none open, the solver has the error.
        if let Some(&lost) = ends.numbers.iter().find(|it| !open.is_empty() && !open.contains(it)) {
            let name = quote(&ends.name(lost).to_string());
            front.warn(format!("the {side} {name} is blocked, and so serves no cell").into());
        }
    }

    fn write_costs(
        &self,
        costs: &Costs,
        output: Option<Raster>,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<()> {
        self.maps.note_lost_system(spec, front);
        front.begin("writing");
        let scene = self.costs_scene(costs);
        spec.picture.iter().try_for_each(|picture| picture.write_still(&scene))?;
        output.iter().try_for_each(|raster| raster.write_costs(&costs.costs, &scene))
    }
}

/// What each end costs to use.
fn own_costs(ends: Numbered) -> Vec<f64> {
    let mut costs = vec![0.0; ends.count as usize];
    ends.numbers.iter().zip(ends.costs).for_each(|(&end, cost)| costs[end as usize] = cost);
    costs
}
