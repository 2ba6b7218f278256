//! The size of a cell on the ground.

use wayfare::Value;

use super::context::Context;
use crate::{Error, Georeference, Result, message};

/// The semi-major axis of the WGS 84 ellipsoid in metres, and its eccentricity squared.
const EQUATOR_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// A raster with no coordinate system and cells smaller than this is most likely in degrees.
const SUSPECT_SIZE: f64 = 0.01;

/// The EPSG code of the projection of web maps, whose metres are true only at the equator.
const WEB_MERCATOR: u32 = 3857;

/// The `(height, width)` of a cell, in the raster's own units unless those are degrees.
pub(super) fn cell_size(
    georeference: &Georeference,
    (rows, cols): (usize, usize),
    context: &mut Context,
) -> Result<(f64, f64)> {
    let Georeference { per_col, per_row, system, .. } = georeference;
    let size = |unit: (f64, f64)| {
        let length = |(x, y): (f64, f64)| (x * unit.0).hypot(y * unit.1);
        (length(*per_row), length(*per_col))
    };
    let plain @ (height, width) = size((1.0, 1.0));
    if (per_col.0 * per_row.0 + per_col.1 * per_row.1).abs() > 1e-6 * height * width {
        context.note("took the cells as rectangles, though they are sheared");
    }
    let (longitude, latitude) = georeference.point((rows as f64 / 2.0, cols as f64 / 2.0));
    if !system.is_in_degrees() {
        let could_be_degrees =
            width < SUSPECT_SIZE && longitude.abs() <= 360.0 && latitude.abs() < 90.0;
        if could_be_degrees && !system.is_known() {
            context.note(message!(
                "has no coordinate system; if its cells are in degrees, give `cell_size` in metres"
            ));
        } else if georeference.epsg() == Some(WEB_MERCATOR) {
            context.note("is in Web Mercator, which overstates lengths away from the equator");
        }
        return Ok(plain);
    }
    if !(-90.0..=90.0).contains(&latitude) {
        let expected = "-90 to 90, since the coordinate system is in degrees";
        return Err(Error::invalid("the middle latitude", Value::from(latitude), expected));
    }
    let (height, width) = size(metres_per_degree(latitude));
    context.note(message!("unless `cell_size` is given").after(format!(
        "turned degrees into metres at latitude {latitude:.2}: \
         a cell is {height:.2} high and {width:.2} wide, "
    )));
    Ok((height, width))
}

/// The metres in a degree of longitude and in a degree of latitude.
fn metres_per_degree(latitude: f64) -> (f64, f64) {
    let (sin, cos) = latitude.to_radians().sin_cos();
    let squeeze = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let east_west_radius = EQUATOR_RADIUS / squeeze.sqrt();
    let north_south_radius = east_west_radius * (1.0 - ECCENTRICITY_SQUARED) / squeeze;
    ((east_west_radius * cos).to_radians(), north_south_radius.to_radians())
}
