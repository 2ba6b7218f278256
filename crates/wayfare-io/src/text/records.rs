//! The records of CSV, which are lines unless a quoted field has a line break in it.

use super::fields::{Line, Separator, is_filled, is_rule, lines};

/// The records that hold more than separators, each with the number of its first line.
pub(crate) fn records(text: &str) -> Vec<Line<'_>> {
    if !text.contains('"') {
        return lines(text).filter(is_filled).collect();
    }
    // A quote opens a field only after the separator, so the right one joins the most lines.
    let separators = [Separator::Comma, Separator::Semicolon, Separator::Tab].into_iter();
    let records = separators.map(|it| split(text, it)).min_by_key(Vec::len);
    records.into_iter().flatten().filter(is_filled).collect()
}

/// The same, without the rules that frame a table.
pub(crate) fn unruled_records(text: &str) -> Vec<Line<'_>> {
    records(text).into_iter().filter(|line| !is_rule(line.text)).collect()
}

fn split(text: &str, separator: Separator) -> Vec<Line<'_>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut found, mut record) = (Vec::new(), csv::ByteRecord::new());
    let (mut start, mut lines_above) = (0, 0);
    while let Ok(true) = reader.read_byte_record(&mut record) {
        let span = &text[start..reader.position().byte() as usize];
        let mut own = lines(span).map(|line| Line { number: lines_above + line.number, ..line });
        // A quote that never closes must not swallow the rows below it.
        if span.matches('"').count() % 2 == 1 {
            found.extend(own);
        } else {
            found.extend(own.next().map(|first| Line { text: span.trim_matches('\n'), ..first }));
        }
        start += span.len();
        lines_above += span.matches('\n').count();
    }
    found
}
