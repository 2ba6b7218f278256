//! Tables: rows of numbers or symbols with a separator between them.

use wayfare::Board;

use super::cells::Cells;
use super::chars::spacing;
use super::context::Context;
use super::decimal::Decimals;
use crate::text::{Line, Separator};
use crate::{Error, Result, message};

/// Rows of fields.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) rows: &'a [Line<'a>],
    pub(super) separator: Separator,
    /// How many fields at the start of each row are not cells.
    pub(super) margin: usize,
}

impl<'a> Table<'a> {
    pub(super) fn fields(self, row: &Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.separator.split(row.text).skip(self.margin)
    }

    /// The fields of every row.
    pub(super) fn all_fields(self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().flat_map(move |row| self.fields(row))
    }
}

pub(super) fn read(table: Table, context: &mut Context) -> Result<Board> {
    let cols = table.rows.first().map_or(0, |row| table.fields(row).count());
    check_gaps(table, cols, context)?;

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
            return Err(ragged(table, row, count, cols));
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

fn ragged(table: Table, row: &Line, count: usize, cols: usize) -> Error {
    let first = table.rows[0];
    let is_as_long = first.text.chars().count() == row.text.chars().count();
    let cure = is_as_long.then(|| message!(" (`format=chars` reads each character as a cell)"));
    let expected = cure.unwrap_or_default().after(format!("{cols}, as on line {}", first.number));
    Error::invalid("the number of cells in the row", count, expected).on_line(row.number)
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
