//! The maps of the Moving AI benchmarks: a header that ends in `map`, then a character a cell.

use std::collections::BTreeSet;

use wayfare::Board;

use super::chars;
use super::context::Context;
use super::dialect::without_footer;
use super::keyword::{MAX_TITLE_LINES, keyword};
use crate::text::{Line, lines, quote};
use crate::{Error, Result, message};

/// Ground in three spellings, and swamp. Water is closed to those who start on land.
const OPEN: [char; 4] = ['.', 'G', 'B', 'S'];

/// The format has four that are closed. Blocking one takes a look at all the others.
const MAX_TERRAINS: usize = 256;

const KEYWORDS: [&str; 4] = ["type", "height", "width", "map"];

pub(super) fn is_movingai(text: &str) -> bool {
    let has =
        |name| lines(text).take(MAX_TITLE_LINES).any(|line| keyword(line.text, &[name]).is_some());
    has("map") && (has("height") || has("type"))
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<Board> {
    let text = without_footer(text, context)?;
    let all = context.list(lines(text).map(|line| Line { text: line.text.trim(), ..line }))?;
    let Some(last) = all.iter().position(|line| keyword(line.text, &["map"]) == Some(("map", "")))
    else {
        return Err(Error::invalid("the line \"map\"", "missing", "it at the end of the header"));
    };
    let (header, rows) = all.split_at(last + 1);
    let titles = header.iter().take_while(|line| keyword(line.text, &KEYWORDS).is_none()).count();
    context.note_skipped(&header[..titles], "a title");

    afford(header, rows, context)?;
    let mut board = chars::board(rows, context)?;
    for line in &header[titles..] {
        check(line.text, &board).map_err(|error| error.on_line(line.number))?;
    }
    let mut kinds = header.iter().filter_map(|line| keyword(line.text, &["type"]));
    if let Some((_, kind)) = kinds.find(|it| !it.1.eq_ignore_ascii_case("octile")) {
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
        return Err(Error::invalid(
            "the number of terrains",
            closed.len(),
            format!("at most {MAX_TERRAINS}"),
        ));
    }
    closed.into_iter().for_each(|character| board.block(character));
    Ok(board)
}

/// Checks the header's shape against the budget. One that the file cannot hold is left to
/// [`check`].
fn afford(header: &[Line], rows: &[Line], context: &Context) -> Result<()> {
    let side = |name| header.iter().find_map(|line| keyword(line.text, &[name])?.1.parse().ok());
    let Some(shape) = side("height").zip(side("width")) else { return Ok(()) };
    let is_possible =
        (1..=context.size).contains(&(usize::saturating_mul(shape.0, shape.1) as u64));
    let has_symbols = rows.iter().any(|row| row.text.contains(|it: char| !it.is_ascii_digit()));
    if is_possible && has_symbols {
        context.afford_board(shape, chars::BYTES_PER_CELL)?;
    }
    Ok(())
}

/// Checks that a line of the header is true of the board.
fn check(line: &str, board: &Board) -> Result<()> {
    let (name, claimed, actual) = match keyword(line, &KEYWORDS) {
        Some((name @ "height", claimed)) => (name, claimed, board.rows()),
        Some((name @ "width", claimed)) => (name, claimed, board.cols()),
        Some(_) => return Ok(()),
        None => return Err(Error::invalid("the line", quote(line), KEYWORDS.join(" or "))),
    };
    if claimed.parse() == Ok(actual) {
        return Ok(());
    }
    Err(Error::invalid(
        format!("the {name}"),
        quote(claimed),
        format!("{actual}, that of the map below"),
    ))
}
