//! The part of a text that holds the map, when it was pasted or saved with other things round it.

use std::borrow::Cow;

use super::context::Context;
use super::title::{MAX_TITLE_LINES, has_word, is_comment, whole_numbers};
use crate::text::{Line, Separator, lines};

/// What opens and closes a block in Markdown, and in Python.
const FENCES: [&str; 2] = ["```", "\"\"\""];

/// The inside of the text's one fenced block, or the lines of a string that spells its breaks `\n`.
/// Lines keep their numbers.
pub(super) fn unwrapped<'a>(text: &'a str, context: &mut Context) -> Cow<'a, str> {
    if let Some((above, inside)) = FENCES.iter().find_map(|fence| fenced(text, fence)) {
        let first = above.matches('\n').count();
        context.note(format!("read only the block that opens on line {}", first + 1));
        return ("\n".repeat(first) + inside).into();
    }
    let line = text.trim();
    if !line.contains(['\n', '"', '\'']) && line.split("\\n").filter(|it| it.len() > 1).count() > 1
    {
        context.note("read each \\n as the end of a row");
        return line.replace("\\n", "\n").into();
    }
    text.into()
}

/// What is above a block, and what is inside it from the end of its opening line.
fn fenced<'a>(text: &'a str, fence: &str) -> Option<(&'a str, &'a str)> {
    let (above, rest) = text.split_once(fence)?;
    let (inside, below) = rest.split_once(fence)?;
    let inside = inside.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '\\');
    (inside.starts_with('\n') && !below.contains(fence)).then_some((above, inside))
}

/// The text without what follows the map.
pub(super) fn without_footer<'a>(text: &'a str, context: &mut Context) -> &'a str {
    let Some(last) = last_sized_row(text).or_else(|| last_row_above_prose(text, context)) else {
        return text;
    };
    let footer: Vec<_> = lines(text).skip_while(|line| line.number <= last.number).collect();
    context.note_skipped(&footer, "which follows the map");
    let length: usize = text.split_inclusive('\n').take(last.number).map(str::len).sum();
    &text[..length]
}

/// Contest input opens with the map's size, and may close with other numbers.
fn last_sized_row(text: &str) -> Option<Line<'_>> {
    let mut rest = lines(text);
    let first = whole_numbers(rest.next()?.text)?;
    let &[rows, cols, ..] = &first[..] else { return None };
    let fits = |row: &Line| match Separator::Spaces.split(row.text).count() {
        1 => row.text.trim().chars().count() == cols,
        count => count == cols && first.len() != cols,
    };
    let footer = rest.clone().skip(rows);
    let is_numbers = footer.clone().all(|line| whole_numbers(line.text).is_some());
    // A line like the rows may be one that the size forgot.
    let is_other = footer.clone().next().is_some_and(|line| !fits(&line));
    let is_short = footer.count() <= MAX_TITLE_LINES;
    let map = rest.take(rows);
    (is_other && is_short && is_numbers && map.clone().all(|row| fits(&row))).then(|| map.last())?
}

/// The row above a legend, a source or the like, if the text ends with one.
fn last_row_above_prose<'a>(text: &'a str, context: &Context) -> Option<Line<'a>> {
    let upwards = text.rsplit('\n').filter(|line| !line.trim().is_empty());
    let remarks = upwards.take(MAX_TITLE_LINES).take_while(|it| is_prose(it, context)).count();
    let rows = (remarks > 0).then(|| lines(text).count() - remarks).filter(|&it| it > remarks)?;
    let mut rest = lines(text).skip(rows - 1);
    let (row, remark) = (rest.next()?, rest.next()?);

    let is_set_apart = remark.number > row.number + 1 || is_comment(remark.text);
    let has_same_fields = |separator: &Separator| {
        let count = separator.split(row.text).count();
        count > 1 && count == separator.split(remark.text).count()
    };
    let could_be_row = remark.text.chars().count() == row.text.chars().count()
        || Separator::ALL.iter().any(has_same_fields);
    // Where the rows are words themselves, a remark cannot be told from them.
    let is_words = is_prose(row.text, context)
        || has_word(row.text) && !row.text.contains(|it: char| it.is_ascii_digit() || it == '#');
    (!is_words && (is_set_apart || !could_be_row)).then_some(row)
}

/// Whether a line is several words, and mostly letters that are not cells.
fn is_prose(line: &str, context: &Context) -> bool {
    let line = line.trim_end_matches(|it: char| it == ',' || it == ';' || it.is_whitespace());
    let fields = line.split([' ', ',', ';', '\t']).filter(|field| !field.is_empty());
    let words = fields.clone().filter(|field| !context.is_cell(field));
    let letters = words.flat_map(str::chars).filter(|it| it.is_alphabetic()).count();
    let opens_with_number = line.trim_start().starts_with(|it: char| it.is_ascii_digit());
    line.trim().contains(' ')
        && has_word(line)
        && !opens_with_number
        && line.matches('#').count() <= 1
        && 2 * letters > fields.map(|field| field.chars().count()).sum()
}
