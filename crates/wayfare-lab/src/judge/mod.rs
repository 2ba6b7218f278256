//! The judge problems: their input, and what it means to the solver.

pub(crate) mod chessboard;
mod numbers;
pub(crate) mod state_game;

use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

use numbers::Numbers;
use wayfare::rules::{Chessboard, StateGame};
use wayfare::{Limit, Options, Query, Revisits, Route, Solver, Value};

/// A problem, with all that is needed to read its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// NOIP 2017 junior, "chessboard" (Luogu P3956, SJTU OJ 1037).
    Chessboard,
    /// "Board game" (Nowcoder, Jiudu 1091), on boards of this side. The judge's is 6.
    StateGame(NonZeroU16),
}

impl Problem {
    /// Every problem, as its judge sets it.
    pub const ALL: &[Self] = &[Self::Chessboard, Self::StateGame(state_game::JUDGE_SIDE)];

    /// The name that [`str::parse`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Chessboard => "chessboard",
            Self::StateGame(_) => "state-game",
        }
    }

    /// The number that the input gives to the first row and the first column.
    pub const fn origin(self) -> usize {
        match self {
            Self::Chessboard => 1,
            Self::StateGame(_) => 0,
        }
    }

    /// The same problem on boards of another side, unless its input gives the side.
    pub const fn with_side(self, side: NonZeroU16) -> Option<Self> {
        match self {
            Self::Chessboard => None,
            Self::StateGame(_) => Some(Self::StateGame(side)),
        }
    }

    /// Checks that this text, and the cases that [`read`](Self::read) makes of it, fit in memory.
    ///
    /// # Errors
    ///
    /// With the estimate, if it is more than `max_memory` bytes.
    pub fn check_size(self, text: &str, max_memory: u64) -> wayfare::Result<()> {
        let numbers = numbers::rough_count(text);
        let cases = match self {
            Self::Chessboard => chessboard::bytes_to_read(numbers),
            Self::StateGame(side) => state_game::bytes_to_read(numbers, side),
        };
        let advice = "fewer cases, or smaller ones, would shrink it";
        Ok(Limit::check_memory(text.len() as u64 + cases, max_memory, advice)?)
    }

    /// Reads and checks a whole input, in linear time. It may be larger than the judge allows.
    ///
    /// # Errors
    ///
    /// At the first number that is missing, left over, or not one that the problem allows.
    pub fn read(self, text: &str) -> Result<Input, InputError> {
        let (mut numbers, mut notes) = Numbers::new(text);
        let cases = match self {
            Self::Chessboard => {
                vec![Case(Data::Chessboard(chessboard::read(&mut numbers, &mut notes)?))]
            }
            Self::StateGame(side) => {
                let games = state_game::read(&mut numbers, side)?;
                games.into_iter().map(|game| Case(Data::StateGame(game))).collect()
            }
        };
        Ok(Input { cases, notes })
    }
}

impl FromStr for Problem {
    type Err = wayfare::Error;

    fn from_str(name: &str) -> wayfare::Result<Self> {
        crate::named("problem", name, Self::ALL, Self::name)
    }
}

/// What a judge gives a program in one run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The cases, in order.
    pub cases: Vec<Case>,
    /// What was skipped or assumed, for the user to know.
    pub notes: Vec<String>,
}

/// One question with one answer. It displays as input for its problem, with no leading count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case(pub(crate) Data);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Data {
    Chessboard(chessboard::Colouring),
    StateGame(state_game::Game),
}

impl Case {
    /// The problem that this is a case of.
    pub fn problem(&self) -> Problem {
        match &self.0 {
            Data::Chessboard(_) => Problem::Chessboard,
            Data::StateGame(game) => Problem::StateGame(game.side),
        }
    }

    /// The case's board, compiled with its problem's rule.
    ///
    /// # Errors
    ///
    /// As for [`Solver::new`].
    pub fn solver(&self, options: Options) -> wayfare::Result<Solver> {
        match &self.0 {
            Data::Chessboard(it) => Solver::new(it.board()?, Chessboard::default(), options),
            Data::StateGame(game) => Solver::new(game.board()?, StateGame::default(), options),
        }
    }

    /// The question, with the reading of revisits that the judge accepts.
    pub fn query(&self) -> Query {
        match &self.0 {
            Data::Chessboard(it) => Query::new((0, 0), (it.side - 1, it.side - 1)),
            Data::StateGame(game) => {
                let mut query = Query::new(game.start, game.goal);
                query.revisits = Revisits::Start;
                query
            }
        }
    }

    /// The cheapest route under each of some readings of revisits.
    pub(crate) fn routes(&self, readings: &[Revisits]) -> wayfare::Result<Vec<Option<Route>>> {
        let (solver, mut query) = (self.solver(Options::default())?, self.query());
        let route = |&reading| {
            query.revisits = reading;
            Ok(solver.route(&query)?.route)
        };
        readings.iter().map(route).collect()
    }
}

/// Cases as one input, after their count if `with_count`.
pub fn input_of<'a>(cases: impl IntoIterator<Item = &'a Case>, with_count: bool) -> String {
    let cases: Vec<_> = cases.into_iter().map(Case::to_string).collect();
    let count = if with_count { format!("{}\n", cases.len()) } else { String::new() };
    count + &cases.concat()
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Data::Chessboard(colouring) => colouring.fmt(f),
            Data::StateGame(game) => game.fmt(f),
        }
    }
}

/// The line that a judge expects: the cost, or -1 if there is no route.
pub fn output_of(route: Option<&Route>) -> String {
    Value::from(route.map_or(-1.0, |route| route.cost)).to_string()
}

/// Input that breaks its problem's format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: found {found}; expected {expected}")]
#[non_exhaustive]
pub struct InputError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is there.
    pub found: String,
    /// What should be.
    pub expected: String,
}
