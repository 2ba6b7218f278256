//! A rule in words.

use serde_json::{Value as Json, json};
use wayfare::rules::{Entry, Setting, SettingEntry};

use crate::text::shortened;

const SUMMARY_COLUMNS: usize = 400;
const VALUE_COLUMNS: usize = 40;

/// What a [page](crate::page()) tells its reader about the rule. By default, nothing.
#[derive(Clone, Debug, Default)]
pub struct Statement(Source);

#[derive(Clone, Debug, Default)]
enum Source {
    #[default]
    Unknown,
    BuiltIn(&'static Entry, Vec<(String, Setting)>),
    Docstring(String),
}

impl Statement {
    /// A built-in rule, with the settings that were given for it.
    pub fn built_in(entry: &'static Entry, settings: &[(String, Setting)]) -> Self {
        Self(Source::BuiltIn(entry, settings.to_vec()))
    }

    /// The first paragraph of a rule's docstring.
    pub fn of_docstring(docstring: &str) -> Self {
        let paragraph = docstring.trim().lines().take_while(|line| !line.trim().is_empty());
        let words: Vec<_> = paragraph.flat_map(str::split_whitespace).collect();
        Self(Source::Docstring(shortened(&words.join(" "), SUMMARY_COLUMNS)))
    }

    pub(crate) fn to_json(&self) -> Json {
        match &self.0 {
            Source::Unknown => json!({}),
            Source::Docstring(summary) => json!({ "summary": summary }),
            Source::BuiltIn(entry, given) => {
                let setting = |&SettingEntry { name, default, meaning, .. }| {
                    let value = given.iter().rfind(|it| it.0 == name).map(|it| it.1.to_string());
                    let value = shortened(value.as_deref().unwrap_or(default), VALUE_COLUMNS);
                    (value != "null").then(|| json!([format!("{name} = {value}"), meaning]))
                };
                json!({
                    "summary": format!("{}.", entry.summary),
                    "state": entry.state,
                    "settings": entry.settings.iter().filter_map(setting).collect::<Json>(),
                })
            }
        }
    }
}
