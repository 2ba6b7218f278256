//! The board: a rectangle of cells, each with a value and a weight.

mod build;
mod bulk;
mod cells;
mod change;
mod floors;
mod ranges;
#[cfg(test)]
mod tests;
mod value;
mod weigh;
mod weights;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use bulk::convert;
pub use cells::Number;
use cells::{Cells, Sample};
use ranges::Ranges;
pub use value::Value;
use value::number_key;
use value::weight_of_number;
pub(crate) use weights::Weights;

/// A cell's `(row, col)`, from 0 at the top left.
pub type Position = (usize, usize);

/// A rectangle of cells. Clones share the cells, so they are cheap.
///
/// A number weighs itself and a symbol weighs 1. Zero is free, not a wall. `#`, NaN and infinity
/// are blocked. [`block`](Self::block) and [`set_weight`](Self::set_weight) change that by value,
/// and [`set_range_weight`](Self::set_range_weight) by range.
#[derive(Clone, Debug)]
pub struct Board {
    rows: usize,
    cols: usize,
    floors: Option<usize>,
    cells: Arc<Cells>,
    /// The value of each code that occurs. Empty if the cells are numbers.
    palette: Arc<[Option<Value>]>,
    /// The weight of each code. Infinity blocks.
    weights: Vec<f64>,
    /// Whether each code has been given a weight, by its value or by a range.
    named: Vec<bool>,
    /// The weights of numbers, unless each weighs itself.
    ranges: Option<Ranges>,
    /// The weights given to symbols, for cells that come to hold them. Later ones count.
    symbol_weights: Vec<(Value, f64)>,
    /// Whether a value of the palette may have left the board.
    has_changed: bool,
    single_precision: bool,
}

impl Board {
    /// The number of rows, on all floors together.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether a position is on the board.
    #[inline]
    pub fn contains(&self, (row, col): Position) -> bool {
        row < self.rows && col < self.cols
    }

    /// The value of a cell, or `None` off the board.
    pub fn value(&self, at: Position) -> Option<Value> {
        match self.contains(at).then(|| self.sample(at))? {
            Sample::Code(code) => self.palette[code].clone(),
            Sample::Number(number) => Some(Value::Number(number)),
        }
    }

    /// The weight of a cell, or `None` if it is blocked or off the board.
    #[inline(always)]
    pub fn weight(&self, at: Position) -> Option<f64> {
        let weight = match self.contains(at).then(|| self.sample(at))? {
            Sample::Code(code) => self.weights[code],
            Sample::Number(number) => self.weigh(number),
        };
        (weight != f64::INFINITY).then_some(weight)
    }

    /// Every position, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// The cells that hold `value`, row by row. This looks at every cell, if there are any.
    pub fn find(&self, value: impl Into<Value>) -> impl Iterator<Item = Position> {
        let key = self.key_of(&self.as_stored(value.into()));
        key.into_iter().flat_map(move |key| self.positions().filter(move |&at| self.key(at) == key))
    }

    /// Whether any cell holds `value`.
    pub fn holds(&self, value: impl Into<Value>) -> bool {
        if self.palette.is_empty() || self.has_changed {
            self.find(value).next().is_some()
        } else {
            self.code_of(&self.as_stored(value.into())).is_some()
        }
    }

    /// The cells that hold each of these values, row by row, in one pass. `None` if they are not
    /// listed, as the background of a sparse board is not.
    pub(crate) fn cells_holding(&self, values: &[Value]) -> Option<Vec<Vec<Position>>> {
        if values.is_empty() {
            return Some(Vec::new());
        }
        let keys = values.iter().filter_map(|value| self.key_of(&self.as_stored(value.clone())));
        let mut groups: BTreeMap<_, _> = keys.map(|key| (key, Vec::new())).collect();
        let is_wanted: [bool; 256] = std::array::from_fn(|key| groups.contains_key(&(key as u64)));
        let cells: Box<dyn Iterator<Item = Position>> = match &*self.cells {
            _ if groups.is_empty() => return Some(Vec::new()),
            Cells::Sparse(_) if is_wanted[0] => return None,
            Cells::Sparse(codes) => Box::new(codes.keys().map(|&index| self.position(index))),
            Cells::Bytes(codes) => {
                let wanted = (0..).zip(codes).filter(|it| is_wanted[usize::from(*it.1)]);
                Box::new(wanted.map(|it| self.position(it.0)))
            }
            _ => Box::new(self.positions()),
        };
        cells.for_each(|at| groups.get_mut(&self.key(at)).into_iter().for_each(|it| it.push(at)));
        groups.values_mut().for_each(|cells| cells.sort_unstable());
        Some(groups.into_values().collect())
    }

    fn code_of(&self, value: &Value) -> Option<usize> {
        self.palette.iter().position(|entry| entry.as_ref() == Some(value))
    }

    /// The [`key`](Self::key) of cells that hold `value`, unless none can.
    fn key_of(&self, value: &Value) -> Option<u64> {
        match value {
            Value::Number(number) if self.palette.is_empty() => Some(number_key(*number)),
            _ => self.code_of(value).map(|code| code as u64),
        }
    }

    pub(crate) fn as_stored(&self, value: Value) -> Value {
        if let Value::Number(number) = value { self.rounded(number).into() } else { value }
    }

    /// A user who writes 0.1 for a raster of `f32` means the nearest `f32`.
    fn rounded(&self, number: f64) -> f64 {
        if self.single_precision { f64::from(number as f32) } else { number }
    }

    #[inline]
    fn sample(&self, at: Position) -> Sample {
        self.cells.get(self.index(at))
    }

    #[inline]
    fn weigh(&self, number: f64) -> f64 {
        self.ranges.as_ref().map_or(weight_of_number(number), |ranges| ranges.weigh(number))
    }
}
