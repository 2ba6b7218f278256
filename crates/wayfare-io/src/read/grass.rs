//! GRASS ASCII grids, which differ from ESRI's in their header: it gives the four edges.

use super::context::Context;
use super::header::{self, Grid, Header};
use crate::system::System;
use crate::text::{Line, parse_number};
use crate::{Error, Result};

/// `type` says how GRASS is to store the numbers, and means nothing here.
const KEYWORDS: [&str; 9] =
    ["north", "south", "east", "west", "rows", "cols", "null", "type", "multiplier"];

pub(super) fn is_grass(text: &str) -> bool {
    let has = |names| header::values(text, names).next().is_some();
    has(&["north", "south"]) && has(&["rows", "cols"])
}

pub(super) fn grid<'a>(lines: &'a [Line<'a>], context: &mut Context) -> Result<Grid<'a>> {
    let header = Header::read(lines, &KEYWORDS, "a GRASS ASCII grid", context)?;
    let shape = (header.count("rows")?, header.count("cols")?);
    locate(&header, shape, context)?;
    let multiplier = match header.text("multiplier") {
        Some(_) => header.number("multiplier", "a number", parse_number)?,
        None => 1.0,
    };
    Ok(Grid { shape, nodata: header.text("null").or(Some("*")), multiplier, body: header.body })
}

fn locate(header: &Header, (rows, cols): (usize, usize), context: &mut Context) -> Result<()> {
    let edge = |name, sides| {
        header.number(name, "a number, or an angle such as 45:30N", |it| {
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
        let expected = "north above south, and east above west";
        return Err(Error::invalid("the region", "empty", expected));
    }
    let (width, height) = ((east - west) / cols as f64, (north - south) / rows as f64);
    context.metadata.affine = Some([width, 0.0, west, 0.0, -height, north]);
    // GRASS writes angles only for latitude and longitude. A side file may name another datum.
    if is_in_degrees {
        context.metadata.system.get_or_insert(System::named("EPSG:4326")?);
    }
    Ok(())
}

/// Degrees, perhaps minutes and seconds, and the letter of the positive or the negative side.
fn angle(text: &str, [positive, negative]: [char; 2]) -> Option<f64> {
    let text = text.to_ascii_uppercase();
    let sign = if text.ends_with(negative) { -1.0 } else { 1.0 };
    let parts = text.strip_suffix([positive, negative])?.splitn(3, ':');
    parts.zip([1.0, 60.0, 3600.0]).map(|(part, unit)| Some(sign * parse_number(part)? / unit)).sum()
}
