//! Tells a table from a map with a character for each cell.

use std::collections::VecDeque;

use super::{SAMPLE_ROWS, Table, filled_lines, is_numbers};
use crate::read::context::Context;
use crate::read::decimal::is_numeral;
use crate::read::title::{MAX_TITLE_LINES, has_word};
use crate::text::Line;

/// A table of numbers is one even if it is ragged or has a typo, so that it gets a table's error.
pub(in crate::read) fn is_table(text: &str, context: &Context) -> bool {
    let mut tail = VecDeque::new();
    for line in filled_lines(text) {
        tail.push_back(line);
        tail.drain(..tail.len().saturating_sub(3 * SAMPLE_ROWS));
    }
    let table = Table::new(tail.make_contiguous(), context);
    if table.width() < 2 {
        let is_cut_off = table.rows.iter().rev().nth(1).is_some_and(is_numbers);
        return table.sample().all(is_numeral)
            && (is_cut_off || table.rows.iter().all(is_fraction));
    }
    let cells = table.sample().filter(|field| context.is_cell(field)).count();
    let is_numeric = table.sample().any(is_numeral) && 2 * cells >= table.sample().count();
    is_numeric || is_even(text, table) || is_spaced(text)
}

/// Whether every other character is a space, which no drawing with a floor of spaces has.
fn is_spaced(text: &str) -> bool {
    let alternates =
        |row: &str| row.chars().enumerate().all(|(at, it)| (it == ' ') == (at % 2 == 1));
    filled_lines(text).all(|row| row.text.trim_end().len() > 1 && alternates(row.text.trim_end()))
}

fn is_fraction(row: &Line) -> bool {
    row.text.trim_matches('.').contains('.') && is_numeral(row.text)
}

/// Whether every row under the title splits into as many fields as those of `tail`.
fn is_even(text: &str, tail: Table) -> bool {
    let width = tail.width();
    let is_title = |(index, line): &(usize, Line)| {
        *index < MAX_TITLE_LINES
            && has_word(line.text)
            && !line.text.ends_with('#')
            && tail.fields(line).count() != width
    };
    let mut rows = filled_lines(text).enumerate().skip_while(is_title).map(|(_, row)| row);
    rows.all(|row| tail.fields(&row).count() == width && !tail.fields(&row).any(is_drawn))
}

/// Whether a field is a stretch of a drawing whose floor happens to be the separator.
pub(in crate::read) fn is_drawn(field: &str) -> bool {
    let is_line_art = field.contains(['|', '+']) && field.chars().all(|it| "|+-_".contains(it));
    field.len() > 1 && (field.contains('#') || field.contains("..") || is_line_art)
}
