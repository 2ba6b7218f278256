//! Building formulas in Rust.

use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::Arc;

use super::elementary::{Op, Polyline};
use super::{Fact, Formula, Part, Source};
use crate::Result;

/// The facts of a step.
impl Formula {
    /// The board's own price for the step.
    pub fn terrain() -> Self {
        Self::fact(Fact::Terrain)
    }

    /// The step's length.
    pub fn length() -> Self {
        Self::fact(Fact::Length)
    }

    /// How far the step goes east: `dcol` times the width of a cell.
    pub fn east() -> Self {
        Self::fact(Fact::East)
    }

    /// How far the step goes north: `-drow` times the height of a cell.
    pub fn north() -> Self {
        Self::fact(Fact::North)
    }

    /// The height at the step's end less that at its start, or 0 without elevation.
    pub fn rise() -> Self {
        Self::fact(Fact::Rise)
    }

    /// The rise over the length.
    pub fn grade() -> Self {
        Self::fact(Fact::Grade)
    }

    /// The weight of the board's cells.
    pub fn weight(part: Part) -> Self {
        Self::fact(Fact::Over(Source::Weight, part))
    }

    /// The elevation.
    pub fn height(part: Part) -> Self {
        Self::fact(Fact::Over(Source::Height, part))
    }

    /// The number that the board's cells hold, whatever their weight.
    pub fn value(part: Part) -> Self {
        Self::fact(Fact::Over(Source::Value, part))
    }

    /// The layer called `name`. Its nodata reads as infinite.
    pub fn layer(name: &str, part: Part) -> Self {
        Self::fact(Fact::Over(Source::Layer(name.into()), part))
    }
}

macro_rules! unary {
    ($($(#[$doc:meta])* $name:ident = $op:ident;)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self) -> Self {
            Self::apply(Op::$op, [self])
        }
    )+};
}

macro_rules! binary {
    ($($(#[$doc:meta])* $name:ident = $op:ident;)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, other: impl Into<Self>) -> Self {
            Self::apply(Op::$op, [self, other.into()])
        }
    )+};
}

/// Functions, comparisons and choices.
impl Formula {
    unary! {
        /// The absolute value.
        abs = Abs;
        /// The square root.
        sqrt = Sqrt;
        /// `e` to this power.
        exp = Exp;
        /// The natural logarithm.
        log = Log;
        /// The sine of an angle in radians.
        sin = Sin;
        /// The cosine of an angle in radians.
        cos = Cos;
        /// The tangent of an angle in radians.
        tan = Tan;
        /// The arctangent, in radians.
        atan = Atan;
    }

    binary! {
        /// This to the power `other`.
        pow = Pow;
        /// The length of the vector `(self, other)`.
        hypot = Hypot;
        /// `other` if it is less, or else this. So a NaN counts only on the left, as in Python.
        min = Min;
        /// `other` if it is greater, or else this.
        max = Max;
        /// 1 where `self < other`, and 0 elsewhere.
        less = Less;
        /// 1 where `self <= other`, and 0 elsewhere.
        at_most = AtMost;
        /// 1 where `self == other`, and 0 elsewhere.
        equals = Equals;
        /// 1 where `self != other`, and 0 elsewhere.
        differs = Differs;
    }

    /// 1 where `self > other`, and 0 elsewhere.
    #[must_use]
    pub fn greater(self, other: impl Into<Self>) -> Self {
        other.into().less(self)
    }

    /// 1 where `self >= other`, and 0 elsewhere.
    #[must_use]
    pub fn at_least(self, other: impl Into<Self>) -> Self {
        other.into().at_most(self)
    }

    /// `otherwise` where this is 0, and `then` elsewhere.
    #[must_use]
    pub fn select(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        Self::apply(Op::Select, [self, then.into(), otherwise.into()])
    }

    /// Linear between the points `(xs[i], ys[i])`, and infinite outside them.
    ///
    /// # Errors
    ///
    /// Unless there are two points or more, the `xs` are finite and increase, and no `y` is NaN.
    pub fn interp(self, xs: &[f64], ys: &[f64]) -> Result<Self> {
        Ok(Self::apply(Op::Interp(Arc::new(Polyline::new(xs, ys)?)), [self]))
    }
}

macro_rules! operators {
    ($($op:ident::$method:ident),+) => {$(
        impl<T: Into<Self>> $op<T> for Formula {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self::apply(Op::$op, [self, other.into()])
            }
        }

        impl $op<Formula> for f64 {
            type Output = Formula;

            fn $method(self, other: Formula) -> Formula {
                Formula::from(self).$method(other)
            }
        }
    )+};
}

operators!(Add::add, Sub::sub, Mul::mul, Div::div);

impl Neg for Formula {
    type Output = Self;

    fn neg(self) -> Self {
        Self::apply(Op::Neg, [self])
    }
}
