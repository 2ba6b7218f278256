//! A board and a rule seen as a graph, for search methods of your own.

use std::iter;
use std::sync::Arc;

use crate::compile::Table;
use crate::context::Context;
pub use crate::node::Node;
use crate::node::Terminal;
use crate::search::{Task, Walk};
use crate::{End, Position, Query, Result, Route};

/// The nodes and steps of a [`Solver`](crate::Solver), worked out on demand.
///
/// Methods that take a node expect one that this graph gave out. They fail if the rule does, or if
/// the solver's timeout, which runs from when the graph was made, ends.
///
/// ```
/// use wayfare::{Board, Options, Query, Solver, rules::Plain};
///
/// let solver = Solver::new(Board::from_chars("12\n#4")?, Plain, Options::default())?;
/// let mut graph = solver.graph();
/// let (start, _) = graph.starts(&Query::new((0, 0), (1, 1)))?[0];
/// let steps = graph.steps(start)?;
/// assert_eq!((steps.len(), steps[0].0.at, steps[0].1), (1, (0, 1), 2.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
pub struct Graph<'a> {
    pub(crate) cx: Context<'a>,
    pub(crate) table: Table,
    /// Those of the latest query.
    pub(crate) start_costs: Vec<Terminal>,
}

#[allow(clippy::missing_errors_doc)]
impl Graph<'_> {
    /// The nodes where a route may begin, each with what it has paid.
    pub fn starts(&mut self, query: &Query) -> Result<Vec<(Node, f64)>> {
        let task = Task::before_goals(self.cx.grid, query)?;
        let starts = self.table.starts(&self.cx, &task.starts, task.start_state)?;
        self.start_costs = task.starts;
        Ok(starts.iter().map(|start| (start.node, start.cost)).collect())
    }

    /// The open cells where a route may end, sorted.
    pub fn goals(&self, query: &Query) -> Result<Vec<Position>> {
        self.cx.grid.open_ends(&query.goals, End::Goal)
    }

    /// The nodes one step away, each with the step's price, in the order of the moves, and then
    /// of the links.
    pub fn steps(&mut self, from: Node) -> Result<Vec<(Node, f64)>> {
        self.check(from)?;
        self.cx.watch.count(1)?;
        let mut steps = Vec::new();
        self.table.expand(&self.cx, from, iter::empty, &mut steps)?;
        Ok(steps)
    }

    /// Whether the rule lets a route end on this node.
    pub fn accepts(&mut self, node: Node) -> Result<bool> {
        self.check(node)?;
        self.table.accepts(&self.cx, node)
    }

    /// The node's state, as the rule describes it.
    pub fn describe(&self, node: Node) -> Result<Arc<str>> {
        self.check(node)?;
        Ok(self.cx.asker.describe(&[node.state], &self.cx.watch)?.remove(0).1.into())
    }

    /// The route through these nodes, each of which must be one step from the last.
    pub fn route(&mut self, nodes: &[Node]) -> Result<Route> {
        nodes.iter().try_for_each(|&node| self.check(node))?;
        let walk = Walk::through(&self.cx, &mut self.table, &self.start_costs, nodes.to_vec())?;
        walk.into_route(Some(self.cx.grid), self.cx.asker, &self.cx.watch)
    }

    fn check(&self, node: Node) -> Result<()> {
        if self.cx.grid.board.contains(node.at) && (node.state as usize) < self.table.states() {
            Ok(())
        } else {
            Err(crate::Error::invalid("a node", format!("{node:?}"), "one that the graph gave out"))
        }
    }
}
