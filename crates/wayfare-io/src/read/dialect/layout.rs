//! Tables laid out for the eye or mangled by a spreadsheet, rewritten as plain ones.
//!
//! Bars and dashes are also the walls of mazes, so every row must split alike, and something must
//! show that the fields are a table's: numbers, or the rule that Markdown puts under a header.

use std::borrow::Cow;

use super::kind::is_numbers;
use super::labels::counts;
use super::prose::has_word;
use crate::message;
use crate::read::context::Context;
use crate::read::decimal::is_numeral;
use crate::text::{Line, MAX_TITLE_LINES, Separator, all_lines, is_rule, lines};

/// What parts fields besides the usual separators: bars that are also walls, and a Chinese
/// keyboard's marks.
const WALLS: [char; 2] = ['|', '│'];
const COMMAS: [char; 2] = ['，', '；'];

/// The table with nothing but separators between its fields, or `None` if it is laid out in none of
/// these ways. Lines keep their numbers.
pub(super) fn plain(text: &str, context: &mut Context) -> Option<String> {
    let last = text.rsplit('\n').find(|line| !line.trim().is_empty() && !is_rule(line))?;
    if let Some(&bar) = WALLS.iter().chain(&COMMAS).find(|&&bar| last.contains(bar)) {
        return without_bars(text, bar, context);
    }
    if inside_quotes(last).is_some_and(|row| is_numbers(row) && !is_numeral(row)) {
        context.note("ignored the quotes round every row");
        return Some(rewritten(text, |line| inside_quotes(line.text).unwrap_or(line.text).into()));
    }
    let is_ruled = text.trim_end().rsplit('\n').next().is_some_and(is_rule);
    (is_ruled && is_numbers(last)).then(|| {
        context.note("ignored the lines that frame the table");
        rewritten(text, |line| if is_rule(line.text) { "" } else { line.text }.into())
    })
}

fn without_bars(text: &str, bar: char, context: &mut Context) -> Option<String> {
    let is_title = |line: &Line| {
        line.number <= MAX_TITLE_LINES && has_word(line.text) && !line.text.contains(bar)
    };
    let table = lines(text).skip_while(is_title);
    let rows = table.clone().filter(|line| !is_rule(line.text));
    let (first, last) = (rows.clone().next()?, rows.clone().last()?);
    let is_dashes = |field: &str| field.contains('-') && field.trim_matches([':', '-']).is_empty();
    let is_markdown = table.clone().nth(1).is_some_and(|rule| {
        let dashes = fields(rule.text, bar);
        dashes.clone().all(is_dashes) && dashes.count() == fields(first.text, bar).count()
    }) && table.clone().filter(|line| is_rule(line.text)).count() == 1;

    let cells = fields(last.text, bar);
    let width = cells.clone().count();
    let is_numeric = cells.clone().any(is_numeral)
        && 2 * cells.clone().filter(|field| context.is_cell(field)).count() > width;
    let is_even = rows.clone().all(|row| fields(row.text, bar).count() == width);
    // A room between walls may be empty, or hold anything anywhere. A table's cells are padded.
    let is_symbol = |field: &str| match field.chars().count() {
        0 => false,
        1 => !matches!(field, "+" | "-"),
        _ => !bar.is_ascii() && field.contains(char::is_alphanumeric) && !field.contains("  "),
    };
    let is_padded = last.text.contains(&format!("{bar} "))
        && rows.clone().all(|row| fields(row.text, bar).all(is_symbol));
    let has_doors = table.clone().any(|line| is_rule(line.text) && line.text.trim().contains("  "));
    let is_table = is_markdown
        || is_even && (!WALLS.contains(&bar) || !has_doors && (is_numeric || is_padded));
    if width < 2 || !is_table || context.allows_char(bar) {
        return None;
    }
    context.note(message!("read {} as a separator (`format=chars` reads it as a cell)", bar));
    let numbers_columns =
        is_markdown && context.options.header.is_none() && counts(fields(first.text, bar), 2);
    if numbers_columns {
        context.note_skipped(&[first], message!("a header (`header=false` keeps it)"));
    }
    Some(rewritten(text, |line| match line.number {
        number if number < first.number && !is_rule(line.text) => line.text.into(),
        number if is_rule(line.text) || (number == first.number && numbers_columns) => "".into(),
        _ => fields(line.text, bar).collect::<Vec<_>>().join("\t").into(),
    }))
}

fn fields(line: &str, bar: char) -> impl Iterator<Item = &str> + Clone {
    let line = line.trim();
    let line = line.strip_prefix(bar).unwrap_or(line);
    line.strip_suffix(bar).unwrap_or(line).split(bar).map(str::trim)
}

/// A whole row that a spreadsheet kept in one cell, and so saved in quotes.
fn inside_quotes(line: &str) -> Option<&str> {
    let mut fields = Separator::Comma.split(line);
    fields.next().filter(|_| fields.next().is_none() && line.trim_start().starts_with('"'))
}

fn rewritten<'a>(text: &'a str, change: impl Fn(Line<'a>) -> Cow<'a, str>) -> String {
    all_lines(text).flat_map(|line| [change(line), "\n".into()]).collect()
}
