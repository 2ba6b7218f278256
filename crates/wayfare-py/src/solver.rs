//! Solvers, and the questions that they take.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use numpy::{IntoPyArray, PyArrayDyn, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfare::rule::oracle::StateId;
use wayfare_io::Format;
use wayfare_job::{Job, Maps, Source, Spec, json};

use crate::arguments::{self, cells, ends};
use crate::error::{bad_input, keyword, raise, spelt};
use crate::found::{self, Found, found};
use crate::interrupt::{self, MONITOR, run};
use crate::map::Map;
use crate::notes::Notes;
use crate::reach::Reach;
use crate::values::value;
use crate::{arrays, fork, rule};

type Grid<'py> = Bound<'py, PyArrayDyn<f64>>;

#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Solver {
    job: Box<RwLock<Job>>,
    spec: Spec,
    shape: Vec<usize>,
    format: Format,
    #[pyo3(get)]
    has_water: bool,
    /// From loading the maps. They are not given as warnings, since a copy should not repeat them.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Solver {
    /// One that `is_afloat` searches the water of a Moving AI map, and not its land.
    #[new]
    fn new(
        map: &Map,
        rule: &Bound<PyAny>,
        settings: Option<&Bound<PyDict>>,
        keywords: &Bound<PyDict>,
        is_afloat: bool,
    ) -> PyResult<Self> {
        let spec = arguments::spec(Spec::default(), keywords)?;
        wayfare_job::check_characters(map.0.format, &spec).map_err(raise)?;
        let (notes, rule) = (Notes::default(), rule::load(rule, settings, &spec.layer_names())?);
        let job = run(keywords.py(), |_| {
            let mut maps = Maps::load(&Source::Map(map.0.clone().into()), &spec, 0, &notes)?;
            if is_afloat {
                maps.take_to_water(&spec);
            }
            Job::new(maps, rule, &spec, Some(MONITOR.clone()), &notes)
        })?;
        let (shape, format) = (arrays::shape(&map.0.board), map.0.format);
        let (has_water, notes) =
            (job.maps.has_water(&spec), notes.0.take().iter().map(spelt).collect());
        Ok(Self { job: RwLock::new(job).into(), spec, shape, format, has_water, notes })
    }

    /// The board with its weights, and any elevation.
    fn layers(&self, py: Python) -> (Map, Option<Map>) {
        py.detach(|| {
            let maps = &self.job().maps;
            (Map(maps.map.clone()), maps.elevation.clone().map(Map))
        })
    }

    /// Each change is some cells, and their new value.
    fn update(&self, py: Python, changes: Vec<(Bound<PyAny>, Bound<PyAny>)>) -> PyResult<()> {
        if interrupt::is_in_call() {
            return Err(bad_input(
                "a rule cannot update a board: its own search would have to end",
            ));
        }
        let mut all = Vec::new();
        for (listed, given) in &changes {
            let value = value(given, || "a cell's new value")?;
            wayfare_job::check_character(self.format, &value).map_err(raise)?;
            all.extend(cells(listed)?.into_iter().map(|at| (at, value.clone())));
        }
        let job = || self.job.write().unwrap_or_else(PoisonError::into_inner);
        run(py, |_| fork::unforked(|| job().update(&all, &self.spec)))
    }

    fn begins_afloat(&self, keywords: &Bound<PyDict>) -> PyResult<bool> {
        self.ask(keywords, |job, spec, _| Ok(job.maps.begins_afloat(spec)))
    }

    fn state_named(&self, py: Python, name: &str) -> PyResult<StateId> {
        run(py, |_| Ok(self.job().solver().state_named(name)?))
    }

    fn route(&self, keywords: &Bound<PyDict>) -> PyResult<Option<Found>> {
        let spec = arguments::spec(self.spec.clone(), keywords)?;
        check_budget(&spec)?;
        let route = |job: &Job, notes: &Notes| job.route(&job.query(&spec, notes)?, &spec, notes);
        run(keywords.py(), |notes| route(&self.job(), notes)).map(found)
    }

    /// A `Found`, `None` or an exception for each pair.
    fn routes(
        &self,
        pairs: Vec<(Bound<PyAny>, Bound<PyAny>)>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let py = keywords.py();
        let pair = |(from, to): &_| Ok((ends(from)?, ends(to)?));
        let pairs = pairs.iter().map(pair).collect::<PyResult<Vec<_>>>()?;
        let answers = self.ask(keywords, |job, spec, notes| {
            let queries =
                pairs.into_iter().map(|(from, to)| job.maps.between(&from, &to, spec, notes));
            let queries = queries.collect::<wayfare_job::Result<Vec<_>>>()?;
            Ok(job.routes(queries, spec, notes, |answer| answer))
        })?;
        let outcome = |answer: wayfare_job::Result<_>| match answer {
            Ok(answer) => found(answer).into_py_any(py),
            Err(error) => Ok(raise(error).into_value(py).into_any()),
        };
        answers.into_iter().map(outcome).collect()
    }

    fn field<'py>(&self, keywords: &Bound<'py, PyDict>) -> PyResult<Grid<'py>> {
        self.ask(keywords, Job::field)?.costs.into_pyarray(keywords.py()).reshape(&*self.shape)
    }

    fn corridor<'py>(&self, keywords: &Bound<'py, PyDict>) -> PyResult<Grid<'py>> {
        let found = self.ask(keywords, |job, spec, notes| {
            job.corridor(&job.query(spec, notes)?, spec, notes)
        })?;
        found.costs.into_pyarray(keywords.py()).reshape(&*self.shape)
    }

    fn matrix<'py>(&self, keywords: &Bound<'py, PyDict>) -> PyResult<Grid<'py>> {
        let matrix = self.ask(keywords, Job::matrix)?;
        let shape = matrix.names.map(|ends| ends.len());
        matrix.costs.into_pyarray(keywords.py()).reshape(&shape[..])
    }

    fn reach(&self, keywords: &Bound<PyDict>) -> PyResult<Reach> {
        let (reach, stats) = self.ask(keywords, Job::reach)?;
        Ok(Reach { reach: reach.into(), stats: found::stats(stats) })
    }

    fn compare(&self, keywords: &Bound<PyDict>) -> PyResult<(String, String)> {
        self.ask(keywords, |job, spec, notes| compare(job, &job.query(spec, notes)?, spec, notes))
    }
}

