//! The windows of labels, laid out in the order in which the search first reaches them. So memory
//! is used only for the part of the board that is searched.

use super::window::{Tile, Tiling, WIDTH};
use crate::hubs::Hubs;
use crate::node::Node;
use crate::scratch::Scratch;
use crate::search::engine::Labels;
use crate::search::pages::Pages;

pub(super) const UNTOUCHED: u32 = u32::MAX;

pub(super) struct Store {
    pub(super) tiling: Tiling,
    pub(super) labels: Pages<f64>,
    /// Which window each tile has.
    pub(super) slots: Vec<u32>,
    /// The most windows that any search has used.
    pub(super) used: usize,
    pub(super) hubs: Hubs,
}

impl Store {
    /// With room for so many windows.
    pub(super) fn new(tiling: Tiling, windows: usize) -> Self {
        let labels = Pages::zeroed(windows * tiling.window_len());
        Self {
            tiling,
            labels,
            slots: vec![UNTOUCHED; tiling.count()],
            used: 0,
            hubs: Hubs::default(),
        }
    }

    #[inline]
    fn window(&self, tile: Tile) -> Option<&[f64]> {
        let slot = Some(self.slots[tile as usize]).filter(|&slot| slot != UNTOUCHED)?;
        Some(&self.labels[slot as usize * self.tiling.window_len()..])
    }
}

impl Scratch for Store {
    fn bytes(&self) -> u64 {
        self.used as u64 * self.tiling.window_bytes() + size_of_val(&self.slots[..]) as u64
    }
}

impl Labels for Store {
    fn label(&self, Node { at, state }: Node) -> f64 {
        let (tile, index) = self.tiling.locate(at, state as usize);
        self.window(tile).map_or(f64::INFINITY, |labels| labels[index])
    }

    fn read(&self, Node { at, state }: Node, mut out: &mut [f64]) {
        let cols = self.tiling.cols;
        let (mut tile, mut index) = self.tiling.locate(at, state as usize);
        let mut col = cols.locate(at.1).1;
        while let Some(run) =
            out.split_off_mut(..out.len().min(WIDTH - cols.ring - col)).filter(|it| !it.is_empty())
        {
            match self.window(tile) {
                Some(labels) => run.copy_from_slice(&labels[index..][..run.len()]),
                None => run.fill(f64::INFINITY),
            }
            (tile, index, col) = (tile + 1, index - col + cols.ring, cols.ring);
        }
    }

    fn hubs(&self) -> &Hubs {
        &self.hubs
    }
}
