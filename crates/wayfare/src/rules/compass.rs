//! The names of moves, and the angles between them.

use crate::Move;
use crate::rule::Step;

pub(super) const POINTS: [(&str, Move); 16] = [
    ("N", (-1, 0)),
    ("NNE", (-2, 1)),
    ("NE", (-1, 1)),
    ("ENE", (-1, 2)),
    ("E", (0, 1)),
    ("ESE", (1, 2)),
    ("SE", (1, 1)),
    ("SSE", (2, 1)),
    ("S", (1, 0)),
    ("SSW", (2, -1)),
    ("SW", (1, -1)),
    ("WSW", (1, -2)),
    ("W", (0, -1)),
    ("WNW", (-1, -2)),
    ("NW", (-1, -1)),
    ("NNW", (-2, -1)),
];

/// A move's point of the compass, or else its `(drow, dcol)`; a dash for no move.
pub(super) fn describe(heading: Option<Move>) -> String {
    let Some(heading) = heading else { return "-".to_owned() };
    let point = POINTS.iter().find(|&&(_, mv)| mv == heading);
    point.map_or_else(|| format!("{heading:?}"), |&(name, _)| name.to_owned())
}

/// Rounded, so that a right angle is exactly 90.
pub(super) fn degrees_between(a: Move, b: Move, step: &Step) -> f64 {
    let [(y, x), (v, u)] = [a, b].map(|mv| step.span(mv));
    // Beside a wait the dot product may be -0, which would count as turning back.
    to_billionths(libm::atan2((y * u - x * v).abs(), y * v + x * u + 0.0).to_degrees())
}

/// Rounds to nine decimals, and never to -0.
pub(super) fn to_billionths(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}
