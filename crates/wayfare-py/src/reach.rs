//! A search that is kept.

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use wayfare::Position;
use wayfare::rule::oracle::StateId;

use crate::arrays;
use crate::found::{Found, Stats};
use crate::interrupt::run;

#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Reach {
    pub(crate) reach: Box<wayfare::Reach>,
    #[pyo3(get)]
    pub(crate) stats: Stats,
}

// A method that takes a state may have to ask the rule, so it lets go of the GIL.
#[pymethods]
impl Reach {
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<isize>>> {
        arrays::of_cells(py, self.reach.cells())
    }

    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, self.reach.costs())
    }

    fn nearest<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<isize>>> {
        let nearest = run(py, |_| Ok(self.reach.nearest()?))?;
        Ok(PyArray1::from_iter(py, nearest.iter().map(|&it| it as isize)))
    }

    fn cost(&self, py: Python, at: Position, state: Option<StateId>) -> PyResult<Option<f64>> {
        run(py, |_| Ok(self.reach.cost(at, state)?))
    }

    fn route(&self, py: Python, at: Position, state: Option<StateId>) -> PyResult<Option<Found>> {
        let route = run(py, |_| Ok(self.reach.route(at, state)?))?;
        Ok(route.map(|route| Found { route, stats: self.stats.clone() }))
    }

    fn next(
        &self,
        py: Python,
        at: Position,
        state: Option<StateId>,
    ) -> PyResult<Option<(Position, StateId)>> {
        Ok(run(py, |_| Ok(self.reach.next(at, state)?))?.map(|node| (node.at, node.state)))
    }

    fn describe(&self, py: Python, state: StateId) -> PyResult<String> {
        run(py, |_| Ok(self.reach.describe(state)?))
    }
}
