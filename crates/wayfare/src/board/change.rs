//! Changing cells.

use std::sync::Arc;

use super::cells::Cells;
use super::{Board, Position, Value};
use crate::interner::Interner;

impl Board {
    /// Gives a cell a value, and returns the old one. `None`, with nothing changed, if the board
    /// would have to be stored in another way. The first change copies cells that are shared.
    pub(crate) fn replace(&mut self, at: Position, value: &Value) -> Option<Value> {
        let (old, index) = (self.value(at)?, self.index(at));
        let value = self.as_stored(value.clone());
        let code = self.code_of(&value);
        // A raster has no symbols, but a wall is a wall.
        let is_wall = self.weight_of(value.clone()).is_none() && self.weight_of(f64::NAN).is_none();
        let number = value.number().ok().or(is_wall.then_some(f64::NAN));
        let fits_single = |&number: &f64| number.is_nan() || f64::from(number as f32) == number;
        match Arc::make_mut(&mut self.cells) {
            Cells::Bytes(codes) => codes[index as usize] = code? as u8,
            Cells::Words(codes) => codes[index as usize] = code? as u32,
            Cells::Sparse(codes) => _ = codes.insert(index, code? as u32),
            Cells::Singles(numbers) => numbers[index as usize] = number.filter(fits_single)? as f32,
            Cells::Doubles(numbers) => numbers[index as usize] = number?,
        }
        self.has_changed = true;
        Some(old)
    }

    /// A copy with these cells changed, whose palette has just the values that occur.
    pub(crate) fn changed(&self, changes: &[(Position, Value)]) -> Self {
        let mut board = self.clone();
        for (at, value) in changes {
            if board.replace(*at, value).is_none() {
                board.make_room_for(self.as_stored(value.clone()));
                board.replace(*at, value);
            }
        }
        let mut occurs = vec![false; board.palette.len()];
        board.count_codes(|code, _| occurs[code] = true);
        let entries = board.palette.iter().zip(occurs);
        board.palette = entries.map(|(value, occurs)| value.clone().filter(|_| occurs)).collect();
        Self { has_changed: false, ..board }
    }

    /// Calls `count` with each code of the palette and a number of its cells, until all are counted.
    pub(crate) fn count_codes(&self, mut count: impl FnMut(usize, u64)) {
        match &*self.cells {
            Cells::Bytes(codes) => codes.iter().for_each(|&code| count(code.into(), 1)),
            Cells::Words(codes) => codes.iter().for_each(|&code| count(code as usize, 1)),
            Cells::Sparse(codes) => {
                codes.values().for_each(|&code| count(code as usize, 1));
                let rest = self.area() - codes.len() as u64;
                (rest > 0).then(|| count(0, rest));
            }
            Cells::Singles(_) | Cells::Doubles(_) => {}
        }
    }

    /// The values that occur, each once.
    pub(crate) fn distinct_values(&self) -> Vec<Value> {
        if !self.palette.is_empty() {
            let values = self.palette().map(|it| it.1.clone());
            return values.filter(|value| !self.has_changed || self.holds(value.clone())).collect();
        }
        let mut seen = Interner::default();
        self.positions().filter_map(|at| self.value(at)).for_each(|value| _ = seen.code(value));
        seen.items
    }

    /// Stores the board so that a cell can hold `value`.
    fn make_room_for(&mut self, value: Value) {
        let (weight, mut palette) = (self.weight_of(value.clone()), self.palette.to_vec());
        match (&*self.cells, &value) {
            (Cells::Singles(numbers), Value::Number(_)) => {
                self.cells =
                    Arc::new(Cells::Doubles(numbers.iter().map(|&it| it.into()).collect()));
                return;
            }
            (Cells::Singles(_) | Cells::Doubles(_), _) => {
                let mut seen = Interner::default();
                let codes =
                    self.positions().filter_map(|at| self.value(at)).map(|it| seen.code(it));
                let cells = Arc::new(Cells::Words(codes.collect()));
                self.weights = seen
                    .items
                    .iter()
                    .map(|it| self.weight_of(it.clone()).unwrap_or(f64::INFINITY))
                    .collect();
                (self.cells, palette) = (cells, seen.items.into_iter().map(Some).collect());
            }
            (Cells::Bytes(codes), _) if palette.len() == 256 => {
                self.cells = Arc::new(Cells::Words(codes.iter().map(|&it| it.into()).collect()));
            }
            _ => {}
        }
        palette.push(Some(value));
        self.weights.push(weight.unwrap_or(f64::INFINITY));
        self.named.resize(palette.len(), true);
        self.palette = palette.into();
    }
}
