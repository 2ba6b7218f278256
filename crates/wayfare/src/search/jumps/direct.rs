//! The route with one bend at most, which no other can beat. Most short queries have one.

use super::lines::{Lines, moved};
use crate::{Move, Position};

/// The cells of a clear route with all its diagonal steps first, or all last.
pub(super) fn route(lines: &Lines, start: Position, goal: Position) -> Option<Vec<Position>> {
    let (rows, cols) = (start.0.abs_diff(goal.0), start.1.abs_diff(goal.1));
    let diagonal = (goal.0.cmp(&start.0) as i32, goal.1.cmp(&start.1) as i32);
    let straight = if rows > cols { (diagonal.0, 0) } else { (0, diagonal.1) };
    let (slant, level) = ((diagonal, rows.min(cols)), (straight, rows.abs_diff(cols)));

    let is_clear = |&[first, second]: &[(Move, usize); 2]| {
        lines.is_clear(start, first.0, first.1)
            && lines.is_clear(moved(start, first.0, first.1), second.0, second.1)
    };
    let mut path = Vec::with_capacity(rows.max(cols) + 1);
    path.push(start);
    for (heading, steps) in [[slant, level], [level, slant]].into_iter().find(is_clear)? {
        let from = path[path.len() - 1];
        path.extend((1..steps + 1).map(|step| moved(from, heading, step)));
    }
    Some(path)
}
