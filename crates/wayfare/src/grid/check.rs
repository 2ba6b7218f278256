//! Validates the board and the options once, so that no engine has to.

use super::{BadStep, Grid, MAX_MAGNITUDE, Summary, moved};
use crate::board::Weights;
use crate::formula::{Fact, Source, check_layer_name};
use crate::watch::Watch;
use crate::{Board, Error, Formula, Moves, Options, Position, Result, Value};

/// Small enough for any map, and large enough that its square is not 0.
const MIN_CELL_SIZE: f64 = 1e-90;

pub(super) fn options(moves: usize, options: &Options) -> Result<()> {
    if !(1..=Moves::MAX).contains(&moves) {
        return Err(Error::invalid("the number of moves", moves, format!("1 to {}", Moves::MAX)));
    }
    number("the cell height", options.cell_size.0, MIN_CELL_SIZE)?;
    number("the cell width", options.cell_size.1, MIN_CELL_SIZE)?;
    number("climb", options.climb, 0.0)?;
    let max_grade = options.max_grade.filter(|&grade| grade != f64::INFINITY);
    max_grade.map_or(Ok(()), |grade| number("max_grade", grade, 0.0))
}

/// A negative weight is an error only once a price uses it.
pub(super) fn weights(board: &Board) -> Result<Weights> {
    bounded_weights(board).map_err(|(at, weight)| Error::Weight { at, weight })
}

/// The elevation and the layers. Returns whether the elevation has holes.
pub(super) fn overlays(board: &Board, options: &Options) -> Result<bool> {
    for (name, layer) in &options.layers {
        check_layer_name(name)?;
        overlay(board, layer, &format!("the layer {name}"), &format!("value of {name}"))?;
    }
    match &options.elevation {
        Some(heights) => overlay(board, heights, "the elevation", "height").map(|it| it.has_walls),
        None if options.max_grade.is_some() || options.climb > 0.0 => {
            Err(Error::invalid("the elevation", "missing", "one, for max_grade or climb"))
        }
        None => Ok(false),
    }
}

/// `item` is what messages call one of its cells.
fn overlay(board: &Board, overlay: &Board, name: &str, item: &str) -> Result<Weights> {
    let shape = |board: &Board| format!("{} x {}", board.rows(), board.cols());
    if shape(overlay) != shape(board) {
        let expected = format!("the board's, {}", shape(board));
        return Err(Error::invalid(format!("the shape of {name}"), shape(overlay), expected));
    }
    if let Some(word) = overlay.open_symbol() {
        return Err(Error::invalid(format!("a {item}"), format!("{word:?}"), "a number"));
    }
    bounded_weights(overlay)
        .map_err(|(at, it)| out_of_range(&format!("the {item} at {at:?}"), it, -MAX_MAGNITUDE))
}

/// The board's weights, or else the first that is too far from 0.
fn bounded_weights(board: &Board) -> Result<Weights, (Position, f64)> {
    let (weights, allowed) = (board.weights(), -MAX_MAGNITUDE..=MAX_MAGNITUDE);
    let fits = weights.least >= -MAX_MAGNITUDE && weights.most <= MAX_MAGNITUDE;
    let misfit = if fits { None } else { board.first_weight_outside(&allowed) };
    misfit.map_or(Ok(weights), Err)
}

impl Grid {
    pub(super) fn check_formula(&self, formula: &Formula) -> Result<()> {
        formula.check_size()?;
        for fact in formula.facts() {
            if let Fact::Over(source @ Source::Layer(name), _) = &fact
                && self.layer(source).is_none()
            {
                let known: Vec<_> = self.layers.iter().map(|it| &*it.0).collect();
                return Err(Error::unknown("layer", name, &known));
            }
        }
        Ok(())
    }

    /// A sparse board has too many steps, so there each is checked as it is taken.
    pub(super) fn survey_terrain(&self, watch: &Watch) -> Result<Vec<Summary>> {
        if self.board.is_sparse() {
            return Ok(Vec::new());
        }
        self.survey(watch, &self.terrain, |_| true, |_| true)?
            .map_err(|it| self.blame(&it, "the terrain"))
    }

    pub(super) fn check_weight(&self, at: Position) -> Result<()> {
        let negative = self.weight(at).filter(|&weight| weight < 0.0);
        negative.map_or(Ok(()), |weight| Err(Error::Weight { at, weight }))
    }

    /// The error for a step on which `what` has a price that no step may have.
    pub(crate) fn blame(&self, &BadStep { at, stride, price }: &BadStep, what: &str) -> Error {
        let stride = &self.strides[stride];
        let mut cells = stride.touched().iter().rev().map(|&role| moved(at, stride.cells[role]));
        if let (true, Err(error)) = (price.is_nan(), cells.try_for_each(|at| self.check_weight(at)))
        {
            return error;
        }
        let found = match price {
            ..0.0 => format!("negative, {}", Value::from(price)),
            0.0.. => format!("too large, {}", Value::from(price)),
            _ => "NaN".to_owned(),
        };
        let step = format!("{what} of the step from {at:?} to {:?}", moved(at, stride.mv));
        Error::invalid(step, found, "0 or more, or inf to forbid the step")
    }
}

fn number(what: &str, number: f64, least: f64) -> Result<()> {
    if (least..=MAX_MAGNITUDE).contains(&number) {
        Ok(())
    } else {
        Err(out_of_range(what, number, least))
    }
}

fn out_of_range(what: &str, number: f64, least: f64) -> Error {
    let expected = format!("a number from {} to {MAX_MAGNITUDE:e}", Value::from(least));
    Error::invalid(what, Value::from(number), expected)
}
