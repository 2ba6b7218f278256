//! Where a board lies in the world.

use wayfare::{Position, Value};

use crate::system::System;
use crate::{Error, ReadOptions, Result, read_map, write};

/// In cells. A tenth is more than rounding, and less than a corner taken for a centre.
const MOST_GAP: f64 = 0.1;

/// The link between cells and a raster's own `(x, y)` coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Georeference {
    /// The outer corner of the first cell.
    pub(crate) origin: (f64, f64),
    /// What one more column adds to `(x, y)`.
    pub(crate) per_col: (f64, f64),
    /// What one more row adds.
    pub(crate) per_row: (f64, f64),
    pub(crate) system: System,
}

impl Georeference {
    pub(crate) fn new(
        origin: (f64, f64),
        per_col: (f64, f64),
        per_row: (f64, f64),
        system: System,
    ) -> Result<Self> {
        let new = Self { origin, per_col, per_row, system };
        if new.cell_area().is_normal() && (origin.0 + origin.1).is_finite() {
            return Ok(new);
        }
        let [x, y] = [origin.0, origin.1].map(Value::from);
        let [height, width] = [per_row, per_col].map(|(x, y)| Value::from(x.hypot(y)));
        let found = format!("cells of {height} x {width} from ({x}, {y})");
        Err(Error::invalid("the georeferencing", found, "a finite corner, and cells with an area"))
    }

    /// The coordinates of the centre of a cell.
    pub fn centre(&self, (row, col): Position) -> (f64, f64) {
        self.point((row as f64 + 0.5, col as f64 + 0.5))
    }

    /// The cell that holds a point, or `None` before the first row or column. It may lie past the
    /// last.
    pub fn cell(&self, (x, y): (f64, f64)) -> Option<Position> {
        let (dx, dy) = (x - self.origin.0, y - self.origin.1);
        let row = (dy * self.per_col.0 - dx * self.per_col.1) / self.cell_area();
        let col = (dx * self.per_row.1 - dy * self.per_row.0) / self.cell_area();
        (row >= 0.0 && col >= 0.0).then_some((row as usize, col as usize))
    }

    /// The EPSG code of the coordinate system, if the file gives one.
    pub fn epsg(&self) -> Option<u32> {
        self.system.epsg().map(u32::from)
    }

    /// All of it as bytes, to send to another process. They are a GeoTIFF of one cell.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = write::geotiff::write(&mut bytes, &[0.0], 1, write::NODATA, Some(self));
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    ///
    /// If the bytes are anything else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let name = "the georeference";
        let map = read_map(name, bytes, &ReadOptions::default())?;
        map.georeference.ok_or_else(|| Error::invalid(name, "missing", "a georeferenced raster"))
    }

    /// How `other` puts a board of this shape in a different place, if it does.
    pub(crate) fn misalignment(
        &self,
        other: &Self,
        (rows, cols): (usize, usize),
    ) -> Option<String> {
        if let Some((ours, theirs)) = self.epsg().zip(other.epsg()).filter(|(a, b)| a != b) {
            return Some(format!("it is in EPSG:{theirs}, not EPSG:{ours}"));
        }
        let length = |(x, y): (f64, f64)| x.hypot(y);
        let side = length(self.per_col).min(length(self.per_row));
        let gap = |at| {
            let (ours, theirs) = (self.centre(at), other.centre(at));
            length((ours.0 - theirs.0, ours.1 - theirs.1)) / side
        };
        let mut gaps = [(0, 0), (0, cols), (rows, 0)].into_iter().map(gap);
        let cells = gaps.find(|&cells| cells > MOST_GAP)?;
        Some(format!("a corner is {cells:.1} cells away"))
    }

    /// The coordinates at a number of rows and columns from the outer corner of the first cell.
    pub(crate) fn point(&self, (row, col): (f64, f64)) -> (f64, f64) {
        (
            self.origin.0 + col * self.per_col.0 + row * self.per_row.0,
            self.origin.1 + col * self.per_col.1 + row * self.per_row.1,
        )
    }

    fn cell_area(&self) -> f64 {
        self.per_col.0 * self.per_row.1 - self.per_col.1 * self.per_row.0
    }

    /// The `(height, width)` of a cell, if rows run east and follow each other south.
    pub(crate) fn upright_cell(&self) -> Option<(f64, f64)> {
        match (self.per_col, self.per_row) {
            ((east, 0.0), (0.0, north)) if east > 0.0 && north < 0.0 => Some((-north, east)),
            _ => None,
        }
    }
}
