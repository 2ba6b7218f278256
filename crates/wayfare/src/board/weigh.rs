//! The ways to change what cells weigh.

use std::ops::{Bound, RangeBounds};

use super::value::weight_of_number;
use super::{Board, Value};

impl Board {
    /// Blocks every cell that holds `value`, which need not occur.
    pub fn block(&mut self, value: impl Into<Value>) {
        self.set_weight(value, f64::INFINITY);
    }

    /// Gives `weight` to every cell that holds `value`, even `#`. NaN and infinity block.
    pub fn set_weight(&mut self, value: impl Into<Value>, weight: f64) {
        let (value, weight) = (self.as_stored(value.into()), weight_of_number(weight));
        if let Some(code) = self.code_of(&value) {
            (self.weights[code], self.named[code]) = (weight, true);
        }
        match value {
            Value::Number(number) => {
                self.ranges.get_or_insert_default().set(number, number, weight)
            }
            Value::Symbol(_) => self.symbol_weights.push((value, weight)),
        }
    }

    /// Gives `weight` to every cell that holds a number in `range`, whatever it weighed before.
    /// No range holds NaN or positive infinity, so those stay blocked.
    ///
    /// ```
    /// let mut board = wayfare::Board::from_numbers(1, 3, vec![-4.0, 2.5, 80.0])?;
    /// board.set_range_weight(..0.0, f64::INFINITY);
    /// board.set_range_weight(50.0..=100.0, 3.0);
    /// assert_eq!([0, 1, 2].map(|col| board.weight((0, col))), [None, Some(2.5), Some(3.0)]);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn set_range_weight(&mut self, range: impl RangeBounds<f64>, weight: f64) {
        let inclusive = |bound: Bound<&f64>, inwards: fn(f64) -> f64, end| match bound {
            Bound::Included(&number) => self.rounded(number),
            Bound::Excluded(&number) => inwards(self.rounded(number)),
            Bound::Unbounded => end,
        };
        let least = inclusive(range.start_bound(), f64::next_up, f64::NEG_INFINITY);
        let most = inclusive(range.end_bound(), f64::next_down, f64::MAX);
        let range = least..=most.clamp(f64::NEG_INFINITY, f64::MAX);
        let weight = weight_of_number(weight);

        for (code, value) in self.palette.iter().enumerate() {
            if matches!(value, Some(Value::Number(number)) if range.contains(number)) {
                (self.weights[code], self.named[code]) = (weight, true);
            }
        }
        if !range.is_empty() {
            self.ranges.get_or_insert_default().set(*range.start(), *range.end(), weight);
        }
    }

    /// Gives `weight` to every value that no other call names, before or after this one. `#`, NaN
    /// and infinity stay blocked.
    pub fn set_other_weight(&mut self, weight: f64) {
        let weight = weight_of_number(weight);
        let codes: Vec<_> = self.other_codes().collect();
        codes.into_iter().for_each(|code| self.weights[code] = weight);
        self.ranges.get_or_insert_default().other = Some(weight);
    }

    /// The values that [`set_other_weight`](Self::set_other_weight) would weigh. On a raster of
    /// many numbers this looks at every cell, and a value may come more than once.
    pub fn other_values(&self) -> impl Iterator<Item = Value> {
        let ranges = self.ranges.clone().unwrap_or_default();
        let numbers = self.cells.numbers().filter(move |&number| ranges.is_other(number));
        let coded = self.other_codes().filter_map(|code| self.palette[code].clone());
        coded.chain(numbers.map(Value::Number))
    }

    /// The weight of a cell that holds `value`, or `None` if that is blocked.
    pub fn weight_of(&self, value: impl Into<Value>) -> Option<f64> {
        let value = self.as_stored(value.into());
        let weight = match (self.code_of(&value), &value) {
            (Some(code), _) => self.weights[code],
            (None, Value::Number(number)) => self.weigh(*number),
            (None, Value::Symbol(_)) => {
                let given = self.symbol_weights.iter().rfind(|it| it.0 == value).map(|it| it.1);
                let other = self
                    .ranges
                    .as_ref()
                    .and_then(|it| it.other)
                    .filter(|_| value.natural_weight().is_finite());
                given.or(other).unwrap_or(value.natural_weight())
            }
        };
        (weight != f64::INFINITY).then_some(weight)
    }

    fn other_codes(&self) -> impl Iterator<Item = usize> {
        let others = self.palette().filter(|&(code, value, _)| {
            !self.named[code] && value.natural_weight() != f64::INFINITY
        });
        others.map(|(code, ..)| code)
    }
}
