//! What a formula can read.

use std::sync::Arc;

/// The cells of a step at which a weight, a height or a layer is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The mean over the cells left, passed over and entered.
    Mean,
    /// The cell left.
    Here,
    /// The cell entered.
    There,
}

/// Something that has a number on each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Weight,
    Height,
    Value,
    Layer(Arc<str>),
    /// One of the measures of moves that differ by row.
    ByRow(usize),
}

/// A number that a step has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    Terrain,
    Length,
    East,
    North,
    Rise,
    Grade,
    Over(Source, Part),
    /// One cell, by its role in the step. Given a move, every other fact is arithmetic on these.
    Cell(Source, usize),
}

impl Fact {
    /// Its name in a formula's text, without `.here` or `.there`.
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Terrain => "terrain",
            Self::Length => "length",
            Self::East => "east",
            Self::North => "north",
            Self::Rise => "rise",
            Self::Grade => "grade",
            Self::Over(source, _) | Self::Cell(source, _) => match source {
                Source::Weight => "weight",
                Source::Height => "height",
                Source::Value => "there",
                Source::Layer(name) => name,
                Source::ByRow(_) => "length",
            },
        }
    }
}
