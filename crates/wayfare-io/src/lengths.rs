//! How long a raster's cells are on the ground.

use std::sync::{Mutex, PoisonError};

use proj4rs_geodesic::Geodesic;
use rustc_hash::FxHashMap;
use wayfare::{RowLengths, Value};

use crate::system::Conversion;
use crate::{Error, Georeference, Message, Result, message};

/// A projection gets a note if a length on it is out by more than this share.
const MOST_STRETCH: f64 = 0.02;
/// The length in metres over which that is measured.
const PROBE: f64 = 10.0;

/// With no coordinate system, cells smaller than the first size are most likely in degrees. So are
/// those up to the second, unless a corner is at the origin, as that of a made-up raster is.
const SUSPECT_SIZES: [f64; 2] = [0.01, 1.0];

/// The solver asks many times for the lengths of moves up to this many cells along each axis.
const SHORT_MOVE: usize = 2;

/// The `(height, width)` of a cell in the middle of a raster, and the lengths that differ by row.
type Lengths = ((f64, f64), Option<RowLengths>);

/// The lengths on a raster of this shape: in its own unit, or in metres if that is an angle.
pub(crate) fn measure(
    place: &Georeference,
    shape: (usize, usize),
    notes: &mut Vec<Message>,
) -> Result<Lengths> {
    let (Georeference { per_col, per_row, .. }, (height, width)) = (place, size(place, (1.0, 1.0)));
    if (per_col.0 * per_row.0 + per_col.1 * per_row.1).abs() > 1e-6 * height * width {
        notes.push("took the cells as rectangles, though they are sheared".into());
    }
    match place.system.degrees_per_unit() {
        Some(degrees) => return on_globe(place, shape, degrees, notes),
        None if place.system.is_known() => notes.extend(stretch_note(place, shape)),
        None => notes.extend(degrees_note(place, shape)),
    }
    Ok(((height, width), None))
}

/// The `(height, width)` of a cell, given the lengths of a unit of x and of y.
fn size(place: &Georeference, unit: (f64, f64)) -> (f64, f64) {
    let length = |(x, y): (f64, f64)| (x * unit.0).hypot(y * unit.1);
    (length(place.per_row), length(place.per_col))
}

fn on_globe(
    place: &Georeference,
    (rows, cols): (usize, usize),
    degrees: f64,
    notes: &mut Vec<Message>,
) -> Result<Lengths> {
    let latitude = place.point((rows as f64 / 2.0, cols as f64 / 2.0)).1 * degrees;
    if !(-90.0..=90.0).contains(&latitude) {
        let expected = "-90 to 90, since the coordinate system is in degrees";
        return Err(Error::invalid("the middle latitude", Value::from(latitude), expected));
    }
    let ellipsoid = place.system.ellipsoid();
    let (east, north) = metres_per_degree(&ellipsoid, latitude);
    let cell_size @ (height, width) = size(place, (east * degrees, north * degrees));
    let follows_parallels = place.per_col.1 == 0.0 && place.per_row.0 == 0.0;
    let rest = match follows_parallels {
        true => "and each other row has its own size",
        false => "and so is every other, as the rows do not follow parallels (gdalwarp makes them)",
    };
    notes.push(message!("; `cell_size` overrides this").after(format!(
        "turned degrees into metres at latitude {latitude:.2}: \
         a cell is {height:.2} high and {width:.2} wide, {rest}"
    )));
    if (cols as f64 - 0.5) * place.per_col.0.abs() * degrees > 360.0 {
        let note = "spans more than 360 degrees, so its edges are not joined; crop it to 360";
        notes.push(note.into());
    }
    Ok((cell_size, follows_parallels.then(|| geodesics(place, ellipsoid, degrees))))
}

/// The metres in a degree of longitude and in a degree of latitude.
fn metres_per_degree(ellipsoid: &Geodesic, latitude: f64) -> (f64, f64) {
    let (sin, cos) = latitude.to_radians().sin_cos();
    let eccentricity_squared = ellipsoid.f() * (2.0 - ellipsoid.f());
    let squeeze = 1.0 - eccentricity_squared * sin * sin;
    let east_west_radius = ellipsoid.a() / squeeze.sqrt();
    let north_south_radius = east_west_radius * (1.0 - eccentricity_squared) / squeeze;
    ((east_west_radius * cos).to_radians(), north_south_radius.to_radians())
}

