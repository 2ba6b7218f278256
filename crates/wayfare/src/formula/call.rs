//! Operations by name.

use super::Formula;
use crate::{Error, Result};

/// How an operation takes its operands.
#[derive(Clone, Copy)]
enum Form {
    One(fn(Formula) -> Formula),
    Two(fn(Formula, Formula) -> Formula),
    /// Two or more, folded from the left.
    Many(fn(Formula, Formula) -> Formula),
    Select,
    Interp,
}

const FUNCTIONS: [(&str, Form); 12] = [
    ("abs", Form::One(Formula::abs)),
    ("min", Form::Many(Formula::min)),
    ("max", Form::Many(Formula::max)),
    ("exp", Form::One(Formula::exp)),
    ("log", Form::One(Formula::log)),
    ("sqrt", Form::One(Formula::sqrt)),
    ("hypot", Form::Many(Formula::hypot)),
    ("sin", Form::One(Formula::sin)),
    ("cos", Form::One(Formula::cos)),
    ("tan", Form::One(Formula::tan)),
    ("atan", Form::One(Formula::atan)),
    ("interp", Form::Interp),
];

const OPERATORS: [(&str, Form); 16] = [
    ("+", Form::Two(|a, b| a + b)),
    ("-", Form::Two(|a, b| a - b)),
    ("*", Form::Two(|a, b| a * b)),
    ("/", Form::Two(|a, b| a / b)),
    ("**", Form::Two(Formula::pow)),
    ("neg", Form::One(|a| -a)),
    ("<", Form::Two(Formula::less)),
    ("<=", Form::Two(Formula::at_most)),
    (">", Form::Two(Formula::greater)),
    (">=", Form::Two(Formula::at_least)),
    ("==", Form::Two(Formula::equals)),
    ("!=", Form::Two(Formula::differs)),
    ("and", Form::Two(|a, b| a.clone().select(b, a))),
    ("or", Form::Two(|a, b| a.clone().select(a, b))),
    ("not", Form::One(|a| a.equals(0.0))),
    ("if", Form::Select),
];

/// The names that a formula's text may call.
pub(super) fn functions<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS.iter().map(|&(name, _)| name)
}

impl Formula {
    /// Applies a function by its name, or an operator by its spelling in Python.
    ///
    /// `"neg"` is the unary minus. `"if"` takes the condition, and then the two branches.
    /// `"interp"` takes `x`, then the `xs`, and then the `ys`.
    ///
    /// ```
    /// use wayfare::Formula;
    ///
    /// let uphill = Formula::call("max", &[Formula::rise(), 0.0.into()])?;
    /// assert_eq!(uphill, Formula::rise().max(0.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such operation, or it does not take these arguments.
    pub fn call(name: &str, arguments: &[Self]) -> Result<Self> {
        let Some(&(_, form)) = OPERATORS.iter().chain(&FUNCTIONS).find(|entry| entry.0 == name)
        else {
            return Err(Error::unknown("function", name, &functions().collect::<Vec<_>>()));
        };
        let expected = match (form, arguments) {
            (Form::One(build), [a]) => return Ok(build(a.clone())),
            (Form::Two(build), [a, b]) => return Ok(build(a.clone(), b.clone())),
            (Form::Many(build), [first, rest @ ..]) if !rest.is_empty() => {
                return Ok(rest.iter().cloned().fold(first.clone(), build));
            }
            (Form::Select, [condition, a, b]) => return Ok(condition.clone().select(a, b)),
            (Form::Interp, [x, points @ ..]) => {
                let Some(points) = points.iter().map(Self::number).collect::<Option<Vec<_>>>()
                else {
                    return Err(Error::invalid("a point of interp", "a formula", "a number"));
                };
                let (xs, ys) = points.split_at(points.len() / 2);
                return x.clone().interp(xs, ys);
            }
            (Form::One(_), _) => "1",
            (Form::Two(_), _) => "2",
            (Form::Many(_), _) => "2 or more",
            (Form::Select, _) => "3",
            (Form::Interp, _) => "5 or more",
        };
        Err(Error::invalid(format!("the number of arguments to {name}"), arguments.len(), expected))
    }
}
