//! The commonest call, in one trip: rows of numbers, a cell or none for each end, and a built-in
//! rule.
//!
//! On a small board, settling arguments in Python takes as long as the search. Anything that needs
//! settling, or is wrong, is declined and takes the usual way, so the two cannot disagree.

use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use wayfare::Board;
use wayfare_io::Format;
use wayfare_job::{Ends, Job, LoadedRule, Maps, Source, Spec};

use crate::found::{Found, found};
use crate::interrupt::{MONITOR, run};
use crate::map::Map;
use crate::{arguments, arrays, rule};

/// The board and its route, or `None` if the call is declined.
#[pyfunction]
pub(crate) fn shortcut(
    board: &Bound<PyAny>,
    start: &Bound<PyAny>,
    goal: &Bound<PyAny>,
    keywords: &Bound<PyDict>,
) -> PyResult<Option<(Map, Option<Found>)>> {
    let settled = || {
        let (rule, mut spec) = rule_and_spec(keywords)?;
        (spec.from, spec.to) = (end(start)?, end(goal)?);
        Some((numbers(board, spec.max_memory())?, rule, spec))
    };
    let Some((board, rule, spec)) = settled() else { return Ok(None) };
    run(start.py(), |notes| {
        let source = Source::Map(wayfare_io::Map::new(board, Format::Npy).into());
        let maps = Maps::load(&source, &spec, 0, notes)?;
        let job = Job::new(maps, rule, &spec, Some(MONITOR.clone()), notes)?;
        let answer = job.route(&job.query(&spec, notes)?, &spec, notes)?;
        Ok(Some((Map(job.maps.map), found(answer))))
    })
}

fn end(given: &Bound<PyAny>) -> Option<Vec<Ends>> {
    if given.is_none() {
        return Some(Vec::new());
    }
    let is_row = given.is_exact_instance_of::<PyTuple>() || given.is_exact_instance_of::<PyList>();
    let indices: [Bound<PyAny>; 2] = is_row.then(|| given.extract().ok())??;
    let [row, col] = indices.map(|it| it.cast_exact::<PyInt>().ok()?.extract().ok());
    Some(vec![Ends::Each(vec![(row?, col?)])])
}

fn numbers(given: &Bound<PyAny>, max_memory: u64) -> Option<Board> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if is_list_of(given, |row| is_list_of(row, is_number)) {
        let array = AS_ARRAY.import(given.py(), "numpy", "asarray").ok()?.call1((given,)).ok()?;
        return numbers(&array, max_memory);
    }
    let array = given.cast_exact::<PyUntypedArray>().ok()?;
    array.is_aligned().then(|| arrays::board(given, max_memory).ok())?
}

fn rule_and_spec(keywords: &Bound<PyDict>) -> Option<(LoadedRule, Spec)> {
    let (mut spec, mut name, mut settings) = (Spec::default(), None, None);
    for (keyword, given) in keywords {
        match keyword.cast::<PyString>().ok()?.to_str().ok()? {
            "rule" => name = Some(given.cast_into_exact::<PyString>().ok()?),
            "settings" => settings = Some(given.cast_into_exact::<PyDict>().ok()?),
            "budget" | "from_xy" | "to_xy" | "via" | "via_xy" | "start_state" => return None,
            option if is_simple(&given) || option == "blocked" && is_list_of(&given, is_number) => {
                arguments::store(&mut spec, option, &given).ok()?;
            }
            _ => return None,
        }
    }
    let name = name.as_ref().map_or(Ok("plain"), |name| name.to_str()).ok()?;
    Some((rule::built_in(name, settings.as_ref()).ok()?, spec))
}

fn is_simple(given: &Bound<PyAny>) -> bool {
    is_number(given)
        || given.is_exact_instance_of::<PyString>()
        || given.is_exact_instance_of::<PyBool>()
}

fn is_number(given: &Bound<PyAny>) -> bool {
    given.is_exact_instance_of::<PyInt>() || given.is_exact_instance_of::<PyFloat>()
}

fn is_list_of(given: &Bound<PyAny>, is_item: fn(&Bound<PyAny>) -> bool) -> bool {
    given.cast_exact::<PyList>().is_ok_and(|items| items.iter().all(|item| is_item(&item)))
}
