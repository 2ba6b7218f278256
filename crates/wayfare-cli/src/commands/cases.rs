//! Which cases to generate, for `gen` and `stress`.

use clap::Args;
use wayfare_lab::{Kind, Problem};

use crate::failure::{Failure, Result};
use crate::flags::choice;

#[derive(Args)]
pub(crate) struct Cases {
    /// The problem
    #[arg(value_parser = choice::<Problem>())]
    pub(crate) problem: Problem,

    /// The same seed gives the same cases, on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,

    /// The kind of case. Repeatable; kinds take turns [default: all that apply, from random on]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = choice::<Kind>())]
    kind: Vec<Kind>,

    /// Begin a state-game input with its number of cases, 1
    #[arg(long)]
    pub(crate) with_count: bool,
}

impl Cases {
    /// The kinds to take in turn, once the flags are found to fit the problem.
    pub(crate) fn kinds(&self) -> Result<Vec<Kind>> {
        if self.with_count && self.problem == Problem::Chessboard {
            return Err(Failure::bad_input("--with-count applies only to state-game"));
        }
        self.kind.iter().try_for_each(|kind| kind.check(self.problem))?;
        Ok(if self.kind.is_empty() { Kind::all_of(self.problem) } else { self.kind.clone() })
    }
}
