//! Cases within the judges' limits, each kind built to show a kind of mistake.

mod chessboard;
mod dice;
mod series;
mod state_game;

use std::fmt;
use std::str::FromStr;

use dice::Dice;
pub use series::Series;
use wayfare::{Error, Result};

use crate::judge::Data;
use crate::{Case, Problem, Setter};

/// A kind of case.
///
/// ```
/// use wayfare_lab::{Kind, Problem};
///
/// let case = Kind::OneCell.generate(Problem::Chessboard, 7, 0)?;
/// assert!(case.to_string().starts_with("1 1\n1 1 "));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Any size, density and range of values.
    Random,
    /// Small enough to check by hand.
    Tiny,
    /// The edge cases below, and other degenerate boards.
    Edge,
    /// `chessboard`: 1 x 1.
    OneCell,
    /// `chessboard`: a route ends on a blank goal.
    BlankGoal,
    /// `chessboard`: the answer is -1.
    NoRoute,
    /// `state-game`: the start is the goal.
    StartOnGoal,
    /// At the judge's limits: the most cells, or the greatest values between opposite corners.
    Large,
    /// The cheapest route is very long, and goes away from the goal.
    Winding,
    /// One label for each cell is wrong; for `state-game`, under every reading of revisits.
    AntiStateless,
    /// `state-game`: the readings of revisits give different answers.
    Revisits,
    /// `chessboard`: there are far too many simple paths to try.
    SlowDfs,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Tiny,
        Self::Edge,
        Self::OneCell,
        Self::BlankGoal,
        Self::NoRoute,
        Self::StartOnGoal,
        Self::Large,
        Self::Winding,
        Self::AntiStateless,
        Self::Revisits,
        Self::SlowDfs,
    ];

    /// The name that [`str::parse`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Tiny => "tiny",
            Self::Edge => "edge",
            Self::OneCell => "one-cell",
            Self::BlankGoal => "blank-goal",
            Self::NoRoute => "no-route",
            Self::StartOnGoal => "start-on-goal",
            Self::Large => "large",
            Self::Winding => "winding",
            Self::AntiStateless => "anti-stateless",
            Self::Revisits => "revisits",
            Self::SlowDfs => "slow-dfs",
        }
    }

    /// The kinds that a problem has.
    pub fn all_of(problem: Problem) -> Vec<Self> {
        Self::all_for(&problem)
    }

    fn all_for(problem: &impl Setter) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|&kind| problem.obstacle(kind).is_none()).collect()
    }

    /// Case number `index` of a seed. It is the same on every platform.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    pub fn generate(self, problem: Problem, seed: u64, index: u64) -> Result<Case> {
        self.check(problem)?;
        match problem {
            Problem::Chessboard => Ok(self.chessboard(chessboard::MAX_SIDE, seed, index)),
            Problem::StateGame(_) => state_game::generate(self, &mut Dice::new(seed, index)),
        }
    }

    /// Checks that a problem has cases of this kind.
    ///
    /// # Errors
    ///
    /// If it has none. The error says why.
    pub fn check(self, problem: Problem) -> Result<()> {
        self.check_for(&problem)
    }

    fn check_for(self, problem: &impl Setter) -> Result<()> {
        let Some(obstacle) = problem.obstacle(self) else { return Ok(()) };
        let names: Vec<_> = Self::all_for(problem).into_iter().map(Self::name).collect();
        let found = format!("{self}, but {obstacle}");
        Err(Error::invalid("the kind", found, format!("one of {}", names.join(", "))))
    }

    /// A chessboard whose side is at most `max_side`, which is 3 or more.
    pub(crate) fn chessboard(self, max_side: usize, seed: u64, index: u64) -> Case {
        Case(Data::Chessboard(chessboard::generate(self, max_side, &mut Dice::new(seed, index))))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        crate::named("kind", name, Self::ALL, Self::name)
    }
}
