//! One visit to a tile: take the offers that wait for it, sweep, and make offers to its neighbours.

use std::mem;
use std::sync::{OnceLock, PoisonError, RwLock};

use fearless_simd::dispatch;

use super::guide::Guide;
use super::program::Program;
use super::sweep::Changes;
use super::window::{AREA, HEIGHT, PAD, Tile, Tiling, WIDTH};
use crate::grid::{Grid, Patch};
use crate::rule::Price;
use crate::search::bits::ones;

/// The numbers in a cache line.
const LINE: usize = 8;

/// The labels of each tile that has any.
pub(super) type Windows<'a> = [OnceLock<RwLock<&'a mut [f64]>>];

/// A label for a cell of a tile, and its place in that tile's window.
pub(super) type Offer = (u32, f64);

/// One visit: what the scheduler gives it, and what it gives back.
#[derive(Default)]
pub(super) struct Visit {
    pub(super) tile: Tile,
    pub(super) is_first: bool,
    /// Those that it takes, and then those that it makes.
    pub(super) offers: Vec<Offer>,
    /// Each neighbour that gets some: its least key, and where its offers end.
    pub(super) neighbours: Vec<(Tile, f64, usize)>,
    pub(super) work: usize,
}

/// What one thread needs for its visits.
pub(super) struct Visitor<'a, 'w> {
    grid: &'a Grid,
    program: &'a Program,
    tiling: Tiling,
    guide: &'a Guide<'a>,
    windows: &'a Windows<'w>,
    patch: Patch,
    /// A plane of bounds, and then those of prices. Working them out anew on each visit is as fast
    /// as keeping them, which takes them out of the cache.
    planes: Vec<f64>,
    changes: Changes<'a>,
}

impl<'a, 'w> Visitor<'a, 'w> {
    pub(super) fn new(
        grid: &'a Grid,
        program: &'a Program,
        guide: &'a Guide,
        windows: &'a Windows<'w>,
    ) -> Self {
        let (tiling, patch) = (
            Tiling::new(grid, program.states),
            Patch::new(grid, program.pricings.iter().map(|it| &**it), (HEIGHT, WIDTH), (0, 0)),
        );
        Self {
            grid,
            program,
            tiling,
            guide,
            windows,
            patch,
            planes: vec![0.0; (program.planes.len() + 1) * AREA + LINE],
            changes: Changes::new(program),
        }
    }

    pub(super) fn visit(&mut self, visit: &mut Visit) {
        let Some(window) = self.windows[visit.tile as usize].get() else { return };
        let labels = &mut **window.write().unwrap_or_else(PoisonError::into_inner);
        if visit.is_first {
            labels.fill(f64::INFINITY);
        }
        self.changes.rows.fill(0);
        for (index, label) in visit.offers.drain(..).map(|(index, label)| (index as usize, label)) {
            if label < labels[index] {
                labels[index] = label;
                self.changes.rows[(index - PAD) / AREA] |= 1 << ((index - PAD) % AREA / WIDTH);
            }
        }
        for state in 0..self.program.states {
            ones(self.changes.rows[state]).for_each(|row| self.changes.note(state, row));
        }

        let mut memory = mem::take(&mut self.planes);
        let misalignment = memory.as_ptr().addr() / size_of::<f64>() % LINE;
        let (bounds, planes) = memory[LINE - misalignment..].split_at_mut(AREA);
        self.price(visit.tile, planes);
        self.guide.fill(self.grid, self.tiling.corner(visit.tile), bounds);
        visit.work = dispatch!(self.grid.simd, simd => self.changes.settle(simd, labels, planes));
        visit.neighbours.clear();
        self.offer_ring(visit.tile, labels, bounds, &mut visit.offers, &mut visit.neighbours);
        self.planes = memory;
    }

    fn price(&mut self, tile: Tile, planes: &mut [f64]) {
        self.patch.load(self.grid, self.tiling.corner(tile));
        for (plane, prices) in self.program.planes.iter().zip(planes.chunks_mut(AREA)) {
            let (index, stride) = &plane.stride;
            self.patch.price_into(
                self.grid,
                &self.program.pricings[plane.basis],
                *index,
                stride,
                prices,
            );
            if plane.rate != 1.0 {
                let price = Price::new(0.0, plane.rate);
                prices.iter_mut().for_each(|it| *it = price.on(*it));
            }
            let crossing = stride.offset.cols.unsigned_abs() as usize;
            for col in if stride.offset.cols > 0 { 0..crossing } else { WIDTH - crossing..WIDTH } {
                prices[col..].iter_mut().step_by(WIDTH).for_each(|price| *price = f64::INFINITY);
            }
        }
    }

    /// Offers each label of the ring that beats its own tile's. Where that tile has a better one,
    /// the ring takes it, so that it will not be improved in vain.
    fn offer_ring(
        &self,
        tile: Tile,
        labels: &mut [f64],
        bounds: &[f64],
        offers: &mut Vec<Offer>,
        neighbours: &mut Vec<(Tile, f64, usize)>,
    ) {
        let (Tiling { rows, cols, .. }, (row, col)) = (self.tiling, self.tiling.split(tile));
        for ((their_row, ring_rows), (their_col, ring_cols)) in
            rows.around(row).flat_map(|it| cols.around(col).map(move |col| (it.clone(), col)))
        {
            let neighbour = self.tiling.tile(their_row, their_col);
            let in_ring = (1 << ring_rows.end) - (1 << ring_rows.start);
            if neighbour == tile || self.changes.rows.iter().all(|changed| changed & in_ring == 0) {
                continue;
            }
            let theirs = self.windows[neighbour as usize]
                .get()
                .map(|it| it.read().unwrap_or_else(PoisonError::into_inner));
            let shift = (row as isize - their_row as isize) * (rows.step * WIDTH) as isize
                + (col as isize - their_col as isize) * cols.step as isize;
            let (first, mut key) = (offers.len(), f64::INFINITY);
            for (state, changed) in self.changes.rows.iter().enumerate() {
                for cell in ones(changed & in_ring)
                    .flat_map(|row| ring_cols.clone().map(move |col| row * WIDTH + col))
                {
                    let index = PAD + state * AREA + cell;
                    let their_index = index.wrapping_add_signed(shift);
                    let (label, known) = (
                        labels[index],
                        theirs.as_ref().map_or(f64::INFINITY, |it| it[their_index]),
                    );
                    if label < known {
                        offers.push((their_index as u32, label));
                        key = key.min(label + bounds[cell]);
                    } else {
                        labels[index] = known;
                    }
                }
            }
            neighbours.extend((offers.len() > first).then_some((neighbour, key, offers.len())));
        }
    }
}
