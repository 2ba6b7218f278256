//! Points in CSV, under a header that names their coordinates.

use super::{Drawn, Frame, Layer, Point, Shape, could_be_degrees, spelt};
use crate::text::{
    Line, MAX_TITLE_LINES, Separator, folded, lines, parse_number, quote, unruled_records,
};
use crate::{Error, Message, Result};

/// The names of the two coordinates, without capitals or punctuation.
type Axes = [&'static [&'static str]; 2];
const OWN: Axes = [&["x", "easting", "xcoord", "pointx"], &["y", "northing", "ycoord", "pointy"]];
const DEGREES: Axes = [
    &["lon", "long", "lng", "longitude", "decimallongitude"],
    &["lat", "latitude", "decimallatitude"],
];

/// Rows that each hold `N` points.
pub(crate) struct Table<'a, const N: usize> {
    pub(crate) frame: Frame,
    pub(crate) header: Vec<&'a str>,
    pub(crate) notes: Vec<Message>,
    body: Vec<Line<'a>>,
    separator: Separator,
    /// The fields that hold the coordinates of each point.
    places: [[usize; 2]; N],
}

impl<'a, const N: usize> Table<'a, N> {
    /// The table, if there is a header for it. Each of `points` lists the words that may come
    /// before or after the name of a coordinate, as `from` does in `from_x`.
    pub(crate) fn find(text: &'a str, points: [&[&str]; N]) -> Result<Option<Self>> {
        let all = unruled_records(text);
        for (title, line) in all.iter().enumerate().take(MAX_TITLE_LINES) {
            for separator in Separator::ALL {
                let header: Vec<_> = separator.split(line.text).collect();
                let [own, degrees] = [OWN, DEGREES].map(|axes| places(&header, points, axes));
                let Some(places) = own.as_ref().or(degrees.as_ref()) else { continue };
                if let Some(twice) = places.as_flattened().iter().find(|it| it.len() > 1) {
                    let what = format!("the number of columns like {}", quote(header[twice[0]]));
                    return Err(Error::invalid(what, twice.len(), "1").on_line(line.number));
                }
                let mut notes = Vec::new();
                if title > 0 {
                    notes.push(format!("skipped the title above line {}", line.number).into());
                }
                if own.is_some() && degrees.is_some() {
                    notes.push("read x and y, and not the longitude and latitude".into());
                }
                let frame = if own.is_some() { Frame::Raster } else { Frame::Degrees };
                let places = places.each_ref().map(|[x, y]| [x[0], y[0]]);
                let body = all[title + 1..].to_vec();
                return Ok(Some(Self { frame, header, notes, body, separator, places }));
            }
        }
        Ok(None)
    }

    /// The rows below the header, without the comments.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &Line<'a>> {
        self.body.iter().filter(|row| !row.text.starts_with("# ") || self.points(row).is_ok())
    }

    pub(crate) fn points(&self, row: &Line) -> Result<[Point; N]> {
        let fields: Vec<_> = self.separator.split(row.text).collect();
        self.parse(&fields).map_err(|error| error.on_line(row.number))
    }

    fn parse(&self, fields: &[&str]) -> Result<[Point; N]> {
        // With more fields than names, the columns may have slipped.
        if fields.iter().skip(self.header.len()).any(|field| !field.is_empty()) {
            let expected = format!("{}, as in the header", self.header.len());
            return Err(Error::invalid("the number of fields", fields.len(), expected));
        }
        let coordinate = |place: usize| {
            let field = fields.get(place).unwrap_or(&"");
            let number = parse_number(&field.trim_end_matches('°').replace(',', "."));
            number.filter(|it| it.is_finite()).ok_or_else(|| {
                let what = format!("the column {}", quote(self.header[place]));
                Error::invalid(what, quote(field), "a number, with no mark between thousands")
            })
        };
        let mut points = [(0.0, 0.0); N];
        for (point, [x, y]) in points.iter_mut().zip(self.places) {
            *point = (coordinate(x)?, coordinate(y)?);
            if self.frame == Frame::Degrees && !could_be_degrees(*point) {
                let expected = "degrees; the raster's own coordinates are called x and y";
                return Err(Error::invalid("the longitude and latitude", spelt(*point), expected));
            }
        }
        Ok(points)
    }
}

/// Each row as a point.
pub(super) fn read(text: &str, id: Option<&str>, notes: &mut Vec<Message>) -> Result<Layer> {
    let Some(mut table) = Table::find(text, [&[""]])? else {
        let first = lines(text).next().map_or("missing".into(), |line| quote(line.text));
        let expected = "x,y or lon,lat among its columns; or GeoJSON";
        return Err(Error::invalid("the header", first, expected));
    };
    let id = id.and_then(|id| table.header.iter().position(|name| name.eq_ignore_ascii_case(id)));
    let drawn = table.rows().map(|row| {
        let shapes = vec![Shape::Line(table.points(row)?.into())];
        let id = id.and_then(|place| table.separator.split(row.text).nth(place));
        let id = id.filter(|it| !it.is_empty()).map(|it| it.replace("\"\"", "\""));
        Ok(Drawn { place: format!("line {}", row.number), id, shapes })
    });
    let drawn = drawn.collect::<Result<_>>()?;
    notes.append(&mut table.notes);
    let fields = table.header.into_iter().map(String::from).collect();
    Ok(Layer { frame: table.frame, drawn, fields })
}

/// The fields whose names fit each coordinate of each point, if every one has some.
fn places<const N: usize>(
    header: &[&str],
    points: [&[&str]; N],
    axes: Axes,
) -> Option<[[Vec<usize>; 2]; N]> {
    // A unit may follow in brackets.
    let plain = |name: &&str| folded(name.split(['(', '[']).next().unwrap_or(name));
    let names: Vec<_> = header.iter().map(plain).collect();
    let find = |words: &[&str], axis: &[&str]| -> Vec<_> {
        let fits = |name: &str, word: &str| {
            let rests = [name.strip_prefix(word), name.strip_suffix(word)];
            rests.iter().flatten().any(|rest| axis.contains(rest))
        };
        (0..names.len()).filter(|&place| words.iter().any(|it| fits(&names[place], it))).collect()
    };
    let places = points.map(|words| axes.map(|axis| find(words, axis)));
    places.as_flattened().iter().all(|it| !it.is_empty()).then_some(places)
}
