//! Maps with a character for each cell.
//!
//! The difficulty is the space, which may be floor, or padding that an editor added or trimmed.
//! It is floor unless the map is a rectangle without it.

mod margins;

use wayfare::Board;

use super::context::{Context, built};
use crate::text::{Line, is_garbled, lines, parse_number, quote};
use crate::{Error, Result, message};

/// What [`Board::from_chars`] takes for a cell while it works, with the text that it is given.
pub(super) const BYTES_PER_CELL: u64 = 6;

const GAPS: &str = "skipped the blank lines between rows";

pub(super) fn read(text: &str, context: &mut Context) -> Result<Board> {
    let all = context.list(lines(text))?;
    let rows = margins::trim(&all, context)?;
    note_stray_letter(rows, context);
    note_separator(rows, context);

    if let Some((bare, note)) = without_wrapping(rows) {
        context.notes.extend(note.map(Into::into));
        context.take_gaps(rows, GAPS)?;
        return board(&bare, context);
    }
    if !rows.iter().any(|row| row.text.contains(' ')) {
        context.take_gaps(rows, GAPS)?;
        return board(rows, context);
    }
    check_stray_row(rows, context)?;
    with_floor(text, rows, context)
}

/// The board whose rows are these lines, which must be of one length.
pub(super) fn board(rows: &[Line], context: &Context) -> Result<Board> {
    let cols = rows.first().map_or(0, width);
    if let Some(row) = rows.iter().find(|row| width(row) != cols) {
        let is_numbers = rows.iter().all(|row| parse_number(row.text).is_some());
        let cure = is_numbers.then(|| message!(" (`format=table` reads a number from each line)"));
        let expected =
            cure.unwrap_or_default().after(format!("{cols}, as on line {}", rows[0].number));
        return Err(Error::invalid("the row's length", width(row), expected).on_line(row.number));
    }
    padded_board(rows, cols, context)
}

/// Filling rows with spaces opens a way round the map, so one odd line must not be the reason for
/// it.
fn check_stray_row(rows: &[Line], context: &Context) -> Result<()> {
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
            && !context.allows(letter.encode_utf8(&mut [0; 4]))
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
    let is_split = |row: &Line| {
        row.text.contains(mark) && row.text.split(mark).all(|it| parse_number(it).is_some())
    };
    if context.options.format.is_none() && !context.allows(mark) && rows.iter().all(is_split) {
        context.note(format!(
            "read {mark} as a cell that weighs 1; if it separates numbers, put commas in its place"
        ));
    }
}

/// Reads a map on which a space is a cell. Its rows may have lost the spaces at their ends.
fn with_floor(text: &str, rows: &[Line], context: &mut Context) -> Result<Board> {
    let full = width(&rows[0]);
    let is_whole = rows.iter().all(|row| width(row) == full);

    let cols = if is_whole { full } else { rows.iter().map(bare_width).max().unwrap_or(0) };
    if rows.iter().all(|row| bare_width(row) < cols) {
        context.note("read the spaces at the end of every row as cells");
    }
    if rows.iter().all(|row| row.text.starts_with(' ')) {
        context.note("read the spaces at the start of every row as cells");
    }

    // A line of spaces is a row of floor. So is an empty one, unless every other line is empty,
    // or such lines part floors.
    let drawn = rows[0].number..=rows[rows.len() - 1].number;
    let has_gaps = context.options.floors || (rows.len() > 2 && spacing(rows) == Some(2));
    let is_row = |line: &Line| match line.text.trim() {
        "" if width(line) == cols => true,
        "" => drawn.contains(&line.number) && !has_gaps && !is_whole,
        _ => drawn.contains(&line.number),
    };
    let all = text.split('\n').zip(1..).map(|(text, number)| Line { number, text });
    let kept = context.list(all.filter(is_row))?;
    if let Some(short) = kept.iter().find(|row| width(row) < cols) {
        context.note(format!("filled short rows with spaces, the first on line {}", short.number));
    }
    context.take_gaps(&kept, GAPS)?;
    padded_board(&kept, cols, context)
}

