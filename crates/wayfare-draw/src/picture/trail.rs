//! The route as a line, coloured by state.
//!
//! A route that doubles back would hide itself. So wherever it passes more than once, it keeps to
//! the right, as traffic does.

use std::collections::HashMap;

use wayfare::Position;

use super::frame::Frame;
use super::shape::{Point, Shape};
use crate::colour::{PAPER, Rgb};

const LANES_EACH_WAY: usize = 2;

pub(super) fn shapes(path: &[Position], colours: &[Rgb], frame: &Frame) -> Vec<Shape> {
    let cell = frame.cell();
    let width = (0.14 * cell).max((0.3 * cell).clamp(3.5, 5.5));
    let courses = courses(path, (1.5 * width).min(0.5 * cell));
    let mut stops = Vec::new();
    for (index, (&at, &colour)) in path.iter().zip(colours).enumerate() {
        let arrival = courses.get(index.saturating_sub(1)).copied().unwrap_or_default();
        let departure = courses.get(index).copied().unwrap_or(arrival);
        let (x, y) = frame.centre(at);
        let shifts = joint(arrival, departure);
        stops.extend(shifts.map(|(dx, dy)| ((x + dx, y + dy), colour)));
    }

    let mut points = Vec::new();
    stops.iter().for_each(|&(point, _)| extend(&mut points, point));
    let casing = Shape::Line { points, width: width + (0.4 * width).max(3.0), colour: PAPER };
    let lines =
        runs(&stops).into_iter().map(|(points, colour)| Shape::Line { points, width, colour });
    [casing].into_iter().chain(lines).collect()
}

/// Where a step runs: the unit vector to its right, and how many pixels that way from the centres.
#[derive(Clone, Copy, Default)]
struct Course {
    right: Point,
    offset: f64,
}

fn courses(path: &[Position], lane_width: f64) -> Vec<Course> {
    let mut passes = HashMap::new();
    let count = |&[from, to]: &[Position; 2]| {
        *passes.entry((from, to)).and_modify(|it| *it += 1).or_insert(0)
    };
    let earlier: Vec<usize> = path.array_windows().map(count).collect();
    let course = |(&[from, to], earlier): (&[Position; 2], usize)| {
        let (dx, dy) = (to.1 as f64 - from.1 as f64, to.0 as f64 - from.0 as f64);
        let length = dx.hypot(dy).max(1.0);
        let is_shared = passes[&(from, to)] > 0 || passes.contains_key(&(to, from));
        let lane = if is_shared { (earlier % LANES_EACH_WAY) as f64 + 0.5 } else { 0.0 };
        Course { right: (-dy / length, dx / length), offset: lane * lane_width }
    };
    path.array_windows().zip(earlier).map(course).collect()
}

/// Where one course ends and the next begins, from the centre of the cell between them. That is
/// where they cross, unless they are nearly parallel.
fn joint(a: Course, b: Course) -> [Point; 2] {
    let sine = a.right.0 * b.right.1 - a.right.1 * b.right.0;
    if sine.abs() < 0.7 {
        return [a, b].map(|it| (it.right.0 * it.offset, it.right.1 * it.offset));
    }
    let x = (a.offset * b.right.1 - b.offset * a.right.1) / sine;
    let y = (b.offset * a.right.0 - a.offset * b.right.0) / sine;
    [(x, y); 2]
}

/// Lines of one colour. A colour changes half-way between two cells.
fn runs(stops: &[(Point, Rgb)]) -> Vec<(Vec<Point>, Rgb)> {
    let mut runs: Vec<(Vec<Point>, Rgb)> = Vec::new();
    for &(point, colour) in stops {
        match runs.last_mut() {
            None => runs.push((vec![point], colour)),
            Some((points, current)) if *current == colour => extend(points, point),
            Some((points, _)) => {
                let before = points[points.len() - 1];
                let middle = (before.0.midpoint(point.0), before.1.midpoint(point.1));
                extend(points, middle);
                runs.push((vec![middle, point], colour));
            }
        }
    }
    runs
}

/// Adds a point to a line, in place of the last one if the eye would not miss that.
fn extend(points: &mut Vec<Point>, to: Point) {
    if let [.., from, via] = points[..] {
        let (first, second) = ((via.0 - from.0, via.1 - from.1), (to.0 - via.0, to.1 - via.1));
        let is_straight = (first.0 * second.1 - first.1 * second.0).abs() < 1e-6
            && first.0 * second.0 + first.1 * second.1 >= 0.0;
        if is_straight || first.0.hypot(first.1) < 0.9 {
            points.pop();
        }
    }
    points.push(to);
}
