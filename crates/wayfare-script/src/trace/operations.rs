//! The operations that the tracer records, in terms of those that formulas have.
//!
//! Each is right to a few units in the last place, and on infinities and NaN.

use std::f64::consts::{FRAC_PI_4, LN_2, LN_10, PI};

use wayfare::{Formula, Result};

const INF: f64 = f64::INFINITY;
/// Numbers closer than this, relatively, may be in the other order in Python.
const NEAR: f64 = 1e-13;

pub(super) fn apply(name: &str, operands: &[Formula]) -> Result<Formula> {
    let operand = |index: usize| operands[index].clone();
    let (x, y) = (|| operand(0), || operand(1));
    Ok(match (name, operands.len()) {
        ("square", 1) => x() * x(),
        ("sign", 1) => x().greater(0.0).select(1.0, x().less(0.0).select(-1.0, x().abs())),
        ("copysign", 2) => copysign(x().abs(), &y()),
        ("minimum", 2) => is_nan(&y()).select(y(), x().min(y())),
        ("maximum", 2) => is_nan(&y()).select(y(), x().max(y())),
        ("log2", 1) => x().log() / LN_2,
        ("log10", 1) => x().log() / LN_10,
        ("log1p", 1) => log1p(&x()),
        ("expm1", 1) => expm1(&x()),
        ("asin", 1) => (x() / ((1.0 - x()) * (1.0 + x())).sqrt()).atan(),
        ("acos", 1) => 2.0 * ((1.0 - x()) / (1.0 + x())).sqrt().atan(),
        ("atan2", 2) => atan2(&x(), &y()),
        ("cosh", 1) => half_exp(x()) + half_exp(-x()),
        ("sinh", 1) => {
            let small = (expm1(&x()) - expm1(&-x())) / 2.0;
            x().abs().less(1.0).select(small, half_exp(x()) - half_exp(-x()))
        }
        ("tanh", 1) => {
            let grown = expm1(&(2.0 * x().abs().min(20.0)));
            copysign(grown.clone() / (grown + 2.0), &x())
        }
        ("interp", 5..) => interp(&x(), operands[1..].as_chunks().0),
        ("isnan", 1) => is_nan(&x()),
        ("isinf", 1) => x().abs().equals(INF),
        ("isfinite", 1) => x().abs().less(INF),

        // Guards, which are 1 where a trace holds.
        ("defined", 1..) => is_defined(&x(), &operands[1..]),
        ("has a sign", 1) => x().abs().greater(0.0),
        ("has an angle", 2) => x().differs(0.0).max(y().greater(0.0)),
        ("no near tie", 2) => {
            let gap = (x() - y()).abs();
            gap.clone().less(NEAR * y().abs()).select(gap.equals(0.0), 1.0)
        }
        _ => Formula::call(name, operands)?,
    })
}

/// Python raises where a function makes an infinity of finite numbers, or a NaN of numbers.
fn is_defined(result: &Formula, arguments: &[Formula]) -> Formula {
    let size = || result.clone().abs();
    arguments.iter().fold(size().less(INF), |is_defined, argument| {
        let stays_infinite = size().equals(INF) * argument.clone().abs().equals(INF);
        is_defined.max(is_nan(argument)).max(stays_infinite)
    })
}

fn is_nan(x: &Formula) -> Formula {
    x.clone().differs(x)
}

/// True of -0 as well.
fn is_negative(x: &Formula) -> Formula {
    x.clone().min(1.0 / x.clone()).less(0.0)
}

fn copysign(size: Formula, sign: &Formula) -> Formula {
    is_negative(sign).select(-size.clone(), size)
}

/// Finite a little further than `exp` is.
fn half_exp(x: Formula) -> Formula {
    let root = (x / 2.0).exp();
    root.clone() / 2.0 * root
}

/// Near 0, the rounding of `exp` is measured by its logarithm, and divided out.
fn expm1(x: &Formula) -> Formula {
    let power = || x.clone().exp();
    let small = power().equals(1.0).select(x, (power() - 1.0) * (x.clone() / power().log()));
    x.clone().abs().less(1.0).select(small, power() - 1.0)
}

/// Likewise for the rounding of `1 + x`.
fn log1p(x: &Formula) -> Formula {
    let sum = || 1.0 + x.clone();
    let small = sum().equals(1.0).select(x, sum().log() * (x.clone() / (sum() - 1.0)));
    x.clone().abs().less(0.5).select(small, sum().log())
}

fn atan2(y: &Formula, x: &Formula) -> Formula {
    let (up, along) = (|| y.clone().abs(), || x.clone().abs());
    // Two zeros, or two infinities, have no quotient.
    let tied = up().equals(0.0).select(0.0, FRAC_PI_4);
    let acute = up().equals(along()).select(tied, (up() / along()).atan());
    copysign(is_negative(x).select(PI - acute.clone(), acute), y)
}

/// NumPy's, which is level beyond its first and last points.
fn interp(x: &Formula, points: &[[Formula; 2]]) -> Formula {
    let ([first_x, first_y], [last_x, last_y]) = (&points[0], &points[points.len() - 1]);
    let beyond = x.clone().at_least(last_x).select(last_y, x);
    let inside = points.array_windows().rfold(beyond, |rest, [[x0, y0], [x1, y1]]| {
        let slope = (y1.clone() - y0) / (x1.clone() - x0);
        x.clone().less(x1).select(slope * (x.clone() - x0) + y0, rest)
    });
    x.clone().less(first_x).select(first_y, inside)
}
