//! Maps that can be read, but were most likely not meant as they would be. What no one means is
//! refused, unless the format is given, and what few do gets a note.

use rustc_hash::FxHashSet;

use super::kind::is_drawn;
use super::labels::{counts, is_truth};
use super::size;
use crate::read::chars::{bare_width, width};
use crate::read::context::Context;
use crate::read::decimal::is_numeral;
use crate::read::table::Table;
use crate::text::{Line, Separator, has_digit, is_digits, is_number, is_rule, parse_number, quote};
use crate::{Error, Result, message};

/// The fewest rows that cannot list cells by chance.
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

/// Whether the first two columns go through cells row by row, or column by column, as in an XYZ file.
fn lists_cells(table: Table) -> bool {
    let number = |row: &Line, col| parse_number(&table.fields(row).nth(col)?.replace(',', "."));
    let is_listing = |(slow, fast): (usize, usize)| {
        // Each step from line to line: whether it is within a run, and whether it goes up.
        let step = |[a, b]: &[Line; 2]| {
            let order = |col| number(a, col)?.partial_cmp(&number(b, col)?);
            let (across, along) = (order(slow)?, order(fast)?);
            Some((across.is_eq(), across.then(along))).filter(|it| it.1.is_ne())
        };
        let (mut ways, mut counts) = ([None; 2], [0; 2]);
        let is_sorted = table.rows.array_windows().map(step).all(|step| {
            let Some((is_within, way)) = step else { return false };
            counts[usize::from(is_within)] += 1;
            *ways[usize::from(is_within)].get_or_insert(way) == way
        });
        let places =
            || FxHashSet::from_iter(table.rows.iter().map(|it| table.fields(it).nth(fast)));
        is_sorted && (1..counts[1]).contains(&counts[0]) && 2 * places().len() <= table.rows.len()
    };
    table.rows.len() >= LISTED_CELLS && [(0, 1), (1, 0)].into_iter().any(is_listing)
}

pub(super) fn about_drawing(rows: &[Line], context: &mut Context) -> Result<()> {
    note_stray_letter(rows, context);
    if context.options.format.is_some() {
        return Ok(());
    }
    note_separator(rows, context);
    if let [first, others @ ..] = rows {
        note_alien(first, others, context);
    }
    if let [others @ .., last] = rows {
        note_alien(last, others, context);
    }
    check_unnumbered(rows)?;
    size::check_single(rows)
}

/// A title, a size or a rule that is as wide as the map would be a way round its walls.
fn note_alien(line: &Line, others: &[Line], context: &mut Context) {
    let is_words = line.text.trim().contains(' ') && !line.text.contains("  ");
    if others.len() < 2 || !(is_words || is_rule(line.text)) {
        return;
    }
    let symbols: FxHashSet<_> = line.text.chars().filter(|&it| it != ' ').collect();
    if context.options.header != Some(false)
        && !symbols.iter().any(|&it| context.allows_char(it))
        && !others.iter().any(|row| row.text.contains(|it| symbols.contains(&it)))
    {
        let doubt = "though no other row has its symbols; remove it if it is no part of the map";
        context.note(format!("read line {} as cells, {doubt}", line.number));
    }
}

/// Numbers beside the rows would be cells, as would a ruler above them.
fn check_unnumbered(rows: &[Line]) -> Result<()> {
    let is_numbered = |rows: &&[Line]| {
        counts(rows.iter().map(|it| it.text.trim().split_once(' ').map_or("", |it| it.0)), 3)
    };
    let Some(rows) = [rows.get(..), rows.get(1..)].into_iter().flatten().find(is_numbered) else {
        return Ok(());
    };
    let expected = message!("a map without them (`format=chars` reads them as cells)");
    Err(Error::invalid("the first column", "row numbers", expected).on_line(rows[0].number))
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
