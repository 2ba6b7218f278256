//! How the walker may move, and how the board charges for it.

use std::str::FromStr;

use crate::names::named_enum;
use crate::{Error, Result};

/// A change of position, `(drow, dcol)`. `(0, 0)` waits.
pub type Move = (i32, i32);

/// A change of position in three dimensions. A [`Move`] converts into one, and so does a
/// `(dfloor, drow, dcol)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Offset {
    /// Floors up.
    pub floors: i32,
    /// Rows down.
    pub rows: i32,
    /// Columns to the right.
    pub cols: i32,
}

impl Offset {
    pub(crate) const ZERO: Self = Self { floors: 0, rows: 0, cols: 0 };

    #[inline]
    pub(crate) fn parts(self) -> [i32; 3] {
        [self.floors, self.rows, self.cols]
    }

    /// Its part along a floor.
    #[inline]
    pub(crate) fn flat(self) -> Move {
        (self.rows, self.cols)
    }

    #[inline]
    pub(crate) fn minus(self, other: Self) -> Self {
        (self.floors - other.floors, self.rows - other.rows, self.cols - other.cols).into()
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ZERO.minus(self)
    }

    /// As a message shows it.
    pub(crate) fn name(self, has_floors: bool) -> String {
        let Self { floors, rows, cols } = self;
        if has_floors {
            format!("{:?}", (floors, rows, cols))
        } else {
            format!("{:?}", self.flat())
        }
    }
}

impl From<Move> for Offset {
    #[inline]
    fn from((rows, cols): Move) -> Self {
        Self { floors: 0, rows, cols }
    }
}

impl From<(i32, i32, i32)> for Offset {
    #[inline]
    fn from((floors, rows, cols): (i32, i32, i32)) -> Self {
        Self { floors, rows, cols }
    }
}

const ORTHOGONAL: [Move; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const DIAGONAL: [Move; 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
const KNIGHT: [Move; 8] = [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)];

/// The moves that the walker may make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Up, right, down and left.
    #[default]
    Four,
    /// Those and the diagonals.
    Eight,
    /// Those and the knight's moves, each of which passes over two cells that must be open.
    Sixteen,
    /// The knight's moves, which jump.
    Knight,
    /// Any moves, at most 1024 of them. The long ones jump.
    List(Vec<Move>),
    /// For hexagons in axial coordinates: the four straight moves, `(-1, 1)` and `(1, -1)`. Each
    /// is one cell width long.
    Hex,
    /// On floors: through the faces of a cell. It is the default there.
    Six,
    /// On floors: through the faces and the edges.
    Eighteen,
    /// On floors: through the faces, the edges and the corners.
    TwentySix,
    /// On floors: any moves, at most 1024 of them.
    Floors(Vec<Offset>),
}

impl Moves {
    pub(crate) const MAX: usize = 1024;

    pub(crate) fn list(&self) -> Vec<Offset> {
        let flat = |moves: &[&[Move]]| moves.concat().into_iter().map(Offset::from).collect();
        let cube = |axes: usize| {
            let all = (0..27).map(|it| Offset::from((it / 9 - 1, it / 3 % 3 - 1, it % 3 - 1)));
            let changed = |it: &Offset| it.parts().iter().filter(|&&part| part != 0).count();
            (1..=axes).flat_map(|axes| all.clone().filter(move |it| changed(it) == axes)).collect()
        };
        match self {
            Self::Four => flat(&[&ORTHOGONAL]),
            Self::Eight => flat(&[&ORTHOGONAL, &DIAGONAL]),
            Self::Sixteen => flat(&[&ORTHOGONAL, &DIAGONAL, &KNIGHT]),
            Self::Knight => flat(&[&KNIGHT]),
            Self::List(moves) => flat(&[moves]),
            Self::Hex => flat(&[&ORTHOGONAL, &[(-1, 1), (1, -1)]]),
            Self::Six => cube(1),
            Self::Eighteen => cube(2),
            Self::TwentySix => cube(3),
            Self::Floors(moves) => moves.clone(),
        }
    }

    pub(crate) fn is_for_floors(&self) -> bool {
        matches!(self, Self::Six | Self::Eighteen | Self::TwentySix | Self::Floors(_))
    }

    pub(crate) fn default_corners(&self) -> Corners {
        let is_square = matches!(self, Self::Four | Self::Eight | Self::Sixteen | Self::Knight);
        if is_square { Corners::NoCut } else { Corners::Cut }
    }
}

/// Reads `4`, `8`, `16`, `knight`, `hex`, `6`, `18` or `26`.
impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "4" => Ok(Self::Four),
            "8" => Ok(Self::Eight),
            "16" => Ok(Self::Sixteen),
            "knight" => Ok(Self::Knight),
            "hex" => Ok(Self::Hex),
            "6" => Ok(Self::Six),
            "18" => Ok(Self::Eighteen),
            "26" => Ok(Self::TwentySix),
            _ => {
                let expected = "4, 8, 16, knight, hex, on floors 6, 18 or 26, \
                                or a list such as [[0,1],[1,0]]";
                Err(Error::invalid("moves", format!("{text:?}"), expected))
            }
        }
    }
}

/// The edges that are joined to their opposites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// Whether the first floor comes after the last.
    pub floors: bool,
    /// Whether the first row comes after the last.
    pub rows: bool,
    /// Whether the first column comes after the last.
    pub cols: bool,
}

/// Reads any of `floors`, `rows` and `cols`, with commas between them.
impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut wrap = Self::default();
        for axis in text.split(',') {
            *match axis.trim().to_ascii_lowercase().as_str() {
                "floors" => &mut wrap.floors,
                "rows" => &mut wrap.rows,
                "cols" => &mut wrap.cols,
                _ => {
                    let expected = "cols, rows or floors, or several such as rows,cols";
                    return Err(Error::invalid("wrap", format!("{text:?}"), expected));
                }
            } = true;
        }
        Ok(wrap)
    }
}

named_enum! {
    /// When a unit diagonal may pass between the two cells at its sides.
    pub enum Corners as "corners" {
        /// Both must be open. The default for 8 and 16 moves.
        NoCut = "no-cut",
        /// One must be open.
        NoSqueeze = "no-squeeze",
        /// Always. The default for a list of moves, and the only choice for hexagons and floors.
        Cut = "cut",
    }
}

named_enum! {
    /// The terrain of a step, which is the board's own price for it.
    #[derive(Default)]
    pub enum Charge as "charge" {
        /// The mean weight of the cells passed over and entered, times the move's length.
        #[default]
        Enter = "enter",
        /// As `Enter`, counting the cell left too.
        Mean = "mean",
        /// The weight of the cell entered.
        Cells = "cells",
        /// 1.
        Steps = "steps",
    }
}
