//! Maps with a character for each cell.

use wayfare::Board;

use super::context::{Context, built};
use crate::text::{Line, is_digits, is_garbled, is_number, quote};
use crate::{Error, Result, message};

/// What [`Board::from_chars`] takes for a cell while it works, with the text that it is given.
pub(super) const BYTES_PER_CELL: u64 = 6;

/// The board whose rows are these lines, which must be of one length.
pub(super) fn board(rows: &[Line], context: &Context) -> Result<Board> {
    let cols = rows.first().map_or(0, width);
    let Some(row) = rows.iter().find(|row| width(row) != cols) else {
        return padded(rows, cols, context);
    };
    // Characters that could not be decoded have no width to speak of.
    [&rows[0], row].into_iter().try_for_each(|row| check_visible(row.text, row.number))?;
    let is_numbers = rows.iter().all(|row| is_number(row.text));
    let cure = is_numbers.then(|| message!(" (`format=table` reads a number from each line)"));
    let expected = cure.unwrap_or_default().after(format!("{cols}, as on line {}", rows[0].number));
    Err(Error::invalid("the row's length", width(row), expected).on_line(row.number))
}

fn check_visible(text: &str, line: usize) -> Result<()> {
    let Some(control) = text.matches(is_garbled).next() else { return Ok(()) };
    let expected = message!("a visible character or a space (`format=table` splits at tabs)");
    Err(Error::invalid("a cell", quote(control), expected).on_line(line))
}

/// The board whose rows are these lines, cut or filled with spaces to `cols` cells.
pub(super) fn padded(rows: &[Line], cols: usize, context: &Context) -> Result<Board> {
    let area = context.afford_board((rows.len(), cols), 1)?;
    if rows.iter().all(|row| row.text.len() == cols && is_digits(row.text)) {
        let mut digits = Vec::with_capacity(area);
        rows.iter().for_each(|row| digits.extend(row.text.bytes().map(|digit| digit - b'0')));
        return built(Board::from_numbers(rows.len(), cols, digits));
    }
    context.afford((rows.len(), cols), BYTES_PER_CELL)?;
    let mut text = String::with_capacity(area + rows.len());
    for row in rows {
        let start = text.len();
        text.extend(cells(row.text).chain(std::iter::repeat(' ')).take(cols));
        check_visible(&text[start..], row.number)?;
        text.push('\n');
    }
    built(Board::from_chars(&text))
}

/// The distance from each row's line to the next, if it is always the same.
pub(super) fn spacing(rows: &[Line]) -> Option<usize> {
    let mut gaps = rows.windows(2).map(|pair| pair[1].number - pair[0].number);
    let first = gaps.next().unwrap_or(1);
    gaps.all(|gap| gap == first).then_some(first)
}

/// The characters that are cells: not the invisible ones that choose how an emoji looks.
pub(super) fn cells(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !matches!(character, '\u{fe0e}' | '\u{fe0f}'))
}

pub(super) fn width(row: &Line) -> usize {
    if row.text.is_ascii() { row.text.len() } else { cells(row.text).count() }
}

pub(super) fn bare_width(row: &Line) -> usize {
    width(&Line { text: row.text.trim_end(), ..*row })
}
