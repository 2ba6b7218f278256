//! Points in CSV, under a header that names their coordinates.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{Drawn, Frame, Point, Shape, could_be_degrees, no_field, spelt};
use crate::text::{is_rule, parse_number, quote};
use crate::{Error, Message, Result};

/// The names of the two coordinates, without capitals or punctuation.
const AXES: [(Frame, [&[&str]; 2]); 2] = [
    (
        Frame::Raster,
        [&["x", "easting", "xcoord", "pointx"], &["y", "northing", "ycoord", "pointy"]],
    ),
    (
        Frame::Degrees,
        [
            &["lon", "long", "lng", "longitude", "decimallongitude"],
            &["lat", "latitude", "decimallatitude"],
        ],
    ),
];

/// The header is among this many records.
const MAX_TITLE: usize = 20;

/// Rows that each hold `N` points.
pub(crate) struct Table<'a, const N: usize> {
    pub(crate) frame: Frame,
    pub(crate) header: StringRecord,
    pub(crate) notes: Vec<Message>,
    text: &'a str,
    separator: u8,
    /// The number of records above the header.
    title: usize,
    /// The fields that hold the coordinates of each point.
    places: [[usize; 2]; N],
}

impl<'a, const N: usize> Table<'a, N> {
    /// The table, if there is a header for it. Each of `points` lists the words that may come
    /// before or after the name of a coordinate, as `from` does in `from_x`.
    pub(crate) fn find(text: &'a str, points: [&[&str]; N]) -> Result<Option<Self>> {
        for separator in *b"\t;,| " {
            for (title, (line, header)) in records(text, separator).take(MAX_TITLE).enumerate() {
                let found = |(frame, axes)| Some((frame, places(&header, points, axes)?));
                let mut frames = AXES.into_iter().filter_map(found);
                let Some((frame, places)) = frames.next() else { continue };
                if let Some(twice) = places.as_flattened().iter().find(|it| it.len() > 1) {
                    let what = format!("the number of columns like {}", quote(&header[twice[0]]));
                    return Err(Error::invalid(what, twice.len(), "1").on_line(line));
                }
                let notes = [
                    (title > 0).then(|| format!("skipped the title above line {line}").into()),
                    frames
                        .next()
                        .map(|_| "read x and y, and not the longitude and latitude".into()),
                ];
                let notes = notes.into_iter().flatten().collect();
                let places = places.map(|point| point.map(|places| places[0]));
                return Ok(Some(Self { frame, header, notes, text, separator, title, places }));
            }
        }
        Ok(None)
    }

    /// The rows below the header, each with its line.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (usize, StringRecord)> {
        let rows = records(self.text, self.separator).skip(self.title + 1);
        rows.filter(|(_, row)| !row[0].starts_with("# ") || self.points(row).is_ok())
    }

    pub(crate) fn points(&self, row: &StringRecord) -> Result<[Point; N]> {
        // With more fields than names, the columns may have slipped.
        if row.iter().skip(self.header.len()).any(|field| !field.is_empty()) {
            let expected = format!("{}, as in the header", self.header.len());
            return Err(Error::invalid("the number of fields", row.len(), expected));
        }
        let coordinate = |place: usize| {
            let field = row.get(place).unwrap_or("");
            let number = parse_number(&field.trim_end_matches('°').replace(',', "."));
            let what = || format!("the column {}", quote(&self.header[place]));
            let expected = "a number, with no mark between thousands";
            number
                .filter(|it| it.is_finite())
                .ok_or_else(|| Error::invalid(what(), quote(field), expected))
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
pub(super) fn read(
    text: &str,
    id: Option<&str>,
    notes: &mut Vec<Message>,
) -> Result<(Frame, Vec<Drawn>)> {
    let Some(mut table) = Table::find(text, [&[""]])? else {
        let first =
            text.lines().find(|line| !line.trim().is_empty()).map_or("missing".into(), quote);
        return Err(Error::invalid(
            "the header",
            first,
            "x,y or lon,lat among its columns; or GeoJSON",
        ));
    };
    let place_of = |id: &str| {
        let place = table.header.iter().position(|name| name.eq_ignore_ascii_case(id));
        place.ok_or_else(|| no_field(id, table.header.iter()))
    };
    let id = id.map(place_of).transpose()?;
    let drawn = table.rows().map(|(line, row)| {
        let point = table.points(&row).map_err(|error| error.on_line(line))?;
        let id = id.and_then(|place| row.get(place)).filter(|it| !it.is_empty()).map(String::from);
        Ok(Drawn { place: format!("line {line}"), id, shapes: vec![Shape::Line(point.into())] })
    });
    let drawn = drawn.collect::<Result<_>>()?;
    notes.append(&mut table.notes);
    Ok((table.frame, drawn))
}

/// The records that hold something, each with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let numbered = records.map(move |record| {
        // A record's position is that of any blank lines above it.
        let (line, byte) = record.position().map_or((0, 0), |it| (it.line(), it.byte()));
        let blanks = text.bytes().skip(byte as usize).take_while(|&it| it == b'\n').count();
        let is_padded = separator == b' ';
        let fields = record.iter().filter(|field| !(is_padded && field.is_empty()));
        (line as usize + blanks, fields.collect::<StringRecord>())
    });
    numbered.filter(|(_, record)| record.iter().any(|field| !field.is_empty() && !is_rule(field)))
}

/// The fields whose names fit each coordinate of each point, if every one has some.
fn places<const N: usize>(
    header: &StringRecord,
    points: [&[&str]; N],
    axes: [&[&str]; 2],
) -> Option<[[Vec<usize>; 2]; N]> {
    // A unit may follow in brackets.
    let plain = |name: &str| {
        let name = name.split(['(', '[']).next().unwrap_or(name);
        name.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase()
    };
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
