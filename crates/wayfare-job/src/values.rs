//! The values of options that have a type of their own here.

use std::path::{Path, PathBuf};

use wayfare::rule::oracle::StateId;
use wayfare::{Board, Position, Value};
use wayfare_io::{Address, Selector, message};
use wayfare_lab::Problem;

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::source::Source;

/// Some starts, goals or waypoints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Ends {
    /// One end, whose cells the map will tell.
    Named(Selector),
    /// One end: its cells, and what it costs to use.
    Group(Vec<Position>, f64),
    /// An end for each of these cells.
    Each(Vec<Position>),
    /// An end for each feature of GeoJSON or CSV that is yet to be read.
    Features(Source),
}

/// A state of the rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum State {
    /// As a route shows it.
    Named(String),
    /// By the number that the rule's oracle has for it.
    Numbered(StateId),
}

/// How much dearer than the best route a cell of a corridor may be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Margin {
    /// By this cost.
    Cost(f64),
    /// By this share of the best route's cost.
    Share(f64),
}

/// The size of a cell.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum CellSize {
    /// The same along every axis.
    Even(f64),
    /// Its height and width.
    Pair(f64, f64),
    /// The height of a floor, and then the same.
    Triple(f64, f64, f64),
}

impl CellSize {
    pub(crate) fn on_floor(self) -> (f64, f64) {
        match self {
            Self::Even(side) => (side, side),
            Self::Pair(height, width) | Self::Triple(_, height, width) => (height, width),
        }
    }

    /// The height of a floor, if the board has floors.
    pub(crate) fn floor_height(self, board: &Board) -> Result<Option<f64>> {
        match (self, board.floors()) {
            (Self::Even(_) | Self::Pair(..), None) => Ok(None),
            (Self::Even(height) | Self::Triple(height, ..), Some(_)) => Ok(Some(height)),
            (Self::Pair(..), Some(_)) => Err(Error::request(message!(
                "`cell_size` is a pair; expected F,H,W or one number, since the board has floors"
            ))),
            (Self::Triple(..), None) => Err(Error::request(message!(
                "`cell_size` is a triple; expected H,W, unless the map is read with `floors`"
            ))),
        }
    }
}

/// The rows of a table, or where to read them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Tabular<Row> {
    /// A table that is yet to be read.
    Table(Source),
    /// The rows themselves.
    Rows(Vec<Row>),
}

impl<Row> Tabular<Row> {
    /// The file or stream, if the table is in one.
    pub fn source(&self) -> Option<&Source> {
        if let Self::Table(source) = self { Some(source) } else { None }
    }
}

/// One-way links, which are yet to be found on the board.
pub type Links = Tabular<LinkRow>;

/// A link as it was given.
#[derive(Clone, Debug)]
pub struct LinkRow {
    pub(crate) from: Address,
    pub(crate) to: Address,
    pub(crate) price: Option<f64>,
    pub(crate) name: Option<Value>,
}

/// A weight for every value of a map: values or ranges, each with its weight.
pub type Weights = Tabular<(Value, f64)>;

impl Weights {
    /// Each value or range, with its weight.
    pub fn rows(&self, max_memory: u64, front: &impl FrontEnd) -> Result<Vec<(Value, f64)>> {
        match self {
            Self::Rows(rows) => Ok(rows.clone()),
            Self::Table(source) => {
                let bytes = source.bytes(max_memory, front)?;
                let table = wayfare_io::read_weights(&source.name(), &bytes)?;
                table.messages.into_iter().for_each(|note| front.note(note));
                Ok(table.rows)
            }
        }
    }
}

/// A problem as the user names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemName {
    /// A built-in problem.
    BuiltIn(Problem),
    /// A problem file.
    File(PathBuf),
}

pub(crate) fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("py"))
}
