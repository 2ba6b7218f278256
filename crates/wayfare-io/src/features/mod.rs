//! Points, lines and polygons from a GIS, as cells of a raster.

mod cover;
mod geojson;
mod placement;
mod table;

use std::ops::Range;

use wayfare::{Position, Value};

use crate::budget::check_memory;
use crate::text::{printable, quote, with_text};
use crate::{Error, Map, Message, Result, message};
pub(crate) use placement::Placement;
pub(crate) use table::Table;

/// What a byte of the file takes once it is parsed, at most.
const BYTES_PER_BYTE: u64 = 16;

/// The first bytes of other files of features.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"SQLite format", "a GeoPackage"),
    (b"\0\0\x27\x0a", "a shapefile"),
    (b"PK\x03\x04", "a ZIP archive, such as KMZ or XLSX"),
    (b"fgb\x03", "FlatGeobuf"),
    (b"PAR1", "Parquet"),
    (b"<", "XML, such as KML or GPX"),
];

/// The features of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Features {
    /// Each feature, in order.
    pub rows: Vec<Feature>,
    /// What was skipped or assumed, for the user to see.
    pub messages: Vec<Message>,
    /// Which features cover no cell, if any do not.
    pub misses: Option<Message>,
}

/// One feature on a raster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Feature {
    /// What it holds in the field that was asked for.
    pub id: Option<String>,
    runs: Vec<Run>,
}

/// A row, and some adjoining columns.
type Run = (usize, Range<usize>);

impl Feature {
    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Position> {
        self.runs.iter().flat_map(|(row, cols)| cols.clone().map(|col| (*row, col)))
    }

    /// The number of its cells.
    pub fn area(&self) -> usize {
        self.runs.iter().map(|run| run.1.len()).sum()
    }
}

type Point = (f64, f64);

/// A point is a line of one point. A polygon is its rings.
#[derive(Clone, Debug)]
enum Shape {
    Line(Vec<Point>),
    Polygon(Vec<Vec<Point>>),
}

/// A feature in the file's coordinates.
struct Drawn {
    /// Where in the file it is, as `line 3`.
    place: String,
    id: Option<String>,
    shapes: Vec<Shape>,
}

impl Drawn {
    fn outlines(&self) -> impl Iterator<Item = &Vec<Point>> {
        self.shapes.iter().flat_map(|shape| match shape {
            Shape::Line(line) => std::slice::from_ref(line),
            Shape::Polygon(rings) => rings,
        })
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.outlines().flatten().copied()
    }
}

/// What a reader finds in a file.
struct Layer {
    frame: Frame,
    drawn: Vec<Drawn>,
    /// The names of the fields.
    fields: Vec<String>,
}

/// The coordinate system of a file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Frame {
    /// That of the raster.
    Raster,
    /// Longitude and latitude on WGS 84.
    Degrees,
    /// The one of this name, or well-known text.
    Named(String),
}

/// Reads GeoJSON, or CSV with the columns `x,y` or `lon,lat`, and finds each feature on `map`. A
/// point is its cell, a polygon the cells whose centres it holds, and a line the cells that it
/// touches, with no diagonal gap. `id` is the field that names the features.
///
/// ```
/// let raster = b"ncols 2\nnrows 1\nxllcorner 100\nyllcorner 0\ncellsize 10\n1 1\n";
/// let map = wayfare_io::read_map("map.asc", raster, &Default::default())?;
/// let file = b"name,x,y\nmill,112,3\n";
/// let mill = &wayfare_io::read_features("p.csv", file, &map, Some("name"), u64::MAX)?.rows[0];
/// assert_eq!((mill.id.as_deref(), mill.cells().next()), (Some("mill"), Some((0, 1))));
/// # Ok::<(), wayfare_io::Error>(())
/// ```
///
/// # Errors
///
/// If the file is neither, lacks the field, or needs more than `max_memory`; if the map is not
/// georeferenced; or if the file's coordinates cannot be converted to the map's.
pub fn read_features(
    name: &str,
    bytes: &[u8],
    map: &Map,
    id: Option<&str>,
    max_memory: u64,
) -> Result<Features> {
    let in_file = |error: Error| error.in_file(name);
    if let Some((_, kind)) = FOREIGN.iter().find(|it| bytes.starts_with(it.0)) {
        let command = format!("ogr2ogr -t_srs EPSG:4326 features.geojson {}", printable(name));
        let expected = format!("GeoJSON or CSV; convert it with {command}");
        return Err(in_file(Error::invalid("the file", kind, expected)));
    }
    check_memory(bytes.len() as u64 * BYTES_PER_BYTE, max_memory).map_err(in_file)?;
    with_text(name, bytes, |text| read(name, text, map, id))
}

