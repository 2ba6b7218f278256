//! The part of the sheet that the page shows, and its picture.

use std::ops::Range;

use serde_json::{Value as Json, json};
use wayfare::Position;

use crate::Scene;
use crate::picture::Image;
use crate::shading::Shading;
use crate::sheet::Sheet;

/// Pixels along the picture. Even noise then takes under a third of the page.
const PICTURE_SIDE: usize = 560;
/// Up to this side a board is always shown whole, and its values are listed.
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

    pub(super) fn to_json(&self, scene: &Scene) -> Json {
        let stride = self.side().div_ceil(PICTURE_SIDE);
        let blocks = |cells: &Range<usize>| cells.start / stride..cells.end.div_ceil(stride);
        let (rows, cols) = (blocks(&self.rows), blocks(&self.cols));
        let places = || rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));

        let shading = Shading::new(scene);
        let pixels = places().map(|block| shading.block(&self.sheet, block, stride)).collect();
        let label = |spot| self.sheet.cell(spot).map(|at| scene.label(at)).unwrap_or_default();
        let values = (self.side() <= SMALL_SIDE).then(|| places().map(label));
        let Sheet { floors, floor, across, gutter, .. } = self.sheet;
        json!({
            "size": self.sheet.size(),
            "sheet": { "floors": floors, "floor": floor, "across": across, "gutter": gutter },
            "top": rows.start * stride,
            "left": cols.start * stride,
            "rows": self.rows.end - rows.start * stride,
            "cols": self.cols.end - cols.start * stride,
            "stride": stride,
            "picture": Image { width: cols.len(), pixels }.to_data_url(),
            "values": values.map(Iterator::collect::<Vec<_>>),
        })
    }
}
