//! The maps of the Moving AI benchmarks: a header that ends in `map`, then a character a cell.

use std::collections::BTreeSet;

use wayfare::Board;

use super::chars;
use super::context::Context;
use super::dialect::without_footer;
use super::header::{self, Header};
use crate::text::{Line, is_digits, lines, quote};
use crate::{Error, Result, message};

/// Ground in three spellings, and swamp. Water is closed to those who start on land.
const OPEN: [char; 4] = ['.', 'G', 'B', 'S'];

/// The format has four that are closed. Blocking one takes a look at all the others.
const MAX_TERRAINS: usize = 256;

const KEYWORDS: [&str; 4] = ["type", "height", "width", "map"];

pub(super) fn is_movingai(text: &str) -> bool {
    let has = |name| header::values(text, &[name]).next().is_some();
    has("map") && (has("height") || has("type"))
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<Board> {
    let text = without_footer(text, context)?;
    let all = context.list(lines(text).map(|line| Line { text: line.text.trim(), ..line }))?;
    let header = Header::read(&all, &KEYWORDS, "a Moving AI map", context)?;
    if header.text("map").is_none() {
        return Err(Error::invalid("the line \"map\"", "missing", "it at the end of the header"));
    }
    let rows = header.body;
    afford(&header, context)?;
    let mut board = chars::board(rows, context)?;
    for (name, side) in [("height", board.rows()), ("width", board.cols())] {
        let check = |text: &str| (text.parse() == Ok(side)).then_some(side as f64);
        if header.text(name).is_some() {
            header.number(name, &format!("{side}, that of the map below"), check)?;
        }
    }
    if let Some(kind) = header.text("type").filter(|it| !it.eq_ignore_ascii_case("octile")) {
        context.note(message!("took the type {} as octile (`moves` sets the moves)", quote(kind)));
    }
    let mut closed = BTreeSet::new();
    let mut previous = None;
    for character in rows.iter().flat_map(|row| row.text.chars()) {
        if !OPEN.contains(&character) && previous.replace(character) != Some(character) {
            closed.insert(character);
        }
    }
    if closed.len() > MAX_TERRAINS {
        let expected = format!("at most {MAX_TERRAINS}");
        return Err(Error::invalid("the number of terrains", closed.len(), expected));
    }
    // An update may bring in a terrain that the file lacks.
    closed.extend(('!'..='~').filter(|it| !it.is_ascii_digit() && !OPEN.contains(it)));
    closed.into_iter().for_each(|character| board.block(character));
    Ok(board)
}

/// Checks the header's shape against the budget, unless the file cannot hold so many cells.
fn afford(header: &Header, context: &Context) -> Result<()> {
    let side = |name| header.text(name)?.parse().ok();
    let Some(shape) = side("height").zip(side("width")) else { return Ok(()) };
    let is_possible =
        (1..=context.size).contains(&(usize::saturating_mul(shape.0, shape.1) as u64));
    let has_symbols = header.body.iter().any(|row| !is_digits(row.text));
    if is_possible && has_symbols {
        context.afford_board(shape, chars::BYTES_PER_CELL)?;
    }
    Ok(())
}
