//! Lists a formula's distinct values, and simplifies them in ways that change no bit of a result.

use crate::formula::Formula;
use crate::formula::elementary::{Bits, Op};
use crate::formula::node::Kind;
use crate::interner::Interner;

/// A node, and the indices of its operands.
type Value = (Kind, [u32; 3]);

pub(super) struct Graph {
    values: Interner<Value>,
}

impl Graph {
    /// The values, each after its operands, and the index of the result.
    pub(super) fn of(formula: &Formula) -> (Vec<Value>, usize) {
        let mut graph = Self { values: Interner::default() };
        let result = formula.fold(|formula, operands| match formula.parts().0 {
            Kind::Apply(op) => graph.apply(op, operands),
            leaf => graph.values.code((leaf.clone(), [0; 3])),
        });
        (graph.values.items, result as usize)
    }

    fn apply(&mut self, op: &Op, operands: &[u32]) -> u32 {
        let [a, b, c] = [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)]);
        let numbers = [a, b, c].map(|operand| self.as_number(operand));
        match (op, numbers) {
            (_, [Some(x), Some(y), Some(z)]) => self.number(op.apply(x, y, z)),
            (Op::Select, [Some(0.0), ..]) => c,
            (Op::Select, [Some(_), ..]) => b,
            (Op::Select, _) if b == c => b,
            (Op::Mul, [Some(1.0), ..]) => b,
            (Op::Mul | Op::Div, [_, Some(1.0), _]) => a,
            // Adding 0 must stay, because it turns -0 into 0.
            (Op::Sub, [_, Some(y), _]) if Bits(y) == Bits(0.0) => a,
            (Op::Div, [_, Some(y), _]) if has_exact_reciprocal(y) => {
                let reciprocal = self.number(1.0 / y);
                self.apply(&Op::Mul, &[a, reciprocal])
            }
            // A division takes as long as six other operations, and every grade is one.
            (Op::Less | Op::AtMost, [None, Some(limit), _])
                if let Some((x, divisor)) = self.as_quotient(a)
                    && limit.is_finite() =>
            {
                let first = self.number(least(|x| op.apply(x / divisor, limit, 0.0) == 0.0));
                self.apply(&Op::Less, &[x, first])
            }
            (Op::Less | Op::AtMost, [Some(limit), None, _])
                if let Some((x, divisor)) = self.as_quotient(b)
                    && limit.is_finite() =>
            {
                let first = self.number(least(|x| op.apply(limit, x / divisor, 0.0) == 1.0));
                self.apply(&Op::AtMost, &[first, x])
            }
            (Op::Pow, [_, Some(2.0), _]) => self.apply(&Op::Mul, &[a, a]),
            (Op::Pow, [_, Some(power @ (3.0 | 4.0)), _]) => {
                let square = self.apply(&Op::Mul, &[a, a]);
                self.apply(&Op::Mul, &[square, if power == 3.0 { a } else { square }])
            }
            _ => {
                let (op, operands) = self.joined(op, [a, b, c]).unwrap_or((op.clone(), [a, b, c]));
                self.values.code((Kind::Apply(op), operands))
            }
        }
    }

    /// One operation for this one and that of an operand, if there is one.
    fn joined(&self, op: &Op, [a, b, c]: [u32; 3]) -> Option<(Op, [u32; 3])> {
        let limit = |value| self.as_number(value).map(Bits);
        Some(match (op, self.as_operation(a), self.as_operation(b)) {
            (Op::Add, Some((Op::Mul, [x, y, _])), _) => (Op::AddProduct, [x, y, b]),
            (Op::Add, _, Some((Op::Mul, [x, y, _]))) => (Op::AddProduct, [x, y, a]),
            (Op::Select, Some((Op::Less, [x, y, _])), _) => (Op::SelectBelow(limit(y)?), [x, b, c]),
            (Op::Select, Some((Op::AtMost, [y, x, _])), _) => {
                (Op::SelectFrom(limit(y)?), [x, b, c])
            }
            _ => return None,
        })
    }

    fn as_number(&self, value: u32) -> Option<f64> {
        let (Kind::Number(number), _) = self.values.items[value as usize] else { return None };
        Some(number.0)
    }

    fn as_operation(&self, value: u32) -> Option<(&Op, [u32; 3])> {
        let (Kind::Apply(op), operands) = &self.values.items[value as usize] else { return None };
        Some((op, *operands))
    }

    /// The dividend and the divisor, if this value divides by a finite number above 0.
    fn as_quotient(&self, value: u32) -> Option<(u32, f64)> {
        let (Op::Div, [dividend, divisor, _]) = self.as_operation(value)? else { return None };
        let divisor = self.as_number(divisor)?;
        (divisor > 0.0 && divisor.is_finite()).then_some((dividend, divisor))
    }

    fn number(&mut self, number: f64) -> u32 {
        self.values.code((Kind::Number(Bits(number)), [0; 3]))
    }
}

/// Only a power of two has one.
fn has_exact_reciprocal(number: f64) -> bool {
    number.is_normal() && number.to_bits().trailing_zeros() >= 52
}

/// The least number that `holds`, where infinity does, and all that lie between.
fn least(holds: impl Fn(f64) -> bool) -> f64 {
    // The bits of a size sort as sizes do.
    let number = |rank: i64| f64::from_bits(rank.unsigned_abs()).copysign(rank as f64);
    let top = f64::INFINITY.to_bits().cast_signed();
    let (mut below, mut first) = (-top, top);
    while below + 1 < first {
        let middle = below.midpoint(first);
        *if holds(number(middle)) { &mut first } else { &mut below } = middle;
    }
    number(first)
}
