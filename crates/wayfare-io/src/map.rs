//! A board together with what its file says about it.

use wayfare::{Board, End, Moves, Offset, Position};

use crate::{Format, Georeference, Message, Result, Selector};

/// A board as read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The cells. Nodata is already blocked.
    pub board: Board,
    /// The format that the file was read as.
    pub format: Format,
    /// What was skipped or assumed, for the user to see. Each is one line that names the file.
    pub notes: Vec<String>,
    /// The same notes, with the options that they name as data.
    pub messages: Vec<Message>,
    /// The `(height, width)` of a cell, if the options or the file give one. Degrees have become
    /// metres.
    pub cell_size: Option<(f64, f64)>,
    /// The height of a floor, if the options give one.
    pub floor_height: Option<f64>,
    /// The moves that the format implies, if any.
    pub moves: Option<Moves>,
    /// Where the board lies in the world, if the file says.
    pub georeference: Option<Georeference>,
}

impl Map {
    /// A map of which nothing is known but its board.
    pub fn new(board: Board, format: Format) -> Self {
        let (notes, messages, cell_size, floor_height, moves, georeference) = Default::default();
        Self { board, format, notes, messages, cell_size, floor_height, moves, georeference }
    }

    /// The length of an offset in a straight line, in the unit of the cell size.
    pub fn length(&self, offset: Offset) -> f64 {
        let (height, width) = self.cell_size.unwrap_or((1.0, 1.0));
        let [floors, rows, cols] = [offset.floors, offset.rows, offset.cols].map(f64::from);
        if self.moves == Some(Moves::Hex) {
            return width * (rows * rows + rows * cols + cols * cols).sqrt();
        }
        let parts = [floors * self.floor_height.unwrap_or(1.0), rows * height, cols * width];
        parts.iter().map(|part| part * part).sum::<f64>().sqrt()
    }

    /// The starts or goals that `selectors` name. With no selectors, the starts are the cells
    /// that hold `S`, or else the first cell; the goals hold `G`, or else `E`, or else are the
    /// last cell. Only `chars`, `table` and `json` maps mark their ends so.
    ///
    /// # Errors
    ///
    /// If a selector names no cell of the board.
    pub fn ends(&self, end: End, selectors: &[Selector]) -> Result<Vec<Position>> {
        if selectors.is_empty() {
            return Ok(self.default_ends(end));
        }
        let mut cells = Vec::new();
        for selector in selectors {
            cells.extend(selector.cells(self, end)?);
        }
        Ok(cells)
    }

    /// Takes from its elevation the cell size and georeference that this map lacks. If the two have
    /// one shape but lie in different places, this says how, for a warning.
    #[must_use]
    pub fn place_over(&mut self, elevation: &Self) -> Option<String> {
        self.cell_size = self.cell_size.or(elevation.cell_size);
        let theirs = elevation.georeference.as_ref()?;
        let ours = self.georeference.get_or_insert_with(|| theirs.clone());
        let [shape, other] = [&self.board, &elevation.board].map(|it| (it.rows(), it.cols()));
        ours.misalignment(theirs, shape).filter(|_| shape == other)
    }

    pub(crate) fn with_notes(mut self, file: &str, notes: Vec<impl Into<Message>>) -> Self {
        self.messages.extend(notes.into_iter().map(|note| note.into().about(file)));
        self.notes = self.messages.iter().map(Message::to_string).collect();
        self
    }

    fn default_ends(&self, end: End) -> Vec<Position> {
        let (marks, corner) = match end {
            End::Start => ("S", (0, 0)),
            End::Goal => ("GE", (self.board.rows() - 1, self.board.cols() - 1)),
        };
        let is_marked = matches!(self.format, Format::Chars | Format::Table | Format::Json);
        match marks.chars().find(|&mark| is_marked && self.board.holds(mark)) {
            Some(mark) => self.board.find(mark).collect(),
            None => vec![corner],
        }
    }
}
