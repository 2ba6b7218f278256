//! Text as people save it, and as it is safe to show. Every reader of text starts here.

mod decode;
mod escape;
mod fields;
mod number;
mod records;

pub use decode::decode;
pub(crate) use decode::{is_garbled, with_text};
pub use escape::{csv_cell, printable, quote};
pub(crate) use fields::{Line, Separator, all_lines, folded, is_filled, is_rule, lines};
pub use number::{parse_number, parse_size};
pub(crate) use records::records;
