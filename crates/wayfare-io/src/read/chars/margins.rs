//! Cuts off the lines above a map of characters: a title, a size and a header.

use rustc_hash::FxHashSet;

use super::{bare_width, width};
use crate::read::context::Context;
use crate::read::title::{self, MAX_TITLE_LINES};
use crate::text::{Line, quote};
use crate::{Error, Result, message};

/// The symbols that mark a start or a goal.
const ENDS: &str = "SGE";
/// The letters that maps use for keys and doors.
const KEYS: &str = "abcdef";

/// The rows of the map.
pub(super) fn trim<'a>(lines: &'a [Line<'a>], context: &mut Context) -> Result<&'a [Line<'a>]> {
    let (title, rows) = lines.split_at(title_length(lines, context.options.floors));
    context.note_skipped(title, "a title");
    if context.options.format.is_none() {
        check_single(rows)?;
    }
    Ok(skip_header(rows, context))
}

/// How many lines above the map give its size, or are words in letters that the map hardly uses.
fn title_length(lines: &[Line], has_floors: bool) -> usize {
    let Some(last) = lines.last() else { return 0 };
    let is_title = |&index: &usize| {
        let (line, below) = (&lines[index], &lines[index + 1..]);
        let sample = &below[below.len() / 2..];
        let is_odd = width(line) != width(last) && bare_width(line) != bare_width(last);
        let is_outside_walls = line.text.trim().contains(' ')
            && !line.text.contains('#')
            && below.iter().all(|row| row.text.starts_with('#'));
        let has_gap = !has_floors && below[0].number > line.number + 1;
        let stands_apart = is_odd || is_outside_walls || has_gap;
        let is_remark = title::is_comment(line.text) && !line.text.starts_with('#') && is_odd;
        is_remark || (stands_apart && is_foreign(line.text, sample))
    };
    let titles = (0..MAX_TITLE_LINES.min(lines.len() - 1)).take_while(is_title).count();
    let is_digits = |line: &Line| line.text.trim().bytes().all(|byte| byte.is_ascii_digit());
    let could_be_row = |line: &Line| bare_width(line) == bare_width(last) && is_digits(line);
    titles + title::preamble_length(&lines[titles..], bare_width(last), could_be_row)
}

/// Whether over a third of the text is letters that `rows` do not have.
fn is_foreign(text: &str, rows: &[Line]) -> bool {
    if !title::has_word(text) {
        return false;
    }
    let used: FxHashSet<char> = cells(rows).collect();
    let foreign = text.chars().filter(|it| it.is_alphabetic() && !used.contains(it)).count();
    foreign >= 3 && 3 * foreign > text.chars().filter(|it| !it.is_whitespace()).count()
}

/// Contest input may hold several maps, whose sizes would join them like corridors.
fn check_single(rows: &[Line]) -> Result<()> {
    let is_size = |[line, next]: &&[Line; 2]| {
        let numbers = title::whole_numbers(line.text).filter(|it| it.len() > 1);
        line.text.contains(' ')
            && numbers.is_some_and(|it| it[..2].contains(&bare_width(next)))
            && next.text.contains(|it: char| it != ' ' && !it.is_ascii_digit())
    };
    let Some([line, _]) = rows.array_windows().skip(1).rfind(is_size) else { return Ok(()) };
    let found = format!("{}, the size of another map", quote(line.text));
    let expected = message!("one map in the file (`format=chars` reads the line as cells)");
    Err(Error::invalid("the line", found, expected).on_line(line.number))
}

/// A line as wide as the map could be cells, so it is skipped only if all signs agree.
fn skip_header<'a>(rows: &'a [Line<'a>], context: &mut Context) -> &'a [Line<'a>] {
    let Some((first, below @ [_, ..])) = rows.split_first() else { return rows };
    let has_caption = is_caption(first.text, below);
    let is_needed = |end| first.text.contains(end) && !cells(below).any(|it| it == end);
    let is_sure =
        has_caption && !first.text.starts_with(char::is_lowercase) && !ENDS.chars().any(is_needed);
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
fn is_caption(text: &str, rows: &[Line]) -> bool {
    let is_letter = |it: &char| it.is_alphabetic() && !ENDS.contains(*it);
    let (letters, marks): (FxHashSet<_>, FxHashSet<_>) =
        text.chars().filter(|it| !it.is_ascii_digit() && *it != ' ').partition(is_letter);
    letters.len() >= 3
        && !letters.iter().all(|it| KEYS.contains(it.to_ascii_lowercase()))
        && is_foreign(text, rows)
        && 8 * cells(rows).filter(is_letter).count() < cells(rows).count()
        && !cells(rows).any(|it| marks.contains(&it) && !ENDS.contains(it))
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
