//! The price of a step, with the terrain left open.

use std::ops::{Add, Div, Mul};

use super::Fault;
use crate::grid::{BadStep, Basis, Grid, MAX_MAGNITUDE, is_bad};
use crate::{Position, Value};

/// `toll + rate x terrain`, both at least 0. An infinite toll forbids the step.
///
/// A rule gets one from [`Step::terrain`](super::Step::terrain) and may add to it and scale it, but
/// not look inside. That is why one answer serves every weight. In a price from
/// [`Step::price`](super::Step::price), a formula stands in place of the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    pub(crate) toll: f64,
    pub(crate) rate: f64,
    pub(crate) basis: Basis,
}

impl Price {
    /// `toll + rate x terrain`.
    pub const fn new(toll: f64, rate: f64) -> Self {
        Self { toll, rate, basis: Basis::TERRAIN }
    }

    /// The price where its basis has this value, which may be anything if it has no rate.
    #[inline]
    pub(crate) fn on(self, basis: f64) -> f64 {
        match (self.rate, basis) {
            (_, f64::INFINITY) => basis,
            (0.0, _) => self.toll,
            (rate, _) => self.toll + rate * basis,
        }
    }

    /// The price of a step with this terrain, or infinity if its formula forbids it.
    #[inline]
    pub(crate) fn on_step(
        self,
        grid: &Grid,
        at: Position,
        stride: usize,
        terrain: f64,
    ) -> crate::Result<f64> {
        match self.basis == Basis::TERRAIN && !is_bad(terrain) {
            true => Ok(self.on(terrain)),
            false => self.on_other_step(grid, at, stride, terrain),
        }
    }

    /// Out of line, so that the usual case is small enough to inline.
    #[inline(never)]
    fn on_other_step(
        self,
        grid: &Grid,
        at: Position,
        stride: usize,
        terrain: f64,
    ) -> crate::Result<f64> {
        let (price, what) = match self.basis {
            Basis::TERRAIN => (terrain, "the terrain"),
            basis => (grid.pricing(basis)?.on_step(grid, at, stride), "the rule's price"),
        };
        if self.rate != 0.0 && is_bad(price) {
            return Err(grid.blame(&BadStep { at, stride, price }, what));
        }
        Ok(self.on(price))
    }

    pub(super) fn check(self) -> Result<(), Fault> {
        if self.basis == Basis::MIXED {
            return Err(Fault::new("the price adds two formulas' prices; add the formulas first"));
        }
        let parts = [self.toll, self.rate];
        let problem = if parts.iter().any(|part| part.is_nan()) {
            "NaN"
        } else if parts.iter().any(|&part| part < 0.0) {
            "negative"
        } else if parts.iter().any(|&part| part > MAX_MAGNITUDE) {
            "too large"
        } else {
            return Ok(());
        };
        let [toll, rate] = parts.map(Value::from);
        let terrain = if self.rate == 0.0 { String::new() } else { format!(" + {rate} x terrain") };
        Err(Fault::new(format!("the price {toll}{terrain} is {problem}")))
    }
}

impl From<f64> for Price {
    fn from(toll: f64) -> Self {
        Self::new(toll, 0.0)
    }
}

impl From<i32> for Price {
    fn from(toll: i32) -> Self {
        Self::new(toll.into(), 0.0)
    }
}

impl From<u32> for Price {
    fn from(toll: u32) -> Self {
        Self::new(toll.into(), 0.0)
    }
}

impl<P: Into<Self>> Add<P> for Price {
    type Output = Self;

    fn add(self, other: P) -> Self {
        let other = other.into();
        let is_number = |price: Self| price.rate == 0.0 && price.basis == Basis::TERRAIN;
        let basis = match (is_number(self), is_number(other)) {
            (true, _) => other.basis,
            (_, false) if self.basis != other.basis => Basis::MIXED,
            _ => self.basis,
        };
        Self { toll: self.toll + other.toll, rate: self.rate + other.rate, basis }
    }
}

impl Mul<f64> for Price {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { toll: self.toll * factor, rate: self.rate * factor, ..self }
    }
}

impl Div<f64> for Price {
    type Output = Self;

    fn div(self, divisor: f64) -> Self {
        Self { toll: self.toll / divisor, rate: self.rate / divisor, ..self }
    }
}
