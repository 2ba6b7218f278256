//! Lists of pairs of cells: queries, as Moving AI scenarios or CSV, and links.

mod coordinates;
mod csv;
mod links;
mod scenario;

use wayfare::{Board, Position};

use crate::text::{Line, parse_number, quote, unruled_records};
use crate::{Address, Error, Listing, Map, Message, Result};
use csv::{Columns, Csv};
pub use links::read_links;

/// The queries of a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Queries {
    /// The start and goal of each row in order, or what is wrong with that row.
    pub rows: Vec<Result<(Position, Position)>>,
    /// What was skipped or assumed, for the user to see.
    pub notes: Vec<String>,
}

/// Reads queries for `board` from a Moving AI `.scen` file, or from CSV. The CSV has the columns
/// `from_row`, `from_col`, `to_row` and `to_col`: under a header in any order and among others, or
/// else alone in that order. On a board with floors, `from_floor` and `to_floor` come before the
/// rows.
///
/// ```
/// let board = wayfare::Board::from_chars("12\n34")?;
/// let queries = wayfare_io::read_queries("q.csv", b"0,0,1,1\n0,0,x,1\n", &board)?;
/// assert!(matches!(queries.rows[..], [Ok(((0, 0), (1, 1))), Err(_)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the file is not text, is empty, or has a header without those columns.
pub fn read_queries(name: &str, bytes: &[u8], board: &Board) -> Result<Queries> {
    gather(name, bytes, |text, notes| read(name, text, board, notes))
}

/// As [`read_queries`], but on a georeferenced map the columns may also be `from_x`, `from_y`,
/// `to_x` and `to_y`, or the same with `lon` and `lat`.
///
/// # Errors
///
/// As for [`read_queries`], or if degrees cannot be converted to the map's coordinates.
pub fn read_queries_on(name: &str, bytes: &[u8], map: &Map) -> Result<Queries> {
    gather(name, bytes, |text, notes| match coordinates::read(text, map, notes)? {
        Some(rows) => Ok(rows),
        None => read(name, text, &map.board, notes),
    })
}

type Row = Result<(Position, Position)>;

fn gather(
    name: &str,
    bytes: &[u8],
    read: impl FnOnce(&str, &mut Vec<Message>) -> Result<Vec<Row>>,
) -> Result<Queries> {
    let Listing { rows, messages } = Listing::read(name, bytes, read)?;
    let rows = rows.into_iter().map(|row| row.map_err(|error| error.in_file(name))).collect();
    Ok(Queries { rows, notes: messages.iter().map(Message::to_string).collect() })
}

fn read(name: &str, text: &str, board: &Board, notes: &mut Vec<Message>) -> Result<Vec<Row>> {
    let lines = unruled_records(text);
    let columns = Columns { has_floors: board.floors().is_some(), is_for_links: false };
    let (layout, first) = layout(name, &lines, columns, notes)?;
    let row = |line: &Line| {
        let query = match layout {
            Layout::Scenario => scenario::query(line.text, board),
            Layout::Csv(csv) => query(csv, line.text, board),
        };
        query.map_err(|error| error.on_line(line.number))
    };
    // Scenarios that were joined together each keep their version.
    let is_query = |line: &&Line| !is_comment(line.text) && !scenario::is_version(line.text);
    Ok(lines[first..].iter().filter(is_query).map(row).collect())
}

fn query(csv: Csv, line: &str, board: &Board) -> Row {
    // On a flat board the solver refuses a cell that is off it, and its row keeps its ends.
    let position = |at: Address, what| match at.floor {
        Some(_) => at.locate(board, what),
        None => Ok((at.row, at.col)),
    };
    let [from, to] = csv.ends(&csv.fields(line))?;
    Ok((position(from, "the start")?, position(to, "the goal")?))
}

#[derive(Clone, Copy)]
enum Layout {
    Scenario,
    Csv(Csv),
}

/// How the rows are laid out, and which of the lines is the first.
fn layout(
    name: &str,
    lines: &[Line],
    columns: Columns,
    notes: &mut Vec<Message>,
) -> Result<(Layout, usize)> {
    let is_scenario = name.to_ascii_lowercase().ends_with(".scen");
    for (index, line) in lines.iter().enumerate() {
        let below = lines.get(index + 1).map_or("", |it| it.text);
        let header =
            Csv::of_header(line.text, below, columns).map_err(|it| it.on_line(line.number))?;
        let found = if scenario::is_version(line.text) {
            (Layout::Scenario, index + 1)
        } else if let Some(csv) = header {
            (Layout::Csv(csv), index + 1)
        } else if let Some(csv) = Csv::of_row(line.text, columns) {
            if let Some(above) = lines[..index].last().filter(|it| csv.is_header(it.text)) {
                return Err(no_header(Some(above), columns));
            }
            // Lines above that have numbers are bad rows, and keep their place among the answers.
            let is_count = |it: &Line| it.text.trim().parse() == Ok(lines.len() - index);
            let is_title = |it: &&Line| is_comment(it.text) || is_count(it) || !csv.is_row(it.text);
            let first = lines[..index].iter().take_while(is_title).count();
            notes.extend((first > 0).then(|| skipped(&lines[first])));
            let is_scenario = is_scenario || scenario::is_row(line.text);
            return Ok((if is_scenario { Layout::Scenario } else { Layout::Csv(csv) }, first));
        } else {
            continue;
        };
        notes.extend((index > 0).then(|| skipped(line)));
        return Ok(found);
    }
    Err(no_header(lines.first(), columns))
}

fn skipped(below: &Line) -> Message {
    format!("skipped the title above line {}", below.number).into()
}

fn no_header(line: Option<&Line>, columns: Columns) -> Error {
    let expected = format!("the header {}, or rows of those numbers", columns.header());
    match line {
        Some(line) => Error::invalid("the header", quote(line.text), expected).on_line(line.number),
        None if columns.is_for_links => Error::invalid("the list of links", "empty", expected),
        None => Error::invalid("the list of queries", "empty", expected),
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with("# ")
}

/// A row or column. Spreadsheets and pandas may write it as `3.0`, or `3,0`.
fn index(what: &str, field: &str) -> Result<usize> {
    let whole = field.strip_suffix(",0").or(field.strip_suffix(",00")).unwrap_or(field);
    match parse_number(whole) {
        Some(number) if number == f64::from(number as u32) => Ok(number as usize),
        _ if field.is_empty() => Err(Error::invalid(what, "missing", "a whole number from 0")),
        _ => Err(Error::invalid(what, quote(field), "a whole number from 0")),
    }
}
