//! Fits an elevation or a layer to the map.

use wayfare::Board;
use wayfare_io::text::quote;
use wayfare_io::{Map, Message, message};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::maps::Maps;
use crate::spec::Spec;
use crate::warnings;

/// Units that differ by less than this share are one, as files mix up the two kinds of foot.
const SAME_UNIT: f64 = 1e-5;

impl Maps {
    /// The heights on the map's grid, in the unit of length.
    pub(crate) fn fit_heights(
        &mut self,
        heights: Map,
        called: &str,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Map> {
        // Files that claim depths often hold heights all the same, so the sign is left to the user.
        if heights.holds_depths() && spec.height_factor.is_none() {
            let fault = "its vertical system is of depths, but its numbers are taken as heights";
            front.warn(message!("{}: {}; a negative `height_factor` turns them", called, fault));
        }
        let heights = self.lay_over(heights, called, spec, front)?;
        let factor = spec.height_factor.unwrap_or_else(|| {
            let (factor, doubt) = height_factor(&self.map, &heights, spec);
            doubt.into_iter().for_each(|doubt| front.note(doubt.after(format!("{called}: "))));
            factor
        });
        heights.scaled(factor, spec.max_memory()).map_err(|it| Error::from(it).within(called))
    }

    /// The layer on the map's grid, with the numbers that its file means.
    pub(crate) fn fit_layer(
        &mut self,
        layer: Map,
        called: &str,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Board> {
        let layer = self.lay_over(layer, called, spec, front)?;
        let [found, expected] = [&layer.board, &self.map.board].map(shape);
        if found != expected {
            let problem =
                format!("{called} is {found}; expected {expected}, like {}", self.title());
            return Err(Error::request(problem));
        }
        Ok(layer.scaled(1.0, spec.max_memory()).map_err(|it| Error::from(it).within(called))?.board)
    }

    /// Resamples a raster of another shape. From any other, the map takes a place and a cell size
    /// that it lacks.
    fn lay_over(
        &mut self,
        other: Map,
        called: &str,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Map> {
        let [found, expected] = [&other.board, &self.map.board].map(shape);
        if found != expected && other.georeference.is_some() && self.map.georeference.is_some() {
            front.begin("resampling");
            let fitted = other.resampled(&self.map, spec.max_memory());
            let fitted = fitted.map_err(|error| Error::from(error).within(called))?;
            let is_lost =
                |&at: &_| fitted.board.weight(at).is_none() && self.map.board.weight(at).is_some();
            let gaps = match fitted.board.positions().filter(is_lost).count() {
                0 => String::new(),
                count => format!("; it has nothing for {count} of the open cells"),
            };
            front.note(message!(
                "{}: resampled bilinearly from {} to {}{}",
                called,
                found,
                expected,
                gaps
            ));
            return Ok(fitted);
        }
        if let Some(difference) = self.map.place_over(&other) {
            front.warn(warnings::misaligned(called, self.title(), &difference));
        }
        Ok(other)
    }
}

/// What turns heights into lengths, and a note if that is in doubt. Heights with no unit have that
/// of the lengths.
fn height_factor(map: &Map, heights: &Map, spec: &Spec) -> (f64, Option<Message>) {
    let doubt = |doubt: String| Some(message!("; `height_factor` sets a conversion").after(doubt));
    let length_unit = map.length_unit().or(heights.length_unit());
    match (heights.height_unit(), length_unit, &heights.scale.unit) {
        (None, _, Some(name)) => (
            1.0,
            doubt(format!("left the heights as they are, as {} is no known unit", quote(name))),
        ),
        (Some(height), None, _) if height != 1.0 => {
            let fault =
                format!("left the heights in units of {height:.4} m, as lengths have no unit");
            (1.0, doubt(fault))
        }
        (Some(height), Some(length), _) if (height / length - 1.0).abs() > SAME_UNIT => {
            let factor = height / length;
            let fault = format!(
                "multiplied the heights by {factor:.4}, to have the raster's unit of length"
            );
            (factor, spec.cell_size.and_then(|_| doubt(fault)))
        }
        _ => (1.0, None),
    }
}

fn shape(board: &Board) -> String {
    match board.floors() {
        Some(floors) => format!("{floors} x {} x {}", board.rows() / floors, board.cols()),
        None => format!("{} x {}", board.rows(), board.cols()),
    }
}
