//! Decimal commas and decimal points.
//!
//! `9,25` can only be a fraction, but `1,250` may be over a thousand. One field that can be read
//! only one way settles it for the table.

use crate::text::{has_digit, is_digits, is_number, parse_number, quote};
use crate::{Error, Result, message};

/// Whether a field is a number with either decimal mark.
pub(super) fn is_numeral(field: &str) -> bool {
    let is_marked = || [false, true].into_iter().any(|comma| parse_marked(field, comma).is_some());
    is_number(field) || (has_digit(field) && is_marked())
}

/// Reads the numbers of one table, and remembers the first field, and its line, of each kind.
#[derive(Default)]
pub(super) struct Decimals<'a> {
    decimal_comma: Option<bool>,
    with_point: Option<(&'a str, usize)>,
    has_sure_point: bool,
    with_comma: Option<(&'a str, usize)>,
    has_sure_comma: bool,
    has_whole: bool,
    /// Has marks between its thousands, and can be read no other way.
    grouped: Option<(&'a str, usize)>,
}

impl<'a> Decimals<'a> {
    pub(super) fn new(decimal_comma: Option<bool>) -> Self {
        Self { decimal_comma, ..Self::default() }
    }

    #[inline]
    pub(super) fn parse(&mut self, field: &'a str, line: usize) -> Option<f64> {
        if let Some(decimal_comma) = self.decimal_comma {
            return parse_marked(field, decimal_comma);
        }
        // Failing to parse is slow, so a table of decimal commas does not try each field twice.
        let has_comma = self.with_comma.is_some() && field.contains(',');
        if !has_comma && let Some(number) = parse_number(field) {
            if !self.has_sure_point && field.bytes().any(|byte| byte == b'.') {
                self.with_point.get_or_insert((field, line));
                self.has_sure_point = !is_grouped(field, '.');
            }
            self.has_whole = self.has_whole || is_digits(field);
            return Some(number);
        }
        if !has_digit(field) {
            return None;
        }
        let Some(number) = parse_number(&field.replace(',', ".")) else {
            self.grouped = self.grouped.or(is_numeral(field).then_some((field, line)));
            return None;
        };
        self.with_comma.get_or_insert((field, line));
        self.has_sure_comma |= !is_grouped(field, ',');
        Some(number)
    }

    /// Where commas start fractions, points group thousands: `1.250` beside `980` may be either.
    pub(super) fn check_points(&self) -> Result<()> {
        match self.with_point.filter(|_| self.has_whole && !self.has_sure_point) {
            Some((field, line)) => Err(ambiguous(may_be_grouped(field), line)),
            None => Ok(()),
        }
    }

    /// Makes sure that each comma was a decimal mark, which the caller may have its own reason
    /// to expect.
    pub(super) fn check(&self, expects_commas: bool) -> Result<()> {
        let is_sure = self.with_point.is_none() && (self.has_sure_comma || expects_commas);
        let Some((field, line)) = self.grouped.or(self.with_comma.filter(|_| !is_sure)) else {
            return Ok(());
        };
        let found = match self.with_point {
            Some((other, line)) => {
                format!("{}, and line {line} has {}", quote(field), quote(other))
            }
            None => may_be_grouped(field),
        };
        Err(ambiguous(found, line))
    }
}

fn may_be_grouped(field: &str) -> String {
    format!("{}, which may have a mark between its thousands", quote(field))
}

fn ambiguous(found: String, line: usize) -> Error {
    let expected = message!(
        "`decimal_comma=true` or `decimal_comma=false`, to say which mark starts a fraction"
    );
    Error::invalid("a number", found, expected).on_line(line)
}

/// Reads a number whose decimal mark is known. The other mark, or a space, may group thousands.
fn parse_marked(field: &str, decimal_comma: bool) -> Option<f64> {
    let (decimal, other) = if decimal_comma { (',', '.') } else { ('.', ',') };
    let (whole, fraction) = field.split_at(field.find(decimal).unwrap_or(field.len()));
    let fraction = fraction.replacen(decimal, ".", 1);
    match [other, '\'', ' ', '\u{a0}', '\u{202f}'].into_iter().find(|&mark| whole.contains(mark)) {
        Some(mark) if is_grouped(whole, mark) => {
            parse_number(&(whole.replace(mark, "") + &fraction))
        }
        Some(_) => None,
        None if fraction.is_empty() => parse_number(whole),
        None => parse_number(&(whole.to_owned() + &fraction)),
    }
}

/// Whether `mark` cuts a whole number into thousands.
fn is_grouped(whole: &str, mark: char) -> bool {
    let mut groups = whole.trim_start_matches(['-', '−', '+']).split(mark);
    let leads = |group: &str| (1..=3).contains(&group.len()) && !group.starts_with('0');
    groups.clone().all(is_digits)
        && groups.next().is_some_and(leads)
        && groups.all(|it| it.len() == 3)
}
