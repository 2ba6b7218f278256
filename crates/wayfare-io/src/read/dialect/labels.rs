//! Cuts off what surrounds the cells of a table: a title, a header row and an index column.
//!
//! A row of cells that is skipped gives a wrong cost, so whatever could be cells stays. If it could
//! as well be labels, a note says so.

use rustc_hash::FxHashSet;

use super::kind::is_numbers;
use super::prose::{has_word, is_comment};
use super::size::preamble_length;
use crate::message;
use crate::read::cells::is_missing;
use crate::read::context::Context;
use crate::read::decimal::is_numeral;
use crate::read::table::Table;
use crate::text::{Line, MAX_TITLE_LINES, is_among, is_garbled};

/// What people and programs call a column of row numbers.
const INDEX_NAMES: [&str; 10] =
    ["", "#", "id", "idx", "index", "no", "row", "rows", "y", "unnamed: 0"];

/// The most empty columns on the left, each of which takes a pass over the rows.
const MAX_EMPTY_COLUMNS: usize = 26;

/// The fewest numbers that count up from 1 before it is worth a note. From 0 it takes one fewer.
const SUSPECT_RUN: usize = 4;

pub(super) fn trim<'a>(table: Table<'a>, context: &mut Context) -> Table<'a> {
    let table = skip_empty_columns(table, context);
    let (table, header) = skip_top(table, context);
    skip_index(table, header, context)
}

fn skip_empty_columns<'a>(mut table: Table<'a>, context: &mut Context) -> Table<'a> {
    let opens_empty = |table: Table| table.rows.len() > 1 && first_column(table).all(str::is_empty);
    while table.margin < MAX_EMPTY_COLUMNS && opens_empty(table) {
        table.margin += 1;
    }
    if table.margin > 0 {
        context.note("skipped the empty columns on the left");
    }
    let closes_empty = |row: &Line| row.text.trim_end().ends_with([',', ';']);
    if let [first, rest @ ..] = table.rows
        && !closes_empty(first)
        && rest.iter().all(closes_empty)
        && table.fields(first).count() > table.width()
    {
        context.note("skipped the empty columns on the right");
    }
    table
}

/// The table without its title and its header, and the header.
fn skip_top<'a>(table: Table<'a>, context: &mut Context) -> (Table<'a>, Option<Line<'a>>) {
    let mut above = 0;
    while above + 1 < table.rows.len() && above < MAX_TITLE_LINES {
        let rest = from_row(table, above);
        let width = from_row(rest, 1).width();
        // Floors have a size line of their own, and other numbers above them are a ragged floor.
        let could_be_row =
            |row: &Line| context.options.floors || table.fields(row).count() == width;
        match preamble_length(rest.rows, width, could_be_row) {
            0 if is_label_row(rest, context) => above += 1,
            0 => break,
            length => {
                context.note_skipped(&table.rows[..above + length], "a title");
                return skip_header(from_row(rest, length), false, context);
            }
        }
    }
    let has_header = above > 0 && fits_as_header(from_row(table, above - 1));
    let titles = above - usize::from(has_header);
    context.note_skipped(&table.rows[..titles], "a title");
    skip_header(from_row(table, titles), has_header, context)
}

fn skip_header<'a>(
    table: Table<'a>,
    has_header: bool,
    context: &mut Context,
) -> (Table<'a>, Option<Line<'a>>) {
    if context.options.header.unwrap_or(has_header) {
        context.note_skipped(&table.rows[..1], message!("a header (`header=false` keeps it)"));
        return (from_row(table, 1), Some(table.rows[0]));
    }
    let doubt = match table.rows {
        _ if context.options.header.is_some() => None,
        [first, ..] if is_suspect(table.fields(first)) => Some("counts up"),
        [_, _, _, ..] if preamble_length(table.rows, table.width(), |_| false) == 1 => {
            Some("may be the size")
        }
        [_, ..] if may_name_columns(table, context) => Some("may be names"),
        _ => None,
    };
    context.notes.extend(doubt.map(|doubt| {
        message!("read the first row as cells, though it {} (`header=true` skips it)", doubt)
    }));
    (table, None)
}

