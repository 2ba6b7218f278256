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
/// let summary = Profile::over(&map, &route, Some(&heights)).summary();
/// assert_eq!((summary.length, summary.ascent), (30.0, Some(3.0)));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Profile<'a> {
    pub(crate) route: &'a Route,
    pub(crate) map: &'a Map,
    pub(crate) elevation: Option<&'a Board>,
}

/// One cell of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Station {
    /// The cell.
    pub at: Position,
    /// The length of the route up to here.
    pub distance: f64,
    /// Its height, if it has one.
    pub height: Option<f64>,
    /// The rise of the step into it over that step's length, if it is a move and both ends have
    /// a height.
    pub grade: Option<f64>,
    /// All that has been paid, the start's own cost included.
    pub cost: f64,
}

/// A route in a few figures. Those of height are `None` without an elevation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The length in the unit of the cell size: on the level, or through the floors.
    pub length: f64,
    /// The sum of the rises.
    pub ascent: Option<f64>,
    /// The sum of the falls.
    pub descent: Option<f64>,
    /// The steepest step, up or down, as a ratio.
    pub steepest_grade: Option<f64>,
}

impl<'a> Profile<'a> {
    /// The profile of a route over a map, by that map's cell size and moves.
    pub fn over(map: &'a Map, route: &'a Route, elevation: Option<&'a Board>) -> Self {
        Self { route, map, elevation }
    }

    /// Each cell of the path, from start to goal.
    pub fn stations(self) -> impl Iterator<Item = Station> + use<'a> {
        let offsets = Leg::along(&self.map.board, self.route).map(|leg| leg.offset);
        let arrivals = self.route.path.iter().zip([None].into_iter().chain(offsets));
        let steps = arrivals.zip(totals(self.route));
        steps.scan(Station::default(), move |last, ((&at, offset), cost)| {
            let length = offset.map(|offset| self.map.length([last.at, at], offset));
            let height = self.elevation.and_then(|heights| heights.weight(at));
            let rise = height.zip(last.height).map(|(there, here)| there - here);
            let grade =
                rise.zip(length).map(|(rise, it)| if rise == 0.0 { 0.0 } else { rise / it });
            let distance = last.distance + length.unwrap_or(0.0);
            *last = Station { at, distance, height, grade, cost };
            Some(*last)
        })
    }

    /// The whole route in a few figures.
    pub fn summary(self) -> Summary {
        let (mut last, mut up, mut down, mut steepest) = (Station::default(), 0.0, 0.0, 0.0_f64);
        for station in self.stations() {
            let heights = station.grade.and(station.height.zip(last.height));
            let rise = heights.map_or(0.0, |(there, here)| there - here);
            if rise > 0.0 {
                up += rise
            } else {
                down -= rise
            }
            steepest = steepest.max(station.grade.unwrap_or(0.0).abs());
            last = station;
        }
        let [ascent, descent, steepest_grade] =
            [up, down, steepest].map(|figure| self.elevation.map(|_| figure));
        Summary { length: last.distance, ascent, descent, steepest_grade }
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
    /// Each figure that it has, with the name that JSON gives it.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
        let named = [
            ("length", Some(self.length)),
            ("ascent", self.ascent),
            ("descent", self.descent),
            ("steepest_grade", self.steepest_grade),
        ];
        named.into_iter().filter_map(|(name, figure)| Some((name, figure?)))
    }
}