fn padded_board(rows: &[Line], cols: usize, context: &Context) -> Result<Board> {
    let area = context.afford_board((rows.len(), cols), 1)?;
    let is_digits =
        |row: &Line| row.text.len() == cols && row.text.bytes().all(|byte| byte.is_ascii_digit());
    if rows.iter().all(is_digits) {
        let mut digits = Vec::with_capacity(area);
        rows.iter().for_each(|row| digits.extend(row.text.bytes().map(|digit| digit - b'0')));
        return built(Board::from_numbers(rows.len(), cols, digits));
    }
    context.afford((rows.len(), cols), BYTES_PER_CELL)?;
    let mut text = String::with_capacity(area + rows.len());
    for row in rows {
        let start = text.len();
        text.extend(cells(row.text).chain(std::iter::repeat(' ')).take(cols));
        if let Some(control) = text[start..].matches(is_garbled).next() {
            let expected =
                message!("a visible character or a space (`format=table` splits at tabs)");
            return Err(Error::invalid("a cell", quote(control), expected).on_line(row.number));
        }
        text.push('\n');
    }
    built(Board::from_chars(&text))
}

/// The rows without the quotes, separators or spaces that all of them have at their ends, and a
/// note if anything that could have been a cell is gone.
fn without_wrapping<'a>(rows: &[Line<'a>]) -> Option<(Vec<Line<'a>>, Option<&'static str>)> {
    let strip = |inside: fn(&str) -> Option<&str>| -> Option<Vec<_>> {
        rows.iter().map(|&row| Some(Line { text: inside(row.text.trim())?, ..row })).collect()
    };
    let unquoted = || {
        strip(|row| {
            let (row, mark) = (row.trim_end_matches([',', ';']), row.chars().next()?);
            let inside = row.strip_prefix(['"', '\''])?.strip_suffix(mark)?;
            (!inside.contains(mark)).then_some(inside)
        })
    };
    let unseparated =
        || strip(|row| row.strip_suffix([',', ';']).filter(|it| !it.contains([',', ';'])));
    if let Some(bare) = unquoted().or_else(unseparated) {
        return Some((bare, Some("ignored the quotes or separators at the ends of every row")));
    }
    let bare = without_padding(rows)?;
    let was_wider = rows.iter().all(|row| width(row) > width(&bare[0]));
    Some((bare, was_wider.then_some("ignored the spaces beside every row")))
}

/// The rows without the white space round them, if they then make a rectangle that has none.
fn without_padding<'a>(rows: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let bare: Vec<_> = rows.iter().map(|&row| Line { text: row.text.trim(), ..row }).collect();
    let indent = |row: &Line| row.text.len() - row.text.trim_start().len();
    let (cols, margin) = (width(bare.first()?), indent(&rows[0]));
    let fits = bare.iter().all(|row| width(row) == cols && !row.text.contains(' '));
    (fits && rows.iter().all(|row| indent(row) == margin)).then_some(bare)
}

/// The distance from each row's line to the next, if it is always the same.
pub(super) fn spacing(rows: &[Line]) -> Option<usize> {
    let mut gaps = rows.windows(2).map(|pair| pair[1].number - pair[0].number);
    let first = gaps.next().unwrap_or(1);
    gaps.all(|gap| gap == first).then_some(first)
}

/// The characters that are cells: not the invisible ones that choose how an emoji looks.
fn cells(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !matches!(character, '\u{fe0e}' | '\u{fe0f}'))
}

fn width(row: &Line) -> usize {
    if row.text.is_ascii() { row.text.len() } else { cells(row.text).count() }
}

fn bare_width(row: &Line) -> usize {
    width(&Line { text: row.text.trim_end(), ..*row })
}
