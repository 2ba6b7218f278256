//! The rule: a built-in one by name, or a file of Python.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value as Json;
use wayfare::AnyRule;
use wayfare::rules::{self, Setting};
use wayfare_io::message;
use wayfare_script::RuleFile;

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::source::Source;
use crate::spec::Spec;
use crate::warnings;

/// A rule, and what loading it took, which counts as compiling.
pub struct LoadedRule(pub AnyRule, pub Duration);

/// The rule that the spec names. A file runs in a child process.
pub fn load_rule(spec: &Spec, front: &impl FrontEnd) -> Result<LoadedRule> {
    let (path, began) = (spec.rule.as_deref().unwrap_or("plain".as_ref()), Instant::now());
    let name = path.to_string_lossy();
    // A bare word is always a name, so a stray file can never take a built-in rule's place.
    if path.extension().is_none() && path.components().count() <= 1 {
        let settings = spec.set.iter().map(|(name, value)| (name.clone(), setting(value)));
        return Ok(LoadedRule(built_in(&name, &settings.collect::<Vec<_>>())?, began.elapsed()));
    }
    let bytes = Source::File(path.into()).bytes(spec.max_memory(), front)?;
    let mut file = RuleFile::new(path, wayfare_io::text::decode(&name, &bytes)?);
    let constants = spec.set.iter().filter_map(warnings::python_constant);
    constants.chain(warnings::miscased_name(&file.text)).for_each(|it| front.warn(it));
    file.settings.clone_from(&spec.set);
    file.layers = spec.layer_names();
    file.timeout = spec.timeout;
    if let Some(python) = front.python() {
        file.python = python.to_owned();
    }
    front.begin("loading the rule");
    Ok(LoadedRule(file.load()?, began.elapsed()))
}

/// A built-in rule. Its error hints at a file of this name, or at the rule that has the settings.
pub fn built_in(name: &str, settings: &[(String, Setting)]) -> Result<AnyRule> {
    let hint = || {
        if Path::new(name).with_extension("py").is_file() {
            return Some(message!("for the file, give `rule={}.py`", name));
        }
        let (setting, _) = settings.first()?;
        let mut entries = rules::CATALOGUE.iter();
        let owner = entries.find(|entry| entry.settings.iter().any(|it| it.name == setting))?.name;
        (owner != name).then(|| message!("`rule={}` has the setting {}", owner, setting))
    };
    rules::by_name(name, settings).map_err(|error| Error { hint: hint(), ..error.into() })
}

fn setting(value: &Json) -> Setting {
    match value {
        Json::Null => Setting::None,
        Json::Bool(flag) => Setting::Bool(*flag),
        Json::String(text) => Setting::Text(text.clone()),
        other => other.as_f64().map_or_else(|| Setting::Text(other.to_string()), Setting::Number),
    }
}
