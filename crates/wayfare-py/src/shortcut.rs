//! The commonest call, in one trip: rows of numbers, a cell or none for each end, and a built-in
//! rule.
//!
//! On a small board, settling arguments in Python takes as long as the search. Anything that needs
//! settling, or is wrong, is declined and takes the usual way, so the two cannot disagree.

use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use wayfare::Board;
use wayfare_io::Format;
use wayfare_job::{Ends, LoadedRule, Spec};

use crate::error::Raise;
use crate::found::{Found, found};
use crate::interrupt::run;
use crate::map::Map;
use crate::solver::{compile, route_spec};
use crate::{arrays, rule};

/// The board and its route, or `None` if the call is declined.
#[pyfunction]
pub(crate) fn shortcut(
    board: &Bound<PyAny>,
    start: &Bound<PyAny>,
    goal: &Bound<PyAny>,
    keywords: &Bound<PyDict>,
) -> PyResult<Option<(Map, Option<Found>)>> {
    let settled = || {
        let (rule, mut spec) = rule_and_spec(keywords).ok()??;
        (spec.from, spec.to) = (end(start)?, end(goal)?);
        Some((numbers(board, spec.max_memory())?, rule, spec))
    };
    let Some((board, rule, spec)) = settled() else { return Ok(None) };
    run(start.py(), |notes| {
        let job = compile(wayfare_io::Map::new(board, Format::Npy), rule, &spec, notes)?;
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
    if is_list_of(given, |row| is_list_of(row, is_number)) {
        let array = given.py().import("numpy").ok()?.call_method1("asarray", (given,)).ok()?;
        return numbers(&array, max_memory);
    }
    let array = given.cast_exact::<PyUntypedArray>().ok()?;
    array.is_aligned().then(|| arrays::board(given, max_memory).ok())?
}

fn rule_and_spec(keywords: &Bound<PyDict>) -> PyResult<Option<(LoadedRule, Spec)>> {
    let (rest, mut name, mut settings) = (PyDict::new(keywords.py()), None, None);
    for (keyword, given) in keywords {
        match keyword.cast::<PyString>()?.to_str()? {
            "rule" if given.is_exact_instance_of::<PyString>() => name = Some(given),
            "settings" => settings = Some(given.cast_into_exact::<PyDict>()?),
            "rule" | "from_xy" | "to_xy" | "via" | "via_xy" | "start_state" => return Ok(None),
            "blocked" if is_list_of(&given, is_number) => rest.set_item(keyword, given)?,
            _ if is_simple(&given) => rest.set_item(keyword, given)?,
            _ => return Ok(None),
        }
    }
    let rule = match (name, settings) {
        (None, None) => wayfare_job::built_in("plain", &[]).map_err(Raise::raise)?,
        (None, Some(_)) => return Ok(None),
        (Some(name), settings) => rule::load(&name, settings.as_ref(), &[])?,
    };
    Ok(Some((rule, route_spec(Spec::default(), &rest)?)))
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
