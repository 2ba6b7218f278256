//! Which lines of a drawing are its rows, and which of their spaces are cells.
//!
//! A space may be floor, or padding that an editor added or trimmed. It is floor unless the map is
//! a rectangle without it.

use rustc_hash::FxHashSet;
use wayfare::Board;

use super::prose::{has_word, is_comment, is_spoken, is_unexplained};
use super::{doubts, size};
use crate::read::chars::{self, bare_width, spacing, width};
use crate::read::context::Context;
use crate::text::{Line, MAX_TITLE_LINES, all_lines, is_digits};
use crate::{Result, message};

const GAPS: &str = "skipped the blank lines between rows";

/// The map among `lines`, which are those of `text` that are not blank.
pub(super) fn read(text: &str, lines: &[Line], context: &mut Context) -> Result<Board> {
    let (title, rows) = lines.split_at(title_length(lines, context));
    context.note_skipped(title, "a title");
    let rows = skip_header(rows, context);
    doubts::about_drawing(rows, context)?;

    let rim = spaces_beside(text, rows).filter(|_| !context.options.floors);
    if rim.is_some() && context.options.header == Some(false) {
        return with_floor(text, rows, context);
    }
    let rows = match without_wrapping(rows, context) {
        Some(bare) => bare,
        None if rows.iter().any(|row| row.text.contains(' ')) => {
            doubts::about_filling(rows, context)?;
            return with_floor(text, rows, context);
        }
        None => rows.to_vec(),
    };
    context.note_skipped(rim.as_slice(), message!("all spaces (`header=false` keeps it as a row)"));
    context.take_gaps(&rows, GAPS)?;
    chars::board(&rows, context)
}

/// A line of spaces just above or below `rows`, and as wide. It may be a row of floor.
fn spaces_beside<'a>(text: &'a str, rows: &[Line]) -> Option<Line<'a>> {
    let (first, last) = (rows.first()?, rows.last()?);
    let is_beside = |it: &Line| it.number + 1 == first.number || it.number == last.number + 1;
    let is_spaces = |it: &Line| width(it) == width(first) && it.text.bytes().all(|it| it == b' ');
    all_lines(text).filter(is_beside).find(is_spaces)
}

/// Whether a line just above or below `rows` is one of them, whatever else it looks like.
pub(super) fn must_keep(line: &Line, rows: &[Line], context: &Context) -> bool {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return true };
    let is_words = |line: &Line| is_spoken(line.text, context);
    // A remark may follow the cells.
    if let Some(cells) = line.text.split_once(' ').map(|(text, _)| Line { text, ..*line })
        && is_as_wide(&cells, last)
        && !is_words(&cells)
        && must_keep(&cells, rows, context)
    {
        return true;
    }
    let has_floor = |row: &Line| {
        row.text.trim_end().contains(' ')
            && !is_words(row)
            && size::whole_numbers(row.text).is_none()
    };
    if !is_as_wide(line, last) && !rows.iter().any(has_floor) {
        return false;
    }
    let is_adjacent =
        context.options.floors || line.number + 1 == first.number || line.number == last.number + 1;
    let could_be_cells = !is_words(line) || is_adjacent && is_as_wide(line, last);
    if context.options.header == Some(false) && (could_be_cells || is_adjacent) {
        return true;
    }
    // Among words, a mark counts only if it stands alone.
    let holds = |mark| match could_be_cells {
        true => line.text.contains(mark),
        false => line.text.split(' ').any(|word| word == mark),
    };
    let lacks = |mark| !rows.iter().any(|row| row.text.contains(mark));
    ["S", "G"].into_iter().any(|mark| holds(mark) && lacks(mark))
        || holds("E") && lacks("E") && lacks("G")
        || could_be_cells && line.text.contains(|it| it != ' ' && context.names_char(it))
}

fn is_as_wide(line: &Line, row: &Line) -> bool {
    width(line) == width(row) || bare_width(line) == bare_width(row)
}

/// How many lines above the map give its size, or are words in letters that the map hardly uses.
fn title_length(lines: &[Line], context: &Context) -> usize {
    let Some(last) = lines.last() else { return 0 };
    let is_title = |&index: &usize| {
        let (line, below) = (&lines[index], &lines[index + 1..]);
        let is_odd = !is_as_wide(line, last);
        let is_outside_walls = line.text.trim().contains(' ')
            && !line.text.contains('#')
            && below.iter().all(|row| row.text.starts_with('#'));
        let has_gap = !context.options.floors && below[0].number > line.number + 1;
        let is_remark = is_odd && is_comment(line.text) && !line.text.starts_with('#');
        let stands_apart = is_odd || is_outside_walls || has_gap;
        (is_remark || stands_apart && is_foreign(line.text, &below[below.len() / 2..]))
            && !must_keep(line, below, context)
    };
    let titles = (0..MAX_TITLE_LINES.min(lines.len() - 1)).take_while(is_title).count();
    let could_be_row =
        |line: &Line| bare_width(line) == bare_width(last) && is_digits(line.text.trim());
    // The last row may have lost its spaces, or gained some.
    let widest = lines[lines.len() / 2..].iter().map(width).max().unwrap_or(0);
    let length = |cols| size::preamble_length(&lines[titles..], cols, could_be_row);
    titles + length(bare_width(last)).max(length(widest))
}