impl Solver {
    /// Call it only without the GIL, which a search that holds this lock may need for its rule.
    pub(crate) fn job(&self) -> RwLockReadGuard<'_, Job> {
        self.job.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn cols(&self) -> usize {
        self.shape[self.shape.len() - 1]
    }

    fn ask<T: Send>(
        &self,
        keywords: &Bound<PyDict>,
        question: impl FnOnce(&Job, &Spec, &Notes) -> wayfare_job::Result<T> + Send,
    ) -> PyResult<T> {
        let spec = arguments::spec(self.spec.clone(), keywords)?;
        run(keywords.py(), |notes| question(&self.job(), &spec, notes))
    }
}

/// The comparison as JSON, and as a table.
pub(crate) fn compare(
    job: &Job,
    query: &wayfare::Query,
    spec: &Spec,
    notes: &Notes,
) -> wayfare_job::Result<(String, String)> {
    let comparison = job.compare(query, spec, false, notes)?;
    let mut terminal = wayfare_draw::Terminal::default();
    terminal.spell = keyword;
    let table = terminal.comparison(&job.scene(query, None), &comparison);
    Ok((json::line(&json::comparison(&comparison, &job.maps.map.board, keyword)), table))
}

/// Refuses a budget for a route that runs no textbook method.
pub(crate) fn check_budget(spec: &Spec) -> PyResult<()> {
    match spec.has_idle_budget() {
        true => Err(bad_input("budget applies only with a method, or a page")),
        false => Ok(()),
    }
}
