//! From a file's coordinates to a raster's cells.

use wayfare::Position;

use super::{Frame, Point, Run, Shape, could_be_degrees, cover, spelt};
use crate::system::{Conversion, System, code_in};
use crate::{Error, Georeference, Map, Message, Result};

pub(crate) struct Placement<'a> {
    raster: &'a Georeference,
    shape: (usize, usize),
    conversion: Option<Conversion>,
}

impl<'a> Placement<'a> {
    pub(crate) fn new(frame: &Frame, map: &'a Map, notes: &mut Vec<Message>) -> Result<Self> {
        let raster = map.located("to find coordinates on")?;
        let conversion = match frame {
            Frame::Raster => None,
            Frame::Degrees => conversion("EPSG:4326", &raster.system, notes)?,
            Frame::Named(name) => conversion(name, &raster.system, notes)?,
        };
        Ok(Self { raster, shape: map.shape(), conversion })
    }

    /// The cell that holds a point, or else the point and how it misses the raster.
    pub(crate) fn cell(&self, given: Point) -> Result<Position, String> {
        if let Some((row, col)) = self.spot(given) {
            return Ok((row as usize, col as usize));
        }
        let converted = self.conversion.as_ref().and_then(|conversion| conversion.apply(given));
        let on_map = converted.map(|(x, y)| format!(" or ({x:.2}, {y:.2})")).unwrap_or_default();
        let is_misnamed = self.conversion.is_none() && could_be_degrees(given);
        let hint = match self.spot((given.1, given.0)) {
            Some(_) => "; x and y may be swapped",
            None if is_misnamed && self.raster.system.is_projected() => {
                "; columns of degrees must be called lon and lat"
            }
            None => "",
        };
        let extent = self.raster.extent(self.shape);
        Err(format!("{}{on_map}, outside the map, which has {extent}{hint}", spelt(given)))
    }

    /// The cells of some shapes. Only their vertices are converted, as in GDAL.
    pub(super) fn runs(&self, shapes: &[Shape]) -> Vec<Run> {
        let mut all = Vec::new();
        for shape in shapes {
            let mut runs = Vec::new();
            match shape {
                Shape::Line(line) if line.len() == 1 => {
                    cover::line(self.spot(line[0]).as_slice(), self.shape, &mut runs);
                }
                Shape::Line(line) => {
                    let copies = self.raster.shifts().filter_map(|east| self.spots(line, east));
                    copies.for_each(|line| cover::line(&line, self.shape, &mut runs));
                    self.keep_near(line, &mut runs);
                }
                Shape::Polygon(rings) => {
                    let copy = |east| rings.iter().map(|ring| self.spots(ring, east)).collect();
                    let copies = self.raster.shifts().filter_map(copy);
                    copies.for_each(|rings: Vec<_>| cover::polygon(&rings, self.shape, &mut runs));
                    self.keep_near(&rings.concat(), &mut runs);
                }
            }
            all.append(&mut runs);
        }
        cover::merged(all)
    }

    /// Drops the runs that are nowhere near these points in the file's own system. A shape on the
    /// far side of the globe, where a projection is cut, would be stretched over the whole map.
    fn keep_near(&self, points: &[Point], runs: &mut Vec<Run>) {
        let (Some(conversion), Some(&first)) = (&self.conversion, points.first()) else { return };
        let (low, high) = points.iter().fold((first, first), |(low, high), &(x, y)| {
            ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
        });
        let middle = (low.0.midpoint(high.0), low.1.midpoint(high.1));
        let size = (high.0 - low.0).max(high.1 - low.1);
        let is_near = |(row, cols): &Run| {
            let col = cols.start.midpoint(cols.end);
            let back = |at| conversion.undo(self.raster.centre(at));
            let (centre, next) = (back((*row, col))?, back((row + 1, col + 1))?);
            Some(conversion.gap(centre, middle) <= size + 2.0 * conversion.gap(centre, next))
        };
        runs.retain(|run| !run.1.is_empty() && is_near(run).unwrap_or(true));
    }

    /// A point in rows and columns, if it is on the raster.
    fn spot(&self, point: Point) -> Option<Point> {
        self.raster.spot(self.converted(point)?, self.shape)
    }

    /// The points in rows and columns, once they are moved so far east.
    fn spots(&self, points: &[Point], east: f64) -> Option<Vec<Point>> {
        let spot = |(x, y)| self.raster.unbounded_spot((x + east, y));
        points.iter().map(|&point| self.converted(point).map(spot)).collect()
    }

    pub(super) fn converted(&self, point: Point) -> Option<Point> {
        self.conversion.as_ref().map_or(Some(point), |conversion| conversion.apply(point))
    }
}

/// From the system of this name to the raster's, unless none is needed.
fn conversion(name: &str, to: &System, notes: &mut Vec<Message>) -> Result<Option<Conversion>> {
    if code_in(name).is_some_and(|code| to.epsg() == Some(code)) {
        return Ok(None);
    } else if !to.is_known() {
        let note = "took its coordinates as the raster's own, as that has no coordinate system";
        notes.push(note.into());
        return Ok(None);
    }
    let from = System::named(name)?;
    if from.epsg().is_some_and(|code| to.epsg() == Some(code)) || from.wkt() == to.wkt() {
        return Ok(None);
    }
    let cure = "ogr2ogr -t_srs converts the features to the raster's own system";
    let Some(conversion) = Conversion::new(&from, to) else {
        let found = "one that wayfare cannot convert to the raster's";
        return Err(Error::invalid("the coordinate system", found, format!("another; {cure}")));
    };
    if conversion.lacks_shift() {
        let fault =
            "places may be out by 100 m or more, as the shift to the raster's datum is unknown";
        notes.push(format!("{fault}; {cure}").into());
    }
    Ok(Some(conversion))
}
