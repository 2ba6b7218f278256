//! Chooses how to read a text that has no header to say so, and hands its rows to a strict parser.
//!
//! The guesses about maps of characters and tables are all made here, under three rules:
//!
//! 1. What the user says wins. `format` settles the format, `header=false` keeps every row of the
//!    map, and a symbol that an option names is a cell.
//! 2. A line that could be a row of characters, and holds the only start, the only goal or a named
//!    symbol, is never skipped.
//! 3. Where two readings are plausible and differ, a note names the one taken and the option for
//!    the other.

mod doubts;
mod drawing;
mod excerpt;
mod kind;
mod labels;
mod layout;
mod prose;
mod size;

use wayfare::Board;

use super::context::{Context, empty};
use super::table;
use crate::text::{lines, records};
use crate::{Format, Result};
pub(super) use excerpt::{unwrapped, without_footer};
pub(super) use kind::is_drawn;
pub(super) use prose::has_word;

/// Reads characters or a table: whichever is `known`, or else whichever the text looks like.
pub(super) fn read(
    known: Option<Format>,
    text: &str,
    context: &mut Context,
) -> Result<(Format, Board)> {
    let text = &*excerpt::without_captions(text, context)?;
    let text = without_footer(text, context)?;
    let plain = if known == Some(Format::Chars) { None } else { layout::plain(text, context) };
    let all = context.list(lines(text))?;
    let is_table =
        |context| known.map_or_else(|| kind::is_table(&all, context), |it| it == Format::Table);
    if plain.is_none() && !is_table(context) {
        return Ok((Format::Chars, drawing::read(text, &all, context)?));
    }
    drop(all);
    let rows = records(plain.as_deref().unwrap_or(text));
    if rows.is_empty() {
        return Err(empty());
    }
    let table = labels::trim(kind::split(&rows, context), context);
    doubts::about_table(table, context)?;
    Ok((Format::Table, table::read(table, context)?))
}
