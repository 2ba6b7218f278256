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
        let name = name.cast::<PyString>()?.to_str()?;
        let option = wayfare_job::option(if name == "layers" { "layer" } else { name })
            .ok_or_else(|| PyKeyError::new_err(name.to_owned()))?;
        let given = match value.cast::<Map>() {
            Ok(map) => of_map(map),
            _ if name == "layers" => layers(&value)?,
            _ if name == "barrier" && value.is_instance_of::<PyList>() => {
                Given::List(value.try_iter()?.map(|it| barrier(&it?)).collect::<PyResult<_>>()?)
            }
            _ if name == "links" => given_with(&value, &Given::Nothing)?,
            _ if matches!(name, "from" | "to" | "via") => {
                Given::List(ends(&value)?.into_iter().map(Given::Ends).collect())
            }
            _ => given(&value)?,
        };
        accepted(option.store(&mut spec, &given), || name, &value)?;
    }
    Ok(spec)
}

fn of_map(map: &Bound<Map>) -> Given {
    Given::Map(map.get().0.clone().into())
}

/// A path, or the bytes of GeoJSON.
fn barrier(value: &Bound<PyAny>) -> PyResult<Given> {
    match value.cast::<PyBytes>() {
        Ok(text) => Ok(Given::GeoJson(String::from_utf8_lossy(text.as_bytes()).into())),
        Err(_) => given(value),
    }
}

/// A dict of maps by name.
fn layers(value: &Bound<PyAny>) -> PyResult<Given> {
    let Ok(layers) = value.cast::<PyDict>() else { return Ok(Given::Other) };
    let pair =
        |(name, map): (_, Bound<PyAny>)| Ok(Given::List(vec![given(&name)?, of_map(map.cast()?)]));
    layers.iter().map(pair).collect::<PyResult<_>>().map(Given::List)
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
