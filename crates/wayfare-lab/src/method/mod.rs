//! The textbook methods. Each is a short file that holds its algorithm and nothing else.

mod dfs;
mod dfs_pruned;
mod fifo;
mod heap;
mod label;
mod loss;
mod search;
mod stateless;
mod thinning;
mod trace;

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;
use std::time::Duration;

use label::Label;
pub use loss::{Fate, Loss};
use rustc_hash::FxHashSet;
use search::Search;
use trace::Recorder;
pub use trace::{Trace, Visit};
use wayfare::{Error, Position, Query, Revisits, Route, Solver};
use wayfare_io::{Message, message};

/// A way to search, as a textbook gives it.
///
/// ```
/// use wayfare::{Board, Options, Query, Solver, rules::Turns};
/// use wayfare_lab::{Budget, Method};
///
/// let mut turns = Turns::default();
/// turns.turn = 5.0;
/// let solver = Solver::new(Board::from_chars("11#\n211")?, turns, Options::default())?;
/// let query = Query::new((0, 0), (1, 2));
/// for (method, cost) in [(Method::Heap, 9.0), (Method::Stateless, 13.0)] {
///     let run = method.run(&solver, &query, Budget::default())?;
///     assert_eq!(run.outcome?.map(|route| route.cost), Some(cost));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Every simple path, with backtracking.
    Dfs,
    /// Depth first, cut off by the best cost seen for each cell and state.
    DfsPruned,
    /// Breadth first, queueing a node again when its cost improves.
    Fifo,
    /// Best first, with a priority queue.
    Heap,
    /// [`Fifo`](Self::Fifo) with one label for each cell, which is wrong.
    Stateless,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Dfs, Self::DfsPruned, Self::Fifo, Self::Heap, Self::Stateless];

    /// The name that [`str::parse`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dfs => "dfs",
            Self::DfsPruned => "dfs-pruned",
            Self::Fifo => "fifo",
            Self::Heap => "heap",
            Self::Stateless => "stateless",
        }
    }

    /// What it does, in a few words.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Dfs => "every simple path, with backtracking",
            Self::DfsPruned => "depth first, cut off by the best cost per cell and state",
            Self::Fifo => "breadth first, queueing a node again when its cost improves",
            Self::Heap => "best first, with a priority queue",
            Self::Stateless => "breadth first, with one label per cell",
        }
    }

    /// Searches until it has an answer or its budget runs out. The query's `verify` is ignored.
    ///
    /// # Errors
    ///
    /// If the query does not fit the board. Whatever stops the search later is in [`Run::outcome`].
    pub fn run(self, solver: &Solver, query: &Query, budget: Budget) -> wayfare::Result<Run> {
        let mut search = Search::new(solver, query, budget)?;
        let end = match self {
            Self::Dfs => dfs::run(&mut search),
            Self::DfsPruned => dfs_pruned::run(&mut search),
            Self::Fifo => fifo::run(&mut search),
            Self::Heap => heap::run(&mut search),
            Self::Stateless => stateless::run(&mut search),
        };
        let outcome =
            end.and_then(|end| Ok(end.map(|end| search.graph.route(&end.path())).transpose()?));
        Ok(Run {
            is_proved: outcome.as_ref().is_ok_and(|it| self.proves(it.as_ref(), query.revisits)),
            outcome,
            expanded: search.expanded,
            time: search.began.elapsed(),
            trace: search.recorder.map(Recorder::finish),
        })
    }

    /// Why an answer of this method is not [proved](Run::is_proved).
    pub fn doubt(self, revisits: Revisits) -> String {
        self.warning(revisits).to_string()
    }

    /// As [`doubt`](Self::doubt), with the options that it names as data.
    pub fn warning(self, revisits: Revisits) -> Message {
        match self {
            Self::Stateless => {
                let risk = "it may be too dear or miss the route";
                message!("stateless is inexact: with one label per cell, {}", risk)
            }
            Self::Dfs => {
                "dfs is inexact where revisits are allowed: it tries only simple paths".into()
            }
            _ => message!(
                "{} is inexact here: its route enters a cell twice, which `revisits={}` rules \
                 out, so the cost is only a lower bound",
                self,
                revisits
            ),
        }
    }

    /// `dfs` leaves out walks that revisit. The others take in every walk, so their best is also
    /// the best under a stricter reading, provided that it keeps to that reading.
    fn proves(self, route: Option<&Route>, revisits: Revisits) -> bool {
        match self {
            Self::Stateless => false,
            Self::Dfs => revisits != Revisits::Any,
            _ => route.is_none_or(|route| allows(revisits, &route.path)),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> wayfare::Result<Self> {
        crate::named("method", name, Self::ALL, Self::name)
    }
}

/// What one run of a method may use. The solver's own timeout applies too.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Budget {
    /// The most nodes to expand; a million by default. Labels may take about 400 bytes for each.
    pub nodes: u64,
    /// The most bytes that labels may take, however many nodes are allowed.
    pub max_memory: u64,
    /// The longest to search.
    pub time: Option<Duration>,
    /// Whether to keep a [`Trace`], which slows the search.
    pub trace: bool,
}

impl Budget {
    /// For a method that runs alone. It is wanted for its answer, so it may work for longer than
    /// one in a comparison.
    pub fn alone(nodes: Option<NonZeroU64>, max_memory: u64) -> Self {
        Self { nodes: nodes.map_or(20_000_000, NonZeroU64::get), max_memory, ..Self::default() }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self { nodes: 1_000_000, max_memory: u64::MAX, time: None, trace: false }
    }
}

/// A route, no route, or the reason why the search has neither to report.
pub type Outcome = Result<Option<Route>, Stop>;

/// What a search found, and what that took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// What it found.
    pub outcome: Outcome,
    /// Whether that is certain to be the query's answer. `stateless` never is, `dfs` is unless the
    /// query allows revisits, and the others are unless their route revisits where it may not.
    pub is_proved: bool,
    /// Nodes expanded, counting each every time.
    pub expanded: u64,
    /// The time taken.
    pub time: Duration,
    /// The record of the search, if [`Budget::trace`] asked for one.
    pub trace: Option<Trace>,
}

impl Run {
    /// The route, if it found one.
    pub fn route(&self) -> Option<&Route> {
        self.outcome.as_ref().ok()?.as_ref()
    }
}

/// Why a search gave up.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// It expanded all of [`Budget::nodes`].
    #[error("the budget of {0} nodes ran out")]
    Nodes(u64),
    /// Its labels filled this many bytes.
    #[error("its labels filled the {} MiB allowed", .0.div_ceil(1 << 20))]
    Memory(u64),
    /// Time ran out, the solver met a limit, or the rule failed.
    #[error(transparent)]
    Solver(#[from] Error),
}

/// Whether a path keeps to a reading of revisits.
pub(crate) fn allows(revisits: Revisits, path: &[Position]) -> bool {
    let mut entered = FxHashSet::default();
    let free = usize::from(revisits == Revisits::Start);
    revisits == Revisits::Any || path.iter().skip(free).all(|at| entered.insert(at))
}

/// Whether one cost is below another by more than rounding. Whole costs are exact.
pub(crate) fn is_cheaper(cost: f64, other: f64) -> bool {
    let are_whole = cost.fract() == 0.0 && other.fract() == 0.0;
    cost < if are_whole { other } else { other * (1.0 - 2e-9) }
}
