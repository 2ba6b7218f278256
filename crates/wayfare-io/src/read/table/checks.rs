//! Tables that can be read, but were most likely not meant as they would be.

use super::{Table, detect, is_truth};
use crate::read::context::Context;
use crate::read::decimal::{has_digit, is_numeral};
use crate::text::{Line, Separator, quote};
use crate::{Error, Result, message};

/// The fewest rows that cannot list the cells of a rectangle by chance.
const LISTED_CELLS: usize = 6;

/// Refuses what no one means, unless the format is given, and notes what few do.
pub(super) fn run(table: Table, cols: usize, context: &mut Context) -> Result<()> {
    let is_forced = context.options.format.is_some();
    if cols == 3 && !is_forced && !context.options.floors && lists_cells(table) {
        let expected = message!(
            "a row of values for each row of the map; pivot it, or make a raster of it \
                        with gdal_translate (`format=table` reads it as three columns)"
        );
        return Err(Error::invalid("the table", "a list of positions and values", expected));
    }
    let length = table.rows.first().map_or(0, |row| row.text.len());
    let is_digits =
        |row: &Line| row.text.len() == length && row.text.bytes().all(|it| it.is_ascii_digit());
    if length > 2 && table.rows.len() > 2 && table.rows.iter().all(is_digits) {
        context.note(message!(
            "read each line as one number (`format=chars` reads each digit as a cell)"
        ));
    }
    if table.sample().any(is_numeral) {
        return Ok(());
    }
    // Without numbers any field is a symbol, which weighs 1.
    let line = table.rows.last().map_or(0, |row| row.number);
    let unknown = table.sample().filter(|field| has_digit(field) && !context.allows(field));
    let dressed = unknown.clone().filter(|field| !field.starts_with(char::is_alphabetic));
    let has_wide_gaps = table.last_rows().iter().any(|row| row.text.trim().contains("  "));
    if cols == 1 && !is_forced && table.sample().any(detect::is_drawn) {
        let expected =
            message!("fields with separators (`format=chars` reads each character as a cell)");
        return Err(Error::invalid("the row", "a drawing", expected).on_line(line));
    } else if let Some(field) = dressed.clone().last()
        && !is_forced
        && 2 * dressed.count() > table.sample().count()
    {
        let expected =
            message!("a bare number (`format=table` reads such cells as symbols, which weigh 1)");
        return Err(Error::invalid("a cell", quote(field), expected));
    } else if let Some(field) = unknown.clone().next() {
        context.note(format!("read cells such as {} as symbols, which weigh 1", quote(field)));
    } else if let Some(field) = table.sample().find(|field| is_truth(field))
        && !context.options.symbols.iter().any(|named| is_truth(&named.to_string()))
    {
        context.note(message!(
            "read true and false as symbols, which both weigh 1 (`blocked={}` makes one a wall)",
            field
        ));
    } else if table.separator == Separator::Spaces && has_wide_gaps {
        context.note(message!("read spaces as separators (`format=chars` reads them as cells)"));
    }
    Ok(())
}

/// Whether the first two columns go through every cell of a rectangle, as in an XYZ file.
fn lists_cells(table: Table) -> bool {
    let field = |row: usize, col: usize| table.fields(&table.rows[row]).nth(col);
    let count = table.rows.len();
    let is_listing = |(slow, fast): (usize, usize)| {
        let run = (0..count).take_while(|&row| field(row, slow) == field(0, slow)).count();
        let follows = |row: usize| {
            let opens_run = row.is_multiple_of(run);
            field(row, fast) == field(row % run, fast)
                && field(row, fast) != field(row - 1, fast)
                && (field(row, slow) != field(row - 1, slow)) == opens_run
                && (row < 2 * run || field(row, slow) != field(row - 2 * run, slow))
        };
        (2..count).contains(&run) && count.is_multiple_of(run) && (1..count).all(follows)
    };
    count >= LISTED_CELLS && [(0, 1), (1, 0)].into_iter().any(is_listing)
}
