//! A board together with what its file says about it.

use wayfare::{Board, End, Moves, Offset, Position, RowLengths};

use crate::{Error, Format, Georeference, Message, Result, Scale, Selector, lengths};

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
    /// metres, at the middle latitude.
    pub cell_size: Option<(f64, f64)>,
    /// The geodesics between the cells of a raster in degrees, unless a cell size was given.
    pub row_lengths: Option<RowLengths>,
    /// The height of a floor, if the options give one.
    pub floor_height: Option<f64>,
    /// The moves that the format implies, if any.
    pub moves: Option<Moves>,
    /// Where the board lies in the world, if the file says.
    pub georeference: Option<Georeference>,
    /// What the file says that its numbers stand for. The board has them as they are stored.
    pub scale: Scale,
}

impl Map {
    /// A map of which nothing is known but its board.
    pub fn new(board: Board, format: Format) -> Self {
        Self {
            board,
            format,
            notes: Vec::new(),
            messages: Vec::new(),
            cell_size: None,
            row_lengths: None,
            floor_height: None,
            moves: None,
            georeference: None,
            scale: Scale::default(),
        }
    }

    /// Puts the map somewhere in the world, and takes its lengths from that. Returns notes on them.
    ///
    /// # Errors
    ///
    /// If its coordinates are angles, and it is off the globe.
    pub fn place(&mut self, georeference: Georeference) -> Result<Vec<Message>> {
        let mut notes = Vec::new();
        let (size, by_row) = lengths::measure(&georeference, self.shape(), &mut notes)?;
        (self.cell_size, self.row_lengths) = (Some(size), by_row);
        self.georeference = Some(georeference);
        Ok(notes)
    }

    /// Gives every cell this `(height, width)`, whatever the georeferencing says.
    pub fn set_cell_size(&mut self, size: (f64, f64)) {
        (self.cell_size, self.row_lengths) = (Some(size), None);
    }

    /// Whether it is measured on the globe and goes right round it, so that its sides meet.
    pub fn spans_globe(&self) -> bool {
        let place = self.georeference.as_ref().filter(|_| self.row_lengths.is_some());
        place.is_some_and(|place| place.spans_globe(self.board.cols()))
    }

    /// The shortest distance between two cells that lie `offset` apart, in the unit of the cell
    /// size.
    pub fn length(&self, [from, to]: [Position; 2], offset: Offset) -> f64 {
        if let Some(lengths) = &self.row_lengths {
            return lengths.between(from.0, to.0, offset.cols.unsigned_abs());
        }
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
        let (shape, is_alike) = (self.shape(), self.shape() == elevation.shape());
        if self.cell_size.is_none() {
            self.cell_size = elevation.cell_size;
            self.row_lengths = elevation.row_lengths.clone().filter(|_| is_alike);
        }
        let theirs = elevation.georeference.as_ref()?;
        let ours = self.georeference.get_or_insert_with(|| theirs.clone());
        is_alike.then(|| ours.misalignment(theirs, shape))?
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.board.rows(), self.board.cols())
    }

    /// Its georeferencing, or an error that says what that is needed for.
    pub(crate) fn located(&self, purpose: &str) -> Result<&Georeference> {
        self.georeference.as_ref().ok_or_else(|| {
            let expected = format!("a GeoTIFF or ASC raster, {purpose}");
            Error::invalid("the map", "not georeferenced", expected)
        })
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
