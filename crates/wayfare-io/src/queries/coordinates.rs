//! Queries whose ends are points on a raster.

use super::csv::{ENDS, names_index};
use super::{Queries, read_queries};
use crate::features::{Placement, Table};
use crate::text::with_text;
use crate::{Error, Map, Result};

/// As [`read_queries`], but on a georeferenced map the columns may also be `from_x`, `from_y`,
/// `to_x` and `to_y`, or the same with `lon` and `lat`.
///
/// # Errors
///
/// As for [`read_queries`], or if degrees cannot be converted to the map's coordinates.
pub fn read_queries_on(name: &str, bytes: &[u8], map: &Map) -> Result<Queries> {
    let read = |text: &str| read(name, text, map).map_err(|error| error.in_file(name));
    let points = map.georeference.as_ref().map(|_| with_text(name, bytes, read)).transpose()?;
    points.flatten().map_or_else(|| read_queries(name, bytes, &map.board), Ok)
}

fn read(name: &str, text: &str, map: &Map) -> Result<Option<Queries>> {
    let table = Table::find(text, ENDS)?.filter(|table| !table.header.iter().any(names_index));
    let Some(mut table) = table else { return Ok(None) };
    let placement = Placement::new(&table.frame, map, &mut table.notes)?;
    let cell = |what, point| {
        placement.cell(point).map_err(|outside| Error::invalid(what, outside, "a point on it"))
    };
    let query = |row| {
        let [from, to] = table.points(&row)?;
        Ok((cell("the start", from)?, cell("the goal", to)?))
    };
    let placed = |(line, row)| query(row).map_err(|it: Error| it.in_file(name).on_line(line));
    let rows = table.rows().map(placed).collect();
    let notes = table.notes.into_iter().map(|note| note.about(name).to_string()).collect();
    Ok(Some(Queries { rows, notes }))
}
