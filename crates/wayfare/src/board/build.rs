//! The ways to make a board.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cells::{Cells, Palette};
use super::{Board, Number, Position, Value};
use crate::interner::Interner;
use crate::{Error, Result};

/// The most rows or columns, so that any two positions are a [`Move`](crate::Move) apart.
const MAX_SIDE: usize = i32::MAX as usize;

impl Board {
    /// A board of numbers, given row by row.
    ///
    /// ```
    /// let board = wayfare::Board::from_numbers(2, 2, vec![1.5, 2.0, f64::NAN, 0.0])?;
    /// assert_eq!(board.weight((0, 0)), Some(1.5));
    /// assert_eq!(board.weight((1, 0)), None);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board would be empty, or there are not `rows * cols` numbers.
    pub fn from_numbers<T: Number>(rows: usize, cols: usize, numbers: Vec<T>) -> Result<Self> {
        check_count(rows, cols, numbers.len())?;
        let (cells, palette) = T::store(numbers);
        Ok(Self { single_precision: T::SINGLE, ..Self::new(rows, cols, cells, palette) })
    }

    /// A board of numbers and symbols, given row by row.
    ///
    /// # Errors
    ///
    /// If the board would be empty, or there are not `rows * cols` values.
    pub fn from_values(
        rows: usize,
        cols: usize,
        values: impl IntoIterator<Item = Value>,
    ) -> Result<Self> {
        let mut seen = Interner::default();
        let codes: Vec<u32> = values.into_iter().map(|value| seen.code(value)).collect();
        check_count(rows, cols, codes.len())?;
        Ok(Self::coded(rows, cols, codes, seen.items))
    }

    /// A board with a line for each row and a character for each cell. A digit is a number.
    ///
    /// # Errors
    ///
    /// If the text is empty, or its lines differ in length.
    pub fn from_chars(text: &str) -> Result<Self> {
        let mut seen = Interner::default();
        let mut codes = Vec::with_capacity(text.len());
        let (mut rows, mut cols) = (0, 0);
        for line in text.lines() {
            codes.extend(line.chars().map(|character| seen.code(character)));
            let length = codes.len() - rows * cols;
            if rows > 0 && length != cols {
                let what = format!("the length of row {rows}");
                return Err(Error::invalid(what, length, format!("{cols}, as in row 0")));
            }
            (rows, cols) = (rows + 1, length);
        }
        check_shape(rows, cols)?;
        Ok(Self::coded(rows, cols, codes, seen.items.into_iter().map(Value::from).collect()))
    }

    /// A board that holds `background` wherever `cells` does not say otherwise. Of two values for
    /// one cell, the later counts. Time and memory follow the number of `cells`, not the area.
    ///
    /// # Errors
    ///
    /// If the board would be empty, a side passes `i32::MAX`, or a cell is off the board.
    pub fn sparse(
        rows: usize,
        cols: usize,
        background: Value,
        cells: impl IntoIterator<Item = (Position, Value)>,
    ) -> Result<Self> {
        check_shape(rows, cols)?;
        let mut seen = Interner::default();
        seen.code(background);
        let mut codes = FxHashMap::default();
        for ((row, col), value) in cells {
            if row >= rows || col >= cols {
                let expected = format!("a cell of the {rows} x {cols} board");
                return Err(Error::invalid("a position", format!("({row}, {col})"), expected));
            }
            codes.insert(row as u64 * cols as u64 + col as u64, seen.code(value));
        }
        codes.retain(|_, code| *code != 0);

        let area = rows as u64 * cols as u64;
        let mut palette: Palette = vec![None; seen.items.len()];
        for &code in codes.values().chain((area > codes.len() as u64).then_some(&0)) {
            palette[code as usize].get_or_insert_with(|| seen.items[code as usize].clone());
        }
        // Arrays are searched many times faster than hash tables, so they may waste some room.
        if area > 32 * codes.len() as u64 + (1 << 14) {
            return Ok(Self::new(rows, cols, Cells::Sparse(codes), palette));
        }
        let mut dense = vec![0; area as usize];
        codes.iter().for_each(|(&index, &code)| dense[index as usize] = code);
        Ok(Self::new(rows, cols, Cells::from_codes(dense, palette.len()), palette))
    }

    fn coded(rows: usize, cols: usize, codes: Vec<u32>, values: Vec<Value>) -> Self {
        let cells = Cells::from_codes(codes, values.len());
        Self::new(rows, cols, cells, values.into_iter().map(Some).collect())
    }

    fn new(rows: usize, cols: usize, cells: Cells, palette: Palette) -> Self {
        let weight = |value: &Option<Value>| value.as_ref().map_or(0.0, Value::natural_weight);
        Self {
            rows,
            cols,
            floors: None,
            cells: Arc::new(cells),
            weights: palette.iter().map(weight).collect(),
            named: vec![false; palette.len()],
            palette: palette.into(),
            ranges: None,
            symbol_weights: Vec::new(),
            has_changed: false,
            single_precision: false,
        }
    }
}

fn check_shape(rows: usize, cols: usize) -> Result<()> {
    if rows == 0 || cols == 0 {
        Err(Error::invalid("the board", "empty", "at least one cell"))
    } else if rows.max(cols) > MAX_SIDE {
        Err(Error::invalid("a side of the board", rows.max(cols), format!("at most {MAX_SIDE}")))
    } else {
        Ok(())
    }
}

fn check_count(rows: usize, cols: usize, count: usize) -> Result<()> {
    check_shape(rows, cols)?;
    if rows.checked_mul(cols) == Some(count) {
        Ok(())
    } else {
        Err(Error::invalid("the number of cells", count, format!("{rows} x {cols}")))
    }
}
