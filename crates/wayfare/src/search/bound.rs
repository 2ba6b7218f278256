//! A lower bound on the cost to a goal, from the least price of each move.
//!
//! If every move costs at least `u * |drow| + v * |dcol|`, so does every walk. The best such
//! `(u, v)` are the corners of a polygon, and the bound is the largest of theirs. That gives the
//! Manhattan distance for 4 moves and the octile distance for 8, and serves any list as well.
//!
//! A walk that takes a link, or passes an edge, costs at least the bound from where it comes out.
//! So the least of those caps the bound everywhere.

use super::rounding;
use crate::Position;
use crate::compile::Automaton;
use crate::grid::{Grid, Stride};

/// A bound is tight if the cheapest steps cost at least this share of the usual ones.
const MIN_QUALITY: f64 = 0.4;

/// The prices per row and per column that no move undercuts.
#[derive(Clone, Debug)]
pub(super) struct Slopes {
    corners: Vec<(f64, f64)>,
    /// Whether the bound is close enough to real costs to make a search narrow.
    pub(super) is_tight: bool,
    /// The mean price of a step on average ground.
    pub(super) usual_price: f64,
}

impl Slopes {
    pub(super) fn new(grid: &Grid, automaton: &Automaton) -> Self {
        let mut least_prices = vec![f64::INFINITY; automaton.strides.len()];
        for (stride, price) in automaton.prices() {
            least_prices[stride] = least_prices[stride].min(price.least);
        }
        let (mut least, mut usual, mut steps) = (0.0, 0.0, 0.0);
        for (stride, price) in automaton.prices() {
            (least, usual, steps) =
                (least + least_prices[stride], usual + price.usual, steps + 1.0);
        }
        Self {
            corners: Self::corners(&automaton.strides, &least_prices),
            is_tight: least > MIN_QUALITY * usual && !grid.has_gates(),
            usual_price: usual / steps,
        }
    }

    fn corners(strides: &[Stride], least_prices: &[f64]) -> Vec<(f64, f64)> {
        let side = |delta: i32| f64::from(delta).abs();
        let moves = strides.iter().zip(least_prices).filter(|(_, price)| price.is_finite());
        let limits: Vec<_> =
            moves.map(|(it, &price)| (side(it.offset.rows), side(it.offset.cols), price)).collect();

        // Any pair of slopes holds once it is scaled to fit, so rounding cannot break the bound.
        let fit = |(u, v): (f64, f64)| {
            let ratios = limits.iter().map(|&(rows, cols, price)| price / (u * rows + v * cols));
            let scale = ratios.fold(f64::INFINITY, f64::min) * (1.0 - rounding::OF_STEP);
            (u >= 0.0 && v >= 0.0 && scale.is_finite()).then_some((u * scale, v * scale))
        };
        let some = &limits[..limits.len().min(16)];
        let crossings = some.iter().enumerate().flat_map(|(index, a)| {
            some[..index].iter().map(move |b| {
                let det = a.0 * b.1 - b.0 * a.1;
                ((a.2 * b.1 - b.2 * a.1) / det, (a.0 * b.2 - b.0 * a.2) / det)
            })
        });

        let mut corners: Vec<(f64, f64)> = Vec::new();
        let covers = |a: (f64, f64), b: (f64, f64)| a.0 >= b.0 * 0.999 && a.1 >= b.1 * 0.999;
        let finite = crossings.filter(|(u, v)| u.is_finite() && v.is_finite());
        for slopes in finite.chain([(1.0, 0.0), (0.0, 1.0)]).filter_map(fit) {
            if !corners.iter().any(|&corner| covers(corner, slopes)) {
                corners.retain(|&corner| !covers(slopes, corner));
                corners.push(slopes);
            }
        }
        corners
    }

    /// The bound on the cost to the rectangle that holds all `goals`.
    pub(super) fn towards(&self, grid: &Grid, goals: &[Position]) -> Bound<'_> {
        let span = |part: fn(&Position) -> usize| {
            (
                goals.iter().map(part).min().unwrap_or(0),
                goals.iter().map(part).max().unwrap_or(usize::MAX),
            )
        };
        let (rows, cols) = (span(|at| at.0), span(|at| at.1));
        let bound = Bound { slopes: &self.corners, rows, cols, cap: f64::INFINITY };

        let (last, reach) = ((grid.board.rows() - 1, grid.board.cols() - 1), grid.reach());
        let [_, wraps_rows, wraps_cols] = grid.shape.wraps;
        let strips = [
            (wraps_rows, (0, 0), (reach.0, last.1)),
            (wraps_rows, (last.0.saturating_sub(reach.0), 0), last),
            (wraps_cols, (0, 0), (last.0, reach.1)),
            (wraps_cols, (0, last.1.saturating_sub(reach.1)), last),
        ];
        let strips = strips.into_iter().filter(|it| it.0).map(|it| bound.from(it.1, it.2));
        let exits = grid.links.cells(true).map(|at| bound.from(at, at));
        Bound { cap: strips.chain(exits).fold(f64::INFINITY, f64::min), ..bound }
    }
}

pub(super) struct Bound<'a> {
    slopes: &'a [(f64, f64)],
    rows: (usize, usize),
    cols: (usize, usize),
    cap: f64,
}

impl Bound<'_> {
    /// The bound from anywhere in the rectangle with these corners.
    #[inline]
    pub(super) fn from(&self, first: Position, last: Position) -> f64 {
        let gap = |(first, last): (usize, usize), goals: (usize, usize)| {
            f64::from(goals.0.saturating_sub(last).max(first.saturating_sub(goals.1)) as u32)
        };
        let (rows, cols) = (gap((first.0, last.0), self.rows), gap((first.1, last.1), self.cols));
        let bounds = self.slopes.iter().map(|&(u, v)| u * rows + v * cols);
        let best = bounds.fold(0.0, |best, bound| if bound > best { bound } else { best });
        if best < self.cap { best } else { self.cap }
    }
}
