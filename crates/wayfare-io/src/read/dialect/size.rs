//! The lines of numbers with which contest input gives the size of its map.

use super::prose::has_word;
use crate::read::chars::{bare_width, width};
use crate::read::floors::is_same_floor;
use crate::text::{Line, MAX_TITLE_LINES, Separator, lines, quote};
use crate::{Error, Result, message};

/// The most lines of numbers above a contest's map, and the most numbers on each.
const MAX_PREAMBLE_LINES: usize = 4;
const MAX_PREAMBLE_NUMBERS: usize = 6;

/// How many of the first lines are whole numbers that give the size of the rest, as in contest
/// input: `ROWS COLS` either way round and perhaps before others, or the side of a square.
pub(super) fn preamble_length(
    lines: &[Line],
    cols: usize,
    could_be_row: impl Fn(&Line) -> bool,
) -> usize {
    let mut numbers = Vec::new();
    for (index, line) in lines.iter().enumerate().take(MAX_PREAMBLE_LINES) {
        let Some(more) = whole_numbers(line.text).filter(|_| !could_be_row(line)) else { break };
        let rows = lines.len() - index - 1;
        // A longer line is as likely a row of the wrong length, unless it is laid out as a judge's.
        if more.len() > 2 && (rows < 2 || line.text.contains([',', ';', '\t'])) {
            break;
        }
        let is_side = more == [rows] && rows == cols;
        numbers.extend(more.into_iter().take(2));
        if is_side || numbers.windows(2).any(|it| it == [rows, cols] || it == [cols, rows]) {
            return index + 1;
        }
    }
    0
}

/// The numbers of a short line that holds nothing else. A row of digits such as `003` is none.
pub(super) fn whole_numbers(line: &str) -> Option<Vec<usize>> {
    let fields = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|field| !field.is_empty());
    let number =
        |field: &str| field.parse().ok().filter(|_| field == "0" || !field.starts_with(['0', '+']));
    let numbers: Vec<_> =
        fields.take(MAX_PREAMBLE_NUMBERS + 1).map(number).collect::<Option<_>>()?;
    (1..=MAX_PREAMBLE_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

/// The last row of a map that has its size above it, and other numbers below.
pub(super) fn last_sized_row(text: &str) -> Option<Line<'_>> {
    // Contest input may open with its number of cases.
    let is_above = |text: &str| has_word(text) || text.trim() == "1";
    let mut rest = lines(text).skip_while(|it| it.number <= MAX_TITLE_LINES && is_above(it.text));
    let first = whole_numbers(rest.next()?.text)?;
    let &[rows, cols, ..] = &first[..] else { return None };
    let (map, footer) = (rest.clone().take(rows), rest.skip(rows));
    let is_spaced_numbers = |text: &str| whole_numbers(text).is_some_and(|it| it.len() > 1);
    let is_drawn = |row: Line| {
        let text = row.text.trim();
        [width(&row), text.chars().count()].contains(&cols) && !is_spaced_numbers(text)
    };
    let is_split =
        |row: Line| Separator::Spaces.split(row.text).count() == cols && first.len() != cols;
    // A line like the rows may be one that the size forgot.
    let next = footer.clone().next()?;
    let ends_map = |fits: &dyn Fn(Line) -> bool| !fits(next) && map.clone().all(fits);
    let is_numbers = footer.clone().all(|line| whole_numbers(line.text).is_some());
    let is_footer = is_numbers && footer.count() <= MAX_TITLE_LINES;
    (is_footer && (ends_map(&is_drawn) || ends_map(&is_split))).then(|| map.last())?
}

/// Floors open with their three sides in some order, and may close with other numbers. If
/// these lines do, this is the number of rows between.
pub(super) fn rows_of_floors(lines: &[Line]) -> Option<usize> {
    let width = |line: &Line| match line.text.split_whitespace().count() {
        1 => line.text.trim().chars().count(),
        fields => fields,
    };
    let (first, rest) = lines.split_first()?;
    let mut sides = whole_numbers(first.text).filter(|_| !first.text.contains([',', ';']))?;
    let mut floors = rest.chunk_by(is_same_floor).peekable();
    let shape = |floor: &[Line]| (floor.len(), width(&floor[0]));
    let (rows, cols) = shape(floors.peek()?);
    let floors = floors.take_while(|floor| shape(floor) == (rows, cols)).count();

    let mut found = [floors, rows, cols];
    found.sort_unstable();
    sides.sort_unstable();
    let could_be_row = width(first) == cols && (floors == 1 || rows == 1);
    let is_whole = match &rest[floors * rows..] {
        [footer] => whole_numbers(footer.text).is_some(),
        more => more.is_empty(),
    };
    (sides == found && !could_be_row && is_whole).then_some(floors * rows)
}

/// Contest input may hold several maps, whose sizes would join them like corridors.
pub(super) fn check_single(rows: &[Line]) -> Result<()> {
    let has_floor =
        || rows.iter().any(|it| it.text.trim().contains(' ') && whole_numbers(it.text).is_none());
    let is_size = |[line, next]: &&[Line; 2]| {
        let numbers = whole_numbers(line.text).filter(|it| it.len() > 1);
        line.text.contains(' ')
            && !line.text.contains("  ")
            && numbers.is_some_and(|it| it[..2].contains(&bare_width(next)))
            && next.text.contains(|it: char| it != ' ' && !it.is_ascii_digit())
            && !(width(line) == width(next) && has_floor())
    };
    let Some([line, _]) = rows.array_windows().skip(1).rfind(is_size) else { return Ok(()) };
    let found = format!("{}, the size of another map", quote(line.text));
    let expected = message!("one map in the file (`format=chars` reads the line as cells)");
    Err(Error::invalid("the line", found, expected).on_line(line.number))
}
