//! Maps with floors. Each reader makes one tall board of them, and says here where they begin.

use std::borrow::Cow;

use super::context::Context;
use crate::text::{Line, lines};
use crate::{Error, Message, Result, message};

/// What people write above a floor, before its number.
const CAPTIONS: [&str; 6] = ["floor", "level", "layer", "slice", "z=", "t="];

/// The text with a blank line in place of each caption such as `Floor 2:`.
pub(super) fn without_captions<'a>(text: &'a str, context: &mut Context) -> Cow<'a, str> {
    let is_asked = |_: &Line| context.options.floors;
    let Some(first) = lines(text).take_while(is_asked).find(|it| is_caption(it.text)) else {
        return text.into();
    };
    context.note(format!(
        "skipped the captions, the first on line {}; floors count from 0, in the file's order",
        first.number
    ));
    let kept = text.split('\n').map(|line| if is_caption(line) { "" } else { line });
    kept.flat_map(|line| [line, "\n"]).collect::<String>().into()
}

fn is_caption(line: &str) -> bool {
    const LONGEST: usize = 256;
    if line.len() > LONGEST {
        return false;
    }
    let bare = line.trim_matches(|it: char| it.is_whitespace() || "#/\",;:".contains(it));
    // A row of a maze may spell a word by chance, but has no space after its first wall.
    let is_row = line.starts_with('#') && !line.starts_with("# ");
    let bare = bare.replace(' ', "").to_lowercase();
    let number = CAPTIONS.iter().find_map(|caption| bare.strip_prefix(caption));
    !is_row && number.is_some_and(|number| number.parse::<i64>().is_ok())
}

impl Context<'_> {
    /// Takes the blank lines between these rows for the ends of floors, if floors were asked for.
    /// Otherwise it gives `note`, if there are any.
    pub(super) fn take_gaps(&mut self, rows: &[Line], note: impl Into<Message>) -> Result<()> {
        let floors = rows.chunk_by(|row, next| row.number + 1 == next.number);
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
