//! Text as people save it, and as it is safe to show. Every reader of text starts here.

mod decode;
mod escape;
mod fields;
mod number;
mod records;

pub use decode::decode;
pub(crate) use decode::{is_garbled, with_text};
pub use escape::{csv_cell, printable, quote};
pub(crate) use fields::{
    Line, MAX_TITLE_LINES, Separator, all_lines, folded, is_among, is_filled, is_rule, lines,
};
pub(crate) use number::{has_digit, is_digits, is_number};
pub use number::{parse_number, parse_size};
pub(crate) use records::{records, unruled_records};
