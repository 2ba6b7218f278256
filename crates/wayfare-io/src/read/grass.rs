//! GRASS ASCII grids, which differ from ESRI's in their header: it gives the four edges.

use wayfare::Board;

use super::asc::{self, Grid, Header};
use super::context::Context;
use super::keyword::{MAX_TITLE_LINES, keyword};
use crate::system::System;
use crate::text::{Line, lines, parse_number};
use crate::{Error, Georeference, Result};

/// `type` says how GRASS is to store the numbers, and means nothing here.
const KEYWORDS: [&str; 9] =
    ["north", "south", "east", "west", "rows", "cols", "null", "type", "multiplier"];

pub(super) fn is_grass(text: &str) -> bool {
    let has = |names| lines(text).take(MAX_TITLE_LINES).any(|it| keyword(it.text, names).is_some());
    has(&KEYWORDS[..2]) && has(&KEYWORDS[4..6])
}

pub(super) fn read(lines: &[Line], context: &mut Context) -> Result<(Board, Georeference)> {
    let (header, body) = Header::split(lines, &KEYWORDS, "a GRASS ASCII grid", context)?;
    let shape = (header.count("rows")?, header.count("cols")?);
    let georeference = georeference(&header, shape)?;
    let multiplier = match header.text("multiplier") {
        Some(_) => header.parsed("multiplier", "a number", parse_number)?,
        None => 1.0,
    };
    let grid = Grid { shape, nodata: header.text("null").unwrap_or("*"), multiplier };
    Ok((asc::cells(body, grid, context)?.0, georeference))
}

fn georeference(header: &Header, (rows, cols): (usize, usize)) -> Result<Georeference> {
    let edge = |name, sides| {
        header.parsed(name, "a number, or an angle such as 45:30N", |it| {
            parse_number(it).or_else(|| angle(it, sides))
        })
    };
    let (north, south) = (edge("north", ['N', 'S'])?, edge("south", ['N', 'S'])?);
    let (mut east, west) = (edge("east", ['E', 'W'])?, edge("west", ['E', 'W'])?);
    let is_in_degrees =
        KEYWORDS[..4].iter().any(|it| header.text(it).and_then(parse_number).is_none());
    if is_in_degrees && east <= west {
        east += 360.0;
    }
    if north <= south || east <= west {
        return Err(Error::invalid(
            "the region",
            "empty",
            "north above south, and east above west",
        ));
    }
    let (width, height) = ((east - west) / cols as f64, (north - south) / rows as f64);
    // GRASS writes angles only for latitude and longitude. A .prj file may name another datum.
    let system = if is_in_degrees { System::named("EPSG:4326")? } else { System::default() };
    Georeference::new((west, north), (width, 0.0), (0.0, -height), system)
}

/// Degrees, perhaps minutes and seconds, and the letter of the positive or the negative side.
fn angle(text: &str, [positive, negative]: [char; 2]) -> Option<f64> {
    let text = text.to_ascii_uppercase();
    let sign = if text.ends_with(negative) { -1.0 } else { 1.0 };
    let parts = text.strip_suffix([positive, negative])?.splitn(3, ':');
    parts.zip([1.0, 60.0, 3600.0]).map(|(part, unit)| Some(sign * parse_number(part)? / unit)).sum()
}
