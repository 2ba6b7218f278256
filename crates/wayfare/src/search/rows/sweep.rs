//! The inner loop: sweeps of one window, down and up, until no label improves.
//!
//! Each row has a set of passes that are due, because a row that they read has changed. A step that
//! would cross the side of the window has an infinite price, so a shifted row may run into the next.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::program::{Pass, Passes, Program, Term};
use super::window::{AREA, HEIGHT, PAD, WIDTH};

const LANES: usize = 4;
type Row<S> = [f64x4<S>; WIDTH / LANES];

/// What has changed in a window during one visit.
pub(super) struct Changes<'a> {
    program: &'a Program,
    due: [Passes; HEIGHT],
    /// For each state, a bit for each row.
    pub(super) rows: Vec<u64>,
}

impl<'a> Changes<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        Self { program, due: [0; HEIGHT], rows: vec![0; program.states] }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, state: usize, row: usize) {
        self.rows[state] |= 1 << row;
        for &(drow, passes) in &self.program.readers[state] {
            if let Some(due) = self.due.get_mut(row.wrapping_add_signed(drow)) {
                *due |= passes;
            }
        }
    }

    /// Runs passes until none is due. Returns about how many instructions that took.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(&mut self, simd: S, labels: &mut [f64], planes: &[f64]) -> usize {
        let (Program { passes, sweeps, .. }, mut work) = (self.program, 0);
        while self.due.iter().any(|&due| due != 0) {
            for (is_upwards, &sweep) in [false, true].into_iter().zip(sweeps) {
                for row in (0..HEIGHT).map(|row| if is_upwards { HEIGHT - 1 - row } else { row }) {
                    while self.due[row] & sweep != 0 {
                        let index = (self.due[row] & sweep).trailing_zeros();
                        let pass = &passes[index as usize];
                        self.due[row] &= !(1 << index);
                        work += pass.work;
                        let has_improved = match pass.along {
                            None => relax(simd, pass, labels, planes, row * WIDTH),
                            Some(dcol) => run_along(simd, pass, dcol, labels, planes, row * WIDTH),
                        };
                        if has_improved {
                            self.note(pass.state, row);
                            self.due[row] &= !(Passes::from(pass.along.is_some()) << index);
                        }
                    }
                }
            }
        }
        work
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, numbers: &[f64], first: usize) -> Row<S> {
    let chunks = numbers[first..][..WIDTH].as_chunks::<LANES>().0;
    let mut row = [f64x4::splat(simd, 0.0); WIDTH / LANES];
    for (vector, chunk) in row.iter_mut().zip(chunks) {
        *vector = f64x4::from_slice(simd, chunk);
    }
    row
}

/// Combines two rows lane by lane.
macro_rules! zip {
    ($a:expr, $b:expr, |$x:ident, $y:ident| $result:expr) => {{
        let (mut row, other) = ($a, $b);
        for index in 0..WIDTH / LANES {
            let ($x, $y) = (row[index], other[index]);
            row[index] = $result;
        }
        row
    }};
}

/// What the steps of one term offer to each cell of a row.
#[inline(always)]
fn offers<S: Simd>(simd: S, term: &Term, labels: &[f64], planes: &[f64], first: usize) -> Row<S> {
    let (offset, toll) = term.sources[0];
    let mut least = load(simd, labels, offset.wrapping_add(first));
    if toll != 0.0 {
        least = zip!(least, [toll; WIDTH / LANES], |label, toll| label + toll);
    }
    for &(offset, toll) in &term.sources[1..] {
        least = zip!(least, load(simd, labels, offset.wrapping_add(first)), |least, label| least
            .min(label + toll));
    }
    zip!(least, load(simd, planes, term.plane + first), |label, price| label + price)
}

/// Takes each step of a pass into a row. Returns whether any label improved.
#[inline(always)]
fn relax<S: Simd>(simd: S, pass: &Pass, labels: &mut [f64], planes: &[f64], first: usize) -> bool {
    let mut least = offers(simd, &pass.terms[0], labels, planes, first);
    for term in &pass.terms[1..] {
        least = match term.sources[..] {
            // The usual case needs no second row of registers.
            [(offset, 0.0)] => {
                let (labels, prices) = (
                    &labels[offset.wrapping_add(first)..][..WIDTH],
                    &planes[term.plane + first..][..WIDTH],
                );
                for (index, least) in least.iter_mut().enumerate() {
                    let [label, price] = [labels, prices].map(|it| &it[index * LANES..][..LANES]);
                    *least =
                        least.min(f64x4::from_slice(simd, label) + f64x4::from_slice(simd, price));
                }
                least
            }
            _ => zip!(least, offers(simd, term, labels, planes, first), |least, offer| least
                .min(offer)),
        };
    }
    let row = labels[PAD + pass.state * AREA + first..][..WIDTH].as_chunks_mut::<LANES>().0;
    let mut is_better = least[0].simd_lt(0.0);
    for (offer, chunk) in least.into_iter().zip(row) {
        let label = f64x4::from_slice(simd, chunk);
        is_better |= offer.simd_lt(label);
        offer.min(label).store_slice(chunk);
    }
    is_better.any_true()
}

/// Takes a step along a row as often as it improves labels. Vectors find where that begins.
#[inline(always)]
fn run_along<S: Simd>(
    simd: S,
    pass: &Pass,
    dcol: i32,
    labels: &mut [f64],
    planes: &[f64],
    first: usize,
) -> bool {
    let (term, own) = (&pass.terms[0], PAD + pass.state * AREA + first);
    let ((offset, toll), prices) = (term.sources[0], &planes[term.plane + first..][..WIDTH]);
    // Summed as below, so that what seems to improve a label does.
    let steps = zip!(load(simd, prices, 0), [toll; WIDTH / LANES], |price, toll| price + toll);
    let offers = zip!(load(simd, labels, offset.wrapping_add(first)), steps, |it, step| it + step);
    let (row, mut cols) = (load(simd, labels, own), 0);
    for index in 0..WIDTH / LANES {
        cols |= offers[index].simd_lt(row[index]).to_bitmask() << (index * LANES);
    }
    if cols == 0 {
        return false;
    }
    let (labels, step) = (&mut labels[own..][..WIDTH], dcol as isize);
    let (left, right) = (cols.trailing_zeros() as usize, cols.ilog2() as usize);
    let (mut col, last) = if dcol > 0 { (left, right) } else { (right, left) };
    let mut label = labels[col.wrapping_add_signed(-step)];
    // Up to the last that is known to improve, a branch would be a coin toss.
    while col != last {
        let offer = label + (prices[col] + toll);
        label = if offer < labels[col] { offer } else { labels[col] };
        (labels[col], col) = (label, col.wrapping_add_signed(step));
    }
    while col < WIDTH && label + (prices[col] + toll) < labels[col] {
        label += prices[col] + toll;
        (labels[col], col) = (label, col.wrapping_add_signed(step));
    }
    true
}
