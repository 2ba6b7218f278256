//! The formulas that a rule has made prices of, by number, so that a price can be copied.

use std::sync::{Arc, PoisonError, RwLock};

use super::Grid;
use super::pricing::{Pricing, Walls};
use crate::interner::Interner;
use crate::{Error, Formula, Result};

/// Far more than any rule needs, unless it makes a formula of each step's own numbers.
const MAX_FORMULAS: usize = 1 << 16;

/// What a price is a multiple of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Basis(pub(crate) u32);

impl Basis {
    pub(crate) const TERRAIN: Self = Self(0);
    /// A sum of multiples of two others, which no price can hold.
    pub(crate) const MIXED: Self = Self(u32::MAX);
}

#[derive(Debug, Default)]
pub(crate) struct Formulas(RwLock<Entries>);

#[derive(Debug, Default)]
struct Entries {
    formulas: Interner<Formula>,
    /// Each formula compiled, or why it cannot be.
    pricings: Vec<Result<Arc<Pricing>>>,
}

impl Grid {
    pub(crate) fn basis_of(&self, formula: Formula) -> Basis {
        if formula == Formula::terrain() {
            return Basis::TERRAIN;
        }
        let mut entries = self.formulas.0.write().unwrap_or_else(PoisonError::into_inner);
        let index = entries.formulas.code_of(&formula);
        if index as usize == entries.pricings.len() {
            let checked = match index as usize {
                ..MAX_FORMULAS => self.check_formula(&formula),
                _ => Err(Error::invalid(
                    "the number of formulas",
                    index + 1,
                    format!("at most {MAX_FORMULAS}"),
                )),
            };
            let compile = |()| Arc::new(Pricing::new(self, Some(formula), Walls::Ignore));
            entries.pricings.push(checked.map(compile));
        }
        Basis(index + 1)
    }

    pub(crate) fn pricing(&self, basis: Basis) -> Result<Arc<Pricing>> {
        let Some(index) = basis.0.checked_sub(1) else { return Ok(Arc::clone(&self.terrain)) };
        let entries = self.formulas.0.read().unwrap_or_else(PoisonError::into_inner);
        let foreign =
            || Err(Error::invalid("a price", "from another solver", "one made by this step"));
        entries.pricings.get(index as usize).cloned().unwrap_or_else(foreign)
    }

    /// `None` for the terrain.
    pub(crate) fn formula(&self, basis: Basis) -> Option<Formula> {
        let entries = self.formulas.0.read().unwrap_or_else(PoisonError::into_inner);
        entries.formulas.items.get(basis.0.checked_sub(1)? as usize).cloned()
    }
}
