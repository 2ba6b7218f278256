//! Keywords, as the options of `wayfare-job`.

use numpy::{PyArray2, PyArrayMethods};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use wayfare::Position;
use wayfare_job::{Given, Spec};

use crate::map::Map;
use crate::values::{accepted, given};

/// The spec, with those of the keywords that are not `None`.
pub(crate) fn spec(mut spec: Spec, keywords: &Bound<PyDict>) -> PyResult<Spec> {
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        let name = name.cast::<PyString>()?.to_str()?;
        let option = wayfare_job::option(if name == "layers" { "layer" } else { name })
            .ok_or_else(|| PyKeyError::new_err(name.to_owned()))?;
        let given = match value.cast::<Map>() {
            Ok(map) => of_map(map),
            _ if matches!(name, "from" | "to") => Given::Cells(cells(&value)?),
            _ if name == "layers" => layers(&value)?,
            _ => given(&value)?,
        };
        accepted(option.store(&mut spec, &given), || name, &value)?;
    }
    Ok(spec)
}

fn of_map(map: &Bound<Map>) -> Given {
    Given::Map(map.get().0.clone().into())
}

/// A dict of maps by name.
fn layers(value: &Bound<PyAny>) -> PyResult<Given> {
    let Ok(layers) = value.cast::<PyDict>() else { return Ok(Given::Other) };
    let pair =
        |(name, map): (_, Bound<PyAny>)| Ok(Given::List(vec![given(&name)?, of_map(map.cast()?)]));
    layers.iter().map(pair).collect::<PyResult<_>>().map(Given::List)
}

/// The cells of a `(row, col)` tuple, or of an `(n, 2)` array of `uintp`.
pub(crate) fn cells(given: &Bound<PyAny>) -> PyResult<Vec<Position>> {
    if given.is_instance_of::<PyTuple>() {
        return Ok(vec![given.extract()?]);
    }
    let array = given.cast::<PyArray2<usize>>()?.try_readonly()?;
    Ok(array.as_array().outer_iter().map(|cell| (cell[0], cell[1])).collect())
}
