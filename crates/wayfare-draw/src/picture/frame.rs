//! What the board, the route and the legend share: places on the page, and the marks of ends.

use wayfare::Position;

use super::shape::{Point, Shape};
use crate::colour::{INK, PAPER, Rgb};
use crate::sheet::Sheet;

pub(super) const MARGIN: usize = 20;

/// Where cells lie on the page. A tile shows one cell, or a square block of them.
pub(super) struct Frame {
    pub(super) sheet: Sheet,
    pub(super) left: usize,
    /// Pixels along a tile.
    pub(super) tile: usize,
    /// Cells along a tile.
    pub(super) stride: usize,
    pub(super) gap: usize,
}

impl Frame {
    /// Pixels along a cell.
    pub(super) fn cell(&self) -> f64 {
        self.tile as f64 / self.stride as f64
    }

    /// The radius of the disc that marks a cell.
    pub(super) fn bead(&self) -> f64 {
        (0.27 * self.cell()).max(7.0)
    }

    pub(super) fn centre(&self, at: Position) -> Point {
        let (row, col) = self.sheet.spot(at);
        let along = |index: usize| (index as f64 + 0.5) * self.cell() - self.gap as f64 / 2.0;
        (self.left as f64 + along(col), MARGIN as f64 + along(row))
    }
}

/// The start is hollow, and the goal is solid.
pub(super) const END_FILLS: [Rgb; 2] = [PAPER, INK];

pub(super) fn end_mark(centre: Point, radius: f64, fill: Rgb) -> [Shape; 3] {
    let rim = (0.15 * radius).max(radius.min(7.0) / 3.5);
    let disc = |radius, colour| Shape::Disc { centre, radius, colour };
    [disc(radius + 1.6 * rim, PAPER), disc(radius + 0.7 * rim, INK), disc(radius - 0.3 * rim, fill)]
}
