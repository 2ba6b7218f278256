//! The values of options that have a type of their own here.

use wayfare::rule::oracle::StateId;
use wayfare::{Position, Value};
use wayfare_io::Selector;

use crate::error::Result;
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

/// A weight for every value of a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Weights {
    /// A table that is yet to be read.
    Table(Source),
    /// Values or ranges, each with its weight.
    Rows(Vec<(Value, f64)>),
}

impl Weights {
    /// The file or stream, if the table is in one.
    pub fn source(&self) -> Option<&Source> {
        if let Self::Table(source) = self { Some(source) } else { None }
    }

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
