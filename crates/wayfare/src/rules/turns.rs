use super::compass::{self, degrees_between};
use crate::Move;
use crate::rule::{Defaults, Outcomes, Place, Rule, Step};

/// The state is a heading and the steps taken along it. Turns have a price, and limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turns {
    /// The price of turning 90 degrees, pro rata.
    pub turn: f64,
    /// The sharpest turn allowed, in degrees.
    pub max_angle: f64,
    /// A shorter run cannot turn or end.
    pub min_run: u32,
    /// The longest straight run.
    pub max_run: Option<u32>,
    /// The way that the walker faces at the start.
    pub start_heading: Option<Move>,
    /// The way that it must face at the goal.
    pub end_heading: Option<Move>,
}

impl Default for Turns {
    fn default() -> Self {
        Self {
            turn: 0.0,
            max_angle: 180.0,
            min_run: 1,
            max_run: None,
            start_heading: None,
            end_heading: None,
        }
    }
}

impl Turns {
    fn is_too_short(&self, run: u32) -> bool {
        0 < run && run < self.min_run
    }
}

impl Rule for Turns {
    type State = (Option<Move>, u32);

    fn start(&self, _: &Place) -> Vec<Self::State> {
        vec![(self.start_heading, 0)]
    }

    fn step(&self, &(heading, run): &Self::State, step: &Step) -> impl Outcomes<Self::State> {
        let mv = step.mv();
        let Some(heading) = heading.filter(|&heading| heading != mv) else {
            // With no maximum, runs past the minimum are all alike.
            let longer = (run + 1).min(self.max_run.unwrap_or(self.min_run));
            return (Some(run) != self.max_run).then(|| ((Some(mv), longer), step.terrain()));
        };
        let angle = degrees_between(heading, mv, step);
        let allowed = angle <= self.max_angle && !self.is_too_short(run);
        allowed.then(|| ((Some(mv), 1), step.terrain() + self.turn * angle / 90.0))
    }

    fn accept(&self, &(heading, run): &Self::State, _: &Place) -> bool {
        !self.is_too_short(run) && self.end_heading.is_none_or(|end| heading == Some(end))
    }

    /// Once a run is long enough to turn, a shorter one can do all that a longer one can.
    fn rank(&self, &(heading, run): &Self::State) -> Option<(Self::State, f64)> {
        self.max_run.map(|_| ((heading, run.min(self.min_run)), run.into()))
    }

    fn describe(&self, &(heading, run): &Self::State) -> String {
        let counts = run > 0 && (self.min_run > 1 || self.max_run.is_some());
        compass::describe(heading) + &if counts { format!(" x{run}") } else { String::new() }
    }

    fn defaults(&self) -> Defaults {
        Defaults { flat_only: true, ..Defaults::default() }
    }
}
