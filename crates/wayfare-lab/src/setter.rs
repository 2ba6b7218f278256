//! What generating and stress testing need of a problem, whether it is built in or the user's.

use std::fmt::Display;

use wayfare::{Error, Options, Revisits, Route};

use crate::judge::state_game::JUDGE_SIDE;
use crate::stress::edits;
use crate::{Case, Kind, Problem, output_of};

/// Sets a problem: makes its cases, knows their answers, and makes them smaller.
pub trait Setter {
    /// One run's input, which displays as that.
    type Case: Clone + Display;
    /// Why it could not do as asked.
    type Error: From<Error>;

    /// Why the problem has no case of a kind.
    fn obstacle(&self, kind: Kind) -> Option<&'static str>;

    /// Case number `index` of a seed, for a kind with no obstacle. It is `None` if such cases must
    /// be searched for, and none was found.
    fn generate(
        &self,
        kind: Kind,
        seed: u64,
        index: u64,
    ) -> Result<Option<Self::Case>, Self::Error>;

    /// The readings of revisits that the statement leaves open. It is empty if there is no doubt.
    fn readings(&self) -> &[Revisits];

    /// The right output and a cheapest route, under a reading of revisits or the problem's own.
    fn answer(
        &self,
        case: &Self::Case,
        reading: Option<Revisits>,
    ) -> Result<(String, Option<Route>), Self::Error>;

    /// Puts smaller cases to `test`, and goes on from each that still shows the fault. The case is
    /// one that it generated for this kind and seed.
    fn shrink(
        &self,
        case: &Self::Case,
        kind: Kind,
        seed: u64,
        test: impl FnMut(&Self::Case) -> Shrunk,
    ) -> Result<(), Self::Error>;
}

/// What came of testing a smaller case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrunk {
    /// It still shows the fault.
    Kept,
    /// It does not, or it was tested before.
    Dropped,
    /// The time or the runs allowed are used up.
    Spent,
}

impl Setter for Problem {
    type Case = Case;
    type Error = Error;

    fn obstacle(&self, kind: Kind) -> Option<&'static str> {
        let is_game = *self != Self::Chessboard;
        Some(match kind {
            _ if is_game && *self != Self::StateGame(JUDGE_SIDE) => {
                "only the judge's 6 x 6 boards are generated"
            }
            Kind::AntiStateless if !is_game => {
                "with two colours one label per cell is right, since the parity of a cost tells \
                 the colour"
            }
            Kind::Revisits if !is_game => "a revisit never helps on a chessboard",
            Kind::StartOnGoal if !is_game => "on a chessboard that is one-cell",
            Kind::OneCell if is_game => "a state-game board is always 6 x 6",
            Kind::BlankGoal if is_game => "a state-game board has no blanks",
            Kind::NoRoute if is_game => "a state-game board always has a route",
            Kind::SlowDfs if is_game => "6 x 6 is small enough for DFS, which the judge accepts",
            _ => return None,
        })
    }

    fn generate(&self, kind: Kind, seed: u64, index: u64) -> wayfare::Result<Option<Case>> {
        kind.generate(*self, seed, index).map(Some)
    }

    fn readings(&self) -> &[Revisits] {
        match self {
            Self::Chessboard => &[],
            Self::StateGame(_) => &[Revisits::Any, Revisits::Start, Revisits::None],
        }
    }

    fn answer(
        &self,
        case: &Case,
        reading: Option<Revisits>,
    ) -> wayfare::Result<(String, Option<Route>)> {
        let mut query = case.query();
        query.revisits = reading.unwrap_or(query.revisits);
        let route = case.solver(Options::default())?.route(&query)?.route;
        Ok((output_of(route.as_ref()), route))
    }

    fn shrink(
        &self,
        case: &Case,
        kind: Kind,
        seed: u64,
        test: impl FnMut(&Case) -> Shrunk,
    ) -> wayfare::Result<()> {
        edits::shrink(case.clone(), kind, seed, test);
        Ok(())
    }
}
