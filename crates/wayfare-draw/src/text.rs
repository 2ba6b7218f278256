//! Numbers and users' text, made fit for a label.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use wayfare::Value;

/// A number to read: in full if it is whole, and otherwise to so many significant digits, or to
/// the nearest whole number if that has more.
///
/// ```
/// assert_eq!(wayfare_draw::rounded(0.1 + 0.2, 12), "0.3");
/// assert_eq!(wayfare_draw::rounded(123456.0, 3), "123456");
/// assert_eq!(wayfare_draw::rounded(4013.3, 3), "4013");
/// ```
pub fn rounded(number: f64, digits: usize) -> String {
    let digits = digits.clamp(1, 17);
    let has_no_decimals = number.fract() == 0.0 || number.abs() >= 10_f64.powi(digits as i32);
    if has_no_decimals && number.abs() < 1e16 {
        return Value::from(number.round()).to_string();
    }
    let rounded = format!("{number:.*e}", digits - 1);
    Value::from(rounded.parse().unwrap_or(number)).to_string()
}

/// The text without control characters, cut to about `columns`.
pub(crate) fn shortened(text: &str, columns: usize) -> String {
    let text = wayfare_io::text::printable(text);
    if text.width() <= columns {
        return text.into_owned();
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used + 3 <= columns
    };
    text.chars().take_while(fits).chain("...".chars()).collect()
}

/// Fills each field to the width of its column. All but the `left` columns are aligned to the right.
pub(crate) fn align(rows: &mut [Vec<String>], left: &[usize]) {
    for column in 0..rows.first().map_or(0, Vec::len) {
        let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let aligned = if left.contains(&column) { left_aligned } else { right_aligned };
        rows.iter_mut().for_each(|row| row[column] = aligned(&row[column], width));
    }
}

/// The text, after enough spaces to fill `columns` of a terminal.
pub(crate) fn right_aligned(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(text.width())) + text
}

/// The text, before enough spaces to fill `columns` of a terminal.
pub(crate) fn left_aligned(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width()))
}
