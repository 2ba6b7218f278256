//! Tells a table from a drawing, and finds its separator.
//!
//! Titles and headers are at the top, so a text is judged by its last rows.

use std::cmp::Reverse;

use super::prose::{has_triple, has_word};
use super::size::whole_numbers;
use crate::message;
use crate::read::cells::is_missing;
use crate::read::chars::{cells, width};
use crate::read::context::Context;
use crate::read::decimal::is_numeral;
use crate::read::table::Table;
use crate::text::{Line, MAX_TITLE_LINES, Separator, is_filled};

/// How many of the last rows decide what a table is like.
const SAMPLE_ROWS: usize = 8;

/// A table of numbers is one even if it is ragged or has a typo, so that it gets a table's error.
pub(super) fn is_table(lines: &[Line], context: &mut Context) -> bool {
    let filled = lines.iter().copied().filter(is_filled);
    let mut tail: Vec<_> = filled.clone().rev().take(3 * SAMPLE_ROWS).collect();
    tail.reverse();
    let table = split(&tail, context);
    let likeness = likeness(table, context);
    if likeness == Likeness::Drawing || context.names_char(char::from(table.separator as u8)) {
        return false;
    }
    let cols = table.width();
    if cols < 2 {
        let is_cut_off = tail.iter().rev().nth(1).is_some_and(|row| is_numbers(row.text));
        return table.sample().all(is_numeral) && (is_cut_off || is_column(&tail, context));
    }
    let cells = table.sample().filter(|field| context.is_cell(field)).count();
    let is_numeric = table.sample().any(is_numeral) && 2 * cells >= table.sample().count();
    let fits = |row: &Line| table.fields(row).count() == cols;
    let is_heading = |text: &str| has_word(text) || whole_numbers(text).is_some();
    let is_title = |it: &Line| is_heading(it.text) && !it.text.ends_with('#') && !fits(it);
    let titles = filled.clone().take(MAX_TITLE_LINES).take_while(is_title).count();
    let is_table = is_numeric
        || filled.clone().skip(titles).all(|row| fits(&row))
        || filled.clone().all(|row| alternates(row.text.trim_end()));
    if is_table && likeness == Likeness::Either {
        context.note(message!("read spaces as separators (`format=chars` reads them as cells)"));
    }
    is_table
}

/// Whether each line is a fraction. It could also be digits on a floor of dots.
fn is_column(rows: &[Line], context: &mut Context) -> bool {
    let is_fraction = |row: &Line| row.text.trim_matches('.').contains('.') && is_numeral(row.text);
    let is_column = !context.names_char('.') && rows.iter().all(is_fraction);
    let point = |row: &Line| row.text.find('.');
    if is_column
        && rows.iter().all(|row| width(row) == width(&rows[0]))
        && rows.iter().any(|row| point(row) != point(&rows[0]))
    {
        context.note(message!("read each line as one number (`format=chars` reads dots as cells)"));
    }
    is_column
}

/// Whether every other character is a space, which no drawing with a floor of spaces has.
fn alternates(row: &str) -> bool {
    row.len() > 1 && row.chars().enumerate().all(|(at, it)| (it == ' ') == (at % 2 == 1))
}

#[derive(PartialEq)]
enum Likeness {
    Drawing,
    Either,
    Table,
}

/// Whether the fields look like stretches of a drawing whose floor happens to be the separator.
fn likeness(table: Table, context: &Context) -> Likeness {
    let all = table.rows;
    let block = all.chunk_by(|a, b| width(a) == width(b)).next_back().unwrap_or_default();
    let is_rectangle = 2 * block.len() > all.len();
    let rows = if is_rectangle { block } else { &all[all.len() / 2..] };
    let fields = Table { rows, ..table }.all_fields();
    let length = |field: &str| cells(field).count();
    // A header may be as wide as its table, and lack a corner.
    let body = Table { rows: &rows[usize::from(rows.len() > 2)..], ..table };
    let is_even = is_constant(body.rows.iter().map(|row| table.fields(row).count()));
    let has_numbers = fields.clone().any(is_numeral);

    let has_floor = table.separator == Separator::Spaces
        && (rows.iter().any(|row| row.text.contains("  "))
            || !is_constant(fields.clone().map(length)));
    let is_stretch = |field: &&str| {
        let is_wall = || has_floor && length(field) > 1 && is_wall(field, context);
        (is_drawn(field) || is_wall()) && !context.is_cell(field) && !is_missing(field)
    };
    let drawn: usize = fields.clone().filter(is_stretch).map(length).sum();
    let is_written = |field: &&str| !is_stretch(field) && (length(field) > 1 || is_numeral(field));
    if drawn > fields.clone().filter(is_written).map(length).sum() {
        return Likeness::Drawing;
    }
    let is_loose = fields.clone().all(|field| length(field) == 1)
        && !fields.clone().all(is_numeral)
        && is_staggered(rows);
    let is_hinted = has_floor && (is_loose || could_be_cells(body.all_fields(), context));
    match (is_rectangle, is_even) {
        (true, false) if drawn > 0 || is_hinted => Likeness::Drawing,
        (true, true) if drawn > 0 && is_hinted => Likeness::Drawing,
        (true, true) if !has_numbers && (drawn > 0 || is_hinted && is_loose) => Likeness::Drawing,
        (true, true) if is_hinted && has_numbers => Likeness::Either,
        _ => Likeness::Table,
    }
}

