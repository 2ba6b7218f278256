//! The starts, goals and waypoints that a spec names, as the solver's questions.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use wayfare::{End, Position, Query, Value};
use wayfare_io::{Map, Selector, message};

use crate::error::{Error, Result};
use crate::features;
use crate::front_end::FrontEnd;
use crate::maps::Maps;
use crate::spec::Spec;
use crate::values::Ends;
use crate::warnings;

/// What an answer calls an end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Name {
    /// Its place among those given, from 0.
    Number(i32),
    /// What its feature holds in the field that `id` names.
    Id(String),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Id(id) => id.fmt(f),
        }
    }
}

/// The cells of some ends, which are numbered from 0 in the order given.
#[derive(Clone, Debug, Default)]
pub struct Numbered {
    pub(crate) cells: Vec<Position>,
    /// The number of each cell's end.
    pub(crate) numbers: Vec<i32>,
    /// Empty, or the cost of each cell.
    pub(crate) costs: Vec<f64>,
    pub(crate) count: i32,
    /// The ids of the ends that have one, by number.
    ids: BTreeMap<i32, String>,
}

impl Numbered {
    /// The name of each end.
    pub(crate) fn names(&self) -> Vec<Name> {
        (0..self.count).map(|number| self.name(number)).collect()
    }

    /// The name of the first end that has this cell.
    pub fn name_at(&self, cell: Position) -> Option<Name> {
        self.cells.iter().position(|&at| at == cell).map(|index| self.name(self.numbers[index]))
    }

    pub(crate) fn name(&self, number: i32) -> Name {
        self.ids.get(&number).cloned().map_or(Name::Number(number), Name::Id)
    }

    fn push(&mut self, cells: &[Position], cost: f64) {
        if cost != 0.0 || !self.costs.is_empty() {
            self.costs.resize(self.cells.len(), 0.0);
            self.costs.resize(self.cells.len() + cells.len(), cost);
        }
        self.cells.extend(cells);
        self.numbers.resize(self.cells.len(), self.count);
        self.count += 1;
    }

    /// The cells of each end.
    pub(crate) fn groups(&self) -> Vec<Vec<Position>> {
        let mut groups = vec![Vec::new(); self.count as usize];
        self.numbers.iter().zip(&self.cells).for_each(|(&end, &at)| groups[end as usize].push(at));
        groups
    }
}

impl Maps {
    /// The route that the spec asks for.
    pub fn query(&self, spec: &Spec, front: &impl FrontEnd) -> Result<Query> {
        Ok(self.named_query(spec, front)?.0)
    }

    pub(crate) fn named_query(
        &self,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<(Query, [Numbered; 2])> {
        let ends = self.both_ends(spec, front)?;
        let mut query = joining(ends.clone())?;
        if !spec.names(End::Start) && !spec.names(End::Goal) {
            warnings::unmarked_end(&self.map, &query).into_iter().for_each(|it| front.note(it));
        }
        let waypoints = spec.via.iter().chain(&spec.via_xy).chain(&spec.via_file);
        let waypoints =
            self.listed(None, waypoints, spec, front).map_err(|error| about("waypoint", error))?;
        if !waypoints.costs.is_empty() {
            return Err(Error::request("a waypoint has a cost, which only a start can have"));
        }
        query.via = waypoints.groups();
        query.closest = spec.closest == Some(true);
        Ok((spec.applied(query), ends))
    }

    /// The route from any of some ends to any of some others. Without any, the map's own serve.
    pub fn between<'a>(
        &self,
        starts: impl IntoIterator<Item = &'a Ends>,
        goals: impl IntoIterator<Item = &'a Ends>,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Query> {
        let starts = self.ends(End::Start, starts, spec, front)?;
        joining([starts, self.ends(End::Goal, goals, spec, front)?])
    }

    /// The spec's starts and its goals.
    pub(crate) fn both_ends(&self, spec: &Spec, front: &impl FrontEnd) -> Result<[Numbered; 2]> {
        let ends = |end| self.ends(end, spec.ends(end), spec, front);
        Ok([ends(End::Start)?, ends(End::Goal)?])
    }

