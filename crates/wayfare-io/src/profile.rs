//! A route measured over the ground.

use wayfare::{Board, Position, Route};

use crate::{Leg, Map};

/// The distance, height and grade along a route. All are taken over the cells of its path, so not
/// over those that a long move passes. Waiting covers no distance, and a link has no length
/// and no rise.
///
/// ```
/// use wayfare::{Board, rules::Plain};
/// use wayfare_io::{Format, Map, Profile};
///
/// let mut map = Map::new(Board::from_chars("1111")?, Format::Chars);
/// map.cell_size = Some((10.0, 10.0));
/// let route = wayfare::route(map.board.clone(), Plain, (0, 0), (0, 3))?.expect("open");
/// let heights = Board::from_chars("5745")?;
/// let mut figures = Profile::over(&map, &route, Some(&heights)).summary().figures();
/// assert_eq!([figures.next(), figures.next()], [Some(("length", 30.0)), Some(("ascent", 3.0))]);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Profile<'a> {
    pub(crate) route: &'a Route,
    pub(crate) map: &'a Map,
    pub(crate) elevation: Option<&'a Board>,
}

/// One cell of a path.
#[derive(Clone, Copy, Default)]
pub(crate) struct Station {
    pub(crate) at: Position,
    /// The length of the route up to here.
    pub(crate) distance: f64,
    pub(crate) height: Option<f64>,
    /// The rise of the step into it, and that over its length, if it is a move between two heights.
    pub(crate) slope: Option<(f64, f64)>,
    /// All that has been paid, the start's own cost included.
    pub(crate) cost: f64,
}

/// A route in a few [`figures`](Self::figures).
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    length: f64,
    ascent: f64,
    descent: f64,
    steepest_grade: f64,
    has_heights: bool,
}

impl<'a> Profile<'a> {
    /// The profile of a route over a map, by that map's cell size and moves.
    pub fn over(map: &'a Map, route: &'a Route, elevation: Option<&'a Board>) -> Self {
        Self { route, map, elevation }
    }

    /// Each cell of the path, from start to goal.
    pub(crate) fn stations(self) -> impl Iterator<Item = Station> + use<'a> {
        let offsets = Leg::along(&self.map.board, self.route).map(|leg| leg.offset);
        let arrivals = self.route.path.iter().zip([None].into_iter().chain(offsets));
        let steps = arrivals.zip(totals(self.route));
        steps.scan(Station::default(), move |last, ((&at, offset), cost)| {
            let length = offset.map(|offset| self.map.length([last.at, at], offset));
            let height = self.elevation.and_then(|heights| heights.weight(at));
            let rise = height.zip(last.height).map(|(there, here)| there - here);
            let slope = rise
                .zip(length)
                .map(|(rise, run)| (rise, if rise == 0.0 { 0.0 } else { rise / run }));
            let distance = last.distance + length.unwrap_or(0.0);
            *last = Station { at, distance, height, slope, cost };
            Some(*last)
        })
    }

    /// The whole route in a few figures.
    pub fn summary(self) -> Summary {
        let mut summary = Summary { has_heights: self.elevation.is_some(), ..Summary::default() };
        for station in self.stations() {
            let (rise, grade) = station.slope.unwrap_or_default();
            summary.length = station.distance;
            summary.ascent += rise.max(0.0);
            summary.descent -= rise.min(0.0);
            summary.steepest_grade = summary.steepest_grade.max(grade.abs());
        }
        summary
    }
}

/// What has been paid on each cell of a route's path, the start's own cost included.
pub fn totals(route: &Route) -> impl Iterator<Item = f64> {
    let unexplained = route.cost - route.step_costs.iter().sum::<f64>();
    let start_cost = if unexplained > route.cost * 1e-12 { unexplained } else { 0.0 };
    [start_cost].into_iter().chain(route.step_costs.iter().copied()).scan(0.0, |total, price| {
        *total += price;
        Some(*total)
    })
}

impl Summary {
    /// The `length` in the unit of the cell size, on the level or through the floors. With heights,
    /// also the `ascent`, the `descent`, and the `steepest_grade` up or down.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
        let Self { length, ascent, descent, steepest_grade, has_heights } = *self;
        let relief = [("ascent", ascent), ("descent", descent), ("steepest_grade", steepest_grade)];
        [("length", length)].into_iter().chain(relief.into_iter().filter(move |_| has_heights))
    }
}
