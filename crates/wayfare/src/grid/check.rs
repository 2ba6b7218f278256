//! Validates the board and the options once, so that no engine has to.

use std::fmt::Display;

use super::{BadStep, Grid, MAX_MAGNITUDE, Shape, Summary};
use crate::board::Weights;
use crate::formula::{Fact, Source, check_layer_name};
use crate::rule::Defaults;
use crate::watch::Watch;
use crate::{Board, Corners, Error, Formula, Moves, Offset, Options, Position, Result, Value};

/// Small enough for any map, and large enough that its square is not 0.
pub(super) const MIN_CELL_SIZE: f64 = 1e-90;

pub(super) fn options(moves: usize, options: &Options) -> Result<()> {
    if !(1..=Moves::MAX).contains(&moves) {
        return Err(Error::invalid("the number of moves", moves, format!("1 to {}", Moves::MAX)));
    }
    number("the cell height", options.cell_size.0, MIN_CELL_SIZE)?;
    number("the cell width", options.cell_size.1, MIN_CELL_SIZE)?;
    number("the floor height", options.floor_height, MIN_CELL_SIZE)?;
    number("climb", options.climb, 0.0)?;
    let max_grade = options.max_grade.filter(|&grade| grade != f64::INFINITY);
    max_grade.map_or(Ok(()), |grade| number("max_grade", grade, 0.0))
}

/// What a board of two dimensions refuses, and what one of three does.
pub(super) fn floors(
    board: &Board,
    (moves, corners): (&Moves, Corners),
    defaults: &Defaults,
    options: &Options,
) -> Result<()> {
    let has_floors = board.floors().is_some();
    let (what, found, expected) = match has_floors {
        true if !moves.is_for_floors() => {
            ("the set of moves", "for one floor", "6, 18, 26 or a list of triples, on floors")
        }
        true if options.elevation.is_some() => ("an elevation", "given", "none, on floors"),
        true if defaults.flat_only => ("the rule", "for one floor", "another rule, on floors"),
        false if moves.is_for_floors() => (
            "the set of moves",
            "for floors",
            "4, 8, 16, knight, hex or a list of pairs, on one floor",
        ),
        false if options.wrap.floors => {
            ("wrap", "floors", "rows or cols, on a board without floors")
        }
        _ if options.row_lengths.is_some() && (has_floors || *moves == Moves::Hex) => {
            ("the length of a move", "by row", "one cell size, for hexagons and on floors")
        }
        _ if corners != Corners::Cut && (has_floors || *moves == Moves::Hex) => {
            ("corners", corners.name(), "cut, for hexagons and on floors")
        }
        _ => return Ok(()),
    };
    Err(Error::invalid(what, found, expected))
}

/// A move that goes round the board many times would need a margin far larger than the board.
pub(super) fn wrapping_move(shape: &Shape, offset: Offset) -> Result<()> {
    for axis in (0..3).filter(|&axis| shape.wraps[axis]) {
        let (part, most) = (offset.parts()[axis], shape.sides[axis].max(Moves::MAX));
        if part.unsigned_abs() as usize > most {
            let found = format!("{} cells long", part.unsigned_abs());
            return Err(Error::invalid("a move that wraps", found, format!("at most {most}")));
        }
    }
    Ok(())
}

pub(super) fn link(board: &Board, index: usize, ends: [Position; 2], price: f64) -> Result<()> {
    if let Some(&at) = ends.iter().find(|&&at| !board.contains(at)) {
        let expected = format!("a cell of the {} board", board.size());
        return Err(Error::invalid(format!("an end of link {index}"), board.name_of(at), expected));
    }
    number(format_args!("the price of link {index}"), price, 0.0)
}

/// A negative weight is an error only once a price uses it.
pub(super) fn weights(board: &Board) -> Result<Weights> {
    bounded_weights(board).map_err(|(at, weight)| Error::Weight {
        at,
        place: board.name_of(at),
        weight,
    })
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
    let has_other_floors = overlay.floors().is_some() && overlay.floors() != board.floors();
    if (overlay.rows(), overlay.cols()) != (board.rows(), board.cols()) || has_other_floors {
        let expected = format!("the board's, {}", board.size());
        return Err(Error::invalid(format!("the shape of {name}"), overlay.size(), expected));
    }
    if let Some(word) = overlay.open_symbol() {
        return Err(Error::invalid(format!("a {item}"), format!("{word:?}"), "a number"));
    }
    bounded_weights(overlay).map_err(|(at, it)| {
        out_of_range(&format!("the {item} at {}", board.name_of(at)), it, -MAX_MAGNITUDE)
    })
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
        negative.map_or(Ok(()), |weight| {
            Err(Error::Weight { at, place: self.board.name_of(at), weight })
        })
    }

    /// Towards goals every cell is a start, and so may be charged its weight.
    pub(crate) fn check_every_start(&self) -> Result<()> {
        let may_fail = self.charge_start && self.weights.least < 0.0;
        let mut cells = self.board.positions().take_while(|_| may_fail);
        cells.try_for_each(|at| self.check_weight(at))
    }

    /// The error for a step on which `what` has a price that no step may have.
    pub(crate) fn blame(&self, &BadStep { at, stride, price }: &BadStep, what: &str) -> Error {
        let stride = &self.strides[stride];
        let mut cells =
            stride.touched().iter().rev().map(|&role| self.moved(at, stride.cells[role]));
        if let (true, Err(error)) = (price.is_nan(), cells.try_for_each(|at| self.check_weight(at)))
        {
            return error;
        }
        let found = match price {
            ..0.0 => format!("negative, {}", Value::from(price)),
            0.0.. => format!("too large, {}", Value::from(price)),
            _ => "NaN".to_owned(),
        };
        let [at, to] = [at, self.moved(at, stride.offset)].map(|at| self.board.name_of(at));
        let step = format!("{what} of the step from {at} to {to}");
        Error::invalid(step, found, "0 or more, or inf to forbid the step")
    }
}

pub(super) fn number(what: impl Display, number: f64, least: f64) -> Result<()> {
    if (least..=MAX_MAGNITUDE).contains(&number) {
        Ok(())
    } else {
        Err(out_of_range(&what.to_string(), number, least))
    }
}

pub(crate) fn out_of_range(what: &str, number: f64, least: f64) -> Error {
    let expected = format!("a number from {} to {MAX_MAGNITUDE:e}", Value::from(least));
    Error::invalid(what, Value::from(number), expected)
}
