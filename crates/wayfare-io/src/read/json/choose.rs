//! Which of a text's lists is the map. Where several could be, they count as bands.

use rustc_hash::FxHashSet;

use super::find::{Kind, List, Unclosed, lists};
use super::tokens::Token;
use crate::read::context::{Context, empty};
use crate::text::{is_among, quote};
use crate::{Error, Result, message};

/// What people call a map, when it stands among other lists.
const MAP_NAMES: [&str; 10] =
    ["board", "cells", "costs", "data", "grid", "layout", "map", "matrix", "maze", "tiles"];

/// What they call a list of pairs or triples that is no map.
const POSITION_NAMES: [&str; 10] = [
    "blocked",
    "coordinates",
    "edges",
    "goals",
    "obstacles",
    "path",
    "points",
    "queries",
    "starts",
    "walls",
];

/// The most lists that are weighed, and the most widths and heights.
pub(super) const MAX_CANDIDATES: usize = 256;

/// A list that may be the map, and its shape if only the text round it gives that.
pub(super) type Candidate<'a> = (List<'a>, Option<(usize, usize)>);

pub(super) fn choose<'a>(text: &'a str, context: &Context) -> Result<Candidate<'a>> {
    let mut found = Vec::new();
    for list in lists(text).take(MAX_CANDIDATES) {
        match list {
            Ok(list) => found.push(list),
            // Prose after the map may leave a round bracket open.
            Err(Unclosed { start, .. }) if !found.is_empty() && text[start..].starts_with('(') => {}
            Err(unclosed) => return Err(unclosed.error),
        }
    }
    let is_alone = found.len() == 1 && !super::is_object(text);
    let has_flat = found.iter().any(|list| matches!(list.kind, Kind::Flat | Kind::Strings));
    let shapes = if has_flat && !is_alone { stated_shapes(text) } else { Vec::new() };

    let mut maps: Vec<Candidate> = Vec::new();
    let mut positions = None;
    for list in found {
        let shape = flat_shape(&list, &shapes);
        if is_positions(&list) && context.options.format.is_none() {
            positions.get_or_insert(list.name);
        } else if list.kind != Kind::Flat || shape.is_some() || is_alone || has_rows(&list) {
            maps.push((list, shape));
        }
    }
    prefer(&mut maps, |(list, _)| is_among(list.name, &MAP_NAMES));
    prefer(&mut maps, |(list, shape)| list.kind == Kind::Nested || shape.is_some());

    if maps.is_empty() {
        return Err(no_map(text, positions));
    }
    context.choose(maps, |(list, _)| place(list))
}

/// Keeps only those that pass the test, if any does.
fn prefer(maps: &mut Vec<Candidate>, test: impl Fn(&Candidate) -> bool) {
    if maps.iter().any(&test) {
        maps.retain(test);
    }
}

/// Whether a flat list is a matrix as MATLAB spells it.
fn has_rows(list: &List) -> bool {
    list.inside.rest.contains(';')
}

fn is_positions(list: &List) -> bool {
    let mut row = list.inside.clone();
    is_among(list.name, &POSITION_NAMES)
        && matches!(row.next(), Ok(Token::Open))
        && matches!(row.count(), Ok(2 | 3))
}

/// The one stated shape that a list of single cells fills.
fn flat_shape(list: &List, shapes: &[(usize, usize)]) -> Option<(usize, usize)> {
    if shapes.is_empty() || !matches!(list.kind, Kind::Flat | Kind::Strings) {
        return None;
    }
    let count = list.inside.count().ok()?;
    let mut fitting = shapes.iter().filter(|(rows, cols)| rows.checked_mul(*cols) == Some(count));
    fitting.next().copied().filter(|_| fitting.next().is_none())
}

/// Each pairing of a height and a width that the text gives, as in `"width": 30`.
fn stated_shapes(text: &str) -> Vec<(usize, usize)> {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let stated = |names: &[&str]| -> FxHashSet<usize> {
        let pairs = words.clone().zip(words.clone().skip(1));
        let values = pairs.filter(|(name, _)| is_among(name, names));
        values.filter_map(|(_, value)| value.parse().ok()).take(MAX_CANDIDATES).collect()
    };
    let heights = stated(&["height", "rows", "nrows"]);
    let widths = stated(&["width", "cols", "columns", "ncols"]);
    heights.iter().flat_map(|&rows| widths.iter().map(move |&cols| (rows, cols))).collect()
}

fn no_map(text: &str, positions: Option<&str>) -> Error {
    let expected = "a list of rows, such as [[1, 2], [3, 4]] or [\"S.\", \"#G\"], or one list of \
                    cells beside a width and a height";
    match (positions, text.trim()) {
        (Some(name), _) => Error::invalid(
            quote(name),
            "a list of positions",
            message!("a row of cells for each row of the map (`format=json` reads it as that)"),
        ),
        (_, "" | "[]") => empty(),
        _ if super::is_object(text) => Error::invalid("the object", "without a map", expected),
        (_, other) => Error::invalid("the text", quote(other), expected),
    }
}

fn place(list: &List) -> String {
    match list.name {
        "" => format!("line {}", list.inside.line),
        name => format!("{} on line {}", quote(name), list.inside.line),
    }
}
