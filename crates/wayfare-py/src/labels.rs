//! Searches below the job's questions, for `wayfare.dask.field` and `wayfare.skimage`.
//!
//! A cell crosses as its index, row by row.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use wayfare::graph::Node;
use wayfare::rule::oracle::StateId;
use wayfare::{Error, Flood, Move, Moves, Position, Query};

use crate::interrupt::run;
use crate::solver::Solver;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// Cells, states and costs.
type Labels<'py> = (Column<'py, usize>, Column<'py, StateId>, Column<'py, f64>);

/// What `MCP.find_costs` gives for a cell that has no last move.
const NO_MOVE: i16 = -2;

/// The most rows or columns that a move goes, and whether the rows and the columns wrap.
#[pyfunction]
pub(crate) fn stride(py: Python, solver: &Solver) -> (u32, (bool, bool)) {
    py.detach(|| {
        let job = solver.job();
        let options = job.solver().options();
        let longest = |&(rows, cols): &Move| rows.unsigned_abs().max(cols.unsigned_abs());
        let longest = match &options.moves {
            Some(Moves::List(moves)) => moves.iter().map(longest).max().unwrap_or(0),
            Some(Moves::Sixteen | Moves::Knight) => 2,
            _ => 1,
        };
        (longest, (options.wrap.rows, options.wrap.cols))
    })
}

/// How a route shows each state that compiling met, by number.
#[pyfunction]
pub(crate) fn state_names(py: Python, solver: &Solver) -> Vec<String> {
    py.detach(|| {
        let job = solver.job();
        let graph = job.solver().graph();
        let names = (0..).map_while(|state| graph.describe(Node { at: (0, 0), state }).ok());
        names.map(|name| name.to_string()).collect()
    })
}

/// The labels with which a search from these starts begins. `None` if all are blocked.
#[pyfunction]
pub(crate) fn first_labels<'py>(
    py: Python<'py>,
    solver: &Solver,
    cells: PyReadonlyArray1<usize>,
    costs: Vec<f64>,
    state: Option<StateId>,
) -> PyResult<Option<Labels<'py>>> {
    let mut query = Query::between(positions(solver, &cells), []);
    (query.start_costs, query.start_state) = (costs, state);
    let labels = run(py, |_| match solver.job().solver().graph().starts(&query) {
        Err(Error::Blocked { .. }) => Ok(None),
        labels => Ok(Some(labels?)),
    })?;
    Ok(labels.map(|labels| columns(py, solver, &labels)))
}

/// The field of a search that goes on from labels, and its own labels on the `watched` cells.
#[pyfunction]
pub(crate) fn resume<'py>(
    py: Python<'py>,
    solver: &Solver,
    seeds: (PyReadonlyArray1<usize>, PyReadonlyArray1<StateId>, PyReadonlyArray1<f64>),
    watched: PyReadonlyArray1<usize>,
    max_cost: Option<f64>,
) -> PyResult<(Column<'py, f64>, Labels<'py>)> {
    let (cells, states, costs) = (positions(solver, &seeds.0), seeds.1.as_array(), seeds.2);
    let nodes = cells.into_iter().zip(states).map(|(at, &state)| Node { at, state });
    let seeds: Vec<_> = nodes.zip(costs.as_array().iter().copied()).collect();
    let watched = positions(solver, &watched);
    let (field, labels) =
        run(py, |_| Ok(solver.job().solver().resume(&seeds, &watched, max_cost)?))?;
    Ok((field.into_pyarray(py), columns(py, solver, &labels)))
}

/// The field from some starts, and for each cell the index in `moves` of the move that enters it.
#[pyfunction]
pub(crate) fn last_moves<'py>(
    py: Python<'py>,
    solver: &Solver,
    starts: PyReadonlyArray1<usize>,
    start_costs: Vec<f64>,
    moves: Vec<Move>,
) -> PyResult<(Column<'py, f64>, Column<'py, i16>)> {
    let mut flood = Flood::from_starts(positions(solver, &starts));
    (flood.end_costs, flood.direction) = (start_costs, true);
    let (costs, indices) = run(py, |_| {
        let field = solver.job().solver().flood(&flood)?;
        let index = |(rows, cols): Move| moves.iter().position(|&it| it == (-rows, -cols));
        let ways_back = field.direction.into_iter();
        let indices = ways_back.map(|back| back.and_then(index).map_or(NO_MOVE, |it| it as i16));
        Ok((field.costs, indices.collect::<Vec<_>>()))
    })?;
    Ok((costs.into_pyarray(py), indices.into_pyarray(py)))
}

fn positions(solver: &Solver, cells: &PyReadonlyArray1<usize>) -> Vec<Position> {
    let cols = solver.cols();
    cells.as_array().iter().map(|cell| (cell / cols, cell % cols)).collect()
}

fn columns<'py>(py: Python<'py>, solver: &Solver, labels: &[(Node, f64)]) -> Labels<'py> {
    let (nodes, cols) = (|| labels.iter().map(|it| it.0), solver.cols());
    (
        PyArray1::from_iter(py, nodes().map(|Node { at, .. }| at.0 * cols + at.1)),
        PyArray1::from_iter(py, nodes().map(|node| node.state)),
        PyArray1::from_iter(py, labels.iter().map(|it| it.1)),
    )
}
