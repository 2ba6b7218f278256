//! The cells that a shape covers, found a row at a time. Points here are `(row, col)` from the
//! outer corner of the first cell, and may be far off the board.

use std::ops::Range;

use super::{Point, Run};

/// The cells that a line touches. Its runs in two adjoining rows share the column in which it
/// crosses from one to the other, so no diagonal step can slip through.
pub(super) fn line(points: &[Point], (rows, cols): (usize, usize), runs: &mut Vec<Run>) {
    let previous = points.iter().take(1).chain(points);
    for (&from, &to) in previous.zip(points) {
        let (top, bottom) = if from.0 <= to.0 { (from, to) } else { (to, from) };
        for row in within(top.0.floor(), bottom.0.floor() + 1.0, rows) {
            let (upper, lower) = (row as f64, row as f64 + 1.0);
            let enters = if top.0 >= upper { top.1 } else { crossing(top, bottom, upper) };
            let leaves = if bottom.0 <= lower { bottom.1 } else { crossing(top, bottom, lower) };
            let (left, right) = (enters.min(leaves), enters.max(leaves));
            runs.push((row, within(left.floor(), right.floor() + 1.0, cols)));
        }
    }
}

/// The cells whose centres are inside an odd number of the rings.
pub(super) fn polygon(rings: &[Vec<Point>], (rows, cols): (usize, usize), runs: &mut Vec<Run>) {
    let first_centre = |from: f64| (from - 0.5).ceil();
    let mut crossings = Vec::new();
    for (&from, &to) in rings.iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1))) {
        let (top, bottom) = if from.0 <= to.0 { (from, to) } else { (to, from) };
        let crossed = within(first_centre(top.0), first_centre(bottom.0), rows);
        crossings.extend(crossed.map(|row| (row, crossing(top, bottom, row as f64 + 0.5))));
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for &[(row, left), (_, right)] in crossings.as_chunks().0 {
        runs.push((row, within(first_centre(left), first_centre(right), cols)));
    }
}

/// The same cells, in order and each once.
pub(super) fn merged(mut runs: Vec<Run>) -> Vec<Run> {
    runs.retain(|run| !run.1.is_empty());
    runs.sort_by_key(|(row, cols)| (*row, cols.start));
    runs.dedup_by(|(row, cols), (kept_row, kept)| {
        let joins = row == kept_row && cols.start <= kept.end;
        if joins {
            kept.end = kept.end.max(cols.end);
        }
        joins
    });
    runs
}

/// The column at which the line through two points crosses a row.
fn crossing(top: Point, bottom: Point, row: f64) -> f64 {
    top.1 + (row - top.0) / (bottom.0 - top.0) * (bottom.1 - top.1)
}

/// The part of a range of whole numbers that is from 0 and below `count`.
fn within(start: f64, end: f64, count: usize) -> Range<usize> {
    (start as usize).min(count)..(end as usize).min(count)
}
