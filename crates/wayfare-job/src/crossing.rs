//! Where a route's line meets itself. No road can, but the cheapest walk may loop to gain height
//! or to turn round.

use std::collections::HashMap;

use wayfare::Position;
use wayfare_io::Leg;

/// A move longer than this along either axis is a jump, which draws no line over the ground.
const LONGEST: usize = 2;
/// Steps are compared only within squares of this many cells a side.
const SQUARE: usize = 4;

type Line = [Position; 2];

/// The cell entered by the first step that meets an earlier one, other than the step before it.
pub(crate) fn first_crossing(legs: impl Iterator<Item = Leg>) -> Option<Position> {
    first_meeting(legs.map(|leg| ([leg.from, leg.to], leg.is_direct())))
}

/// Each step comes with whether it goes straight from its one cell to the other.
fn first_meeting(steps: impl Iterator<Item = (Line, bool)>) -> Option<Position> {
    let mut squares: HashMap<Position, Vec<(usize, Line)>> = HashMap::new();
    for (step, ([from, to], is_direct)) in steps.filter(|([from, to], _)| from != to).enumerate() {
        let is_jump = !is_direct || from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) > LONGEST;
        let line @ [a, b] = if is_jump { [to, to] } else { [from, to] };
        let span = |a: usize, b: usize| a.min(b) / SQUARE..=a.max(b) / SQUARE;
        for square in span(a.0, b.0).flat_map(|row| span(a.1, b.1).map(move |col| (row, col))) {
            let earlier = squares.entry(square).or_default();
            let is_met = |&(before, other): &(usize, Line)| match before + 1 == step {
                true => holds(other, to) || (other[0] != from && holds(line, other[0])),
                false => meet(line, other),
            };
            if earlier.iter().any(is_met) {
                return Some(to);
            }
            earlier.push((step, line));
        }
    }
    None
}

/// Whether either line holds an end of the other, or each has its ends on opposite sides of the other.
fn meet(a: Line, b: Line) -> bool {
    let touches = |line, ends: Line| ends.iter().any(|&end| holds(line, end));
    let parts = |line, [first, last]: Line| side(line, first) * side(line, last) < 0;
    touches(a, b) || touches(b, a) || (parts(a, b) && parts(b, a))
}

fn holds(line @ [from, to]: Line, at: Position) -> bool {
    side(line, at) == 0 && (from.min(to)..=from.max(to)).contains(&at)
}

/// 1 or -1 for the two sides of a line, and 0 in line with it.
fn side([from, to]: Line, at: Position) -> i64 {
    let offset = |it: Position| (it.0 as i64 - from.0 as i64, it.1 as i64 - from.1 as i64);
    (offset(to).0 * offset(at).1 - offset(to).1 * offset(at).0).signum()
}

#[cfg(test)]
mod tests {
    use super::{Position, first_meeting};

    fn first_crossing(path: &[Position]) -> Option<Position> {
        first_meeting(path.array_windows().map(|&line| (line, true)))
    }

    #[test]
    fn a_link_crosses_nothing_that_it_passes_over() {
        let path = [(0, 0), (1, 1), (0, 1), (1, 0)];
        let steps = path.array_windows().copied().zip([true, true, false]);
        assert_eq!((first_meeting(steps), first_crossing(&path)), (None, Some((1, 0))));
    }

    #[test]
    fn a_line_may_cross_on_a_cell_or_between_cells() {
        assert_eq!(first_crossing(&[(3, 3), (4, 4), (3, 4), (4, 3)]), Some((4, 3)));
        assert_eq!(first_crossing(&[(0, 0), (1, 2), (0, 1), (1, 1)]), Some((1, 1)));
        assert_eq!(first_crossing(&[(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]), Some((0, 0)));
        assert_eq!(first_crossing(&[(0, 0), (0, 1), (0, 0)]), Some((0, 0)));
    }

    #[test]
    fn a_line_may_double_back_or_end_on_a_longer_step() {
        assert_eq!(first_crossing(&[(0, 0), (0, 2), (0, 1)]), Some((0, 1)));
        assert_eq!(first_crossing(&[(0, 1), (0, 2), (0, 0)]), Some((0, 0)));
        assert_eq!(first_crossing(&[(0, 0), (0, 2), (1, 2), (1, 1), (0, 1)]), Some((0, 1)));
        assert_eq!(first_crossing(&[(0, 0), (0, 9), (0, 11), (0, 12)]), None);
    }

    #[test]
    fn waiting_a_hairpin_and_a_jump_are_no_crossing() {
        assert_eq!(first_crossing(&[(0, 0), (0, 1), (0, 1), (0, 2), (1, 1), (1, 0)]), None);
        assert_eq!(first_crossing(&[(0, 1), (1, 1), (2, 1), (1, 0), (1, 9)]), None);
    }
}
