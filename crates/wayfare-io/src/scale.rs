//! What a raster's stored numbers stand for.

use wayfare::Value;

use crate::{Error, Result};

/// A stored number means `number * factor + offset`, in `unit`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scale {
    /// What each number is multiplied by.
    pub factor: f64,
    /// What is then added.
    pub offset: f64,
    /// The unit as the file names it, such as `m` or `US survey foot`.
    pub unit: Option<String>,
}

impl Default for Scale {
    fn default() -> Self {
        Self { factor: 1.0, offset: 0.0, unit: None }
    }
}

impl Scale {
    /// A blank unit is none.
    ///
    /// # Errors
    ///
    /// If a number is not finite.
    pub fn new(factor: f64, offset: f64, unit: Option<&str>) -> Result<Self> {
        let named = [("the scale", factor), ("the offset", offset)];
        if let Some((what, number)) = named.into_iter().find(|it| !it.1.is_finite()) {
            return Err(Error::invalid(what, Value::from(number), "a finite number"));
        }
        let unit = unit.map(str::trim).filter(|unit| !unit.is_empty()).map(String::from);
        Ok(Self { factor, offset, unit })
    }

    /// Whether each number stands for itself.
    pub fn is_neutral(&self) -> bool {
        (self.factor, self.offset) == (1.0, 0.0)
    }
}
