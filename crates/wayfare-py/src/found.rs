//! A route, whose parts become Python's objects only when they are asked for.

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use wayfare::Route;
use wayfare_job::Stats;

use crate::arrays;
use crate::drawing::profile;
use crate::map::Map;

#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Found(pub(crate) Route, pub(crate) Stats);

pub(crate) fn found(answer: wayfare_job::Found) -> Option<Found> {
    Some(Found(answer.route?, answer.stats))
}

#[pymethods]
impl Found {
    fn cost(&self) -> f64 {
        self.0.cost
    }

    fn reached(&self) -> bool {
        self.0.reached
    }

    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<isize>>> {
        arrays::of_cells(py, &self.0.path)
    }

    fn descriptions(&self) -> Vec<&str> {
        self.0.states.iter().collect()
    }

    fn state_ids(&self) -> &[u32] {
        self.0.states.ids()
    }

    fn step_costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, &self.0.step_costs)
    }

    fn links(&self) -> Vec<usize> {
        self.0.links.clone()
    }

    fn wraps(&self) -> Vec<Wrapped> {
        self.0.wraps.iter().map(|&(step, it)| (step, (it.floors, it.rows, it.cols))).collect()
    }

    /// Each figure of the summary, with its name.
    fn summary(&self, map: &Map, elevation: Option<&Map>) -> Vec<(&'static str, f64)> {
        profile(&self.0, map, elevation).summary().figures().collect()
    }

    fn stats(&self) -> StatsFields {
        fields(self.1)
    }
}

/// A step that crosses an edge that wraps, with its move.
pub(crate) type Wrapped = (usize, (i32, i32, i32));

/// The fields of Python's `Stats`, in order.
pub(crate) type StatsFields = (&'static str, &'static str, f64, f64, usize, u64);

pub(crate) fn fields(stats: Stats) -> StatsFields {
    let Stats { engine, reason, compile_ms, search_ms, states, expanded, .. } = stats;
    (engine, reason, compile_ms, search_ms, states.unwrap_or(0), expanded)
}
