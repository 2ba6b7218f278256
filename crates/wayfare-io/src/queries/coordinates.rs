//! Queries whose ends are points on a raster.

use super::Row;
use super::csv::{ENDS, names_index};
use crate::features::{Placement, Table};
use crate::text::Line;
use crate::{Error, Map, Message, Result};

/// The queries, if the map has coordinates, and the columns name those and no rows.
pub(super) fn read(text: &str, map: &Map, notes: &mut Vec<Message>) -> Result<Option<Vec<Row>>> {
    let table = if map.georeference.is_some() { Table::find(text, ENDS)? } else { None };
    let Some(mut table) = table.filter(|it| !it.header.iter().copied().any(names_index)) else {
        return Ok(None);
    };
    notes.append(&mut table.notes);
    let placement = Placement::new(&table.frame, map, notes)?;
    let query = |row: &Line| {
        let cell = |what, point| {
            let outside = |at| Error::invalid(what, at, "a point on it").on_line(row.number);
            placement.cell(point).map_err(outside)
        };
        let [from, to] = table.points(row)?;
        Ok((cell("the start", from)?, cell("the goal", to)?))
    };
    Ok(Some(table.rows().map(query).collect()))
}
