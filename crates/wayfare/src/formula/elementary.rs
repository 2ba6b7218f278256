//! What each operation gives. Nothing here varies with the CPU or the platform's C library, so
//! there is no fused multiply-add, and functions are written here or come from the `libm` crate.

use std::f64::consts::LOG2_E;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::{Error, Result};

/// An operation on one, two or three numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Neg,
    Abs,
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Atan,
    Interp(Arc<Polyline>),
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Hypot,
    Min,
    Max,
    Less,
    AtMost,
    Equals,
    Differs,
    Select,
    // Only a tape has the rest. Each does the work of two, for one trip through memory.
    /// `a * b + c`, with the product rounded.
    AddProduct,
    /// `b if a < limit else c`.
    SelectBelow(Bits),
    /// `b if a >= limit else c`.
    SelectFrom(Bits),
}

impl Op {
    /// Operands past those that the operation takes are ignored.
    #[inline(always)]
    pub(super) fn apply(&self, a: f64, b: f64, c: f64) -> f64 {
        let choose = |condition, then, otherwise| if condition { then } else { otherwise };
        match self {
            Self::Neg => -a,
            Self::Abs => a.abs(),
            Self::Sqrt => a.sqrt(),
            Self::Exp => exp(a),
            Self::Log => libm::log(a),
            Self::Sin => libm::sin(a),
            Self::Cos => libm::cos(a),
            Self::Tan => libm::tan(a),
            Self::Atan => libm::atan(a),
            Self::Interp(line) => line.at(a),
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Pow => pow(a, b),
            Self::Hypot => hypot(a, b),
            // As in Python, the first operand stays unless the second beats it.
            Self::Min => choose(b < a, b, a),
            Self::Max => choose(b > a, b, a),
            Self::Less => choose(a < b, 1.0, 0.0),
            Self::AtMost => choose(a <= b, 1.0, 0.0),
            Self::Equals => choose(a == b, 1.0, 0.0),
            Self::Differs => choose(a != b, 1.0, 0.0),
            Self::Select => choose(a != 0.0, b, c),
            Self::AddProduct => a * b + c,
            Self::SelectBelow(limit) => choose(a < limit.0, b, c),
            Self::SelectFrom(limit) => choose(a >= limit.0, b, c),
        }
    }
}

/// Small powers are defined as products, so that a tape may compute them in vectors.
fn pow(x: f64, power: f64) -> f64 {
    match power {
        2.0 => x * x,
        3.0 => x * x * x,
        4.0 => (x * x) * (x * x),
        _ => libm::pow(x, power),
    }
}

/// Within 2 ulp, and in a form that vectorises. Scaling keeps the squares in range.
#[inline(always)]
fn hypot(x: f64, y: f64) -> f64 {
    const UP: f64 = f64::from_bits((1023 + 600) << 52);
    let (x, y) = (x.abs(), y.abs());
    let (scale, back) = match x + y {
        size if size > 1e150 => (1.0 / UP, UP),
        size if size < 1e-140 => (UP, 1.0 / UP),
        _ => (1.0, 1.0),
    };
    let length = ((x * scale) * (x * scale) + (y * scale) * (y * scale)).sqrt() * back;
    // An infinite side outweighs even a NaN.
    if (x == f64::INFINITY) | (y == f64::INFINITY) { f64::INFINITY } else { length }
}

/// `e^x` to within 2 ulp, with no branch or table, so that a loop over it vectorises.
///
/// With `x = k ln 2 + r` and `k` whole, `e^x = 2^k e^r`, and `r` is small enough for a series.
#[inline(always)]
fn exp(x: f64) -> f64 {
    /// Adding this rounds a number to a whole one, and leaves that in the sum's low bits.
    const ROUND: f64 = (3_u64 << 51) as f64;
    /// The two parts of ln 2. The first is short enough for `k` times it to be exact.
    const LN_2_HIGH: f64 = 2_977_044_471.0 / (1_u64 << 32) as f64;
    const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;
    /// `1 / n!`.
    const TERMS: [f64; 14] = {
        let (mut terms, mut factorial, mut n) = ([1.0; 14], 1.0, 1);
        while n < terms.len() {
            factorial *= n as f64;
            terms[n] = 1.0 / factorial;
            n += 1;
        }
        terms
    };

    // Past these bounds the result is 0 or infinite anyway.
    let x = x.clamp(-746.0, 710.0);
    let rounded = x * LOG2_E + ROUND;
    let k = rounded - ROUND;
    let r = (x - k * LN_2_HIGH) - k * LN_2_LOW;

    // Summing the terms in pairs keeps the chain of dependent operations short.
    let (r2, r4) = (r * r, (r * r) * (r * r));
    let two = |n: usize| TERMS[n] + TERMS[n + 1] * r;
    let four = |n: usize| two(n) + two(n + 2) * r2;
    let series = 1.0 + (r + r2 * (four(2) + r4 * (four(6) + r4 * four(10))));

    // 2^k itself may be out of range where the result is not, so it is applied in two halves.
    let half = (k * 0.5 + ROUND).to_bits();
    let power_of_two = |low_bits: u64| f64::from_bits(low_bits.wrapping_add(1023) << 52);
    series * power_of_two(half) * power_of_two(rounded.to_bits().wrapping_sub(half))
}

/// A number that equals only the same bits, and so can be a key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bits(pub(super) f64);

impl PartialEq for Bits {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Bits {}

impl Hash for Bits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.to_bits());
    }
}

/// The points of `interp`, from left to right.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Polyline(Vec<(Bits, Bits)>);

impl Polyline {
    pub(super) fn new(xs: &[f64], ys: &[f64]) -> Result<Self> {
        if xs.len() != ys.len() || xs.len() < 2 {
            let found = format!("given {} xs and {} ys", xs.len(), ys.len());
            return Err(Error::invalid("interp", found, "as many of each, and two or more"));
        }
        if let Some(x) = xs.iter().find(|x| !x.is_finite()) {
            return Err(Error::invalid("an x of interp", x, "a finite number"));
        }
        if let Some(pair) = xs.windows(2).find(|pair| pair[0] >= pair[1]) {
            let what = format!("the x after {} in interp", pair[0]);
            return Err(Error::invalid(what, pair[1], "xs in increasing order"));
        }
        if let Some(y) = ys.iter().find(|y| y.is_nan()) {
            return Err(Error::invalid("a y of interp", y, "a number"));
        }
        Ok(Self(xs.iter().zip(ys).map(|(&x, &y)| (Bits(x), Bits(y))).collect()))
    }

    pub(super) fn is_never_negative(&self) -> bool {
        self.0.iter().all(|(_, y)| y.0 >= 0.0)
    }

    fn at(&self, x: f64) -> f64 {
        let point = |index: usize| self.0.get(index).map(|(x, y)| (x.0, y.0));
        let passed = self.0.partition_point(|(left, _)| left.0 <= x);
        match (passed.checked_sub(1).and_then(point), point(passed)) {
            (Some((x0, y0)), _) if x0 == x => y0,
            (Some((_, y0)), Some((_, y1))) if y0.is_infinite() || y1.is_infinite() => y0 + y1,
            (Some((x0, y0)), Some((x1, y1))) => y0 + (x - x0) / (x1 - x0) * (y1 - y0),
            _ if x.is_nan() => x,
            _ => f64::INFINITY,
        }
    }
}
