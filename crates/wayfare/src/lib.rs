//! Exact cheapest routes across a grid, when the price of a step depends on what the walker
//! carries: a colour, a cooldown, a heading, keys.
//!
//! You write the [`Rule`]. wayfare compiles it to a table, as a regex library compiles a pattern,
//! and searches over cell and state.
//!
//! ```
//! use wayfare::{Board, rule};
//!
//! // The state is the last move, and a turn costs 5.
//! let turns = rule::from_fn(None, |&heading, step| {
//!     let toll = if heading.is_some_and(|heading| heading != step.mv()) { 5.0 } else { 0.0 };
//!     (Some(step.mv()), step.terrain() + toll)
//! });
//!
//! let board = Board::from_chars("11#\n211")?;
//! let route = wayfare::route(board, turns, (0, 0), (1, 2))?.expect("there is a route");
//! assert_eq!(route.cost, 9.0);
//! assert_eq!(route.path, [(0, 0), (1, 0), (1, 1), (1, 2)]);
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! For other moves, budgets or many queries, build a [`Solver`]. [`rules`] has ready-made rules.
//! This crate does no I/O: `wayfare-io` reads maps, and `wayfare-draw` draws routes.

mod board;
mod compile;
mod context;
mod error;
pub mod formula;
pub mod graph;
mod grid;
mod heap;
mod hubs;
mod interner;
mod link;
mod moves;
mod names;
mod node;
mod options;
mod query;
mod route;
mod row_lengths;
pub mod rule;
pub mod rules;
mod scratch;
mod search;
mod solver;
mod states;
mod threads;
mod watch;

pub use board::{Board, Number, Position, Value};
pub use error::{End, Error, Limit, Result};
pub use formula::Formula;
pub use link::Link;
pub use moves::{Charge, Corners, Move, Moves, Offset, Wrap};
pub use names::closest;
pub use options::{Engine, Options, Speedup};
pub use query::{Flood, Query, Revisits};
pub use route::{Answer, Corridor, Field, Route, Stats};
pub use row_lengths::RowLengths;
pub use rule::{AnyRule, Rule};
pub use search::rounding::PROMISED as COST_TOLERANCE;
pub use solver::{Reach, Solver};
pub use states::States;
pub use watch::{Monitor, Progress};

/// The cheapest route from one cell to another with default [`Options`], or `None` if there is
/// no route.
///
/// # Errors
///
/// As for [`Solver::new`] and [`Solver::route`].
pub fn route(
    board: Board,
    rule: impl Into<AnyRule>,
    from: Position,
    to: Position,
) -> Result<Option<Route>> {
    Ok(Solver::new(board, rule, Options::default())?.route(&Query::new(from, to))?.route)
}
