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
        true => PyTypeError::new_err(format!("{}: {refusal}, not {value:?}", name())),
        false => bad_input(format!("{} is {value:?}; {refusal}", name())),
    })
}

pub(crate) fn given(value: &Bound<PyAny>) -> PyResult<Given> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Given::Text(text.to_str()?.to_owned()));
    }
    if let Ok(mapping) = value.cast::<PyDict>() {
        return given(&mapping.items());
    }
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return value
            .try_iter()?
            .map(|item| given(&item?))
            .collect::<PyResult<_>>()
            .map(Given::List);
    }
    // Among values, `None` is a cell that has none.
    let number = if value.is_none() { Ok(f64::NAN) } else { value.extract() };
    let path = |_| value.extract::<PathBuf>().map(|path| Given::Word(path.into()));
    Ok(number.map(Given::Number).or_else(path).unwrap_or(Given::Other))
}

/// A cell's value. Text means what it does on the command line, so `"7"` is a number.
pub(crate) fn value<N: std::fmt::Display>(
    value: &Bound<PyAny>,
    name: impl FnOnce() -> N,
) -> PyResult<wayfare::Value> {
    accepted(wayfare_job::read::value(&given(value)?), name, value)
}
