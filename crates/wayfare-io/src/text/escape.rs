//! Keeps users' text from acting on a terminal or a spreadsheet.

use std::borrow::Cow;

use super::parse_number;

/// The most characters of input that a message repeats.
const QUOTED_LENGTH: usize = 40;

/// The text with an escape in place of each control character, line breaks included, and of each
/// character that is invisible or reorders the line.
///
/// ```
/// assert_eq!(wayfare_io::text::printable("\x1b[2J墙"), r"\u{1b}[2J墙");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts = |character: char| {
        character.is_control()
            || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(acts) {
        return text.into();
    }
    let mut safe = String::new();
    for character in text.chars() {
        if acts(character) { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    safe.into()
}

/// A piece of input as a message shows it: [`printable`], in quotes, and cut short if it is long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_LENGTH) {
        Some((end, _)) => format!("\"{}\"...", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// The text as one cell of a CSV file: [`printable`], in quotes if it needs them, and behind an
/// apostrophe if a spreadsheet would run it as a formula.
///
/// ```
/// use wayfare_io::text::csv_cell;
///
/// assert_eq!(csv_cell("=SUM(A1,A2)"), "\"'=SUM(A1,A2)\"");
/// assert_eq!(["-2.5", "-"].map(csv_cell), ["-2.5", "-"]);
/// ```
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let mut cell = printable(text);
    let is_inert = text == "-" || parse_number(text).is_some_and(f64::is_finite);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_inert {
        cell = format!("'{cell}").into();
    }
    if cell.contains([',', ';', '"']) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}
