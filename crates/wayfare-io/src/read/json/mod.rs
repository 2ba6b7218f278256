//! Nested lists, or a list of strings, as pasted from a problem page or printed by a program.
//!
//! That is seldom strict JSON: it may follow `grid =`, and have Python's quotes, NumPy's lack of
//! commas or C's braces. Passes over the text find the lists, then the rows and then the cells, so
//! nothing recurses or builds a tree.

mod choose;
mod find;
mod tiled;
mod tokens;

use wayfare::Board;

use super::cells::Cells;
use super::chars;
use super::context::Context;
use super::dialect::{has_word, is_drawn};
use crate::text::{Line, lines, parse_number, quote};
use crate::{Error, Result, message};
use find::{Kind, List};
use tokens::{Token, Tokens, constant, unescape};

/// Brackets are also cells of drawings and parts of titles, so a list must be introduced as one,
/// and have something between its items.
pub(super) fn is_json(text: &str) -> bool {
    if text.trim().contains('\n') && !text.contains([',', ' ', '"']) {
        return false;
    }
    let is_introduced = |start: usize| {
        let before = text[..start].trim_end();
        before.is_empty() || before.ends_with('=') || has_word(before)
    };
    let is_map = |list: &List| {
        let is_square = text[list.span.start..].starts_with('[');
        // Not a position that is given under a map of another format.
        let fills_text = || {
            lines(&text[..list.span.start]).count() <= 1 + list.inside.rest.matches('\n').count()
                && !text[list.span.end..].contains(char::is_alphanumeric)
                && list.inside.rest.contains([',', ' '])
        };
        (is_square && matches!(list.kind, Kind::Nested | Kind::Strings) || fills_text())
            && is_introduced(list.span.start)
    };
    let opens_rows = |start: usize| {
        let inside = text[start..].strip_prefix('[');
        inside.is_some_and(|inside| inside.trim_start().starts_with(['[', '"', '\'']))
    };
    is_object(text)
        || find::lists(text).take(choose::MAX_CANDIDATES).any(|list| match list {
            Ok(list) => is_map(&list),
            Err(unclosed) => opens_rows(unclosed.start) && is_introduced(unclosed.start),
        })
}

/// Whether the text is an object, or a list of them.
fn is_object(text: &str) -> bool {
    let inside = text.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
    let mut tokens = Tokens { rest: inside.unwrap_or(""), line: 1 };
    matches!(tokens.next(), Ok(Token::Quoted(_))) && find::is_key(&tokens)
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<Board> {
    if is_object(text)
        && let Some(board) = tiled::read(text, context)?
    {
        return Ok(board);
    }
    let (list, shape) = choose::choose(text, context)?;
    let (before, after) = (text[..list.span.start].trim(), text[list.span.end..].trim());
    let count = |bracket| before.matches(bracket).count() + after.matches(bracket).count();
    if is_object(text) {
        context.note(format!("read {}, and nothing else of the object", quote(list.name)));
    } else if count(']') > count('[') {
        let line = 1 + text[..list.span.end].matches('\n').count();
        return Err(Error::invalid("the list", "closed twice", "one ] for each [").on_line(line));
    } else {
        let outside = [before, after.trim_start_matches([',', ';', ')']).trim_start()];
        for skipped in outside.into_iter().filter(|it| it.contains(char::is_alphanumeric)) {
            context.note(format!("skipped {}, outside the list", quote(skipped)));
        }
    }
    if context.options.floors {
        return floors(list, context);
    }
    match (list.kind, shape) {
        (_, Some(shape)) => cut(list.inside, shape, context),
        (Kind::Strings, _) => strings(&[list.inside], context),
        (Kind::Flat, _) => board(&flat_rows(&list.inside, context)?, context),
        (Kind::Nested | Kind::Loose, _) => {
            let rows = bracketed_rows(list.inside, context)?;
            if let Some(Token::Quoted(cell)) = first_item(&rows)
                && is_drawn(cell)
            {
                let cell = quote(cell);
                context.note(message!("read {} as one cell (`floors` reads it as a row)", cell));
            }
            board(&rows, context)
        }
    }
}

/// A list of floors, each of which is a list of lists or of strings.
fn floors(list: List, context: &mut Context) -> Result<Board> {
    let (line, is_nested) = (list.inside.line, matches!(list.kind, Kind::Nested | Kind::Loose));
    let floors = if is_nested { bracketed_rows(list.inside, context)? } else { Vec::new() };
    let is_strings = match first_item(&floors) {
        Some(Token::Quoted(_)) => true,
        Some(Token::Open) => false,
        _ => {
            let expected = message!("a list of floors with `floors`, such as [[[1, 2]], [[3, 4]]]");
            return Err(Error::invalid("the list", "a flat map", expected).on_line(line));
        }
    };
    let (mut rows, mut heights) = (Vec::new(), Vec::new());
    for floor in &floors {
        let more = if is_strings { Vec::new() } else { bracketed_rows(floor.clone(), context)? };
        heights.push((if is_strings { floor.count()? } else { more.len() }, floor.line));
        context.afford((rows.len() + more.len() + 1, 2), size_of::<Tokens>() as u64)?;
        rows.extend(more);
    }
    context.take_floors(heights.into_iter())?;
    if is_strings { strings(&floors, context) } else { board(&rows, context) }
}

fn first_item<'a>(lists: &[Tokens<'a>]) -> Option<Token<'a>> {
    lists.first()?.clone().next().ok()
}

