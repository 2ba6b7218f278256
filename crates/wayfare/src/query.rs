//! One question put to a solver.

use crate::names::named_enum;
use crate::rule::oracle::StateId;
use crate::{End, Position};

/// Asks for the cheapest walk from any start that ends on any goal in an accepting state.
///
/// Blocked starts and goals are dropped. It is an error if none is left, or one is off the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Query {
    /// Where the route may begin.
    pub starts: Vec<Position>,
    /// Where it may end.
    pub goals: Vec<Position>,
    /// Whether it may enter a cell twice.
    pub revisits: Revisits,
    /// A route dearer than this counts as no route.
    pub max_cost: Option<f64>,
    /// Whether to replay the route through the rule, and have
    /// [`Engine::Reference`](crate::Engine::Reference) confirm that none is cheaper.
    pub verify: bool,
    /// Waypoints to stand on in order, with the state carried through. Each is a set of cells, any
    /// of which will do. Revisits must be allowed.
    pub via: Vec<Vec<Position>>,
    /// What beginning on each start adds to the cost. Empty for nothing.
    pub start_costs: Vec<f64>,
    /// The state to begin in, in place of the rule's. See [`Solver::state_id`](crate::Solver::state_id).
    pub start_state: Option<StateId>,
    /// Where no goal can be reached, or all are blocked: whether to give the route to the cell
    /// nearest a goal in a straight line, the cheapest among ties.
    pub closest: bool,
}

impl Query {
    /// From one cell to another.
    pub fn new(start: Position, goal: Position) -> Self {
        Self::between([start], [goal])
    }

    /// From any of some cells to any of some others.
    pub fn between(
        starts: impl IntoIterator<Item = Position>,
        goals: impl IntoIterator<Item = Position>,
    ) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            goals: goals.into_iter().collect(),
            revisits: Revisits::Any,
            max_cost: None,
            verify: false,
            via: Vec::new(),
            start_costs: Vec::new(),
            start_state: None,
            closest: false,
        }
    }
}

/// Asks for the cost of every cell: from some starts, or to some goals. Revisits are allowed.
///
/// Blocked ends are dropped. It is an error if none is left, or one is off the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flood {
    /// The starts, or the goals.
    pub ends: Vec<Position>,
    /// Which of the two they are.
    pub side: End,
    /// What each end adds to the cost. Empty for nothing.
    pub end_costs: Vec<f64>,
    /// The number by which each is known as the nearest. Empty for its index. Where an end has many
    /// cells, giving them one number is far faster than telling them apart.
    pub end_numbers: Vec<u32>,
    /// The state to begin in, in place of the rule's: on the starts, or towards goals on every cell.
    pub start_state: Option<StateId>,
    /// A cell dearer than this counts as unreached.
    pub max_cost: Option<f64>,
    /// Whether to fill in [`Field::nearest`](crate::Field::nearest).
    pub nearest: bool,
    /// Whether to fill in [`Field::direction`](crate::Field::direction). It is an error where the
    /// direction depends on the state.
    pub direction: bool,
}

impl Flood {
    /// For each cell, what the cheapest route to it from any of these would cost.
    pub fn from_starts(cells: impl IntoIterator<Item = Position>) -> Self {
        let (ends, end_costs) = (cells.into_iter().collect(), Vec::new());
        Self {
            ends,
            side: End::Start,
            end_costs,
            end_numbers: Vec::new(),
            start_state: None,
            max_cost: None,
            nearest: false,
            direction: false,
        }
    }

    /// For each cell, what the cheapest route from it to any of these would cost.
    pub fn to_goals(cells: impl IntoIterator<Item = Position>) -> Self {
        Self { side: End::Goal, ..Self::from_starts(cells) }
    }

    /// Each end's cell, cost and number.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (Position, f64, u32)> {
        self.ends.iter().enumerate().map(|(index, &at)| {
            let number = self.end_numbers.get(index).map_or(index as u32, |&it| it);
            (at, self.end_costs.get(index).map_or(0.0, |&it| it), number)
        })
    }
}

named_enum! {
    /// Whether a route may enter a cell twice. Waiting on a cell enters it again.
    #[derive(Default)]
    pub enum Revisits as "revisits" {
        /// As often as it likes.
        #[default]
        Any = "any",
        /// Never. This is NP-hard in general, so the search has a budget.
        None = "none",
        /// Never, except that it may enter its start cell once more.
        Start = "start",
    }
}
