//! The rule: a built-in one by name, or a file of Python.

use std::panic::resume_unwind;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value as Json;
use wayfare::AnyRule;
use wayfare::rules::{self, Setting};
use wayfare_draw::Statement;
use wayfare_io::message;
use wayfare_script::RuleFile;

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::maps::Maps;
use crate::source::Source;
use crate::spec::Spec;
use crate::warnings;

/// A rule, the time spent waiting for it, which counts as compiling, and the rule in words.
pub struct LoadedRule(pub AnyRule, pub Duration, pub Statement);

/// The maps, as [`Maps::load`] gives them, and the rule that the spec names. A rule file runs in a
/// child process, which starts while the maps are read.
pub fn load(
    source: &Source,
    spec: &Spec,
    bytes_per_cell: u64,
    front: &impl FrontEnd,
) -> Result<(Maps, LoadedRule)> {
    let load_maps = || Maps::load(source, spec, bytes_per_cell, front);
    let path = spec.rule.as_deref().unwrap_or("plain".as_ref());
    // A bare word is always a name, so a stray file can never take a built-in rule's place.
    if path.extension().is_none() && path.components().count() <= 1 {
        let settings = spec.set.iter().map(|(name, value)| (name.clone(), setting(value)));
        let rule = built_in(&path.to_string_lossy(), &settings.collect::<Vec<_>>())?;
        return Ok((load_maps()?, rule));
    }
    let file = read_file(path, spec, front)?;
    thread::scope(|scope| {
        let loading = thread::Builder::new().spawn_scoped(scope, || file.load());
        let (maps, began) = (load_maps(), Instant::now());
        front.begin("loading the rule");
        let rule = match loading {
            Ok(loading) => loading.join().unwrap_or_else(|panic| resume_unwind(panic))?,
            Err(_) => file.load()?,
        };
        let statement = Statement::of_docstring(&file.docstring().unwrap_or_default());
        Ok((maps?, LoadedRule(rule, began.elapsed(), statement)))
    })
}

pub(crate) fn read_file(path: &Path, spec: &Spec, front: &impl FrontEnd) -> Result<RuleFile> {
    let bytes = Source::File(path.into()).bytes(spec.max_memory(), front)?;
    let mut file = RuleFile::new(path, wayfare_io::text::decode(&path.to_string_lossy(), &bytes)?);
    let constants = spec.set.iter().filter_map(warnings::python_constant);
    constants.chain(warnings::miscased_name(&file.text)).for_each(|it| front.warn(it));
    file.settings.clone_from(&spec.set);
    file.layers = spec.layer_names();
    file.timeout = spec.timeout;
    if let Some(python) = front.python() {
        file.python = python.to_owned();
    }
    Ok(file)
}

/// A built-in rule. Its error hints at a file of this name, or at the rule that has the settings.
pub fn built_in(name: &str, settings: &[(String, Setting)]) -> Result<LoadedRule> {
    let hint = || {
        if Path::new(name).with_extension("py").is_file() {
            return Some(message!("for the file, give `rule={}.py`", name));
        }
        let (setting, _) = settings.first()?;
        let mut entries = rules::CATALOGUE.iter();
        let owner = entries.find(|entry| entry.settings.iter().any(|it| it.name == setting))?.name;
        (owner != name).then(|| message!("`rule={}` has the setting {}", owner, setting))
    };
    let rule =
        rules::by_name(name, settings).map_err(|error| Error { hint: hint(), ..error.into() })?;
    Ok(LoadedRule(rule, Duration::ZERO, Statement::built_in(rules::entry(name)?, settings)))
}

fn setting(value: &Json) -> Setting {
    match value {
        Json::Null => Setting::None,
        Json::Bool(flag) => Setting::Bool(*flag),
        Json::String(text) => Setting::Text(text.clone()),
        other => other.as_f64().map_or_else(|| Setting::Text(other.to_string()), Setting::Number),
    }
}
