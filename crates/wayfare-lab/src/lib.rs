//! wayfare for people who are learning to search, and for those who set them problems.
//!
//! - A [`Problem`] from an online judge reads its input as [`Case`]s, each a board, a rule and a
//!   query for [`wayfare::Solver`].
//! - A textbook [`Method`] runs on any solver, and a [`Comparison`] runs them all.
//! - A [`Kind`] generates cases, and [`Stress`] looks among them for one that a program gets wrong.
//!   It takes any [`Setter`] of a problem, as a [`Series`] of cases does.
//!
//! ```
//! use wayfare_lab::Problem;
//!
//! let input = Problem::Chessboard.read("2 2  1 1 0  2 2 1")?;
//! let case = &input.cases[0];
//! let answer = case.solver(wayfare::Options::default())?.route(&case.query())?;
//! assert_eq!(wayfare_lab::output_of(answer.route.as_ref()), "3");
//! assert_eq!(case.to_string(), "2 2\n1 1 0\n2 2 1\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod generate;
mod judge;
mod method;
mod setter;
mod stress;

pub use compare::{Comparison, Entry, Verdict};
pub use generate::{Kind, Series};
pub use judge::{Case, Input, InputError, Problem, input_of, output_of};
pub use method::{Budget, Fate, Loss, Method, Outcome, Run, Stop, Trace, Visit};
pub use setter::{Setter, Shrunk};
pub use stress::{Fault, Finding, Report, Stress, StressError, Trial, kill_programs};

/// The choice that a user's spelling names.
fn named<T: Copy>(
    what: &str,
    spelling: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> wayfare::Result<T> {
    let names: Vec<_> = all.iter().map(|&it| name(it)).collect();
    let index = names.iter().position(|it| it.eq_ignore_ascii_case(&spelling.replace('_', "-")));
    index.map(|index| all[index]).ok_or_else(|| wayfare::Error::unknown(what, spelling, &names))
}
