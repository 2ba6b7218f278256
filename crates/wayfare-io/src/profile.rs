//! A route measured over the ground.

use wayfare::{Board, Position, Route};

/// The distance, height and grade along a route. All are taken over the cells of its path, so not
/// over those that a long move passes. Waiting covers no distance.
///
/// ```
/// use wayfare::{Board, rules::Plain};
///
/// let route = wayfare::route(Board::from_chars("1111")?, Plain, (0, 0), (0, 3))?.expect("open");
/// let heights = Board::from_chars("5745")?;
/// let summary = wayfare_io::Profile::new(&route, (10.0, 10.0), Some(&heights)).summary();
/// assert_eq!((summary.length, summary.ascent), (30.0, Some(3.0)));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Profile<'a> {
    pub(crate) route: &'a Route,
    cell_size: (f64, f64),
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
    /// The rise of the step into it over that step's length, if both ends have a height.
    pub grade: Option<f64>,
    /// All that has been paid, the start's own cost included.
    pub cost: f64,
}

/// A route in a few figures. Those of height are `None` without an elevation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The length on the level, in the unit of the cell size.
    pub length: f64,
    /// The sum of the rises.
    pub ascent: Option<f64>,
    /// The sum of the falls.
    pub descent: Option<f64>,
    /// The steepest step, up or down, as a ratio.
    pub steepest_grade: Option<f64>,
}

impl<'a> Profile<'a> {
    /// The profile of a route over cells of this `(height, width)`.
    pub fn new(route: &'a Route, cell_size: (f64, f64), elevation: Option<&'a Board>) -> Self {
        Self { route, cell_size, elevation }
    }

    /// Each cell of the path, from start to goal.
    pub fn stations(self) -> impl Iterator<Item = Station> + use<'a> {
        let Route { cost, path, step_costs, .. } = self.route;
        let unexplained = cost - step_costs.iter().sum::<f64>();
        let start_cost = if unexplained > cost * 1e-12 { unexplained } else { 0.0 };
        let prices = [start_cost].into_iter().chain(step_costs.iter().copied());
        let first = Station { at: path.first().copied().unwrap_or_default(), ..Station::default() };
        path.iter().zip(prices).scan(first, move |last, (&at, price)| {
            let length = self.length(last.at, at);
            let height = self.elevation.and_then(|heights| heights.weight(at));
            let rise = height.zip(last.height).map(|(there, here)| there - here);
            let grade = rise.map(|rise| if rise == 0.0 { 0.0 } else { rise / length });
            let (distance, cost) = (last.distance + length, last.cost + price);
            *last = Station { at, distance, height, grade, cost };
            Some(*last)
        })
    }

    /// The whole route in a few figures.
    pub fn summary(self) -> Summary {
        let (mut last, mut up, mut down, mut steepest) = (Station::default(), 0.0, 0.0, 0.0_f64);
        for station in self.stations() {
            let rise = station.height.zip(last.height).map_or(0.0, |(there, here)| there - here);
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

    fn length(&self, from: Position, to: Position) -> f64 {
        let down = from.0.abs_diff(to.0) as f64 * self.cell_size.0;
        let across = from.1.abs_diff(to.1) as f64 * self.cell_size.1;
        (down * down + across * across).sqrt()
    }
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
