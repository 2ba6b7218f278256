//! Rules: the built-in ones by name, and those of this interpreter through the driver.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use wayfare::Limit;
use wayfare::rules::{self, CATALOGUE, Setting};
use wayfare_draw::Statement;
use wayfare_job::LoadedRule;
use wayfare_script::driver::{self, Transport};

use crate::error::{Raised, raise};
use crate::{fork, interrupt};

/// The rule for a name, or for a weak proxy of a `wayfare._host.Host`. The proxy is weak because
/// Python's collector cannot see through a solver, so a cycle through one would never be freed.
pub(crate) fn load(
    rule: &Bound<PyAny>,
    settings: Option<&Bound<PyDict>>,
    layers: &[String],
) -> PyResult<LoadedRule> {
    if let Ok(name) = rule.cast_exact::<PyString>() {
        return built_in(name.to_str()?, settings);
    }
    let (host, began) = (Host(rule.clone().unbind()), Instant::now());
    let statement = Statement::of_docstring(&rule.getattr("docstring")?.str()?.to_string_lossy());
    let rule = interrupt::run(rule.py(), |_| Ok(driver::connect_with_layers(host, layers)?))?;
    Ok(LoadedRule(rule, began.elapsed(), statement))
}

pub(crate) fn built_in(name: &str, settings: Option<&Bound<PyDict>>) -> PyResult<LoadedRule> {
    let given = settings.into_iter().flatten();
    let given = given.map(|(name, value)| Ok((name.extract()?, setting(&value)?)));
    wayfare_job::built_in(name, &given.collect::<PyResult<Vec<_>>>()?).map_err(raise)
}

fn setting(value: &Bound<PyAny>) -> PyResult<Setting> {
    if value.is_none() {
        return Ok(Setting::None);
    }
    (value.extract().map(Setting::Bool))
        .or_else(|_| value.extract().map(Setting::Number))
        .or_else(|_| Ok(Setting::Text(value.str()?.to_string())))
}

struct Host(Py<PyAny>);

impl Transport for Host {
    fn exchange(&mut self, request: &[u8], _: Option<Duration>) -> wayfare::Result<Vec<u8>> {
        if interrupt::is_raised() {
            return Err(Limit::Cancelled.into());
        }
        let reply = fork::attach(|py| {
            let reply = self.0.bind(py).call_method1("answer", (PyBytes::new(py, request),))?;
            Ok(reply.cast::<PyBytes>()?.as_bytes().to_vec())
        });
        reply.map_err(interrupt::abandon)
    }

    fn cause(&mut self, index: usize) -> Option<Box<dyn std::error::Error + Send + Sync>> {
        let cause = fork::attach(|py| {
            let number = self.0.bind(py).call_method1("keep", (index,))?.extract()?;
            Ok(Raised { host: self.0.clone_ref(py), number })
        });
        Some(Box::new(cause.map_err(interrupt::abandon).ok()?))
    }
}

type Text = &'static str;
/// A setting's name, default as JSON, and meaning.
type SettingEntry = (Text, Text, Text);

/// The name, summary, state and settings of each built-in rule.
#[pyfunction]
pub(crate) fn catalogue() -> Vec<(Text, Text, Text, Vec<SettingEntry>)> {
    let settings = |entry: &rules::Entry| {
        entry.settings.iter().map(|it| (it.name, it.default, it.meaning)).collect()
    };
    CATALOGUE.iter().map(|it| (it.name, it.summary, it.state, settings(it))).collect()
}

/// The name and source of each module of the driver.
#[pyfunction]
pub(crate) fn driver_modules() -> Vec<(Text, Text)> {
    driver::MODULES.to_vec()
}