/// The geodesics between the centres of cells.
fn geodesics(place: &Georeference, ellipsoid: Geodesic, degrees: f64) -> RowLengths {
    let (first, per_row, per_col) = (place.origin.1, place.per_row.1, place.per_col.0);
    let latitude = move |row| ((first + (row as f64 + 0.5) * per_row) * degrees).clamp(-90.0, 90.0);
    let known = Mutex::new(FxHashMap::default());
    RowLengths::new(move |row, other, cols| {
        let (upper, lower) = (row.min(other), row.max(other));
        let east = f64::from(cols) * per_col * degrees;
        let length = || ellipsoid.inverse(latitude(upper), 0.0, latitude(lower), east).0;
        if (lower - upper).max(cols as usize) > SHORT_MOVE {
            return length();
        }
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry((upper, lower, cols)).or_insert_with(length)
    })
}

fn degrees_note(place: &Georeference, shape: (usize, usize)) -> Option<Message> {
    let ([west, east], [south, north]) = place.bounds(shape);
    let (height, width) = size(place, (1.0, 1.0));
    let fits_globe = west >= -180.0 - width
        && east <= 360.0 + width
        && south >= -90.0 - height
        && north <= 90.0 + height;
    let is_made_up = west == 0.0 && (south == 0.0 || north == 0.0);
    let is_world = (east - west - 360.0).abs() <= width;
    let is_fine = width < SUSPECT_SIZES[0] || (width <= SUSPECT_SIZES[1] && !is_made_up);
    (fits_globe && (is_world || is_fine)).then(|| {
        message!(
            "has no coordinate system; if its cells are in degrees, give it one \
             (gdal_translate -a_srs EPSG:4326), or give `cell_size` in metres"
        )
    })
}

fn stretch_note(place: &Georeference, shape: (usize, usize)) -> Option<Message> {
    let Some(conversion) = Conversion::to_degrees(&place.system) else {
        let note =
            "kept the map's units, but cannot tell from its system how true they are to the ground";
        return place.system.is_projected().then(|| note.into());
    };
    let ratios = stretches(place, shape, &conversion);
    let worst = ratios.into_iter().max_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()))?;
    let how = if worst > 1.0 { "stretches" } else { "shrinks" };
    ((worst - 1.0).abs() > MOST_STRETCH).then(|| {
        let fault = format!("its projection {how} the ground, to {worst:.2} times its true length");
        format!("{fault}; lengths stay in map units (gdalwarp converts it to a local system)")
            .into()
    })
}

/// Lengths on the map over those on the ground, in several directions at places all over it.
fn stretches(place: &Georeference, (rows, cols): (usize, usize), globe: &Conversion) -> Vec<f64> {
    let ellipsoid = place.system.ellipsoid();
    let step = PROBE / place.system.metres_per_unit().unwrap_or(1.0);
    // The corners of a world map may be off the globe, where a projection gives nonsense.
    let degrees = |(x, y): (f64, f64)| {
        let found = globe.apply((x, y))?;
        globe
            .undo(found)
            .filter(|back| (back.0 - x).hypot(back.1 - y) < step / 1e3)
            .and(Some(found))
    };
    let ratio = |(x, y): (f64, f64), heading: f64| {
        let (north, east) = heading.to_radians().sin_cos();
        let (from, to) = (degrees((x, y))?, degrees((x + east * step, y + north * step))?);
        Some(PROBE / ellipsoid.inverse(from.1, from.0, to.1, to.0).0)
    };
    let spread = |count: usize| (0..=4).map(move |quarter| (count - 1) * quarter / 4);
    let points = spread(rows).flat_map(|row| spread(cols).map(move |col| place.centre((row, col))));
    points.flat_map(|at| [0.0, 45.0, 90.0, 135.0].map(|it| ratio(at, it))).flatten().collect()
}
