//! Reads a formula in Python's syntax, by precedence climbing.

mod hints;
mod names;
#[cfg(test)]
mod tests;
mod tokens;

use std::str::FromStr;

use self::tokens::{Token, is_name, is_number};
use super::Formula;
use super::node::MAX_DEPTH;
use crate::{Error, Result};

pub use names::check_layer_name;

/// The most characters in a formula.
const MAX_LENGTH: usize = 10_000;

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
}

/// How tightly a binary operator binds, and the loosest operator that its right side may hold.
fn infix(operator: &str) -> Option<(Binding, Binding)> {
    Some(match operator {
        "if" => (Binding::If, Binding::Or),
        "or" => (Binding::Or, Binding::And),
        "and" => (Binding::And, Binding::Not),
        "<" | "<=" | ">" | ">=" | "==" | "!=" => (Binding::Comparison, Binding::Sum),
        "+" | "-" => (Binding::Sum, Binding::Product),
        "*" | "/" => (Binding::Product, Binding::Sign),
        "**" => (Binding::Power, Binding::Sign),
        _ => return None,
    })
}

impl Formula {
    /// Reads a formula in Python's syntax that may read `layers`. [`str::parse`] is the same, but
    /// takes any unknown name for a layer.
    ///
    /// ```
    /// use wayfare::formula::{Formula, Part};
    ///
    /// let muddy = Formula::parse("tobler * mud.there", &["mud"])?;
    /// assert_eq!(muddy, "tobler".parse::<Formula>()? * Formula::layer("mud", Part::There));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Formula`], which points at the place. The text may be 10,000 characters long.
    pub fn parse(text: &str, layers: &[&str]) -> Result<Self> {
        Parser::parse(text, Some(layers))
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::parse(text, None)
    }
}

struct Parser<'a> {
    text: &'a str,
    /// `None` allows any.
    layers: Option<&'a [&'a str]>,
    next: Token<'a>,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn parse(text: &'a str, layers: Option<&'a [&'a str]>) -> Result<Formula> {
        let mut parser = Self { text, layers, next: Token::at(text, 0), nesting: 0 };
        if let Some((past, _)) = text.char_indices().nth(MAX_LENGTH) {
            let problem = format!("the formula is longer than {MAX_LENGTH} characters");
            return Err(parser.error(Token::at(text, past), problem));
        }
        let formula = parser.expression(Binding::If)?;
        parser.expect("", "an operator")?;
        formula.check_size()?;
        Ok(formula)
    }

    /// Reads as far as operators bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: Binding) -> Result<Formula> {
        self.nesting += 1;
        self.check_depth(self.nesting, self.next)?;
        let mut left = self.operand(loosest)?;
        // In `a < b < c`, the `b` that the next comparison goes on from.
        let mut chained: Option<Formula> = None;
        while let Some((binding, inner)) = infix(self.next.text).filter(|it| it.0 >= loosest) {
            let operator = self.advance();
            let right = self.expression(inner)?;
            left = match (binding, chained.take()) {
                (Binding::If, _) => {
                    self.expect("else", "`else`")?;
                    right.clone().select(left, self.expression(Binding::If)?)
                }
                (Binding::Comparison, Some(middle)) => {
                    left * Formula::call(operator.text, &[middle, right.clone()])?
                }
                _ => Formula::call(operator.text, &[left, right.clone()])?,
            };
            chained = (binding == Binding::Comparison).then_some(right);
            self.check_depth(left.depth(), operator)?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self, loosest: Binding) -> Result<Formula> {
        let token = self.advance();
        match token.text {
            "+" => self.expression(Binding::Sign),
            "-" => Ok(-self.expression(Binding::Sign)?),
            "not" if loosest <= Binding::Not => {
                Formula::call("not", &[self.expression(Binding::Not)?])
            }
            "(" => {
                let inner = self.expression(Binding::If)?;
                self.expect(")", "an operator or `)`").map(|()| inner)
            }
            text if is_number(text) => tokens::number(text)
                .map(Formula::from)
                .ok_or_else(|| self.error(token, hints::bad_number(text))),
            text if !is_name(text) || text == "not" || infix(text).is_some() || text == "else" => {
                Err(self.unexpected(token, "a number or a name"))
            }
            _ if self.next.text == "(" => self.call(token),
            name => names::resolve(name, self.layers).map_err(|problem| self.error(token, problem)),
        }
    }

    fn call(&mut self, name: Token) -> Result<Formula> {
        names::check_function(name.text, self.layers).map_err(|it| self.error(name, it))?;
        self.advance();
        let formula = if name.text == "interp" {
            let x = self.expression(Binding::If)?;
            let (xs, ys) = (self.points()?, self.points()?);
            self.eat(",");
            self.expect(")", "`)`")?;
            x.interp(&xs, &ys)
        } else {
            Formula::call(name.text, &self.list(")", |parser| parser.expression(Binding::If))?)
        };
        formula.map_err(|error| self.error(name, error.to_string()))
    }

    /// Reads a comma, and then a list of numbers.
    fn points(&mut self) -> Result<Vec<f64>> {
        self.expect(",", "`,`, as in `interp(grade, [-1, 0, 1], [2, 1, 3])`")?;
        self.expect("[", "a list, as in `interp(grade, [-1, 0, 1], [2, 1, 3])`")?;
        self.list("]", |parser| {
            let first = parser.next;
            let point = parser.expression(Binding::If)?.number();
            point.ok_or_else(|| parser.error(first, "the lists of interp hold only numbers".into()))
        })
    }

    /// Reads items between commas, and then `close`.
    fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && self.next.text != close {
                return Err(self.unexpected(self.next, &format!("an operator, `,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.next;
        self.next = Token::at(self.text, token.start + token.text.len());
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.next.text == text;
        if is_next {
            self.advance();
        }
        is_next
    }

    fn expect(&mut self, text: &str, expected: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(self.next, expected)) }
    }

    fn check_depth(&self, depth: usize, token: Token) -> Result<()> {
        if depth <= MAX_DEPTH {
            return Ok(());
        }
        Err(self.error(token, format!("the formula is more than {MAX_DEPTH} operations deep")))
    }

    fn unexpected(&self, token: Token, expected: &str) -> Error {
        self.error(token, hints::unexpected(token.text, expected))
    }

    fn error(&self, token: Token, problem: String) -> Error {
        Error::Formula { problem, excerpt: token.underlined(self.text) }
    }
}
