//! A search that is kept, to be asked about any cell.

use std::fmt;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use super::Solver;
use super::core::Core;
use crate::node::Node;
use crate::rule::Asker;
use crate::rule::oracle::StateId;
use crate::search::{Flooded, Need, Task, Walk};
use crate::watch::Watch;
use crate::{End, Error, Flood, Options, Position, Result, Route, Stats};

/// The cells that can be reached from some starts, or that can reach some goals, and the way for
/// each. Later updates of the solver do not change it.
///
/// Towards goals, `state` is the walker's on that cell, or `None` for the one that it would start
/// in. From starts it must be `None`. Methods fail if a cell is off the board, or the rule fails.
pub struct Reach {
    flooded: Flooded,
    /// A small search from starts needs no board, and so does not make an update copy one.
    core: Option<Arc<Core>>,
    asker: Arc<Asker>,
    shape: (usize, usize),
    flood: Flood,
    /// The cost of every cell, unless the search has a list of those that it reached.
    field: Vec<f64>,
    reached: OnceLock<(Vec<Position>, Vec<f64>)>,
    stats: Stats,
}

impl Solver {
    /// One search, kept. With a `max_cost`, time and memory follow the area reached, unless the
    /// search is towards goals and the rule is lazy.
    ///
    /// ```
    /// use wayfare::{Board, Flood, Options, Solver, rules::Plain};
    ///
    /// let solver = Solver::new(Board::from_chars("1215\n1#11")?, Plain, Options::default())?;
    /// let mut flood = Flood::from_starts([(0, 0)]);
    /// flood.max_cost = Some(3.0);
    /// let reach = solver.reach(&flood)?;
    /// assert_eq!(reach.cells(), [(0, 0), (0, 1), (0, 2), (1, 0)]);
    /// assert_eq!(reach.route((0, 2), None)?.map(|route| route.cost), Some(3.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn reach(&self, flood: &Flood) -> Result<Reach> {
        let (core, board) = (&self.core, self.board());
        let (cx, task) = (core.context(1), Task::flood(&core.grid, flood, Need::Ways)?);
        let (flooded, choice) = core.flood(&cx, &task)?;
        let listed = flooded.listed_costs(&cx);
        let mut field = Vec::new();
        if listed.is_none() {
            cx.afford(flooded.bytes() + 8 * board.area(), "a max_cost would shrink it")?;
            field.resize(board.area() as usize, f64::INFINITY);
            flooded.costs(&cx, &core.plan.table, &mut field)?;
            core.check_exact(&field, |at| core.route_on(&task, at))?;
        }
        Ok(Reach {
            flooded,
            core: (listed.is_none() || flood.side == End::Goal || core.grid.has_gates())
                .then(|| Arc::clone(core)),
            asker: Arc::clone(&core.asker),
            shape: (board.rows(), board.cols()),
            flood: flood.clone(),
            field,
            reached: listed.map_or_else(OnceLock::new, OnceLock::from),
            stats: core.stats(&cx, choice),
        })
    }
}

/// What a kept search knows of a cell in some state.
enum Known {
    Reached(Node, f64),
    /// By a search of its own, as it lies outside the labels that were kept.
    Searched(Walk),
    Unreached,
}

#[allow(clippy::missing_errors_doc)]
impl Reach {
    /// The cells reached, row by row.
    pub fn cells(&self) -> &[Position] {
        &self.reached().0
    }

    /// The cost of each of the [`cells`](Self::cells).
    pub fn costs(&self) -> &[f64] {
        &self.reached().1
    }

    /// The end that serves each of the [`cells`](Self::cells), by its [number](Flood::end_numbers).
    pub fn nearest(&self) -> Result<Vec<u32>> {
        let Some(core) = self.core.as_ref().filter(|_| !self.field.is_empty()) else {
            return Ok(self.flooded.listed_nearest(&self.flood, self.cells()));
        };
        let flood = Flood { nearest: true, direction: false, ..self.flood.clone() };
        let (cx, mut costs) = (core.context(1), vec![0.0; self.field.len()]);
        let (numbers, _) = self.flooded.ways_back(&cx, &core.plan.table, &flood, &mut costs)?;
        Ok(numbers.into_iter().filter_map(|number| number.try_into().ok()).collect())
    }

    /// The cost of the cheapest route to a cell, or from it.
    pub fn cost(&self, at: Position, state: Option<StateId>) -> Result<Option<f64>> {
        Ok(match self.find(at, state)? {
            Known::Reached(_, cost) => Some(cost),
            Known::Searched(walk) => Some(walk.cost()),
            Known::Unreached => None,
        })
    }

