//! The part of the sheet that the page shows, and its picture.

use std::ops::Range;

use serde_json::{Value as Json, json};
use wayfare::Position;

use super::legend::{legend, value_text};
use super::packing::packed;
use crate::Scene;
use crate::picture::Image;
use crate::shading::Shading;
use crate::sheet::Sheet;

/// Pixels along the picture. Even noise then takes under a third of the page.
const PICTURE_SIDE: usize = 560;
/// The most tiles along a side. A *tile* is the square of spots that is shaded and pointed at.
const MOST_TILES: usize = 256;
/// Up to this side a board is always shown whole.
const SMALL_SIDE: usize = 128;
/// A board is cropped if its side is this many times that of the part searched.
const WASTE: usize = 4;
const MARGIN: usize = 2;

pub(super) struct Window {
    sheet: Sheet,
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Window {
    pub(super) fn new(sheet: Sheet, searched: impl Iterator<Item = Position>) -> Self {
        let whole = Self { sheet, rows: 0..sheet.size().0, cols: 0..sheet.size().1 };
        let corners = searched.map(|at| (at, at)).reduce(|(low, high), (at, _)| {
            ((low.0.min(at.0), low.1.min(at.1)), (high.0.max(at.0), high.1.max(at.1)))
        });
        let Some((low, high)) = corners else { return whole };
        let span = |low: usize, high: usize, end: usize| {
            low.saturating_sub(MARGIN)..end.min(high + 1 + MARGIN)
        };
        let part = Self {
            sheet,
            rows: span(low.0, high.0, whole.rows.end),
            cols: span(low.1, high.1, whole.cols.end),
        };
        if whole.side() > SMALL_SIDE && whole.side() / WASTE > part.side() { part } else { whole }
    }

    fn side(&self) -> usize {
        self.rows.len().max(self.cols.len())
    }

    /// Spots along a tile.
    fn tile(&self) -> usize {
        self.side().div_ceil(MOST_TILES)
    }

    /// For each tile, row by row, the first turn of the arrivals in it, or 0.
    pub(super) fn first_turns(&self, arrivals: impl Iterator<Item = (Position, u64)>) -> Vec<i64> {
        let (tile, across) = (self.tile(), self.cols.len().div_ceil(self.tile()));
        let mut turns = vec![None; self.rows.len().div_ceil(tile) * across];
        for ((row, col), turn) in arrivals {
            let index = (row - self.rows.start) / tile * across + (col - self.cols.start) / tile;
            turns[index] = Some(turn.min(turns[index].unwrap_or(turn)));
        }
        turns.into_iter().map(|turn| turn.unwrap_or(0) as i64).collect()
    }

    pub(super) fn to_json(&self, scene: &Scene) -> Json {
        let stride = self.side().div_ceil(PICTURE_SIDE);
        let blocks = |cells: &Range<usize>| cells.start / stride..cells.end.div_ceil(stride);
        let (rows, cols) = (blocks(&self.rows), blocks(&self.cols));
        let places = || rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
        let cell = |(row, col)| self.sheet.cell((row * stride, col * stride));
        let cells: Vec<_> = places().filter_map(cell).collect();

        let shading = Shading::fitted(scene, &cells);
        let pixels = places().map(|block| shading.block(&self.sheet, block, stride)).collect();
        let value = |spot| cell(spot).map(|at| value_text(scene, at)).unwrap_or_default();
        let Sheet { floors, floor, across, gutter, .. } = self.sheet;
        json!({
            "size": self.sheet.size(),
            "sheet": { "floors": floors, "floor": floor, "across": across, "gutter": gutter },
            "corner": [self.rows.start, self.cols.start],
            "sides": [self.rows.len(), self.cols.len()],
            "tile": self.tile(),
            "picture": {
                "corner": [rows.start * stride, cols.start * stride],
                "stride": stride,
                "url": Image { width: cols.len(), pixels }.to_data_url(),
            },
            "values": (self.tile() == 1).then(|| packed(&places().map(value).collect())),
            "legend": legend(scene, &shading, &cells),
        })
    }
}
