//! How users name values and cells in arguments.

use std::ops::Range;
use std::str::FromStr;

use wayfare::{Board, End, Position, Value};

use crate::address::check_axes;
use crate::text::{parse_number, quote};
use crate::{Error, Map, Result};

/// The value that a user means by `text`: a number if it is one, and otherwise a symbol.
///
/// ```
/// use wayfare::Value;
///
/// assert_eq!(wayfare_io::parse_value("-9999"), Value::from(-9999));
/// assert_eq!(wayfare_io::parse_value("~"), Value::from('~'));
/// ```
pub fn parse_value(text: &str) -> Value {
    parse_number(text).map_or_else(|| text.into(), Value::Number)
}

/// Names some cells, as starts or goals for [`Map::ends`]. It parses from `ROW,COL` or
/// `FLOOR,ROW,COL`, where `*` stands for every floor, row or column, or from a value.
///
/// ```
/// use wayfare_io::Selector;
///
/// assert_eq!("*,3".parse::<Selector>()?, Selector::Cells(None, Some(3)));
/// assert_eq!("S".parse::<Selector>()?, Selector::Value('S'.into()));
/// # Ok::<(), wayfare_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Selector {
    /// The cells of a row and a column. `None` stands for all of them.
    Cells(Option<usize>, Option<usize>),
    /// The cells that hold a value.
    Value(Value),
    /// The cell at `(x, y)` in the map's coordinates.
    Point(f64, f64),
    /// The cells of a floor, a row and a column, on a board with floors.
    Floors(Option<usize>, Option<usize>, Option<usize>),
}

impl Selector {
    /// Reads `X,Y` as a [`Selector::Point`].
    ///
    /// # Errors
    ///
    /// If the text is not two finite numbers.
    pub fn parse_xy(text: &str) -> Result<Self> {
        let coordinate = |text| parse_number(text).filter(|number| number.is_finite());
        pair(text)
            .and_then(|(x, y)| Some(Self::Point(coordinate(x)?, coordinate(y)?)))
            .ok_or_else(|| Error::invalid("the point", quote(text), "X,Y, two numbers"))
    }

    /// The value named, which belongs in [`ReadOptions::symbols`](crate::ReadOptions::symbols).
    pub fn value(&self) -> Option<&Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    pub(crate) fn cells(&self, map: &Map, end: End) -> Result<Vec<Position>> {
        let board = &map.board;
        match *self {
            Self::Cells(row, col) => block(board, &[row, col], end),
            Self::Floors(floor, row, col) => block(board, &[floor, row, col], end),
            Self::Value(ref value) if board.holds(value.clone()) => {
                Ok(board.find(value.clone()).collect())
            }
            Self::Value(ref value) => {
                let found = format!("{}, which no cell holds", quote(&value.to_string()));
                Err(Error::invalid(format!("the {end}"), found, "ROW,COL, or a value on the map"))
            }
            Self::Point(x, y) => Ok(vec![cell_at(map, (x, y), end)?]),
        }
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((first, rest)) = pair(text) else { return Ok(Self::Value(parse_value(text))) };
        let index = |text: &str| match text.trim() {
            "*" => Ok(None),
            text => text.parse().map(Some),
        };
        let indices: Result<Vec<_>, _> =
            [first].into_iter().chain(rest.split(',')).map(index).collect();
        match indices.as_deref() {
            Ok(&[row, col]) => Ok(Self::Cells(row, col)),
            Ok(&[floor, row, col]) => Ok(Self::Floors(floor, row, col)),
            _ => {
                let axes = if rest.contains(',') { "FLOOR,ROW,COL or ROW,COL" } else { "ROW,COL" };
                let expected = format!("{axes}, each a whole number from 0 or *");
                Err(Error::invalid("the position", quote(text), expected))
            }
        }
    }
}

/// The halves of `A,B`, with or without brackets. A comma on its own is a symbol.
fn pair(text: &str) -> Option<(&str, &str)> {
    let inner = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let (first, second) = inner.split_once(',').filter(|_| inner != ",")?;
    Some((first.trim(), second.trim()))
}

/// The cells of a pair or a triple of indices, where `None` stands for all.
fn block(board: &Board, indices: &[Option<usize>], end: End) -> Result<Vec<Position>> {
    let spelt = indices.iter().map(|index| index.map_or("*".into(), |it| it.to_string()));
    let spelt = spelt.collect::<Vec<_>>().join(",");
    check_axes(board, indices.len() == 3, &format!("the {end}"), spelt)?;
    let from_last = |back: usize| indices.iter().rev().nth(back).copied().flatten();
    let count = board.floors().unwrap_or(1);
    let height = board.rows() / count;
    let floors = span(from_last(2), count, "floor", end)?;
    let rows = span(from_last(1), height, "row", end)?;
    let cols = span(from_last(0), board.cols(), "column", end)?;
    let rows = floors.flat_map(|floor| rows.clone().map(move |row| floor * height + row));
    Ok(rows.flat_map(|row| cols.clone().map(move |col| (row, col))).collect())
}

fn span(index: Option<usize>, count: usize, axis: &str, end: End) -> Result<Range<usize>> {
    let Some(index) = index else { return Ok(0..count) };
    if index >= count {
        let (what, found) = (format!("the {end}'s {axis}"), format!("{index}, outside the board"));
        return Err(Error::invalid(what, found, format!("0 to {}", count - 1)));
    }
    Ok(index..index + 1)
}

fn cell_at(map: &Map, point @ (x, y): (f64, f64), end: End) -> Result<Position> {
    let georeference = map.located(&format!("to find the {end} by its coordinates"))?;
    let (row, col) = georeference.spot(point, map.shape()).ok_or_else(|| {
        let found = format!("({}, {}), outside the map", Value::from(x), Value::from(y));
        Error::invalid(format!("the {end}"), found, georeference.extent(map.shape()))
    })?;
    Ok((row as usize, col as usize))
}
