//! The settings of built-in rules, as they come from a command line or another language.

use std::fmt;

use super::compass;
use crate::grid::MAX_MAGNITUDE;
use crate::{Error, Move, Result, Value};

/// The value of a setting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Setting {
    /// No value, for a setting that is optional.
    None,
    /// True or false.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Text.
    Text(String),
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("null"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(number) => Value::from(*number).fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
        }
    }
}

/// The settings that a user gave. Of two with one name, the later counts.
pub(super) struct Given<'a>(pub(super) &'a [(String, Setting)]);

/// A kind of setting: what users are told to give, and how to read it.
pub(super) struct Kind<T>(&'static str, fn(&Setting) -> Option<T>);

impl Given<'_> {
    /// Overwrites `field` if the setting called `name` was given.
    pub(super) fn read<T>(
        &self,
        name: &str,
        Kind(expected, read): Kind<T>,
        field: &mut T,
    ) -> Result<()> {
        if let Some((_, setting)) = self.0.iter().rfind(|(given, _)| given == name) {
            let invalid = || Error::invalid(format!("the setting {name}"), setting, expected);
            *field = read(setting).ok_or_else(invalid)?;
        }
        Ok(())
    }
}

pub(super) const AMOUNT: Kind<f64> = Kind("a number, 0 or more", amount);
pub(super) const POSITIVE: Kind<f64> =
    Kind("a number above 0", |setting| amount(setting).filter(|&number| number > 0.0));
pub(super) const COUNT: Kind<u32> = Kind("a whole number, 0 or more", count);

pub(super) const LIMIT: Kind<Option<u32>> =
    Kind("a whole number above 0, or null", |setting| match setting {
        Setting::None => Some(None),
        _ => count(setting).filter(|&count| count > 0).map(Some),
    });

pub(super) const FLAG: Kind<bool> = Kind("true or false", |setting| match setting {
    Setting::Bool(flag) => Some(*flag),
    Setting::Number(number) if [0.0, 1.0].contains(number) => Some(*number == 1.0),
    Setting::Text(text) => text.to_lowercase().parse().ok(),
    _ => None,
});

pub(super) const VALUE: Kind<Value> = Kind("a symbol or a number", |setting| match setting {
    Setting::Number(number) => Some(Value::from(*number)),
    Setting::Text(symbol) => Some(Value::from(symbol.as_str())),
    _ => None,
});

pub(super) const HEADING: Kind<Option<Move>> =
    Kind("a point of the compass, such as N, NE or NNE, or null", |setting| match setting {
        Setting::None => Some(None),
        Setting::Text(text) => {
            let point = compass::POINTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            point.map(|&(_, mv)| Some(mv))
        }
        _ => None,
    });

fn amount(setting: &Setting) -> Option<f64> {
    match setting {
        Setting::Number(number) if (0.0..=MAX_MAGNITUDE).contains(number) => Some(*number),
        _ => None,
    }
}

/// A count past `u32::MAX` is as good as endless, so it saturates.
fn count(setting: &Setting) -> Option<u32> {
    amount(setting).filter(|number| number.fract() == 0.0).map(|number| number as u32)
}
