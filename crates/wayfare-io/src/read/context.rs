//! What every reader has at hand: the options, the notes so far, and the budget.

use wayfare::Board;

use super::metadata::Metadata;
use super::options::ReadOptions;
use crate::budget::check_memory;
use crate::text::Line;
use crate::{Error, Message, Result, message};

const MAX_NAMES_SHOWN: usize = 5;

/// What is known while one file is read.
pub(super) struct Context<'a> {
    pub(super) name: &'a str,
    pub(super) options: &'a ReadOptions,
    /// The size of the file, which stays in memory.
    pub(super) size: u64,
    /// What a `.aux.xml` file says, and then what a raster's reader adds to that.
    pub(super) metadata: Metadata,
    pub(super) notes: Vec<Message>,
    /// The number of floors, once a reader has found them.
    pub(super) floors: Option<usize>,
}

impl<'a> Context<'a> {
    pub(super) fn new(name: &'a str, options: &'a ReadOptions, size: u64) -> Self {
        Self { name, options, size, metadata: Metadata::default(), notes: Vec::new(), floors: None }
    }

    pub(super) fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(note.into());
    }

    /// Notes that some adjoining lines, if any, were skipped as being `what`.
    pub(super) fn note_skipped(&mut self, lines: &[Line], what: impl Into<Message>) {
        let lines = match lines {
            [] => return,
            [only] => format!("line {}", only.number),
            [first, .., last] => format!("lines {} to {}", first.number, last.number),
        };
        self.note(what.into().after(format!("skipped {lines}, ")));
    }

    /// The number of cells on a board of this shape, provided that it fits the budget at
    /// `bytes_per_cell`. Nothing is allocated by a count that has not passed through here.
    pub(super) fn afford(
        &self,
        (rows, cols): (usize, usize),
        bytes_per_cell: u64,
    ) -> Result<usize> {
        let cells = rows.saturating_mul(cols);
        if cells == 0 {
            return Err(empty());
        }
        let needed = (cells as u64).saturating_mul(bytes_per_cell).saturating_add(self.size);
        check_memory(needed, self.options.max_memory)?;
        Ok(cells)
    }

    /// As [`afford`](Self::afford), for the board itself. Once the file is gone, the caller needs
    /// its reserve beside the board, which may have shrunk to a byte a cell.
    pub(super) fn afford_board(&self, shape: (usize, usize), bytes_per_cell: u64) -> Result<usize> {
        let cells = self.afford(shape, bytes_per_cell)?;
        let later = (cells as u64).saturating_mul(self.options.reserve_per_cell.saturating_add(1));
        check_memory(later, self.options.max_memory)?;
        Ok(cells)
    }

    /// A zero for each cell. The system may have less memory to give than the budget allows.
    pub(super) fn zeros<T: Copy + Default>(&self, shape: (usize, usize)) -> Result<Vec<T>> {
        let count = self.afford(shape, size_of::<T>() as u64)?;
        let mut zeros = Vec::new();
        zeros
            .try_reserve_exact(count)
            .map_err(|cause| Error::io("read", self.name, cause.into()))?;
        zeros.resize(count, T::default());
        Ok(zeros)
    }

    /// The band to read, counted from 0, of a map that has `bands`.
    pub(super) fn band(&self, bands: usize) -> Result<usize> {
        match (self.options.band, bands) {
            (_, 0) => Err(empty()),
            (None, 1) => Ok(0),
            (None, _) => Err(several("bands", bands)),
            (Some(band), _) if (1..=bands).contains(&band) => Ok(band - 1),
            (Some(band), 1) => Err(Error::invalid("the band", band, "1, the only one")),
            (Some(band), _) => Err(Error::invalid("the band", band, format!("1 to {bands}"))),
        }
    }

    /// The map to read among those of a file, which count as bands.
    pub(super) fn choose<T>(&self, mut maps: Vec<T>, name: impl Fn(&T) -> String) -> Result<T> {
        if maps.len() > 1 && self.options.band.is_none() {
            let shown: Vec<_> = maps.iter().take(MAX_NAMES_SHOWN).map(name).collect();
            let more = if maps.len() > shown.len() { ", ..." } else { "" };
            return Err(several("maps", format!("{} ({}{more})", maps.len(), shown.join(", "))));
        }
        Ok(maps.swap_remove(self.band(maps.len())?))
    }

    /// The lines in a list, which for a file of very short lines is larger than the file.
    pub(super) fn list<'t>(
        &self,
        lines: impl Iterator<Item = Line<'t>> + Clone,
    ) -> Result<Vec<Line<'t>>> {
        self.afford((lines.clone().count(), 1), size_of::<Line>() as u64)?;
        Ok(lines.collect())
    }
}

fn several(things: &str, found: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the number of {things}"), found, message!("1, or `band` to choose one"))
}

pub(super) fn cut_short(what: &str, found: usize, needed: usize) -> Error {
    Error::invalid(what, format!("cut short at {found} bytes"), format!("at least {needed}"))
}

pub(super) fn empty() -> Error {
    Error::invalid("the map", "empty", "at least one cell")
}

/// The board, with the library's complaint about it as one of ours.
pub(crate) fn built(board: wayfare::Result<Board>) -> Result<Board> {
    board.map_err(|error| match error {
        wayfare::Error::Invalid { what, found, expected, .. } => {
            Error::invalid(what, found, expected)
        }
        other => Error::invalid("the map", format!("unusable ({other})"), "a board"),
    })
}
