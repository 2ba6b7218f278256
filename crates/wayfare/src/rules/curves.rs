use super::compass::{self, degrees_between, to_billionths};
use crate::rule::{Defaults, Outcomes, Place, Rule, Step};
use crate::{Move, Moves};

/// A straight that is short by less than this is long enough, so that rounding decides nothing.
const TOLERANCE: f64 = 1e-6;

/// A road whose every bend has room for an arc of a given radius. It has 16 moves by default.
///
/// An arc through an angle takes `radius * tan(angle / 2)` from the straight on each side of the
/// bend. The state is the heading, and the length of straight to spare as [`f64::to_bits`]. That is
/// negative until the last bend's arc has ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Curves {
    /// The least radius, in the unit of the cell size.
    pub radius: f64,
    /// The sharpest bend allowed, in degrees.
    pub max_angle: f64,
    /// The price of turning 90 degrees, pro rata.
    pub turn: f64,
}

impl Default for Curves {
    fn default() -> Self {
        Self { radius: 0.0, max_angle: 45.0, turn: 0.0 }
    }
}

impl Curves {
    /// What an arc through `degrees` takes from each straight.
    fn tangent(&self, degrees: f64) -> f64 {
        self.radius * libm::tan(degrees.min(180.0).to_radians() / 2.0)
    }
}

impl Rule for Curves {
    type State = (Option<Move>, u64);

    fn start(&self, _: &Place) -> Vec<Self::State> {
        vec![(None, 0)]
    }

    fn step(&self, &(heading, spare): &Self::State, step: &Step) -> impl Outcomes<Self::State> {
        let (mv, (south, east)) = (step.mv(), step.span(step.mv()));
        let (mut spare, mut angle) = (f64::from_bits(spare), 0.0);
        if let Some(heading) = heading.filter(|&heading| heading != mv) {
            angle = degrees_between(heading, mv, step);
            if angle > self.max_angle || spare < self.tangent(angle) - TOLERANCE {
                return None;
            }
            spare = -self.tangent(angle);
        }
        spare += libm::hypot(south, east);
        // Straights that have room for the sharpest bend are all alike.
        let spare = to_billionths(spare.min(self.tangent(self.max_angle)));
        Some(((Some(mv), spare.to_bits()), step.terrain() + self.turn * angle / 90.0))
    }

    fn accept(&self, &(_, spare): &Self::State, _: &Place) -> bool {
        f64::from_bits(spare) >= -TOLERANCE
    }

    /// A walker with more to spare can do all that one with less can. That is declared only
    /// where the straight to spare has no cap, because a table of all the states is 5 times faster.
    fn rank(&self, &(heading, spare): &Self::State) -> Option<(Self::State, f64)> {
        (self.max_angle >= 180.0).then(|| ((heading, 0), -f64::from_bits(spare)))
    }

    fn describe(&self, &(heading, spare): &Self::State) -> String {
        match heading {
            Some(_) if self.radius > 0.0 => {
                format!("{} {:+.2}", compass::describe(heading), f64::from_bits(spare))
            }
            _ => compass::describe(heading),
        }
    }

    fn defaults(&self) -> Defaults {
        Defaults { moves: Some(Moves::Sixteen), flat_only: true, ..Defaults::default() }
    }
}
