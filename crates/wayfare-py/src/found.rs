//! A route, whose parts become Python's objects only when they are asked for.

use std::sync::LazyLock;

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;
use wayfare::rules::Plain;
use wayfare::{Board, Position, Route};

use crate::arrays;
use crate::error::{bad_input, raise};

/// The fields of Python's `Stats`, in order.
pub(crate) type Stats = (String, String, f64, f64, usize, u64);
/// A step that crosses an edge that wraps, with its move.
type Wrap = (usize, (i32, i32, i32));
/// The fields of a [`Route`], for a pickle.
type Parts = (f64, Vec<Position>, Vec<String>, Vec<f64>, bool, Vec<usize>, Vec<Wrap>);

#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Found {
    pub(crate) route: Route,
    #[pyo3(get)]
    pub(crate) stats: Stats,
}

pub(crate) fn found(answer: wayfare_job::Found) -> Option<Found> {
    Some(Found { route: answer.route?, stats: stats(answer.stats) })
}

pub(crate) fn stats(stats: wayfare_job::Stats) -> Stats {
    let wayfare_job::Stats { engine, reason, compile_ms, search_ms, states, expanded, .. } = stats;
    (engine.into(), reason.into(), compile_ms, search_ms, states.unwrap_or(0), expanded)
}

#[pymethods]
impl Found {
    #[new]
    fn unpickled(parts: Parts, stats: Stats) -> PyResult<Self> {
        /// A route to fill in. Only a search can make one.
        static BLANK: LazyLock<wayfare::Result<Option<Route>>> =
            LazyLock::new(|| wayfare::route(Board::from_chars(".")?, Plain, (0, 0), (0, 0)));
        let mut route = BLANK.clone().map_err(raise)?.ok_or_else(|| bad_input("no route"))?;
        let (states, wraps);
        (route.cost, route.path, states, route.step_costs, route.reached, route.links, wraps) =
            parts;
        route.states = states.into_iter().collect();
        route.wraps = wraps.into_iter().map(|(step, offset)| (step, offset.into())).collect();
        Ok(Self { route, stats })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Parts, Stats)) {
        let Route { cost, path, states, step_costs, reached, links, wraps, .. } =
            self.route.clone();
        let states = states.iter().map(String::from).collect();
        let wraps = wraps.iter().map(|&(step, it)| (step, (it.floors, it.rows, it.cols))).collect();
        let parts = (cost, path, states, step_costs, reached, links, wraps);
        (py.get_type::<Self>(), (parts, self.stats.clone()))
    }

    fn cost(&self) -> f64 {
        self.route.cost
    }

    fn reached(&self) -> bool {
        self.route.reached
    }

    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<isize>>> {
        arrays::of_cells(py, &self.route.path)
    }

    fn descriptions(&self) -> Vec<&str> {
        self.route.states.iter().collect()
    }

    fn state_ids(&self) -> &[u32] {
        self.route.states.ids()
    }

    fn step_costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, &self.route.step_costs)
    }

    fn links(&self) -> &[usize] {
        &self.route.links
    }

    fn wraps(&self) -> Vec<usize> {
        self.route.wraps.iter().map(|&(step, _)| step).collect()
    }
}