    /// That route, from its start to its goal.
    pub fn route(&self, at: Position, state: Option<StateId>) -> Result<Option<Route>> {
        let walk = match (self.find(at, state)?, &self.core) {
            (Known::Reached(node, _), Some(core)) => {
                self.flooded.walk(&core.context(1), &core.plan.table, node)?
            }
            (Known::Reached(node, _), None) => self.flooded.listed_walk(node, 0.0)?,
            (Known::Searched(walk), _) => walk,
            (Known::Unreached, _) => return Ok(None),
        };
        let grid = self.core.as_ref().map(|core| &core.grid);
        walk.into_route(grid, &self.asker, &Watch::new(&Options::default())).map(Some)
    }

    /// The cells of that route alone, which takes a fraction of the time.
    pub fn path(&self, at: Position, state: Option<StateId>) -> Result<Option<Vec<Position>>> {
        match (&self.core, state) {
            (None, None) => self.check_cell(at).map(|()| self.flooded.listed_path(at)),
            _ => Ok(self.route(at, state)?.map(|route| route.path)),
        }
    }

    /// Towards goals: the cell and state one step along a cheapest route. `None` where the route
    /// ends, or there is none.
    pub fn next(&self, at: Position, state: Option<StateId>) -> Result<Option<Node>> {
        let core = self.towards_goals("the next step")?;
        match self.find(at, state)? {
            Known::Reached(node, _) => self.flooded.next(&core.context(1), &core.plan.table, node),
            Known::Searched(walk) => Ok(walk.nodes().get(1).copied()),
            Known::Unreached => {
                // A walker on its way does not pay for this cell as a start, so it may go further.
                let (task, charge) = (&self.flooded.task, core.grid.start_cost(at));
                if charge == 0.0 || task.max_cost == f64::INFINITY {
                    return Ok(None);
                }
                let walk = self.search(core, at, state, task.max_cost + charge)?;
                Ok(walk.and_then(|walk| walk.nodes().get(1).copied()))
            }
        }
    }

    /// A state that [`next`](Self::next) gave, as the rule describes it.
    pub fn describe(&self, state: StateId) -> Result<String> {
        Ok(self.asker.describe(&[state], &Watch::new(&Options::default()))?.remove(0).1)
    }

    /// How the search went.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    fn reached(&self) -> &(Vec<Position>, Vec<f64>) {
        let cells = (0..self.shape.0).flat_map(|row| (0..self.shape.1).map(move |col| (row, col)));
        self.reached.get_or_init(|| {
            cells.zip(self.field.iter().copied()).filter(|it| it.1.is_finite()).unzip()
        })
    }

    fn towards_goals(&self, what: &str) -> Result<&Core> {
        let core = self.core.as_deref().filter(|_| self.flood.side == End::Goal);
        core.ok_or_else(|| {
            Error::invalid(what, "asked of a search from starts", "a search towards goals")
        })
    }

    fn check_cell(&self, at: Position) -> Result<()> {
        let (rows, cols) = self.shape;
        if at.0 < rows && at.1 < cols {
            return Ok(());
        }
        let expected = format!("a cell of the {rows} x {cols} board");
        Err(Error::invalid("the cell asked about", format!("{at:?}"), expected))
    }

    fn find(&self, at: Position, state: Option<StateId>) -> Result<Known> {
        self.check_cell(at)?;
        let end = match (state, &self.core) {
            (Some(state), _) => return self.find_node(Node { at, state }),
            (None, Some(core)) => self.flooded.end_on(&core.context(1), &core.plan.table, at)?,
            (None, None) => self.flooded.listed_end(at),
        };
        Ok(end.map_or(Known::Unreached, |(node, cost)| Known::Reached(node, cost)))
    }

    fn find_node(&self, node: Node) -> Result<Known> {
        let core = self.towards_goals("a state")?;
        let max_cost = self.flooded.task.max_cost;
        // Where a lazy rule's steps were listed only so far, a label may miss a cheaper way.
        let is_sure = core.plan.lazy().is_none() || max_cost == f64::INFINITY;
        if !core.grid.can_enter(node.at) {
            return Ok(Known::Unreached);
        } else if let Some(label) = self.flooded.label(node).filter(|_| is_sure) {
            let cost = label + core.grid.start_cost(node.at);
            let is_reached = cost <= max_cost.min(f64::MAX);
            return Ok(if is_reached { Known::Reached(node, cost) } else { Known::Unreached });
        }
        let walk = self.search(core, node.at, Some(node.state), max_cost)?;
        Ok(walk.map_or(Known::Unreached, Known::Searched))
    }

    /// The route from a cell to the goals, by a search of its own.
    fn search(
        &self,
        core: &Core,
        at: Position,
        state: Option<StateId>,
        max_cost: f64,
    ) -> Result<Option<Walk>> {
        if core.is_outdated.load(Ordering::Relaxed) {
            return Err(Error::invalid("the kept search", "older than the board", "a new one"));
        }
        let task = &self.flooded.task;
        let task = Task { start_state: state.or(task.start_state), max_cost, ..task.clone() };
        Ok(core.route_from(&core.context(1), &task, at)?.0)
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reach({} cells)", self.cells().len())
    }
}
