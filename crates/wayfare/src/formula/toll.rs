//! Takes a toll off a formula, so that `f + 5` and `f + 10` share one plane of prices.

use super::elementary::Op;
use super::node::Kind;
use super::{Fact, Formula};

impl Formula {
    /// A formula and a toll that add up to this one. The first is negative or infinite on the same
    /// steps as this one is, so it forbids and faults alike.
    pub(crate) fn split_toll(&self) -> (Self, f64) {
        self.without_toll().unwrap_or_else(|| (self.clone(), 0.0))
    }

    fn without_toll(&self) -> Option<(Self, f64)> {
        let is_no_price = |branch: &Self| branch.number().is_some_and(|n| !is_price(n));
        match self.parts() {
            (Kind::Apply(Op::Add), [a, b]) => {
                let (rest, toll) = b.number().map(|toll| (a, toll)).or(Some(b).zip(a.number()))?;
                (is_price(toll) && rest.is_never_negative()).then(|| (rest.clone(), toll))
            }
            (Kind::Apply(Op::Select), [condition, a, b]) if is_no_price(b) => {
                a.without_toll().map(|(a, toll)| (condition.clone().select(a, b), toll))
            }
            (Kind::Apply(Op::Select), [condition, a, b]) if is_no_price(a) => {
                b.without_toll().map(|(b, toll)| (condition.clone().select(a, b), toll))
            }
            _ => None,
        }
    }

    /// Whether the formula's form alone shows it. It may still be NaN, or `1 / -0`, which no toll mends.
    fn is_never_negative(&self) -> bool {
        self.fold(|formula, known: &[bool]| match formula.parts() {
            (Kind::Number(number), _) => number.0 >= 0.0,
            (Kind::Fact(fact), _) => matches!(fact, Fact::Terrain | Fact::Length),
            (Kind::Apply(op), operands) => match op {
                Op::Abs | Op::Exp | Op::Sqrt | Op::Hypot => true,
                Op::Less | Op::AtMost | Op::Equals | Op::Differs => true,
                Op::Neg | Op::Sub | Op::Log | Op::Sin | Op::Cos | Op::Tan | Op::Atan => false,
                Op::Interp(line) => line.is_never_negative(),
                Op::Add | Op::Div | Op::Min => known[0] && known[1],
                Op::Max => {
                    (known[0] && known[1]) || operands.iter().filter_map(Self::number).any(is_price)
                }
                Op::Mul => (known[0] && known[1]) || operands[0] == operands[1],
                Op::Pow => known[0] || operands[1].number().is_some_and(|n| n % 2.0 == 0.0),
                Op::Select | Op::SelectBelow(_) | Op::SelectFrom(_) => known[1] && known[2],
                Op::AddProduct => known.iter().all(|&it| it),
            },
        })
    }
}

fn is_price(number: f64) -> bool {
    (0.0..f64::INFINITY).contains(&number)
}