fn read(name: &str, text: &str, map: &Map, id: Option<&str>) -> Result<Features> {
    let mut notes = Vec::new();
    let Layer { frame, drawn, fields } = match text.trim_start().starts_with(['{', '[']) {
        true => geojson::read(text, id, &mut notes)?,
        false => table::read(text, id, &mut notes)?,
    };
    id.map_or(Ok(()), |id| check_names(id, &drawn, &fields))?;
    let placement = Placement::new(&frame, map, &mut notes)?;
    let placed = |it: &Drawn| Feature { id: it.id.clone(), runs: placement.runs(&it.shapes) };
    let rows: Vec<_> = drawn.iter().map(placed).collect();
    // A feature with one shape covers no cell in that case, which `misses` tells.
    let is_cut = |(drawn, feature): &(&Drawn, &Feature)| {
        drawn.shapes.len() > 1
            && !feature.runs.is_empty()
            && drawn.points().any(|point| placement.converted(point).is_none())
    };
    if let Some((first, _)) = drawn.iter().zip(&rows).find(is_cut) {
        let fault = "left out the parts that have a point with no place in the raster's system";
        notes.push(format!("{fault}, the first in {}", first.place).into());
    }
    let missed = drawn.iter().zip(&rows).filter(|it| it.1.runs.is_empty()).map(|it| it.0);
    let misses = misses(&missed.collect::<Vec<_>>(), rows.len(), &placement);
    let messages = notes.into_iter().map(|note| note.about(name)).collect();
    Ok(Features { rows, messages, misses: misses.map(|it| Message::from(it).about(name)) })
}

fn misses(missed: &[&Drawn], total: usize, placement: &Placement) -> Option<String> {
    let first = missed.first()?;
    let outlines: Vec<_> = first.outlines().cloned().map(Shape::Line).collect();
    let cause = match first.points().next().map(|point| placement.cell(point)) {
        None => "has no geometry".to_owned(),
        Some(Err(outside)) if placement.runs(&outlines).is_empty() => format!("is at {outside}"),
        Some(_) => "holds the centre of none".to_owned(),
    };
    let count = match (missed.len(), total) {
        (_, 1) => "the feature covers".to_owned(),
        (1, _) => format!("1 of {total} features covers"),
        (count, _) => format!("{count} of {total} features cover"),
    };
    Some(format!("{count} no cell; {} {cause}", first.place))
}

fn spelt((x, y): Point) -> String {
    format!("({}, {})", Value::from(x), Value::from(y))
}

fn could_be_degrees((x, y): Point) -> bool {
    x.abs() <= 360.0 && y.abs() <= 90.0
}

/// Some feature must have a name in the field `id`, and each name must have been decoded.
fn check_names(id: &str, drawn: &[Drawn], fields: &[String]) -> Result<()> {
    let mut names = drawn.iter().filter_map(|it| it.id.as_deref()).peekable();
    if names.peek().is_none() && !drawn.is_empty() {
        let fields: Vec<_> = fields.iter().take(12).map(|it| quote(it)).collect();
        let expected = match &fields[..] {
            [] => message!("a file with fields, for `id`"),
            _ => message!("`id` to name one of {}", fields.join(", ")),
        };
        let what = format!("the field {}", quote(id));
        return Err(Error::invalid(what, "missing or empty", expected));
    }
    let garbled = names.find(|name| name.contains(char::REPLACEMENT_CHARACTER));
    garbled.map_or(Ok(()), |name| Err(Error::invalid("a name", name, "text")))
}
