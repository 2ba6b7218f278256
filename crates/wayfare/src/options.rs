//! What is fixed when a solver is built.

use std::num::NonZeroUsize;
use std::time::Duration;

use fearless_simd::Level;

use crate::names::named_enum;
use crate::{Board, Charge, Corners, Formula, Link, Monitor, Moves, RowLengths, Value, Wrap};

/// The model's conventions and the budgets. Start from the default and set what you need.
///
/// ```
/// let mut options = wayfare::Options::default();
/// options.moves = Some(wayfare::Moves::Eight);
/// options.charge = Some(wayfare::Charge::Mean);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The moves. By default the rule's, or else [`Moves::Four`], or on floors [`Moves::Six`].
    pub moves: Option<Moves>,
    /// When a diagonal may pass a blocked cell. By default the rule's, or else the moves'.
    pub corners: Option<Corners>,
    /// The terrain of a step. By default the rule's, or else [`Charge::Enter`].
    pub charge: Option<Charge>,
    /// Whether a route pays once for the weight of its start cell.
    pub charge_start: bool,
    /// The `(height, width)` of a cell.
    pub cell_size: (f64, f64),
    /// The lengths of moves, where those differ by row. They replace the cell size in `length`,
    /// `east` and `north`, but not in the angles of a rule.
    pub row_lengths: Option<RowLengths>,
    /// The distance from one floor to the next. 1 by default.
    pub floor_height: f64,
    /// The edges that are joined to their opposites.
    pub wrap: Wrap,
    /// For each of these values, every two open cells that hold it are linked, both ways.
    pub link: Vec<Value>,
    /// The price of a link that has none of its own. 1 by default.
    pub link_price: f64,
    /// One-way links.
    pub links: Vec<Link>,
    /// Heights, on a board of the same shape. Its blocked cells block.
    pub elevation: Option<Board>,
    /// The steepest rise or fall allowed, per unit of length.
    pub max_grade: Option<f64>,
    /// What each unit of height gained adds to the terrain.
    pub climb: f64,
    /// What a step costs in place of the charge and the climb, which it may read as `terrain`.
    pub terrain: Option<Formula>,
    /// Boards of numbers in the same shape, by name, for formulas and rules to read.
    pub layers: Vec<(String, Board)>,
    /// The most bytes that the solver and its searches may use, by estimate. 4 GiB by default.
    pub max_memory: u64,
    /// The longest that compiling, and each search, may take.
    pub timeout: Option<Duration>,
    /// The threads that one search may use. The route is the same for every count. 1 by default.
    pub threads: NonZeroUsize,
    /// Hears of progress, and may cancel.
    pub monitor: Option<Monitor>,
    /// The engine to use. By default the planner chooses.
    pub engine: Option<Engine>,
    /// Speed-ups to leave out, for tests and measurements. Costs do not depend on them.
    pub without: Vec<Speedup>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            moves: None,
            corners: None,
            charge: None,
            charge_start: false,
            cell_size: (1.0, 1.0),
            row_lengths: None,
            floor_height: 1.0,
            wrap: Wrap::default(),
            link: Vec::new(),
            link_price: 1.0,
            links: Vec::new(),
            elevation: None,
            max_grade: None,
            climb: 0.0,
            terrain: None,
            layers: Vec::new(),
            max_memory: 4 << 30,
            timeout: None,
            threads: NonZeroUsize::MIN,
            monitor: None,
            engine: None,
            without: Vec::new(),
        }
    }
}

impl Options {
    pub(crate) fn allows(&self, speedup: Speedup) -> bool {
        !self.without.contains(&speedup)
    }

    /// The best vector instructions that the CPU has and the options allow. All give one answer.
    pub(crate) fn simd_level(&self) -> Level {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        for (speedup, below) in [
            (Speedup::Sse4, best.as_sse2().map(Level::Sse2)),
            (Speedup::Avx2, best.as_sse4_2().map(Level::Sse4_2)),
            (Speedup::Avx512, best.as_avx2().map(Level::Avx2)),
        ] {
            if !self.allows(speedup) {
                return below.unwrap_or(best);
            }
        }
        best
    }
}

named_enum! {
    /// A way to search. Engines agree on costs, but may break ties differently.
    pub enum Engine as "engine" {
        /// Dijkstra's algorithm straight over the rule: slow, and the witness for the others.
        Reference = "reference",
        /// A bucket queue over the compiled rule.
        Buckets = "buckets",
        /// Vector relaxation, a tile at a time, for rules that compile to few states. Where it
        /// cannot serve, buckets do.
        Tiles = "tiles",
        /// Jump point search, for one goal and eight moves on even ground. Where it cannot serve,
        /// buckets do.
        Jumps = "jumps",
        /// A try for a route straight to the goal, on open and even ground. Where there is none,
        /// buckets serve.
        Beeline = "beeline",
    }
}

named_enum! {
    /// Something that wayfare does only to go faster. These are diagnostics: in a later release,
    /// leaving one out may change nothing.
    pub enum Speedup as "speed-up" {
        /// Compile the whole rule before searching. Without it, the table is filled lazily.
        Eager = "eager",
        /// Merge states that no walk can tell apart.
        Merge = "merge",
        /// Fold the terrain into the table, so that a step is one look-up.
        Fold = "fold",
        /// Contract chains of states that each have one way in.
        Contract = "contract",
        /// Search towards the goal, as A* does.
        Bound = "bound",
        /// Drop labels that another dominates, as the table shows.
        Dominance = "dominance",
        /// Find a route's corridor with rounded prices, and search only that with the true ones.
        Rounding = "rounding",
        /// Try buckets before tiles for a goal close by.
        Nearby = "nearby",
        /// Try the routes with one bend before jump point search.
        Direct = "direct",
        /// Drop labels that the rule's rank shows to be no better than another.
        Rank = "rank",
        /// Use AVX-512 where the CPU has it.
        Avx512 = "avx512",
        /// Use AVX2 and above where the CPU has them.
        Avx2 = "avx2",
        /// Use SSE4.2 and above where the CPU has them.
        Sse4 = "sse4",
        /// Let a rule in Python answer with formulas, in place of a call for each step.
        Trace = "trace",
        /// Find nearest ends and directions without tracing the way back from each cell.
        Catchments = "catchments",
        /// Find a route's states in one pass where the walker never has a choice.
        Replay = "replay",
    }
}
