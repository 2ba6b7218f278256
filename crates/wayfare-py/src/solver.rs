//! Solvers, and what they find.

use std::time::Instant;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfare::{End, Query, Route, Value};
use wayfare_io::Format;
use wayfare_job::{Job, Judge, LoadedRule, Maps, Notes, Picture, Source, Spec, Stats, json, read};

use crate::arguments::{self, cells};
use crate::arrays;
use crate::error::{Raise, bad_input, keyword, spelt, warn};
use crate::interrupt::{self, MONITOR};
use crate::map::Map;
use crate::rule;
use crate::values::{accepted, given};

/// Runs `work` without the GIL, and then gives its notes as warnings.
pub(crate) fn run<T: Send>(
    py: Python,
    work: impl FnOnce(&Notes) -> wayfare_job::Result<T> + Send,
) -> PyResult<T> {
    let notes = Notes::default();
    let outcome = interrupt::run(py, || work(&notes))?;
    notes.take().iter().try_for_each(|note| warn(py, note))?;
    outcome.map_err(Raise::raise)
}

pub(crate) fn compile(
    map: wayfare_io::Map,
    rule: LoadedRule,
    spec: &Spec,
    notes: &Notes,
) -> wayfare_job::Result<Job> {
    let maps = Maps::load(&Source::Map(map.into()), spec, 0, notes)?;
    Job::new(maps, rule, spec, Some(MONITOR.clone()), notes)
}

#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Solver {
    job: Box<Job>,
    spec: Spec,
    /// From loading the maps. They are not given as warnings, since a copy should not repeat them.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        map: &Map,
        rule: &Bound<PyAny>,
        settings: Option<&Bound<PyDict>>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Self> {
        let spec = arguments::spec(Spec::default(), keywords)?;
        check_characters(&map.0, &spec)?;
        let (notes, began) = (Notes::default(), Instant::now());
        let rule = LoadedRule(rule::load(rule, settings, &spec.layer_names())?, began.elapsed());
        let job = run(keywords.py(), |_| compile(map.0.clone(), rule, &spec, &notes))?;
        Ok(Self { job: job.into(), spec, notes: notes.take().iter().map(spelt).collect() })
    }

    /// The board with its weights, and any elevation.
    fn layers(&self) -> (Map, Option<Map>) {
        (Map(self.job.maps.map.clone()), self.job.maps.elevation.clone().map(Map))
    }

    fn route(&self, keywords: &Bound<PyDict>) -> PyResult<Option<Found>> {
        let (job, spec) = (&self.job, route_spec(self.spec.clone(), keywords)?);
        run(keywords.py(), |notes| job.route(&job.maps.query(&spec, notes)?, &spec, notes))
            .map(found)
    }

    /// A `Found`, `None` or an exception for each pair.
    fn routes(
        &self,
        pairs: Vec<(Bound<PyAny>, Bound<PyAny>)>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let (py, spec) = (keywords.py(), arguments::spec(self.spec.clone(), keywords)?);
        let query = |(from, to): &_| Ok(Query::between(cells(from)?, cells(to)?));
        let queries = pairs.iter().map(query).collect::<PyResult<Vec<_>>>()?;
        let outcome = |answer: wayfare_job::Result<_>| match answer {
            Ok(answer) => found(answer).into_py_any(py),
            Err(error) => Ok(error.raise().into_value(py).into_any()),
        };
        let answers = run(py, |notes| Ok(self.job.routes(queries, &spec, notes, |answer| answer)))?;
        answers.into_iter().map(outcome).collect()
    }

    fn field<'py>(&self, keywords: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, job, spec) =
            (keywords.py(), &self.job, arguments::spec(self.spec.clone(), keywords)?);
        let field = run(py, |notes| job.field(&job.maps.ends(End::Start, &spec)?, &spec, notes))?;
        field.costs.into_pyarray(py).reshape([job.maps.map.board.rows(), job.maps.map.board.cols()])
    }

    /// The comparison as JSON, and as a table.
    fn compare(&self, keywords: &Bound<PyDict>) -> PyResult<(String, String)> {
        let (job, spec) = (&self.job, arguments::spec(self.spec.clone(), keywords)?);
        run(keywords.py(), |notes| {
            let query = job.maps.query(&spec, notes)?;
            let comparison = job.compare(&query, &spec, false, notes)?;
            let mut terminal = wayfare_draw::Terminal::default();
            terminal.spell = keyword;
            let table = terminal.comparison(&job.scene(&query, None), &comparison);
            Ok((json::line(&json::comparison(&comparison, keyword)), table))
        })
    }
}

/// In Python a string looks like a list of symbols, which it is not taken for.
fn check_characters(map: &wayfare_io::Map, spec: &Spec) -> PyResult<()> {
    let mut named = spec.blocked.iter().chain(spec.weight.iter().map(|it| &it.0));
    named.try_for_each(|value| match value {
        Value::Symbol(word) if wayfare_job::parse_range(word).is_some() => Ok(()),
        Value::Symbol(word) if map.format == Format::Chars && word.chars().count() > 1 => {
            let cure = "a cell of this board holds one character, so list them";
            Err(bad_input(format!("no cell can hold {word:?}; {cure}")))
        }
        _ => Ok(()),
    })
}

pub(crate) fn route_spec(spec: Spec, keywords: &Bound<PyDict>) -> PyResult<Spec> {
    let spec = arguments::spec(spec, keywords)?;
    let runs_methods = spec.method.is_some() || spec.picture.as_ref().is_some_and(Picture::is_page);
    match spec.budget {
        Some(_) if !runs_methods => Err(bad_input("budget applies only with a method, or a page")),
        _ => Ok(spec),
    }
}

/// A route, whose parts become Python's objects only when they are asked for.
#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Found(Route, Stats);

pub(crate) fn found(answer: wayfare_job::Found) -> Option<Found> {
    Some(Found(answer.route?, answer.stats))
}

#[pymethods]
impl Found {
    fn cost(&self) -> f64 {
        self.0.cost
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

    /// The fields of Python's `Stats`, in order.
    fn stats(&self) -> (&str, &str, f64, f64, usize, u64) {
        let Stats { engine, reason, compile_ms, search_ms, states, expanded, .. } = self.1;
        (engine, reason, compile_ms, search_ms, states.unwrap_or(0), expanded)
    }
}

/// The board and the route of each case in a judge's input.
#[pyfunction]
pub(crate) fn solve(
    problem: &Bound<PyAny>,
    text: &str,
    keywords: &Bound<PyDict>,
) -> PyResult<Vec<(Map, Option<Found>)>> {
    let problem = accepted(read::choice(&given(problem)?), || "problem", problem)?;
    let (py, mut spec) = (keywords.py(), route_spec(Spec::default(), keywords)?);
    let judge = run(py, |notes| Judge::read(problem, "the input", text.as_bytes(), &spec, notes))?;
    let mut cases = judge.jobs(&spec, Some(MONITOR.clone()));
    let mut answers = Vec::new();
    while let Some((job, query)) = run(py, |_| cases.next().transpose())? {
        py.check_signals()?;
        let answer = run(py, |notes| job.route(&query, &spec, notes))?;
        answers.push((Map(job.maps.map), found(answer)));
        spec.picture = None;
    }
    Ok(answers)
}