    /// The ends that are given, or else each cell of the map's own.
    pub(crate) fn ends<'a>(
        &self,
        end: End,
        given: impl IntoIterator<Item = &'a Ends>,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Numbered> {
        let mut given = given.into_iter().peekable();
        match given.peek() {
            Some(_) => self.listed(Some(end), given, spec, front),
            None => self.listed(Some(end), [&Ends::Each(self.map.ends(end, &[])?)], spec, front),
        }
    }

    /// With no `side`, they are waypoints.
    fn listed<'a>(
        &self,
        side: Option<End>,
        given: impl IntoIterator<Item = &'a Ends>,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Numbered> {
        let end = side.unwrap_or(End::Goal);
        let mut all = Numbered::default();
        for ends in given {
            match ends {
                Ends::Named(selector) => {
                    all.push(&select(&self.map, end, selector).map_err(|it| self.placed(it))?, 0.0);
                }
                Ends::Group(cells, cost @ 0.0..f64::INFINITY) => all.push(cells, *cost),
                Ends::Group(_, cost) => {
                    let (what, found) = (format!("the cost of a {end}"), Value::from(*cost));
                    return Err(
                        wayfare::Error::invalid(what, found, "a finite number, 0 or more").into()
                    );
                }
                Ends::Each(cells) => cells.chunks(1).for_each(|cell| all.push(cell, 0.0)),
                Ends::Features(source) => {
                    for feature in features::ends(source, side.is_none(), &self.map, spec, front)? {
                        all.ids.extend(feature.id.clone().map(|id| (all.count, id)));
                        all.push(&feature.cells().collect::<Vec<_>>(), 0.0);
                    }
                }
            }
        }
        Ok(all)
    }
}

fn joining([starts, goals]: [Numbered; 2]) -> Result<Query> {
    if !goals.costs.is_empty() {
        let cause = "a goal has a cost, which only a field, a reach or a matrix can count";
        return Err(Error::request(cause));
    }
    let mut query = Query::between(starts.cells, goals.cells);
    query.start_costs = starts.costs;
    Ok(query)
}

/// The cells that a selector names. An error hints at what may have been meant.
pub fn select(map: &Map, end: End, selector: &Selector) -> Result<Vec<Position>> {
    map.ends(end, std::slice::from_ref(selector)).map_err(|error| {
        let hint = match *selector {
            Selector::Cells(Some(row), Some(col)) => warnings::point_as_cell(map, end, (row, col)),
            Selector::Value(_) => Some(match (end, warnings::held_values(&map.board)) {
                (End::Start, held) => message!("give `from` a cell, or a value such as {}", held),
                (End::Goal, held) => message!("give `to` a cell, or a value such as {}", held),
            }),
            _ => None,
        };
        Error { hint, ..error.into() }
    })
}

/// The error for a waypoint or some other cell, which is looked up as a goal is.
pub fn about(what: &str, error: Error) -> Error {
    let message = error.message.to_string().replacen("the goal", &format!("the {what}"), 1).into();
    let hint = error.hint.filter(|_| what == "waypoint");
    let hint = hint.map(|hint| hint.renaming("to", "via").renaming("to_xy", "via_xy"));
    Error { message, hint, ..error }
}

impl Spec {
    /// The starts or the goals that it names.
    pub(crate) fn ends(&self, end: End) -> impl Iterator<Item = &Ends> {
        match end {
            End::Start => self.from.iter().chain(&self.from_xy).chain(&self.from_file),
            End::Goal => self.to.iter().chain(&self.to_xy).chain(&self.to_file),
        }
    }

    pub(crate) fn names(&self, end: End) -> bool {
        self.ends(end).next().is_some()
    }

    /// Puts the ends given as points or files after the other ends so far. A front end that calls
    /// this after each option keeps the order in which the kinds were given.
    pub fn gather_ends(&mut self) {
        self.from.extend(self.from_xy.drain(..).chain(self.from_file.drain(..)));
        self.to.extend(self.to_xy.drain(..).chain(self.to_file.drain(..)));
        self.via.extend(self.via_xy.drain(..).chain(self.via_file.drain(..)));
    }
}