/// Whether over a third of the text is letters, of several kinds, that `rows` do not have.
fn is_foreign(text: &str, rows: &[Line]) -> bool {
    if !has_word(text) {
        return false;
    }
    let used: FxHashSet<char> = cells(rows).collect();
    let foreign = text.chars().filter(|it| it.is_alphabetic() && !used.contains(it));
    FxHashSet::from_iter(foreign.clone()).len() > 1
        && foreign.clone().count() >= 3
        && 3 * foreign.count() > text.chars().filter(|it| !it.is_whitespace()).count()
}

/// A line as wide as the map could be cells, so it is skipped only if all signs agree.
fn skip_header<'r, 'a>(rows: &'r [Line<'a>], context: &mut Context) -> &'r [Line<'a>] {
    let Some((first, below @ [_, ..])) = rows.split_first() else { return rows };
    let has_caption = is_caption(first.text, below, context);
    let is_sure = has_caption
        && !first.text.starts_with(char::is_lowercase)
        && !must_keep(first, below, context);
    if context.options.header.unwrap_or(is_sure) {
        context.note_skipped(&rows[..1], message!("a header (`header=false` keeps it)"));
        return below;
    } else if context.options.header.is_none() && (has_caption || is_ruler(first.text, below)) {
        context.note(message!(
            "read the first row as cells, though it may be a header (`header=true` skips it)"
        ));
    }
    rows
}

/// Whether the text has a word, above rows with few letters and none of its marks.
fn is_caption(text: &str, rows: &[Line], context: &Context) -> bool {
    let is_end = |it: char| "SGE".contains(it);
    let is_letter = |it: &char| it.is_alphabetic() && !context.allows_char(*it);
    let (letters, marks): (FxHashSet<_>, FxHashSet<_>) =
        text.chars().filter(|it| !it.is_ascii_digit() && *it != ' ').partition(is_letter);
    letters.len() >= 3
        && letters.iter().any(|&it| is_unexplained(it, context))
        && is_foreign(text, rows)
        && 8 * cells(rows).filter(is_letter).count() < cells(rows).count()
        && !cells(rows).any(|it| marks.contains(&it) && !is_end(it))
}

/// Whether the text numbers the columns by their last digits, above rows that have no digits.
fn is_ruler(text: &str, rows: &[Line]) -> bool {
    let counts_from = |first| {
        text.trim().bytes().zip((b'0'..=b'9').cycle().skip(first)).all(|(it, digit)| it == digit)
    };
    text.trim().len() > 2
        && (counts_from(0) || counts_from(1))
        && !cells(rows).any(|it| it.is_ascii_digit())
}

fn cells(rows: &[Line]) -> impl Iterator<Item = char> {
    rows.iter().flat_map(|row| row.text.chars())
}

/// A map on which a space is a cell. Its rows may have lost the spaces at their ends.
fn with_floor(text: &str, rows: &[Line], context: &mut Context) -> Result<Board> {
    let full = width(&rows[0]);
    let is_whole = rows.iter().all(|row| width(row) == full);

    let cols = if is_whole { full } else { rows.iter().map(bare_width).max().unwrap_or(0) };
    if rows.iter().all(|row| bare_width(row) < cols) {
        context.note("read the spaces at the end of every row as cells");
    }
    if rows.iter().all(|row| row.text.starts_with(' ')) {
        context.note(
            "read the spaces at the start of every row as cells; remove them if they are an indent",
        );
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
    let kept = context.list(all_lines(text).filter(is_row))?;
    if let Some(short) = kept.iter().find(|row| width(row) < cols) {
        context.note(format!("filled short rows with spaces, the first on line {}", short.number));
    }
    context.take_gaps(&kept, GAPS)?;
    chars::padded(&kept, cols, context)
}

/// The rows without the quotes, separators or spaces that all of them have at their ends. It
/// gives a note if anything that could have been a cell is gone.
fn without_wrapping<'a>(rows: &[Line<'a>], context: &mut Context) -> Option<Vec<Line<'a>>> {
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
    let ends_in_cell = rows.first()?.text.trim_end().ends_with(|it| context.allows_char(it));
    if !ends_in_cell && let Some(bare) = unquoted().or_else(unseparated) {
        context.note("ignored the quotes or separators at the ends of every row");
        return Some(bare);
    }
    let bare = without_padding(rows).filter(|_| !context.allows(" "))?;
    if rows.iter().all(|row| width(row) > width(&bare[0])) {
        context.note("ignored the spaces beside every row");
    }
    Some(bare)
}

/// The rows without the white space round them, if they then make a rectangle that has none.
fn without_padding<'a>(rows: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let bare: Vec<_> = rows.iter().map(|&row| Line { text: row.text.trim(), ..row }).collect();
    let indent = |row: &Line| row.text.len() - row.text.trim_start().len();
    let (cols, margin) = (width(bare.first()?), indent(&rows[0]));
    let fits = bare.iter().all(|row| width(row) == cols && !row.text.contains(' '));
    (fits && rows.iter().all(|row| indent(row) == margin)).then_some(bare)
}
