//! Maps with floors. Each reader makes one tall board of them, and says here where they begin.

use super::context::Context;
use crate::text::Line;
use crate::{Error, Message, Result, message};

pub(super) fn is_same_floor(row: &Line, next: &Line) -> bool {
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
