//! The built-in problems. A problem file runs in this interpreter, so `_problems.py` serves those.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfare::Query;
use wayfare_job::read::{self, Choice};
use wayfare_job::{Job, Judge, ProblemName, Spec};
use wayfare_lab::Problem;

use crate::arguments;
use crate::found::{Found, found};
use crate::interrupt::{MONITOR, run};
use crate::map::Map;
use crate::notes::Notes;
use crate::solver::{check_budget, compare};
use crate::values::{accepted, given};

/// Whether this names one of them, or a file whose text makes it a problem and not a map.
#[pyfunction]
pub(crate) fn is_problem(py: Python, name: PathBuf) -> PyResult<bool> {
    let is_file = || run(py, |notes| ProblemName::find(&name, &Spec::default(), notes));
    Ok(Problem::names().iter().any(|&it| name.as_os_str() == it) || is_file()?.is_some())
}

/// The board and the route of each case in a judge's input.
#[pyfunction]
pub(crate) fn solve(
    problem: &Bound<PyAny>,
    text: &str,
    keywords: &Bound<PyDict>,
) -> PyResult<Vec<(Map, Option<Found>)>> {
    let spec = arguments::spec(Spec::default(), keywords)?;
    check_budget(&spec)?;
    ask_each(problem, text, &spec, spec.clone(), |job, query, spec, notes| {
        let answer = job.route(query, spec, notes)?;
        Ok((Map(job.maps.map), found(answer)))
    })
}

/// The comparison on each case, as JSON and as a table.
#[pyfunction]
pub(crate) fn compare_cases(
    problem: &Bound<PyAny>,
    text: &str,
    keywords: &Bound<PyDict>,
) -> PyResult<Vec<(String, String)>> {
    let spec = arguments::spec(Spec::default(), keywords)?;
    ask_each(problem, text, &spec.for_comparison(), spec, |job, query, spec, notes| {
        compare(&job, query, spec, notes)
    })
}

fn ask_each<T: Send>(
    problem: &Bound<PyAny>,
    text: &str,
    to_compile: &Spec,
    mut spec: Spec,
    question: impl Fn(Job, &Query, &Spec, &Notes) -> wayfare_job::Result<T> + Sync,
) -> PyResult<Vec<T>> {
    let name = accepted(read::choice(&given(problem)?), || "problem", problem)?;
    let judge = run(problem.py(), |notes| {
        let problem = ProblemName::BuiltIn(name).load(to_compile, notes)?;
        Judge::read(&problem, "the input", text.as_bytes(), to_compile, notes)
    })?;
    let mut answers = Vec::new();
    for index in 0..judge.count() {
        problem.py().check_signals()?;
        answers.push(run(problem.py(), |notes| {
            let (job, query) = judge.job(index, Some(MONITOR.clone()), notes)?;
            question(job, &query, &spec, notes)
        })?);
        spec.picture = None;
    }
    Ok(answers)
}
