//! Tables: rows of numbers or symbols with a separator between them.
//!
//! Titles and headers are at the top, so a table is judged by its last rows.

mod checks;
mod detect;
mod layout;
mod margins;

use std::cmp::Reverse;

use wayfare::Board;

use super::cells::Cells;
use super::chars::spacing;
use super::context::Context;
use super::decimal::{Decimals, is_numeral};
use super::title::has_word;
use crate::text::{Line, Separator, lines};
use crate::{Error, Result, message};
pub(super) use detect::{is_drawn, is_table};
pub(super) use layout::plain;

/// How many of the last rows decide what a table is like.
const SAMPLE_ROWS: usize = 8;

/// Rows of fields.
#[derive(Clone, Copy)]
struct Table<'a> {
    rows: &'a [Line<'a>],
    separator: Separator,
    /// How many fields at the start of each row are not cells.
    margin: usize,
}

impl<'a> Table<'a> {
    /// Splits the rows by whichever separator makes the most cells of them.
    fn new(rows: &'a [Line<'a>], context: &Context) -> Self {
        let tail = &rows[rows.len().saturating_sub(SAMPLE_ROWS)..];
        let is_free = |separator: &Separator| {
            *separator != Separator::Comma || context.options.decimal_comma != Some(true)
        };
        let splits = |separator: &Separator| {
            tail.iter().any(|row| separator.split(row.text).nth(1).is_some())
        };
        let table = |separator| Self { rows, separator, margin: 0 };
        let rank = |table: &Self| {
            let fields = tail.iter().flat_map(|row| table.fields(row)).filter(|it| !it.is_empty());
            let cells = fields.clone().filter(|field| context.is_cell(field)).count();
            // Among words, fewer fields is no sign of the right separator.
            let count = if cells > 0 { fields.count() } else { 0 };
            (!table.keeps_thousands_whole(), Reverse(cells), table.width() < 2, count)
        };
        let candidates = Separator::ALL.into_iter().filter(is_free).filter(splits);
        candidates.map(table).min_by_key(rank).unwrap_or(table(Separator::Tab))
    }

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

    fn fields(self, row: &Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.separator.split(row.text).skip(self.margin)
    }

    /// The last rows, but not so many that a title or a header is likely among them.
    fn last_rows(self) -> &'a [Line<'a>] {
        &self.rows[self.rows.len() - self.rows.len().div_ceil(3).min(SAMPLE_ROWS)..]
    }

    fn sample(self) -> impl Iterator<Item = &'a str> + Clone {
        self.last_rows().iter().flat_map(move |row| self.fields(row))
    }

    /// The usual number of cells in a row.
    fn width(self) -> usize {
        let mut widths: Vec<_> =
            self.last_rows().iter().map(|row| self.fields(row).count()).collect();
        widths.sort_unstable();
        widths.get(widths.len() / 2).copied().unwrap_or(0)
    }
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<Board> {
    let rows = context.list(filled_lines(text))?;
    let table = margins::trim(Table::new(&rows, context), context);
    let cols = table.rows.first().map_or(0, |row| table.fields(row).count());
    check_gaps(table, cols, context)?;
    checks::run(table, cols, context)?;

    let mut cells = Cells::new((table.rows.len(), cols), context)?;
    let mut decimals = Decimals::new(context.options.decimal_comma);
    for (index, row) in table.rows.iter().enumerate() {
        let count = table.fields(row).try_fold(0, |col, field| {
            match decimals.parse(field, row.number) {
                _ if col >= cols => {}
                Some(number) => cells.push_number(number)?,
                None if field.is_empty() => {
                    return Err(empty_cell((index, col), table, row, context));
                }
                None => cells.push_symbol(field, row.number)?,
            }
            Ok(col + 1)
        })?;
        if count != cols {
            let expected = format!("{cols}, as on line {}", table.rows[0].number);
            let error = Error::invalid("the number of cells in the row", count, expected);
            return Err(error.on_line(row.number));
        }
    }
    // Semicolons part the fields in the countries where commas start fractions.
    let expects_commas = table.separator == Separator::Semicolon;
    decimals.check(expects_commas)?;
    if expects_commas {
        decimals.check_points()?;
    }
    cells.finish_without_typos()
}

/// The lines that hold more than separators.
fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text)
        .filter(|line| line.text.contains(|it: char| !it.is_whitespace() && !",;\"".contains(it)))
}

fn empty_cell(at: (usize, usize), table: Table, row: &Line, context: &Context) -> Error {
    let expected = match at {
        (0, 0) => message!("a value (`header=true` `index=true` skips the first row and column)"),
        _ => "a value; write # or nan for a blocked cell".into(),
    };
    Error::invalid(context.cell_name(at, table.rows.len()), "empty", expected).on_line(row.number)
}

/// In a single column without floors, a blank line between rows is an empty cell.
fn check_gaps(table: Table, cols: usize, context: &mut Context) -> Result<()> {
    let Some(index) = table.rows.windows(2).position(|it| it[1].number > it[0].number + 1) else {
        return context.take_gaps(table.rows, "");
    };
    let gap = Line { number: table.rows[index].number + 1, text: "" };
    let is_column = cols == 1 && !context.options.floors;
    if is_column && (table.rows.len() == 2 || spacing(table.rows).is_none()) {
        return Err(empty_cell((index + 1, 0), table, &gap, context));
    }
    let note = format!("skipped the empty lines between rows, the first on line {}", gap.number);
    context.take_gaps(table.rows, note)
}

impl Context<'_> {
    /// Whether a field could stand in a table of numbers.
    pub(super) fn is_cell(&self, field: &str) -> bool {
        is_numeral(field) || self.allows(field)
    }
}

/// Whether a line is several numbers, whatever stands between them.
fn is_numbers(row: &Line) -> bool {
    let mut fields = row.text.split([' ', ',', ';', '\t']).filter(|field| !field.is_empty());
    fields.clone().nth(1).is_some() && fields.all(is_numeral)
}

fn is_truth(field: &str) -> bool {
    ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(field))
}
