//! The part of a text that holds the map, when it was pasted or saved with other things round it.

use std::borrow::Cow;

use super::kind::is_numbers;
use super::prose::{has_word, is_comment, is_spoken};
use super::{drawing, size};
use crate::Result;
use crate::read::context::Context;
use crate::text::{Line, MAX_TITLE_LINES, Separator, all_lines, lines};

/// What opens and closes a block in Markdown, and in Python.
const FENCES: [&str; 2] = ["```", "\"\"\""];

/// The words by which the caption of a floor is known.
const CAPTIONS: [&str; 6] = ["floor", "level", "layer", "slice", "z=", "t="];
/// What may come before one.
const ORDINALS: [&str; 8] = ["new", "ground", "first", "second", "third", "fourth", "fifth", "top"];
const LONGEST_CAPTION: usize = 80;

/// The inside of the text's one fenced block, or the lines of a string that spells its breaks `\n`.
/// Lines keep their numbers.
pub(in crate::read) fn unwrapped<'a>(text: &'a str, context: &mut Context) -> Cow<'a, str> {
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
pub(in crate::read) fn without_footer<'a>(text: &'a str, context: &mut Context) -> Result<&'a str> {
    let upwards = text.rsplit('\n').filter(|line| !line.trim().is_empty());
    let remarks = upwards.take(MAX_TITLE_LINES).take_while(|it| is_remark(it, context)).count();
    let last = match size::last_sized_row(text) {
        None if remarks > 0 => last_row(&context.list(lines(text))?, remarks, context),
        sized => sized,
    };
    let Some(last) = last else { return Ok(text) };
    let footer: Vec<_> = lines(text).skip_while(|line| line.number <= last.number).collect();
    context.note_skipped(&footer, "which follows the map");
    let length: usize = text.split_inclusive('\n').take(last.number).map(str::len).sum();
    Ok(&text[..length])
}

/// The row above the last lines, which read like a legend or a source, unless they may be rows.
fn last_row<'a>(all: &[Line<'a>], remarks: usize, context: &Context) -> Option<Line<'a>> {
    let mut count = all.len() - remarks;
    let is_drawing = !is_numbers(all[..count].last()?.text);
    while is_drawing && drawing::must_keep(all.get(count)?, &all[..count], context) {
        count += 1;
    }
    let (row, remark) = (all[count - 1], all[count]);
    let is_set_apart = remark.number > row.number + 1 || is_comment(remark.text);
    let has_same_fields = |separator: &Separator| {
        let count = separator.split(row.text).count();
        count > 1 && count == separator.split(remark.text).count()
    };
    let could_be_row = remark.text.chars().count() == row.text.chars().count()
        || Separator::ALL.iter().any(has_same_fields);
    // Where the rows are words themselves, a remark cannot be told from them.
    let is_words = is_remark(row.text, context)
        || has_word(row.text) && !row.text.contains(|it: char| it.is_ascii_digit() || it == '#');
    (2 * count > all.len() && !is_words && (is_set_apart || !could_be_row)).then_some(row)
}

/// Whether a line is several words, and mostly letters that are not cells.
fn is_remark(line: &str, context: &Context) -> bool {
    let line = line.trim_end_matches(|it: char| it == ',' || it == ';' || it.is_whitespace());
    let fields = line.split([' ', ',', ';', '\t']).filter(|field| !field.is_empty());
    let words = fields.clone().filter(|field| !context.is_cell(field));
    let letters = words.flat_map(str::chars).filter(|it| it.is_alphabetic()).count();
    let opens_with_number = line.trim_start().starts_with(|it: char| it.is_ascii_digit());
    line.trim().contains(' ')
        && is_spoken(line, context)
        && !opens_with_number
        && line.matches('#').count() <= 1
        && 2 * letters > fields.map(|field| field.chars().count()).sum()
}

/// The text of a map with floors, with blank lines in place of its size and its captions.
pub(super) fn without_captions<'a>(text: &'a str, context: &mut Context) -> Result<Cow<'a, str>> {
    if !context.options.floors {
        return Ok(text.into());
    }
    let mut rows = context.list(lines(text))?;
    let captions: Vec<_> = rows.extract_if(.., |line| is_caption(line.text)).collect();
    if let Some(first) = captions.first() {
        context.note(format!(
            "skipped the captions, the first on line {}; floors count from 0, in the file's order",
            first.number
        ));
    }
    let rows = match size::rows_of_floors(&rows).filter(|_| context.options.header != Some(false)) {
        Some(count) => {
            context.note_skipped(&rows[..1], "the size");
            context.note_skipped(&rows[1 + count..], "which follows the map");
            &rows[1..=count]
        }
        None if captions.is_empty() => return Ok(text.into()),
        None => &rows,
    };
    // A line of spaces may be a row.
    let is_kept = |line: &Line| {
        line.text.trim().is_empty()
            || rows.binary_search_by_key(&line.number, |it| it.number).is_ok()
    };
    let kept = all_lines(text).map(|line| if is_kept(&line) { line.text } else { "" });
    Ok(kept.flat_map(|line| [line, "\n"]).collect())
}

/// Whether a line is one such as `Floor 2:`, `z = 0` or `# Ground floor`.
fn is_caption(line: &str) -> bool {
    // A row of a maze may spell a word by chance, but has no space after its first wall.
    if line.len() > LONGEST_CAPTION || (line.starts_with('#') && !line.starts_with("# ")) {
        return false;
    }
    let bare = line.trim_matches(|it: char| it.is_whitespace() || "#/\",;:".contains(it));
    let bare = bare.to_lowercase().replace(' ', "");
    // The word alone does not tell, since in a table of symbols `floor` may be a cell.
    let is_number = |text: &str| text.parse::<i64>().is_ok();
    let is_ordinal = |text: &str| {
        ORDINALS.contains(&text) || is_number(text.trim_end_matches(char::is_alphabetic))
    };
    CAPTIONS.iter().any(|word| {
        bare.strip_prefix(word).is_some_and(is_number)
            || bare.strip_suffix(word).is_some_and(is_ordinal)
    })
}
