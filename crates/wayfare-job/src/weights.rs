//! Gives a board the weights that a spec names.
//!
//! A range stays text until the board is read, because text that a cell holds is that symbol.

use std::ops::Bound::{self, Excluded, Included, Unbounded};

use wayfare::{Board, Value};
use wayfare_io::text::{parse_number, quote};
use wayfare_io::{Format, Map, message};

use crate::error::{Cause, Error, Result};
use crate::front_end::{FrontEnd, Notes};
use crate::source::Source;
use crate::spec::Spec;
use crate::values::Weights;
use crate::warnings;

/// Checks each value that a spec in Python blocks or weighs, as [`check_character`] does.
pub fn check_characters(format: Format, spec: &Spec) -> Result<()> {
    let is_range = |value: &Value| parse_range(&value.to_string()).is_some();
    let named = spec.blocked.iter().chain(spec.weight.iter().map(|it| &it.0));
    named.filter(|value| !is_range(value)).try_for_each(|value| check_character(format, value))
}

/// In Python a string looks like a list of symbols, which it is not taken for.
pub fn check_character(format: Format, value: &Value) -> Result<()> {
    match value {
        Value::Symbol(word) if format == Format::Chars && word.chars().count() > 1 => {
            let cure = "a cell of this board holds one character, so list them";
            Err(Error::request(format!("no cell can hold {word:?}; {cure}")))
        }
        _ => Ok(()),
    }
}

/// The bounds that `A..B`, `>A`, `>=A`, `<B` or `<=B` spells.
fn parse_range(text: &str) -> Option<(Bound<f64>, Bound<f64>)> {
    let text = text.trim();
    let number = |text: &str| parse_number(text).filter(|number| !number.is_nan());
    let after = |signs: &[&str]| number(signs.iter().find_map(|sign| text.strip_prefix(sign))?);
    let least = after(&[">=", "≥"]).map(Included).or(after(&[">"]).map(Excluded));
    let most = after(&["<=", "≤"]).map(Included).or(after(&["<"]).map(Excluded));
    if least.is_some() || most.is_some() {
        return Some((least.unwrap_or(Unbounded), most.unwrap_or(Unbounded)));
    }
    // `1...5` could end at 5 or at .5.
    let (least, most) = text.split_once("..").filter(|_| !text.contains("..."))?;
    Some((Included(number(least)?), Included(number(most)?)))
}

/// All that a spec weighs or blocks. Of two that name a value, the later counts.
pub(crate) struct Weighing<'a> {
    spec: &'a Spec,
    rows: Vec<(Value, f64)>,
}

impl<'a> Weighing<'a> {
    pub(crate) fn load(spec: &'a Spec, front: &impl FrontEnd) -> Result<Self> {
        let table = spec.weights.as_ref().map(|table| table.rows(spec.max_memory(), front));
        let mut rows = table.transpose()?.unwrap_or_default();
        rows.extend_from_slice(&spec.weight);
        rows.extend(spec.blocked.iter().map(|value| (value.clone(), f64::INFINITY)));
        Ok(Self { spec, rows })
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Value> {
        self.rows.iter().map(|(value, _)| value)
    }

    pub(crate) fn apply(&self, map: &mut Map, front: &impl FrontEnd) -> Result<()> {
        self.warn(map, front);
        let board = &mut map.board;
        let mut nodata = None;
        for (value, weight) in &self.rows {
            match range_on(board, value) {
                Some((Included(least), Included(most))) if least > most => {
                    let cure = format!("{}..{}", Value::from(most), Value::from(least));
                    return Err(Error::request(format!(
                        "the range {value} is empty; write {cure}"
                    )));
                }
                Some(range) => {
                    nodata.get_or_insert_with(|| self.unnamed_nodata(board));
                    board.set_range_weight(range, *weight);
                }
                None => board.set_weight(value.clone(), *weight),
            }
        }
        nodata.into_iter().flatten().for_each(|value| board.block(value));

        match (self.spec.other_weight, &self.spec.weights) {
            (Some(weight), _) => board.set_other_weight(weight),
            (None, Some(table)) => check_whole(board, table)?,
            (None, None) => {}
        }
        if self.spec.blocked.contains(&0.into()) {
            warnings::nearly_black(map).into_iter().for_each(|it| front.note(it));
        }
        Ok(())
    }

    /// Refuses new values for a board if its table of weights would not have covered them.
    pub(crate) fn check_new(
        spec: &Spec,
        values: impl ExactSizeIterator<Item = Value>,
    ) -> Result<()> {
        if spec.weights.is_none() || spec.other_weight.is_some() || values.len() == 0 {
            return Ok(());
        }
        let (board, notes) = (Board::from_values(1, values.len(), values)?, Notes::default());
        Weighing::load(spec, &notes)?.apply(&mut Map::new(board, Format::Json), &notes)
    }

    /// A raster of bytes has no NaN, so its reader blocks a number. No range may open that.
    fn unnamed_nodata(&self, board: &Board) -> Vec<Value> {
        let blocked = (0..256).map(Value::from).filter(|it| board.weight_of(it.clone()).is_none());
        blocked.filter(|value| self.values().all(|named| named != value)).collect()
    }

    fn warn(&self, map: &Map, front: &impl FrontEnd) {
        /// A table that is written the wrong way is wrong in every row.
        const MOST: usize = 5;
        let named: Vec<_> = self.values().collect();
        let values = self.values().filter(|value| range_on(&map.board, value).is_none());
        let warnings = values.filter_map(|value| {
            warnings::miswritten_range(&map.board, value)
                .or_else(|| warnings::missed_value(&map.board, &named, value))
                .or_else(|| warnings::symbol_among_numbers(map, value))
        });
        warnings.take(MOST).for_each(|warning| front.warn(warning));
    }
}

fn range_on(board: &Board, value: &Value) -> Option<(Bound<f64>, Bound<f64>)> {
    let Value::Symbol(text) = value else { return None };
    parse_range(text).filter(|_| !board.holds(value.clone()))
}

/// A value that a table leaves out would weigh its own code, which is never meant.
fn check_whole(board: &Board, table: &Weights) -> Result<()> {
    const SHOWN: usize = 8;
    let missing = warnings::first_distinct(board.other_values(), SHOWN + 1);
    if missing.is_empty() {
        return Ok(());
    }
    let show = |value: &Value| match value {
        Value::Symbol(symbol) => quote(symbol),
        Value::Number(_) => value.to_string(),
    };
    let shown = missing.iter().take(SHOWN).map(show).collect::<Vec<_>>().join(", ");
    let more = if missing.len() > SHOWN { " and more" } else { "" };
    let name = table.source().map_or("the table of weights".to_owned(), Source::name);
    let cause = format!("{name} has no weight for {shown}{more}, which the map holds");
    let hint = message!("`other_weight N` weighs every value that nothing names, and inf blocks");
    Err(Error::new(Cause::Request, cause, Some(hint)))
}
