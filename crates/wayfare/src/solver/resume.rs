//! A search that goes on from labels, so that a board too large for one machine can go by parts.

use super::Solver;
use crate::grid::MAX_MAGNITUDE;
use crate::node::{Node, Seed};
use crate::search::Task;
use crate::{Error, Position, Result};

/// Nodes, each with the cost of a way to it.
type Labels = Vec<(Node, f64)>;

impl Solver {
    /// The cost of each cell, row by row, for walkers who set out from these nodes at these costs,
    /// and the label of each node that they reach on the `watched` cells. The first nodes of a
    /// search are those of [`Graph::starts`](crate::graph::Graph::starts).
    ///
    /// ```
    /// use wayfare::{Board, Options, Query, Solver, rules::BreakWalls};
    ///
    /// let solver = Solver::new(Board::from_chars(".#.#.")?, BreakWalls::default(), Options::default())?;
    /// let starts = solver.graph().starts(&Query::new((0, 0), (0, 0)))?;
    /// let (_, labels) = solver.resume(&starts, &[(0, 2)], None)?;
    /// let (costs, _) = solver.resume(&labels, &[], None)?;
    /// assert_eq!((costs[2], costs[4]), (2.0, f64::INFINITY));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route), or if the rule did not compile to a table with these states.
    pub fn resume(
        &self,
        labels: &[(Node, f64)],
        watched: &[Position],
        max_cost: Option<f64>,
    ) -> Result<(Vec<f64>, Labels)> {
        let (core, board) = (&*self.core, self.board());
        let is_good = |&(Node { at, .. }, cost): &(Node, f64)| {
            board.contains(at) && core.grid.can_enter(at) && (0.0..=MAX_MAGNITUDE).contains(&cost)
        };
        if let Some((node, cost)) = labels.iter().find(|it| !is_good(it)) {
            let found = format!("{cost} on {}", board.name_of(node.at));
            return Err(Error::invalid("a label", found, "0 or more, on an open cell"));
        }
        let task = Task::resumed(max_cost)?;
        let labels = labels.iter().filter(|it| it.1 <= task.max_cost);
        let seeds = labels.map(|&(node, cost)| Seed { node, cost }).collect();
        let cx = core.context_beside(8)?;
        let flooded = core.plan.resume(&cx, task, seeds)?;

        let mut costs = vec![0.0; board.area() as usize];
        flooded.costs(&cx, &core.plan.table, &mut costs)?;
        let watched = watched.iter().filter(|&&at| board.contains(at));
        let labels = watched.flat_map(|&at| flooded.labels_on(at)).collect();
        flooded.release(&cx);
        Ok((costs, labels))
    }
}
