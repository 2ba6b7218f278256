//! Maps that can be read, but were most likely not meant as they would be. What no one means is
//! refused, unless the format is given, and what few do gets a note.

use super::kind::is_drawn;
use super::labels::is_truth;
use super::size;
use crate::read::chars::{bare_width, width};
use crate::read::context::Context;
use crate::read::decimal::is_numeral;
use crate::read::table::Table;
use crate::text::{Line, Separator, has_digit, is_digits, is_number, quote};
use crate::{Error, Result, message};

/// The fewest rows that cannot list the cells of a rectangle by chance.
const LISTED_CELLS: usize = 6;

pub(super) fn about_table(table: Table, context: &mut Context) -> Result<()> {
    let cols = table.rows.first().map_or(0, |row| table.fields(row).count());
    let is_forced = context.options.format.is_some();
    if cols == 3 && !is_forced && !context.options.floors && lists_cells(table) {
        let expected = message!(
            "a row of values for each row of the map; pivot it, or make a raster of it \
                        with gdal_translate (`format=table` reads it as three columns)"
        );
        return Err(Error::invalid("the table", "a list of positions and values", expected));
    }
    let length = table.rows.first().map_or(0, |row| row.text.len());
    let is_digit_row = |row: &Line| row.text.len() == length && is_digits(row.text);
    if length > 2 && table.rows.len() > 2 && table.rows.iter().all(is_digit_row) {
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
    if cols == 1 && !is_forced && table.sample().any(is_drawn) {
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

pub(super) fn about_drawing(rows: &[Line], context: &mut Context) -> Result<()> {
    note_stray_letter(rows, context);
    if context.options.format.is_some() {
        return Ok(());
    }
    note_separator(rows, context);
    size::check_single(rows)
}

/// Filling rows with spaces opens a way round the map, so one odd line must not be the reason for
/// it.
pub(super) fn about_filling(rows: &[Line], context: &Context) -> Result<()> {
    let Some(widest) = rows.iter().max_by_key(|row| bare_width(row)) else { return Ok(()) };
    let others = rows.iter().filter(|row| row.number != widest.number);
    let Some(usual) = others.clone().next().filter(|_| rows.len() > 2) else { return Ok(()) };
    let is_stray = width(usual) < bare_width(widest)
        && others.clone().all(|row| width(row) == width(usual) && !row.text.contains(' '));
    if !is_stray || context.options.format.is_some() {
        return Ok(());
    }
    let expected = message!(
        "{}, as on line {} (`format=chars` fills the other rows with spaces)",
        width(usual),
        usual.number
    );
    Err(Error::invalid("the row's length", bare_width(widest), expected).on_line(widest.number))
}

/// Among digits, a letter that looks like one is more likely a typo than a symbol.
fn note_stray_letter(rows: &[Line], context: &mut Context) {
    let count = |test: fn(&u8) -> bool| {
        rows.iter().map(|row| row.text.bytes().filter(test).count()).sum::<usize>()
    };
    for letter in ['O', 'o', 'I', 'l'] {
        if let Some(row) = rows.iter().find(|row| row.text.contains(letter))
            && !context.allows_char(letter)
            && count(u8::is_ascii_digit) > 3 * count(|byte| !byte.is_ascii_digit())
        {
            context.note(format!("read the letter {letter} on line {} as a symbol", row.number));
        }
    }
}

/// One mark between all the numbers, as in `7:2:3`, is more likely a separator than a symbol.
fn note_separator(rows: &[Line], context: &mut Context) {
    let is_mark = |it: char| !it.is_alphanumeric() && !it.is_whitespace() && it != '.';
    let Some(mark) = rows.first().and_then(|row| row.text.matches(is_mark).next()) else { return };
    let is_split = |row: &Line| row.text.contains(mark) && row.text.split(mark).all(is_number);
    if !context.allows(mark) && rows.iter().all(is_split) {
        context.note(format!(
            "read {mark} as a cell that weighs 1; if it separates numbers, put commas in its place"
        ));
    }
}
