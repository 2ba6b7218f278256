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
        let point = self.converted(given);
        let spot = point.and_then(|point| self.raster.spot(point, self.shape));
        spot.map(|(row, col)| (row as usize, col as usize)).ok_or_else(|| {
            let is_converted = self.conversion.is_some();
            let on_map =
                point.filter(|_| is_converted).map(|(x, y)| format!(" or ({x:.2}, {y:.2})"));
            let (given_as, extent) = (spelt(given), self.raster.extent(self.shape));
            let swapped = self.converted((given.1, given.0));
            let hint = if swapped.is_some_and(|it| self.raster.spot(it, self.shape).is_some()) {
                "; x and y may be swapped"
            } else if !is_converted && could_be_degrees(given) && self.raster.system.is_projected()
            {
                "; columns of degrees must be called lon and lat"
            } else {
                ""
            };
            format!(
                "{given_as}{}, outside the map, which has {extent}{hint}",
                on_map.unwrap_or_default()
            )
        })
    }

    /// The cells of some shapes. Only their vertices are converted, as in GDAL.
    pub(super) fn runs(&self, shapes: &[Shape]) -> Vec<Run> {
        let mut runs = Vec::new();
        for shape in shapes {
            match shape {
                Shape::Line(line) if line.len() == 1 => {
                    let spot =
                        self.converted(line[0]).and_then(|it| self.raster.spot(it, self.shape));
                    cover::line(spot.as_slice(), self.shape, &mut runs);
                }
                Shape::Line(line) => {
                    let copies = self.raster.shifts().filter_map(|east| self.spots(line, east));
                    copies.for_each(|line| cover::line(&line, self.shape, &mut runs));
                }
                Shape::Polygon(rings) => {
                    let copy = |east| rings.iter().map(|ring| self.spots(ring, east)).collect();
                    let copies = self.raster.shifts().filter_map(copy);
                    copies.for_each(|rings: Vec<_>| cover::polygon(&rings, self.shape, &mut runs));
                }
            }
        }
        cover::merged(runs)
    }

    /// The points in rows and columns, once they are moved so far east.
    fn spots(&self, points: &[Point], east: f64) -> Option<Vec<Point>> {
        let spot = |(x, y)| self.raster.unbounded_spot((x + east, y));
        points.iter().map(|&point| self.converted(point).map(spot)).collect()
    }

    fn converted(&self, point: Point) -> Option<Point> {
        self.conversion.as_ref().map_or(Some(point), |conversion| conversion.apply(point))
    }
}

/// From the system of this name to the raster's, unless none is needed.
fn conversion(name: &str, to: &System, notes: &mut Vec<Message>) -> Result<Option<Conversion>> {
    if code_in(name).is_some_and(|code| to.epsg() == Some(code)) {
        return Ok(None);
    } else if !to.is_known() {
        notes.push(
            "took its coordinates as the raster's own, as that has no coordinate system".into(),
        );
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