/// Whether the first row is words that occur nowhere else, above symbols that do repeat.
fn may_name_columns(table: Table, context: &Context) -> bool {
    let (mut names, mut symbols) = (FxHashSet::default(), FxHashSet::default());
    let mut below = from_row(table, 1).all_fields();
    table.fields(&table.rows[0]).all(|field| is_name(field, context) && names.insert(field))
        && names.len() > 1
        && below.clone().all(|field| !names.contains(field))
        && below.any(|field| !symbols.insert(field))
}

fn skip_index<'a>(table: Table<'a>, header: Option<Line>, context: &mut Context) -> Table<'a> {
    if context.options.index.unwrap_or_else(|| has_index(table, header, context)) {
        context.note(message!("skipped the first column, an index (`index=false` keeps it)"));
        return Table { margin: table.margin + 1, ..table };
    }
    let could_be_index = table.width() > 1
        && (is_suspect(first_column(table)) || header.is_some() && counts(first_column(table), 3));
    if context.options.index.is_none() && could_be_index {
        context.note(message!(
            "read the first column as cells, though it counts up (`index=true` skips it)"
        ));
    }
    table
}

/// Whether the first row has a field for each column. R leaves out the corner, and quotes the
/// rest; pandas prints spaces in its place.
fn fits_as_header(table: Table) -> bool {
    let (count, width) = (table.fields(&table.rows[0]).count(), from_row(table, 1).width());
    count == width || (count + 1 == width && table.rows[0].text.starts_with(['"', ' ']))
}

fn from_row(table: Table, first: usize) -> Table {
    Table { rows: &table.rows[first..], ..table }
}

fn first_column<'a>(table: Table<'a>) -> impl Iterator<Item = &'a str> + Clone {
    table.rows.iter().map(move |row| table.fields(row).next().unwrap_or(""))
}

/// Whether the first of two or more rows is a title or a header.
fn is_label_row(table: Table, context: &Context) -> bool {
    let (row, below) = (&table.rows[0], from_row(table, 1));
    let (fields, width) = (table.fields(row), below.width());
    let is_word = |field: &&str| !field.is_empty() && !context.is_cell(field);
    let words = fields.clone().filter(is_word).count();
    let numbers = fields.clone().filter(|field| is_numeral(field)).count();
    let is_set_apart = below.rows[0].number > row.number + 1;
    let is_other_width = fields.clone().count() != width;

    let is_remark = is_comment(row.text) && fields.clone().skip(1).any(|it| is_word(&it));
    if numbers_columns(table, context) || (is_remark && (numbers > 0 || is_other_width)) {
        true
    } else if below.sample().any(is_truth) && !fields.clone().any(is_truth) && numbers == 0 {
        words > 0 && !are_placeholders(fields)
    } else if !below.all_fields().any(is_numeral) {
        // Among symbols a word may be a cell, unless the cells are single characters.
        let is_terse = below.sample().all(|field| field.chars().count() == 1);
        has_word(row.text)
            && (is_terse && words > width / 2 || is_other_width && (is_terse || is_set_apart))
    } else if numbers == 0 {
        let is_lettered =
            |word: &str| word.contains(|it: char| it.is_alphanumeric() || is_garbled(it));
        let is_ruled = row.text.chars().all(|it| it.is_whitespace() || "-=_+|,;".contains(it));
        // In one column, a first word that starts like a number is more likely a typo.
        let is_typo =
            width == 1 && row.text.trim_start().starts_with(|it: char| it.is_ascii_digit());
        let is_cells = is_typo || is_numbers(row.text) || are_placeholders(fields.clone());
        is_ruled || (fields.filter(is_word).any(is_lettered) && !is_cells)
    } else {
        let opens_with_word = fields.clone().next().is_some_and(|field| !is_numeral(field));
        has_word(row.text)
            && opens_with_word
            && words >= numbers
            && (is_other_width || is_set_apart)
    }
}

