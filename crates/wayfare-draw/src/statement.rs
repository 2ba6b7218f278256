//! A rule in words.

use serde_json::{Value as Json, json};
use wayfare::rules::{Entry, Setting, SettingEntry};

use crate::text::shortened;

const SUMMARY_COLUMNS: usize = 400;
const VALUE_COLUMNS: usize = 40;

/// What a [page](crate::page()) tells its reader about the rule. By default, nothing.
#[derive(Clone, Debug, Default)]
pub struct Statement(pub(crate) Option<Json>);

impl Statement {
    /// A built-in rule, with the settings that were given for it.
    pub fn built_in(entry: &Entry, given: &[(String, Setting)]) -> Self {
        let setting = |&SettingEntry { name, default, meaning, .. }| {
            let value = given.iter().rfind(|it| it.0 == name).map(|it| it.1.to_string());
            let value = shortened(value.as_deref().unwrap_or(default), VALUE_COLUMNS);
            (value != "null").then(|| json!([format!("{name} = {value}"), meaning]))
        };
        Self(Some(json!({
            "summary": format!("{}.", entry.summary),
            "state": entry.state,
            "settings": entry.settings.iter().filter_map(setting).collect::<Json>(),
        })))
    }

    /// The first paragraph of a rule's docstring.
    pub fn of_docstring(docstring: &str) -> Self {
        let paragraph = docstring.trim().lines().take_while(|line| !line.trim().is_empty());
        let words: Vec<_> = paragraph.flat_map(str::split_whitespace).collect();
        Self(Some(json!({ "summary": shortened(&words.join(" "), SUMMARY_COLUMNS) })))
    }
}
