//! The inner loop: the program, run on each cell of a window in turn.
//!
//! Each operand is resolved beforehand to a view of fixed length, already shifted by its move, so
//! the loop has no address arithmetic and no bounds test. Views overlap, hence the `Cell`s.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::lane::{Lane, SIDE};
use super::program::{Group, Program};
use crate::Move;

/// Rows swept together, each one cell behind the last, so that each cell still follows the two
/// that it depends on most. It spreads the cost of reading the program over four vectors.
const STRANDS: usize = 4;
/// The distance between rows. The spare cells are closed, and take the strands' overhang.
const PITCH: usize = SIDE + STRANDS;
/// The cells that a sweep covers, from the overhang before the first to that after the last.
const SPAN: usize = SIDE * PITCH + STRANDS;
/// The room before the span, and after it, that the longest move needs.
const MARGIN: usize = PITCH + 1;
/// The vectors in one layer of a window: one state's labels, or one plane of prices.
pub(super) const LAYER: usize = SPAN + 2 * MARGIN;

/// Where a row of the window begins in a layer.
pub(super) const fn row_start(row: usize) -> usize {
    MARGIN + STRANDS - 1 + row * PITCH
}

pub(super) type Layer<V> = [Cell<V>; LAYER];
pub(super) type View<'a, V> = &'a [Cell<V>; SPAN];

/// The span of a layer, such that each index gives the cell one move further on.
pub(super) fn view<V>(layer: &Layer<V>, (drow, dcol): Move) -> View<'_, V> {
    let first = MARGIN.wrapping_add_signed(drow as isize * PITCH as isize + dcol as isize);
    &layer[first..].as_chunks().0[0]
}

/// A group of the program. Each pair is labels and prices.
struct Operands<'a, V> {
    free_sources: Vec<View<'a, V>>,
    priced_sources: Vec<[View<'a, V>; 2]>,
    targets: Vec<[View<'a, V>; 2]>,
}

/// A sweep from one corner to the opposite one.
pub(super) struct Sweep<'a, T: Lane, S: Simd, const UPWARDS: bool, const LEFTWARDS: bool> {
    unreached: T::Vector<S>,
    groups: Vec<Operands<'a, T::Vector<S>>>,
}

/// Which of the program's steps a sweep takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Steps {
    All,
    /// Those from cells that it has passed. The others would carry a change just one cell.
    Onward,
}

impl<'a, T: Lane, S: Simd, const UPWARDS: bool, const LEFTWARDS: bool>
    Sweep<'a, T, S, UPWARDS, LEFTWARDS>
{
    pub(super) fn new(
        unreached: T::Vector<S>,
        program: &Program<T>,
        steps: Steps,
        [labels, planes]: [&'a [Layer<T::Vector<S>>]; 2],
    ) -> Self {
        let sign = |is_backwards| if is_backwards { -1 } else { 1 };
        let is_onward = |(drow, dcol)| (drow * sign(UPWARDS), dcol * sign(LEFTWARDS)) >= (0, 0);
        let pair =
            |state: usize, plane: usize, mv| [view(&labels[state], mv), view(&planes[plane], mv)];
        let operands = |group: &Group| {
            let taken = group.sources.iter().filter(|it| steps == Steps::All || is_onward(it.mv));
            let free = taken.clone().filter(|it| it.leave.is_none());
            let priced = taken.clone().filter_map(|it| Some(pair(it.state, it.leave?, it.back())));
            let targets = group.targets.iter().map(|&(state, plane)| pair(state, plane, (0, 0)));
            (taken.count() > 0).then(|| Operands {
                free_sources: free.map(|it| view(&labels[it.state], it.back())).collect(),
                priced_sources: priced.collect(),
                targets: targets.collect(),
            })
        };
        Self { unreached, groups: program.groups.iter().filter_map(operands).collect() }
    }

    #[inline(always)]
    pub(super) fn run(&self) {
        const BANDS: usize = SIDE / STRANDS;
        const STEPS: usize = SIDE + STRANDS - 1;
        // The strands lie along the diagonal that faces the corner.
        let (gap, lead) =
            if UPWARDS == LEFTWARDS { (PITCH - 1, STRANDS - 1) } else { (PITCH + 1, 0) };
        for band in 0..BANDS {
            let first = STRANDS * PITCH * if UPWARDS { BANDS - 1 - band } else { band } + lead;
            for step in 0..STEPS {
                let top = first + if LEFTWARDS { STEPS - 1 - step } else { step };
                self.relax(top, gap);
            }
        }
    }

    /// Runs the program on one cell of each strand.
    #[inline(always)]
    fn relax(&self, top: usize, gap: usize) {
        let len = (STRANDS - 1) * gap + 1;
        assert!(top <= SPAN - len, "one test here spares one for each operand");
        let strands = |view: View<'a, T::Vector<S>>| &view[top..][..len];
        for group in &self.groups {
            let mut least = [self.unreached; STRANDS];
            for labels in group.free_sources.iter().copied().map(strands) {
                for (strand, least) in least.iter_mut().enumerate() {
                    *least = least.min(labels[strand * gap].get());
                }
            }
            for &[labels, prices] in &group.priced_sources {
                let (labels, prices) = (strands(labels), strands(prices));
                for (strand, least) in least.iter_mut().enumerate() {
                    *least =
                        least.min(T::add(labels[strand * gap].get(), prices[strand * gap].get()));
                }
            }
            for &[labels, prices] in &group.targets {
                let (labels, prices) = (strands(labels), strands(prices));
                for (strand, least) in least.into_iter().enumerate() {
                    let label = &labels[strand * gap];
                    label.set(T::add(least, prices[strand * gap].get()).min(label.get()));
                }
            }
        }
    }
}
