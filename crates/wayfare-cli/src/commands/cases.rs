//! Which cases to generate, for `gen` and `stress`.

use clap::Args;
use wayfare_job::{AnyCase, AnyProblem, ProblemName, Spec};
use wayfare_lab::{Kind, Problem};

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::flags::{choice, problem};

#[derive(Args)]
pub(crate) struct Cases {
    /// A built-in problem, or a problem file, FILE.py, which is run as code
    #[arg(value_parser = problem())]
    problem: ProblemName,

    /// The same seed gives the same cases, on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,

    /// The kind of case. Repeatable; kinds take turns [default: all that apply, from random on]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = choice::<Kind>())]
    pub(crate) kind: Vec<Kind>,

    /// Begin a state-game input with its number of cases, 1
    #[arg(long)]
    pub(crate) with_count: bool,
}

impl Cases {
    /// The problem, once the flags are found to fit it.
    pub(crate) fn load(&self, spec: &Spec, console: &Console) -> Result<AnyProblem> {
        if self.with_count && !matches!(self.problem, ProblemName::BuiltIn(Problem::StateGame(_))) {
            return Err(Failure::bad_input("--with-count applies only to state-game"));
        }
        Ok(self.problem.load(spec, console)?)
    }

    /// Some cases as one input.
    pub(crate) fn input(&self, cases: &[&AnyCase]) -> String {
        let count = self.with_count.then(|| format!("{}\n", cases.len()));
        count.into_iter().chain(cases.iter().map(ToString::to_string)).collect()
    }
}
