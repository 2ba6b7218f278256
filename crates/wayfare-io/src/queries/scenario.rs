//! The scenarios of the Moving AI benchmarks, in which x is the column.

use wayfare::{Board, Position};

use super::index;
use crate::text::{Separator, is_number};
use crate::{Error, Result};

/// Bucket, map, width, height, start x and y, goal x and y, length.
const FIELDS: usize = 9;

pub(super) fn is_version(line: &str) -> bool {
    let words: Vec<_> = Separator::Spaces.split(line).take(3).collect();
    matches!(words[..], [word, number] if word.eq_ignore_ascii_case("version") && is_number(number))
}

/// Whether a line is numbers but for the name of a map in second place.
pub(super) fn is_row(line: &str) -> bool {
    let fields = fields(line);
    fields.len() == FIELDS && fields.iter().enumerate().all(|(at, it)| is_number(it) != (at == 1))
}

/// Spaces or tabs part the fields, unless the file has been through a spreadsheet.
fn fields(line: &str) -> Vec<&str> {
    let has_all = |separator: &Separator| separator.split(line).count() >= FIELDS;
    Separator::ALL.into_iter().find(has_all).unwrap_or(Separator::Spaces).split(line).collect()
}

/// A row is read from the right, because the name of the map may have spaces.
pub(super) fn query(line: &str, board: &Board) -> Result<(Position, Position)> {
    if board.floors().is_some() {
        return Err(Error::invalid("the query", "of a flat scenario", "CSV with floors"));
    }
    let fields = fields(line);
    let [_, _, .., width, height, from_x, from_y, to_x, to_y, _] = fields[..] else {
        let expected = format!("{FIELDS}, as in a Moving AI scenario");
        return Err(Error::invalid("the number of fields", fields.len(), expected));
    };
    let (width, height) = (index("the width", width)?, index("the height", height)?);
    if (height, width) != (board.rows(), board.cols()) {
        let found = format!("{width} wide and {height} high");
        let expected = format!("{} and {}, like the map given", board.cols(), board.rows());
        return Err(Error::invalid("the scenario's map", found, expected));
    }
    let start = (index("the start's y", from_y)?, index("the start's x", from_x)?);
    Ok((start, (index("the goal's y", to_y)?, index("the goal's x", to_x)?)))
}
