//! Fits an elevation or a layer to the map: in its grid, and in its units.

use wayfare::{Board, Position, Value};

use crate::budget::check_memory;
use crate::read::built;
use crate::system::metres_named;
use crate::text::quote;
use crate::{Error, Georeference, Map, Result, Scale};

/// A new board's numbers, and its attempt to code them in a byte each.
const BYTES_PER_CELL: u64 = 9;

impl Map {
    /// The metres in its unit of length, if its coordinate system tells.
    pub fn length_unit(&self) -> Option<f64> {
        self.georeference.as_ref()?.system.metres_per_unit()
    }

    /// The metres in the unit of its numbers as heights: that of its [`scale`](Self::scale), or
    /// else that of its vertical system. `None` if it has neither, or the first is no known length.
    pub fn height_unit(&self) -> Option<f64> {
        match &self.scale.unit {
            Some(name) => metres_named(name),
            None => self.georeference.as_ref()?.system.metres_per_height(),
        }
    }

    /// Whether its vertical system counts downwards.
    pub fn holds_depths(&self) -> bool {
        self.georeference.as_ref().is_some_and(|it| it.system.is_of_depth())
    }

    /// This map with the numbers that its [`scale`](Self::scale) says it means, times `factor`.
    ///
    /// # Errors
    ///
    /// If a cell to convert holds a symbol, or the new cells need more than `max_memory`.
    pub fn scaled(mut self, factor: f64, max_memory: u64) -> Result<Self> {
        if self.scale.is_neutral() && factor == 1.0 {
            return Ok(self);
        }
        let (board, scale) = (&self.board, std::mem::take(&mut self.scale));
        let Scale { factor: own, offset, .. } = scale;
        let meant = |at| match board.weight(at).and(board.value(at)) {
            None => Ok(f64::NAN),
            Some(Value::Number(number)) => Ok((number * own + offset) * factor),
            Some(symbol) => {
                let what = format!("cell {}", board.name_of(at));
                Err(Error::invalid(what, quote(&symbol.to_string()), "a number"))
            }
        };
        self.board = filled(board, max_memory, meant)?;
        Ok(self)
    }

    /// This raster on the grid of `map`, by bilinear interpolation. A cell has nodata if its centre
    /// lies on nodata or outside this raster. Nodata beside it is left out of the mean, as in GDAL.
    ///
    /// # Errors
    ///
    /// If either has no georeferencing, their coordinate systems differ, they do not overlap, or
    /// the new cells need more than `max_memory`.
    pub fn resampled(self, map: &Self, max_memory: u64) -> Result<Self> {
        let (ours, theirs) = (self.located("to resample it")?, map.located("to resample to")?);
        if let Some(difference) = theirs.other_system(ours, map.shape()) {
            let expected = "the map's (gdalwarp -t_srs converts it)";
            return Err(Error::invalid("the coordinate system", difference, expected));
        }
        let mut is_met = false;
        let interpolated = |at| {
            let spot = ours.spot(theirs.centre(at), self.shape());
            is_met |= spot.is_some();
            Ok(spot.and_then(|spot| bilinear(&self.board, spot)).unwrap_or(f64::NAN))
        };
        let board = filled(&map.board, max_memory, interpolated)?;
        if !is_met {
            let expected = format!("some of the map's, {}", theirs.extent(map.shape()));
            return Err(Error::invalid("the extent", ours.extent(self.shape()), expected));
        }
        let georeference = Some(Georeference { system: ours.system.clone(), ..theirs.clone() });
        let (cell_size, row_lengths) = (map.cell_size, map.row_lengths.clone());
        Ok(Self { board, georeference, cell_size, row_lengths, ..self })
    }
}

/// A board in the shape of `like`.
fn filled(
    like: &Board,
    max_memory: u64,
    mut number: impl FnMut(Position) -> Result<f64>,
) -> Result<Board> {
    let (rows, cols) = (like.rows(), like.cols());
    check_memory((rows as u64 * cols as u64).saturating_mul(BYTES_PER_CELL), max_memory)?;
    let mut numbers = Vec::with_capacity(rows * cols);
    for at in like.positions() {
        numbers.push(number(at)?);
    }
    let board = Board::from_numbers(rows, cols, numbers);
    built(like.floors().into_iter().fold(board, |board, floors| board?.with_floors(floors)))
}

/// The number at a spot, which is in rows and columns from the board's outer corner.
fn bilinear(board: &Board, (row, col): (f64, f64)) -> Option<f64> {
    let nearest = board.weight((row as usize, col as usize))?;
    // The two rows or columns whose centres are on either side, each with its share.
    let sides = |spot: f64| {
        let past_centre = (spot - 0.5).max(0.0);
        let (first, share) = (past_centre as usize, past_centre.fract());
        [(first, 1.0 - share), (first + 1, share)]
    };
    // Summing differences keeps level ground exactly level.
    let (mut change, mut shares) = (0.0, 0.0);
    for (row, row_share) in sides(row) {
        for (col, col_share) in sides(col) {
            if let Some(number) = board.weight((row, col)) {
                change += (number - nearest) * row_share * col_share;
                shares += row_share * col_share;
            }
        }
    }
    Some(nearest + change / shares)
}