/// The inside of each list.
fn bracketed_rows<'a>(mut tokens: Tokens<'a>, context: &Context) -> Result<Vec<Tokens<'a>>> {
    let mut rows = Vec::new();
    loop {
        match tokens.next()? {
            Token::Open => {
                context.afford((rows.len() + 1, 2), size_of::<Tokens>() as u64)?;
                rows.push(tokens.clone());
                tokens.close()?;
            }
            Token::Comma | Token::Bare("-") => {}
            Token::Close | Token::End => return Ok(rows),
            Token::Bare(item) | Token::Quoted(item) => {
                return Err(tokens.unexpected(&quote(item), "[, to open a row"));
            }
        }
    }
}

/// The rows of one list, which end at a semicolon or with the line, as in MATLAB.
fn flat_rows<'a>(list: &Tokens<'a>, context: &Context) -> Result<Vec<Tokens<'a>>> {
    let lines = list.rest.split('\n').zip(list.line..);
    let rows =
        lines.flat_map(|(text, line)| text.split(';').map(move |rest| Tokens { rest, line }));
    let rows = rows.filter(|row| !matches!(row.clone().next(), Ok(Token::End)));
    context.afford((rows.clone().count(), 1), size_of::<Tokens>() as u64)?;
    Ok(rows.collect())
}

/// The board whose rows are the strings of these lists.
fn strings(lists: &[Tokens], context: &Context) -> Result<Board> {
    let mut rows = Vec::new();
    for list in lists {
        context.afford((rows.len() + list.count()?, 2), size_of::<Line>() as u64)?;
        list.clone().for_each_item(|item, line| {
            let Token::Quoted(text) = item else {
                let expected = "a string, like the first";
                return Err(Error::invalid("a row", "not in quotes", expected).on_line(line));
            };
            unescape(text, line).map(|text| rows.push((line, text)))
        })?;
    }
    let rows: Vec<_> = rows.iter().map(|(number, text)| Line { number: *number, text }).collect();
    chars::board(&rows, context)
}

/// One list of cells, cut into rows.
fn cut(mut list: Tokens, shape: (usize, usize), context: &mut Context) -> Result<Board> {
    context.note(format!("cut the list into {} rows of {}", shape.0, shape.1));
    let mut cells = Cells::new(shape, context)?;
    list.for_each_item(|item, line| push(&mut cells, item, line))?;
    cells.finish_without_typos()
}

fn board(rows: &[Tokens], context: &Context) -> Result<Board> {
    let cols = rows.first().map_or(Ok(0), Tokens::count)?;
    let mut cells = Cells::new((rows.len(), cols), context)?;
    for (index, row) in rows.iter().enumerate() {
        let count = row.clone().for_each_item(|item, line| push(&mut cells, item, line))?;
        if count != cols {
            let what = format!("the length of {}", context.row_name(index, rows.len()));
            let expected = format!("{cols}, as in row 0");
            return Err(Error::invalid(what, count, expected).on_line(row.line));
        }
    }
    cells.finish_without_typos()
}

fn push(cells: &mut Cells, item: Token, line: usize) -> Result<()> {
    let (Token::Bare(text) | Token::Quoted(text)) = item else { return Ok(()) };
    let is_quoted = matches!(item, Token::Quoted(_));
    match if is_quoted { parse_number(text) } else { constant(text) } {
        Some(number) => cells.push_number(number),
        None if is_quoted && !text.is_empty() => cells.push_symbol(&unescape(text, line)?, line),
        None => Err(Error::invalid("a cell", quote(text), "a number, null, or a symbol in quotes")
            .on_line(line)),
    }
}