/// Whether a field is a stretch of a drawing, whatever its floor.
pub(in crate::read) fn is_drawn(field: &str) -> bool {
    let is_line_art = field.contains(['|', '+']) && field.chars().all(|it| "|+-_".contains(it));
    field.len() > 1 && (field.contains('#') || field.contains("..") || is_line_art)
}

/// Whether a field is a run of one character, or of marks and named symbols.
fn is_wall(field: &str, context: &Context) -> bool {
    let is_mark = |it: char| !it.is_alphanumeric() || context.names_char(it);
    has_triple(field)
        || field.contains(is_mark) && field.chars().all(|it| is_mark(it) || context.allows_char(it))
}

/// Whether some field is digits among symbols, as `5G` is, or the long ones are mostly a named digit.
fn could_be_cells<'a>(fields: impl Iterator<Item = &'a str> + Clone, context: &Context) -> bool {
    let is_cell = |it: char| it.is_ascii_digit() || context.allows_char(it);
    let is_wall =
        |it: &char| it.is_ascii_digit() && context.options.symbols.contains(&(*it).into());
    let long = fields.filter(|field| field.len() > 1);
    let characters = long.clone().flat_map(str::chars);
    let is_mixed = |field: &str| field.chars().all(is_cell) || field.chars().any(|it| is_wall(&it));
    long.clone().any(|field| !context.is_cell(field) && is_mixed(field))
        || 2 * characters.clone().filter(is_wall).count() > characters.count()
}

/// Whether two neighbouring columns both have something in them, as no table of characters has.
fn is_staggered(rows: &[Line]) -> bool {
    let mut is_used = vec![false; rows.first().map_or(0, width)];
    for row in rows {
        is_used.iter_mut().zip(cells(row.text)).for_each(|(is_used, cell)| *is_used |= cell != ' ');
    }
    is_used.array_windows().any(|pair| *pair == [true; 2])
}

fn is_constant<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

/// Whether a line is several numbers, whatever stands between them.
pub(super) fn is_numbers(line: &str) -> bool {
    let mut fields = line.split([' ', ',', ';', '\t']).filter(|field| !field.is_empty());
    fields.clone().nth(1).is_some() && fields.all(is_numeral)
}

/// Splits the rows by whichever separator makes the most cells of them.
pub(super) fn split<'a>(rows: &'a [Line<'a>], context: &Context) -> Table<'a> {
    let tail = &rows[rows.len().saturating_sub(SAMPLE_ROWS)..];
    let is_free = |separator: &Separator| {
        *separator != Separator::Comma || context.options.decimal_comma != Some(true)
    };
    let splits =
        |separator: &Separator| tail.iter().any(|row| separator.split(row.text).nth(1).is_some());
    let table = |separator| Table { rows, separator, margin: 0 };
    let rank = |table: &Table| {
        let fields = tail.iter().flat_map(|row| table.fields(row)).filter(|it| !it.is_empty());
        let cells = fields.clone().filter(|field| context.is_cell(field)).count();
        // Among words, fewer fields is no sign of the right separator.
        let count = if cells > 0 { fields.count() } else { 0 };
        (!table.keeps_thousands_whole(), Reverse(cells), table.width() < 2, count)
    };
    let candidates = Separator::ALL.into_iter().filter(is_free).filter(splits);
    candidates.map(table).min_by_key(rank).unwrap_or(table(Separator::Tab))
}

impl<'a> Table<'a> {
    /// Whether tabs or semicolons part even rows of numbers such as `1 200`. Spaces would make more
    /// cells of them, but the wrong ones.
    fn keeps_thousands_whole(self) -> bool {
        let (width, mut tail) = (self.width(), self.rows.iter().rev().take(SAMPLE_ROWS));
        let is_spaced = |field: &str| field.contains(char::is_whitespace) && is_numeral(field);
        matches!(self.separator, Separator::Tab | Separator::Semicolon)
            && width > 1
            && tail.clone().flat_map(|row| self.fields(row)).any(is_spaced)
            && tail.all(|row| self.fields(row).count() == width || has_word(row.text))
    }

    /// The last rows, but not so many that a title or a header is likely among them.
    pub(super) fn last_rows(self) -> &'a [Line<'a>] {
        &self.rows[self.rows.len() - self.rows.len().div_ceil(3).min(SAMPLE_ROWS)..]
    }

    pub(super) fn sample(self) -> impl Iterator<Item = &'a str> + Clone {
        Table { rows: self.last_rows(), ..self }.all_fields()
    }

    /// The usual number of cells in a row.
    pub(super) fn width(self) -> usize {
        let mut widths: Vec<_> =
            self.last_rows().iter().map(|row| self.fields(row).count()).collect();
        widths.sort_unstable();
        widths.get(widths.len() / 2).copied().unwrap_or(0)
    }
}
