//! Keywords, as the options of `wayfare-job`.

use numpy::{PyArray2, PyArrayMethods};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyTuple};
use wayfare::Position;
use wayfare_job::{Ends, Given, Spec};

use crate::map::Map;
use crate::values::{accepted, given, given_with};

/// The spec, with those of the keywords that are not `None`.
pub(crate) fn spec(mut spec: Spec, keywords: &Bound<PyDict>) -> PyResult<Spec> {
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        store(&mut spec, name.cast::<PyString>()?.to_str()?, &value)?;
    }
    Ok(spec)
}

pub(crate) fn store(spec: &mut Spec, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
    let option = wayfare_job::option(if name == "layers" { "layer" } else { name })
        .ok_or_else(|| PyKeyError::new_err(name.to_owned()))?;
    let given = match name {
        "from" | "to" | "via" => Given::List(ends(value)?.into_iter().map(Given::Ends).collect()),
        "links" => given_with(value, &|it| it.is_none().then_some(Given::Nothing))?,
        "elevation" | "layers" => given_with(value, &|it| {
            it.cast::<Map>().ok().map(|map| Given::Map(map.get().0.clone().into()))
        })?,
        "barrier" => given_with(value, &|it| {
            let text = it.cast::<PyBytes>().ok()?.as_bytes();
            Some(Given::GeoJson(String::from_utf8_lossy(text).into()))
        })?,
        _ => given(value)?,
    };
    accepted(option.store(spec, &given), || name, value)
}

/// An end for each of some [`cells`], or for each `(cells, cost)` of a list.
pub(crate) fn ends(given: &Bound<PyAny>) -> PyResult<Vec<Ends>> {
    let Ok(groups) = given.cast::<PyList>() else { return Ok(vec![Ends::Each(cells(given)?)]) };
    let group = |group: Bound<PyAny>| {
        let (listed, cost): (Bound<PyAny>, f64) = group.extract()?;
        Ok(Ends::Group(cells(&listed)?, cost))
    };
    groups.iter().map(group).collect()
}

/// The cells of a `(row, col)` tuple, or of an `(n, 2)` array of `uintp`.
pub(crate) fn cells(given: &Bound<PyAny>) -> PyResult<Vec<Position>> {
    if given.is_instance_of::<PyTuple>() {
        return Ok(vec![given.extract()?]);
    }
    let array = given.cast::<PyArray2<usize>>()?.try_readonly()?;
    Ok(array.as_array().outer_iter().map(|cell| (cell[0], cell[1])).collect())
}
