//! Maps and rules from files.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfare_io::{Address, Error};
use wayfare_job::{Source, Spec, Weights};

use crate::arguments;
use crate::error::{bad_input, raise, spelt, warn};
use crate::interrupt::run;
use crate::map::{Map, object};
use crate::values::value;

/// The map in the file at `name`, or in the `content` of one. `symbols` may stand among numbers.
#[pyfunction]
pub(crate) fn read_map(
    name: PathBuf,
    content: Option<&[u8]>,
    symbols: Vec<Bound<PyAny>>,
    keywords: &Bound<PyDict>,
) -> PyResult<Map> {
    let (py, mut options) =
        (keywords.py(), arguments::spec(Spec::default(), keywords)?.read_options());
    let symbols = symbols.iter().map(|symbol| value(symbol, || "blocked, weight or symbols"));
    options.symbols = symbols.collect::<PyResult<_>>()?;
    let map = py.detach(|| match content {
        Some(bytes) => wayfare_io::read_map(&name.to_string_lossy(), bytes, &options),
        None => wayfare_io::open_map(&name, &options),
    });
    let map = map.map_err(|error| match &error {
        Error::Invalid { cure, .. } if cure.names("blocked") => {
            bad_input(spelt(&error.message()) + "; read_map takes such symbols as symbols=")
        }
        _ => raise(error),
    })?;
    map.messages.iter().try_for_each(|note| warn(py, note))?;
    Ok(Map(map))
}

/// Each value or range of the table in a file, with its weight.
#[pyfunction]
pub(crate) fn read_weights(
    py: Python,
    name: PathBuf,
    max_memory: u64,
) -> PyResult<Vec<(Py<PyAny>, f64)>> {
    let table = Weights::Table(Source::File(name));
    let rows = run(py, |notes| table.rows(max_memory, notes))?;
    rows.iter().map(|(value, weight)| Ok((object(py, value)?, *weight))).collect()
}

/// Its two cells, its price and its name.
type Link = (Vec<usize>, Vec<usize>, Option<f64>, Option<Py<PyAny>>);

/// Each link of the table in a file.
#[pyfunction]
pub(crate) fn read_links(
    py: Python,
    name: PathBuf,
    map: &Map,
    max_memory: u64,
) -> PyResult<Vec<Link>> {
    let (source, board) = (Source::File(name), &map.0.board);
    let table = run(py, |notes| {
        let bytes = source.bytes(max_memory, notes)?;
        Ok(wayfare_io::read_links(&source.name(), &bytes, board, max_memory)?)
    })?;
    table.messages.iter().try_for_each(|note| warn(py, note))?;
    let cell = |at| Address::of(board, at).indices().collect();
    let parts = |link: &wayfare::Link| {
        let name = link.name.as_ref().map(|name| object(py, name)).transpose()?;
        Ok((cell(link.from), cell(link.to), link.price, name))
    };
    table.rows.iter().map(parts).collect()
}

/// The text of a rule file, in any encoding that the command line reads.
#[pyfunction]
pub(crate) fn decode(py: Python, name: PathBuf, content: &[u8]) -> PyResult<String> {
    let text = wayfare_io::text::decode(&name.to_string_lossy(), content).map_err(raise)?;
    wayfare_job::miscased_name(&text).iter().try_for_each(|warning| warn(py, warning))?;
    Ok(text.into())
}

/// The memory budget in bytes, from the keyword `max_memory` or by default.
#[pyfunction]
pub(crate) fn max_memory(keywords: &Bound<PyDict>) -> PyResult<u64> {
    Ok(arguments::spec(Spec::default(), keywords)?.max_memory())
}