/// Whether fields are marks such as `X,X,S` or `NA,NA`, where a header would have names.
fn are_placeholders<'a>(mut fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut seen = FxHashSet::default();
    fields.clone().all(|field| field.chars().count() == 1 || is_missing(field))
        && fields.any(|field| is_missing(field) || !seen.insert(field))
}

/// Whether the first row numbers the columns, as pandas does: after a corner, or after spaces in
/// its place, or without one above cells that all have a decimal point.
fn numbers_columns(table: Table, context: &Context) -> bool {
    let (row, below) = (&table.rows[0], from_row(table, 1));
    let mut fields = table.fields(row);
    if fields.clone().next() == Some("0") && counts(fields.clone(), 2) {
        let is_indented = row.text.starts_with(' ') && fields.count() + 1 == below.width();
        let is_real = |field: &str| field.contains('.') && is_numeral(field);
        return is_indented && counts(first_column(below), 1) || below.all_fields().all(is_real);
    }
    let is_corner =
        |it: &str| is_among(it, &INDEX_NAMES) || it.contains(['/', '\\']) || has_word(it);
    let has_corner = fields.next().is_some_and(|it| is_corner(it) && !context.is_cell(it));
    let index = first_column(below);
    // Counting from 1 is so common among cells that it takes more of it to convince.
    let least = if fields.clone().next() == Some("0") { 1 } else { 2 };
    let is_named =
        index.clone().all(|name| name.starts_with(char::is_alphabetic) && !is_numeral(name));
    has_corner
        && counts(fields, least)
        && (counts(index.clone(), least) || is_named && index.count() > 1)
}

fn has_index(table: Table, header: Option<Line>, context: &Context) -> bool {
    let rest = Table { margin: table.margin + 1, ..table };
    let has_numbers = table.rows.len() > 1 && rest.sample().any(is_numeral);
    let is_labelled = has_numbers && has_labels(table, context);
    let Some(header) = header.filter(|_| table.width() > 1) else { return is_labelled };
    let corner = table.fields(&header).next().unwrap_or("");

    let lacks_corner = table.fields(&header).count() + 1 == table.width();
    let numbers_both = table.fields(&header).nth(1).is_some_and(is_numeral);
    corner.is_empty()
        || is_labelled
        || (is_among(corner, &INDEX_NAMES) || lacks_corner || numbers_both)
            && counts(first_column(table), 1)
        || has_numbers && first_column(table).all(|field| is_name(field, context))
}

/// Whether each row opens with a label of its own, such as `north`, `r1`, `0:` or R's `[1,]`.
fn has_labels(table: Table, context: &Context) -> bool {
    let is_label = |field: &str| {
        let is_name = field.starts_with(char::is_alphabetic) && field.chars().count() > 1;
        (is_name || field.ends_with([':', ']'])) && !context.is_cell(field)
    };
    let mut seen = FxHashSet::default();
    first_column(table).all(|field| is_label(field) && seen.insert(field))
}

fn is_name(field: &str, context: &Context) -> bool {
    field.contains(char::is_alphabetic) && !context.is_cell(field)
}

fn is_suspect<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let from_zero = fields.clone().next() == Some("0");
    counts(fields, SUSPECT_RUN - usize::from(from_zero))
}

/// Whether there are at least `least` fields, and they count up from 0 or from 1.
pub(super) fn counts<'a>(fields: impl Iterator<Item = &'a str> + Clone, least: usize) -> bool {
    let counts_from = |first: usize| fields.clone().zip(first..).all(|(it, n)| it.parse() == Ok(n));
    (counts_from(0) || counts_from(1)) && fields.count() >= least
}

pub(super) fn is_truth(field: &str) -> bool {
    is_among(field, &["true", "false"])
}
