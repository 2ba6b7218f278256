//! The route as a line, coloured by state.
//!
//! A route that doubles back would hide itself. So wherever it passes more than once, it keeps to
//! the right, as traffic does. The line breaks off at a leap. At a joined edge it runs off the
//! board, and comes back on the other side.

use std::collections::HashMap;

use wayfare::{Offset, Position};
use wayfare_io::Leg;

use super::frame::Frame;
use super::shape::{Point, Shape};
use crate::colour::{PAPER, Rgb};

const LANES_EACH_WAY: usize = 2;
/// How many pixels the line runs on past a joined edge.
const OVERHANG: f64 = 8.0;

pub(super) fn shapes(
    path: &[Position],
    legs: &[Leg],
    colours: &[Rgb],
    frame: &Frame,
) -> Vec<Shape> {
    let cell = frame.cell();
    let width = (0.14 * cell).max((0.3 * cell).clamp(3.5, 5.5));
    let courses = courses(legs, (1.5 * width).min(0.5 * cell));
    let (mut pieces, mut stops) = (Vec::new(), Vec::new());
    for (index, (&at, &colour)) in path.iter().zip(colours).enumerate() {
        let steps = [index.checked_sub(1), Some(index)];
        let [arrival, departure] = steps.map(|step| *courses.get(step?)?);
        let [entry, exit] = steps.map(|step| legs.get(step?).filter(|leg| !leg.is_direct()));
        let either = |first: Option<Course>, second| first.or(second).unwrap_or_default();
        let [before, after] = joint(either(arrival, departure), either(departure, arrival));
        let stub = |leg: Option<&Leg>, (x, y): Point, way: f64| {
            let (dx, dy) = off_the_edge(at, leg.filter(|leg| !leg.leaps())?.offset?, way, frame);
            Some((x + dx, y + dy))
        };
        let shifts = [stub(entry, before, -1.0), Some(before), Some(after), stub(exit, after, 1.0)];
        let (x, y) = frame.centre(at);
        stops.extend(shifts.into_iter().flatten().map(|(dx, dy)| ((x + dx, y + dy), colour)));
        if exit.is_some() || index == legs.len() {
            pieces.push(std::mem::take(&mut stops));
        }
    }

    let casing = |stops: &Vec<(Point, Rgb)>| {
        let mut points = Vec::new();
        stops.iter().for_each(|&(point, _)| extend(&mut points, point));
        Shape::Line { points, width: width + (0.4 * width).max(3.0), colour: PAPER }
    };
    let runs = pieces.iter().flat_map(|stops| runs(stops));
    let lines = runs.map(|(points, colour)| Shape::Line { points, width, colour });
    pieces.iter().map(casing).chain(lines).collect()
}

/// The pixels from a cell's centre to just past the edge, along a move times `way`, 1 or -1.
fn off_the_edge(at: Position, offset: Offset, way: f64, frame: &Frame) -> Point {
    let (rows, cols) = frame.sheet.floor;
    let (dx, dy) = (way * f64::from(offset.cols), way * f64::from(offset.rows));
    let share = |index: usize, side: usize, change: f64| {
        (if change > 0.0 { side - 1 - index } else { index } as f64 + 0.5) / change.abs()
    };
    let share = share(at.1, cols, dx).min(share(at.0 % rows, rows, dy));
    let pixels = share * frame.cell() + OVERHANG / dx.hypot(dy);
    (dx * pixels, dy * pixels)
}

/// Where a step runs: the unit vector to its right, and how many pixels that way from the centres.
#[derive(Clone, Copy, Default)]
struct Course {
    right: Point,
    offset: f64,
}

/// The course of each step that is no leap.
fn courses(legs: &[Leg], lane_width: f64) -> Vec<Option<Course>> {
    let mut passes = HashMap::new();
    let count =
        |leg: &Leg| *passes.entry((leg.from, leg.to)).and_modify(|it| *it += 1).or_insert(0);
    let earlier: Vec<usize> = legs.iter().map(count).collect();
    let course = |(leg @ &Leg { from, to, .. }, earlier): (&Leg, usize)| {
        let offset = leg.offset.filter(|_| !leg.leaps())?;
        let (dx, dy) = (f64::from(offset.cols), f64::from(offset.rows));
        let length = dx.hypot(dy).max(1.0);
        let is_shared = passes[&(from, to)] > 0 || passes.contains_key(&(to, from));
        let lane = if is_shared { (earlier % LANES_EACH_WAY) as f64 + 0.5 } else { 0.0 };
        Some(Course { right: (-dy / length, dx / length), offset: lane * lane_width })
    };
    legs.iter().zip(earlier).map(course).collect()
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
