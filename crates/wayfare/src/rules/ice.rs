use super::compass;
use crate::rule::{Defaults, Outcomes, Place, Rule, Step};
use crate::{Charge, Move, Offset};

const FLOOR: i32 = 1 << 20;

/// The walker slides until a wall or the edge stops it, and must come to rest on the goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ice;

impl Rule for Ice {
    /// The way that the walker is sliding, if it is. A floor counts as 2^20 rows.
    type State = Option<Move>;

    fn start(&self, _: &Place) -> Vec<Option<Move>> {
        vec![None]
    }

    fn step(&self, sliding: &Option<Move>, step: &Step) -> impl Outcomes<Option<Move>> {
        let Offset { floors, rows, cols } = step.offset();
        let heading = (rows.wrapping_add(floors.wrapping_mul(FLOOR)), cols);
        let allowed = sliding.is_none_or(|sliding| sliding == heading);
        allowed.then(|| (step.is_open_ahead().then_some(heading), step.terrain()))
    }

    fn accept(&self, sliding: &Option<Move>, _: &Place) -> bool {
        sliding.is_none()
    }

    fn describe(&self, &sliding: &Option<Move>) -> String {
        let (rows, cols) = sliding.unwrap_or_default();
        match rows.wrapping_add(FLOOR / 2).div_euclid(FLOOR) {
            0 => compass::describe(sliding),
            floors => format!("{:?}", (floors, rows.wrapping_sub(floors * FLOOR), cols)),
        }
    }

    fn defaults(&self) -> Defaults {
        Defaults { charge: Some(Charge::Steps), ..Defaults::default() }
    }
}
