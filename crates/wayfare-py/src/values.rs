//! Python's plain values, as the readers of `wayfare-job` take them.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use wayfare_job::Given;
use wayfare_job::read::Parsed;

use crate::error::bad_input;

/// What a reader made of a value, or an exception that names both.
pub(crate) fn accepted<T, N: std::fmt::Display>(
    parsed: Parsed<T>,
    name: impl FnOnce() -> N,
    value: &Bound<PyAny>,
) -> PyResult<T> {
    parsed.map_err(|refusal| match refusal.is_mistyped {
        true => PyTypeError::new_err(format!("{}: {refusal}, not {}", name(), brief(value))),
        false => bad_input(format!("{} is {}; {refusal}", name(), brief(value))),
    })
}

/// The start of its `repr`. A list of links can have thousands.
fn brief(value: &Bound<PyAny>) -> String {
    const LONGEST: usize = 100;
    let mut text = format!("{value:?}");
    if let Some((end, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(end.., "...");
    }
    text
}

pub(crate) fn given(value: &Bound<PyAny>) -> PyResult<Given> {
    given_with(value, &|_| None)
}

/// The value, where `special` has the first say on it and on each of its parts.
pub(crate) fn given_with(
    value: &Bound<PyAny>,
    special: &dyn Fn(&Bound<PyAny>) -> Option<Given>,
) -> PyResult<Given> {
    // Among values, `None` is a cell that has none.
    if let Some(given) = special(value).or(value.is_none().then_some(Given::Number(f64::NAN))) {
        return Ok(given);
    }
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Given::Text(text.to_str()?.to_owned()));
    }
    if let Ok(mapping) = value.cast::<PyDict>() {
        return given_with(&mapping.items(), special);
    }
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let items = value.try_iter()?.map(|item| given_with(&item?, special));
        return items.collect::<PyResult<_>>().map(Given::List);
    }
    let path = |_| value.extract::<PathBuf>().map(|path| Given::Word(path.into()));
    Ok(value.extract().map(Given::Number).or_else(path).unwrap_or(Given::Other))
}

/// A cell's value. Text means what it does on the command line, so `"7"` is a number.
pub(crate) fn value<N: std::fmt::Display>(
    value: &Bound<PyAny>,
    name: impl FnOnce() -> N,
) -> PyResult<wayfare::Value> {
    accepted(wayfare_job::read::value(&given(value)?), name, value)
}
