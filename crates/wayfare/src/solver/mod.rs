//! A board and a rule, compiled once for many queries.

mod batch;
mod core;
mod fields;
mod fractions;
mod reach;
mod resume;
mod route;
mod update;

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

pub use reach::Reach;

use self::core::Core;
use crate::graph::Graph;
use crate::rule::Asker;
use crate::rule::oracle::StateId;
use crate::{Answer, AnyRule, Board, Error, Options, Query, Result, States};

/// From this many cells on, calling a rule in Python for each step takes about a second.
const LARGE_BOARD: u64 = 40_000;
const MAX_SUGGESTED_STATES: usize = 50;

/// A board and a rule, compiled once. Share it between threads: each search has its own scratch,
/// which is kept for the next, so a query costs by the area that it searches.
///
/// ```
/// use wayfare::{Board, Moves, Options, Query, Solver, rules::Plain};
///
/// let mut options = Options::default();
/// options.moves = Some(Moves::Knight);
/// options.charge = Some(wayfare::Charge::Steps);
/// let solver = Solver::new(Board::from_numbers(8, 8, vec![1_u8; 64])?, Plain, options)?;
///
/// let answer = solver.route(&Query::new((0, 0), (7, 7)))?;
/// assert_eq!(answer.route.map(|route| route.cost), Some(6.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
pub struct Solver {
    core: Arc<Core>,
    /// How many cells hold each value, once an update has needed to know.
    counts: Vec<u64>,
}

impl Solver {
    /// Checks the board and options, and compiles the rule. Time is linear in the cells, plus a
    /// bounded number of calls to the rule.
    ///
    /// # Errors
    ///
    /// If a weight or an option is out of range, or a budget runs out.
    pub fn new(board: Board, rule: impl Into<AnyRule>, options: Options) -> Result<Self> {
        let rule = rule.into();
        let defaults = rule.defaults();
        let core = Core::new(board, Arc::new(Asker::new(rule)), defaults, options)?;
        Ok(Self { core: Arc::new(core), counts: Vec::new() })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.core.grid.board
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.core.options
    }

    /// Why the rule will be called for each step, and what would make it fast. `None` if it
    /// compiles, or the board is too small for that to matter.
    pub fn slowness(&self) -> Option<String> {
        let reason = self.core.plan.lazy().filter(|_| self.board().area() >= LARGE_BOARD)?;
        let (why, cure) = (reason.text(), reason.cure()?);
        let untraced =
            self.core.grid.untraced.get().map(|it| format!(" (it cannot be traced: {it})"));
        let untraced = untraced.unwrap_or_default();
        Some(format!("{why}{untraced}, so it is called for each step, which is slow; {cure}"))
    }

    /// The cheapest route. Where revisits are allowed, time is about linear in the cells and states
    /// cheaper to reach than the goal.
    ///
    /// # Errors
    ///
    /// If the query does not fit the board, the rule fails on a step that the search reaches, a
    /// budget runs out, or a whole cost is too large to be exact.
    pub fn route(&self, query: &Query) -> Result<Answer> {
        self.core.answer(&|| self.core.context(1), query)
    }

    /// The board and rule as a graph, for a search of your own.
    pub fn graph(&self) -> Graph<'_> {
        let Core { plan, pool, .. } = &*self.core;
        let table = pool.take(plan.table.tag).0.map_or_else(|| plan.table.clone(), |it| *it);
        Graph { cx: self.core.context(1), table, start_costs: Vec::new() }
    }

    /// The number of a state of a rule in Rust, for [`Query::start_state`] and a [`Reach`].
    ///
    /// ```
    /// use wayfare::{Board, Options, Query, Solver, rules::BreakWalls};
    ///
    /// let board = Board::from_chars(".#.")?;
    /// let solver = Solver::new(board, BreakWalls::default(), Options::default())?;
    /// let mut query = Query::new((0, 0), (0, 2));
    /// query.start_state = Some(solver.state_id(1_u32)?); // Its one wall is broken.
    /// assert!(solver.route(&query)?.route.is_none());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rule's states have another type.
    pub fn state_id<State: Eq + Hash + 'static>(&self, state: State) -> Result<StateId> {
        self.core.asker.with_states(|states| states.code(state))
    }

    /// The states along a route of this solver, as a rule in Rust has them.
    ///
    /// ```
    /// use wayfare::{Board, Options, Query, Solver, rules::BreakWalls};
    ///
    /// let solver = Solver::new(Board::from_chars(".#.")?, BreakWalls::default(), Options::default())?;
    /// let route = solver.route(&Query::new((0, 0), (0, 2)))?.route.expect("there is a route");
    /// assert_eq!(solver.states::<u32>(&route.states)?, [0, 1, 1]);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rule's states have another type, or the route is another solver's.
    pub fn states<State: Clone + 'static>(&self, states: &States) -> Result<Vec<State>> {
        let own = self.core.asker.with_states::<State, Option<_>>(|own| {
            states.ids().iter().map(|&id| own.items.get(id as usize).cloned()).collect()
        });
        own?.ok_or_else(|| Error::invalid("the route", "another solver's", "one of this solver's"))
    }

    /// The number of a state, from the way that a route shows it.
    ///
    /// # Errors
    ///
    /// If the rule cannot [parse](crate::rule::Rule::parse) it, and no state met so far is shown so.
    pub fn state_named(&self, description: &str) -> Result<StateId> {
        let cx = self.core.context(1);
        if let Some(id) = cx.asker.parse(description) {
            return Ok(id);
        }
        let mut ids = cx.asker.described();
        ids.extend(0..self.core.plan.table.states() as StateId);
        ids.sort_unstable();
        ids.dedup();
        let states = cx.asker.describe(&ids, &cx.watch)?;
        states.iter().find(|it| it.1 == description).map(|it| it.0).ok_or_else(|| {
            // A heading alone is the first word of the states that may be meant.
            let is_begun = |name: &&str| name.split(' ').next() == description.split(' ').next();
            let mut known: Vec<_> = states.iter().map(|it| &*it.1).collect();
            if known.iter().any(is_begun) {
                known.retain(is_begun);
            }
            known.truncate(MAX_SUGGESTED_STATES);
            let mut error = Error::unknown("state", description, &known);
            if let (Some(_), Error::Unknown { hint, .. }) = (self.core.plan.lazy(), &mut error) {
                let cause = "this rule is not compiled beforehand, so not all its states are known";
                *hint = if known.is_empty() { cause.into() } else { format!("{hint} ({cause})") };
            }
            error
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solver({} x {})", self.board().rows(), self.board().cols())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Plain;

    #[test]
    fn idle_scratch_of_all_engines_stays_within_the_budget() {
        let idle_after_near_and_far = |bytes_per_cell: u64| {
            let weights = (0..90_000_u32).map(|cell| (cell % 997 * 31 % 7 + 1) as u8).collect();
            let options = Options { max_memory: 90_000 * bytes_per_cell, ..Options::default() };
            let solver = Solver::new(Board::from_numbers(300, 300, weights)?, Plain, options)?;
            solver.route(&Query::new((0, 0), (5, 5)))?;
            solver.route(&Query::new((0, 0), (299, 299)))?;
            Ok::<_, crate::Error>(
                solver.core.pool.take::<crate::compile::Table>(Default::default()).1,
            )
        };
        assert!(idle_after_near_and_far(100).is_ok_and(|bytes| bytes > 90_000 * 7));
        assert!(idle_after_near_and_far(7).is_ok_and(|bytes| bytes < 90_000 * 6));
    }
}
