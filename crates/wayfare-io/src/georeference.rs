//! Where a board lies in the world.

use wayfare::{Position, Value};

use crate::system::{Conversion, System};
use crate::{Error, ReadOptions, Result, read_map, write};

/// In cells. A tenth is more than rounding, and less than a corner taken for a centre.
const MOST_GAP: f64 = 0.1;
/// In cells. A point that is outside the first row or column by less is on its edge.
const ROUNDING: f64 = 1e-6;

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
    /// What a turn round the globe adds to x, if that is an angle.
    pub(crate) turn: Option<f64>,
}

impl Georeference {
    /// From an [`affine`](Self::affine) transform, and a coordinate system as well-known text or as
    /// a code such as `EPSG:32633`.
    ///
    /// ```
    /// let affine = [30.0, 0.0, 500_000.0, 0.0, -30.0, 5_000_090.0];
    /// let place = wayfare_io::Georeference::from_affine(affine, Some("EPSG:32633"))?;
    /// assert_eq!((place.centre((0, 1)), place.epsg()), ((500_045.0, 5_000_075.0), Some(32633)));
    /// # Ok::<(), wayfare_io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cells have no area, or the system is not understood.
    pub fn from_affine(affine: [f64; 6], system: Option<&str>) -> Result<Self> {
        Self::of(affine, system.map(System::named).transpose()?.unwrap_or_default())
    }

    pub(crate) fn of([x_col, x_row, x, y_col, y_row, y]: [f64; 6], system: System) -> Result<Self> {
        let (origin, per_col, per_row) = ((x, y), (x_col, y_col), (x_row, y_row));
        let turn = system.degrees_per_unit().map(|degrees| 360.0 / degrees);
        let new = Self { origin, per_col, per_row, system, turn };
        if new.cell_area().is_normal() && (x + y).is_finite() {
            return Ok(new);
        }
        let [x, y] = [x, y].map(Value::from);
        let [height, width] = [per_row, per_col].map(|(x, y)| Value::from(x.hypot(y)));
        let found = format!("cells of {height} x {width} from ({x}, {y})");
        Err(Error::invalid("the georeferencing", found, "a finite corner, and cells with an area"))
    }

    /// The transform in rasterio's order: `[a, b, c, d, e, f]`, where the outer corner of a cell is
    /// at `x = a col + b row + c` and `y = d col + e row + f`.
    pub fn affine(&self) -> [f64; 6] {
        let Self { origin, per_col, per_row, .. } = self;
        [per_col.0, per_row.0, origin.0, per_col.1, per_row.1, origin.1]
    }

    /// The coordinates of the centre of a cell.
    pub fn centre(&self, (row, col): Position) -> (f64, f64) {
        self.point((row as f64 + 0.5, col as f64 + 0.5))
    }

    /// The cell that holds a point, or `None` before the first row or column. It may lie past the
    /// last. A point on a grid line goes where rasterio puts it.
    pub fn cell(&self, point: (f64, f64)) -> Option<Position> {
        let (row, col) = self.unbounded_spot(point);
        (row > -ROUNDING && col > -ROUNDING).then_some((row as usize, col as usize))
    }

    /// The coordinate system as well-known text, if it is known well enough for that.
    pub fn wkt(&self) -> Option<String> {
        self.system.wkt()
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
        shape @ (rows, cols): (usize, usize),
    ) -> Option<String> {
        if let Some(difference) = self.other_system(other, shape) {
            return Some(format!("its coordinate system is {difference}"));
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

    /// How the coordinate system of `other` differs, if it does. One system has many spellings, so
    /// the test is whether converting would move a board of this shape.
    pub(crate) fn other_system(&self, other: &Self, shape: (usize, usize)) -> Option<String> {
        let moves = |conversion: Conversion| {
            let (row, col) = (shape.0 as f64 / 2.0, shape.1 as f64 / 2.0);
            let moved = conversion.apply(self.point((row, col)));
            let gap = |(x, y)| {
                let spots = self.shifts().map(|east| self.unbounded_spot((x + east, y)));
                spots.map(|it| (it.0 - row).hypot(it.1 - col)).fold(f64::INFINITY, f64::min)
            };
            moved.is_none_or(|point| gap(point) > MOST_GAP)
        };
        let codes = self.epsg().zip(other.epsg());
        let differs = match codes {
            Some((ours, theirs)) if ours == theirs => false,
            _ => Conversion::new(&self.system, &other.system).map_or(codes.is_some(), moves),
        };
        let named = codes.map(|(ours, theirs)| format!("EPSG:{theirs}, not EPSG:{ours}"));
        differs.then(|| named.unwrap_or("another".into()))
    }

    /// How many rows and columns a point is from the outer corner of the first cell. These are
    /// rasterio's operations in its order, so that they round alike.
    pub(crate) fn unbounded_spot(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let share = self.cell_area().recip();
        let along = |per_x: f64, per_y: f64| {
            let (per_x, per_y) = (per_x * share, per_y * share);
            x * per_x + y * per_y + (-self.origin.0 * per_x - self.origin.1 * per_y)
        };
        (along(-self.per_col.1, self.per_col.0), along(self.per_row.1, -self.per_row.0))
    }

    /// The same, for a point that is on a board of this shape. A longitude may be a turn out.
    pub(crate) fn spot(&self, (x, y): (f64, f64), shape: (usize, usize)) -> Option<(f64, f64)> {
        let is_within = |spot: f64, count: usize| spot > -ROUNDING && spot < count as f64;
        let mut spots = self.shifts().map(|east| self.unbounded_spot((x + east, y)));
        let (row, col) = spots.find(|it| is_within(it.0, shape.0) && is_within(it.1, shape.1))?;
        Some((row.max(0.0), col.max(0.0)))
    }

    /// What may be added to an x without moving it: nothing, or for a longitude a turn either way.
    pub(crate) fn shifts(&self) -> impl Iterator<Item = f64> + use<> {
        [0.0].into_iter().chain(self.turn.into_iter().flat_map(|turn| [-turn, turn]))
    }

    /// Whether so many columns go once round the globe. Files round the size of a cell.
    pub(crate) fn spans_globe(&self, cols: usize) -> bool {
        let cols_in = |turn: f64| turn / self.per_col.0.abs();
        self.per_col.1 == 0.0 && self.turn.is_some_and(|it| (cols_in(it) - cols as f64).abs() < 0.5)
    }

    /// The least and the greatest x of a board of this shape, and the same of y.
    pub(crate) fn bounds(&self, (rows, cols): (usize, usize)) -> ([f64; 2], [f64; 2]) {
        let corners = [(0, 0), (rows, 0), (0, cols), (rows, cols)];
        let corners = corners.map(|(row, col)| self.point((row as f64, col as f64)));
        let range = |mut numbers: [f64; 4]| {
            numbers.sort_by(f64::total_cmp);
            [numbers[0], numbers[3]]
        };
        (range(corners.map(|it| it.0)), range(corners.map(|it| it.1)))
    }

    /// The same in words.
    pub(crate) fn extent(&self, shape: (usize, usize)) -> String {
        let [[west, east], [south, north]] =
            <[_; 2]>::from(self.bounds(shape)).map(|range| range.map(Value::from));
        format!("x from {west} to {east} and y from {south} to {north}")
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
