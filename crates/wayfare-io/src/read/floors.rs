//! Maps with floors. Each reader makes one tall board of them, and says here where they begin.

use std::borrow::Cow;

use super::context::Context;
use super::title::whole_numbers;
use crate::text::{Line, lines};
use crate::{Error, Message, Result, message};

/// The words by which a caption is known.
const CAPTIONS: [&str; 6] = ["floor", "level", "layer", "slice", "z=", "t="];
/// What may come before one.
const ORDINALS: [&str; 8] = ["new", "ground", "first", "second", "third", "fourth", "fifth", "top"];
const LONGEST_CAPTION: usize = 80;

/// The text of a map with floors, with blank lines in place of its size and its captions.
pub(super) fn bare<'a>(text: &'a str, context: &mut Context) -> Result<Cow<'a, str>> {
    if !context.options.floors {
        return Ok(text.into());
    }
    let mut rows = context.list(lines(text))?;
    let captions: Vec<_> = rows.extract_if(.., |line| is_caption(line.text)).collect();
    if let Some(first) = captions.first() {
        context.note(format!(
            "skipped the captions, the first on line {}; floors count from 0, in the file's order",
            first.number
        ));
    }
    let rows = match sized_rows(&rows).filter(|_| context.options.header != Some(false)) {
        Some(count) => {
            context.note_skipped(&rows[..1], "the size");
            context.note_skipped(&rows[1 + count..], "which follows the map");
            &rows[1..=count]
        }
        None if captions.is_empty() => return Ok(text.into()),
        None => &rows,
    };
    // A line of spaces may be a row.
    let is_kept = |&(line, number): &(&str, usize)| {
        line.trim().is_empty() || rows.binary_search_by_key(&number, |row| row.number).is_ok()
    };
    let kept = text.split('\n').zip(1..).map(|line| if is_kept(&line) { line.0 } else { "" });
    Ok(kept.flat_map(|line| [line, "\n"]).collect::<String>().into())
}

/// Whether a line is one such as `Floor 2:`, `z = 0` or `# Ground floor`.
fn is_caption(line: &str) -> bool {
    // A row of a maze may spell a word by chance, but has no space after its first wall.
    if line.len() > LONGEST_CAPTION || (line.starts_with('#') && !line.starts_with("# ")) {
        return false;
    }
    let bare = line.trim_matches(|it: char| it.is_whitespace() || "#/\",;:".contains(it));
    let bare = bare.to_lowercase().replace(' ', "");
    // The word alone does not tell, since in a table of symbols `floor` may be a cell.
    let is_number = |text: &str| text.parse::<i64>().is_ok();
    let is_ordinal = |text: &str| {
        ORDINALS.contains(&text)
            || ["st", "nd", "rd", "th"]
                .iter()
                .any(|end| text.strip_suffix(end).is_some_and(is_number))
    };
    CAPTIONS.iter().any(|word| {
        bare.strip_prefix(word).is_some_and(is_number)
            || bare.strip_suffix(word).is_some_and(is_ordinal)
    })
}

/// Contest input opens with the three sides in some order, and may close with other numbers. If
/// these lines do, this is the number of rows between.
fn sized_rows(lines: &[Line]) -> Option<usize> {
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

fn is_same_floor(row: &Line, next: &Line) -> bool {
    row.number + 1 == next.number
}

impl Context<'_> {
    /// Takes the blank lines between these rows for the ends of floors, if floors were asked for.
    /// Otherwise it gives `note`, if there are any.
    pub(super) fn take_gaps(&mut self, rows: &[Line], note: impl Into<Message>) -> Result<()> {
        let floors = rows.chunk_by(is_same_floor);
        let mut heights = floors.clone().map(<[Line]>::len);
        if self.options.floors {
            return self.take_floors(floors.map(|floor| (floor.len(), floor[0].number)));
        }
        let first = heights.next().unwrap_or(0);
        if first < rows.len() {
            let is_even = first > 1 && heights.all(|height| height == first);
            let hint = is_even.then(|| message!(" (`floors` reads the parts as floors)"));
            self.note(hint.unwrap_or_default().after(note.into()));
        }
        Ok(())
    }

    /// Records the floors, each given as its number of rows and its first line.
    pub(super) fn take_floors(
        &mut self,
        floors: impl Iterator<Item = (usize, usize)>,
    ) -> Result<()> {
        let mut usual = None;
        for (floor, (rows, line)) in floors.enumerate() {
            let (expected, first_line) = *usual.get_or_insert((rows, line));
            if rows != expected {
                let what = format!("the number of rows of floor {floor}");
                let expected = format!("{expected}, as on floor 0 from line {first_line}");
                return Err(Error::invalid(what, rows, expected).on_line(line));
            }
            self.floors = Some(floor + 1);
        }
        Ok(())
    }

    /// What a message calls a row of the tall board, which has `rows`.
    pub(super) fn row_name(&self, row: usize, rows: usize) -> String {
        match self.floors.map(|floors| rows / floors) {
            Some(height) => format!("row {} of floor {}", row % height, row / height),
            None => format!("row {row}"),
        }
    }

    /// What it calls a cell.
    pub(super) fn cell_name(&self, (row, col): (usize, usize), rows: usize) -> String {
        match self.floors.map(|floors| rows / floors) {
            Some(height) => format!("cell {:?}", (row / height, row % height, col)),
            None => format!("cell {:?}", (row, col)),
        }
    }
}
