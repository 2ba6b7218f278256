//! A problem file's cases as jobs.

use std::time::Instant;

use wayfare::{Monitor, Query};
use wayfare_draw::Statement;
use wayfare_script::RuleFile;
use wayfare_script::problem::{CaseId, ProblemFile};

use super::keywords::{Request, request};
use crate::error::{Error, Result};
use crate::front_end::{FrontEnd, Notes};
use crate::job::Job;
use crate::maps::Maps;
use crate::rule::{LoadedRule, built_in};
use crate::source::Source;
use crate::spec::Spec;

pub(super) struct FileProblem {
    pub(super) script: ProblemFile,
    name: String,
    docstring: Option<String>,
    /// The terms on which it solves the inputs that it generates.
    pub(super) spec: Spec,
}

pub(super) struct FileCase(CaseId, Request);

impl FileProblem {
    pub(super) fn load(file: &RuleFile, spec: &Spec) -> Result<Self> {
        let name = Source::File(file.path.clone()).name();
        let (script, docstring) = (ProblemFile::load(file)?, file.docstring());
        Ok(Self { script, name, docstring, spec: spec.clone() })
    }

    pub(super) fn read(
        &self,
        text: &str,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Vec<FileCase>> {
        let cases = self.script.read(text)?;
        let count = cases.len();
        let case = |(index, (id, keywords))| {
            let which = if count > 1 { format!(" for case {}", index + 1) } else { String::new() };
            let place = format!("in what read returned{which}");
            Ok(FileCase(id, request(keywords, spec, front).map_err(|it| it.within(place))?))
        };
        cases.into_iter().enumerate().map(case).collect()
    }

    /// The case that messages call `name`, compiled, with its query.
    pub(super) fn job(
        &self,
        FileCase(id, Request { map, spec, built_in: named }): &FileCase,
        name: String,
        monitor: Option<Monitor>,
        front: &impl FrontEnd,
    ) -> Result<(Job, Query)> {
        let compile = || {
            // An input may well lack the values that its problem names, so that is no news.
            let maps = Maps::load(&Source::Map(map.clone().into()), spec, 0, &Notes::default())?;
            let mut rule = match named {
                Some((rule, settings)) => built_in(rule, settings)?,
                None => {
                    let (began, rule) =
                        (Instant::now(), self.script.rule(*id, &spec.layer_names())?);
                    LoadedRule(rule, began.elapsed(), Statement::default())
                }
            };
            if let Some(docstring) = &self.docstring {
                rule.2 = Statement::of_docstring(docstring);
            }
            let job = Job::new(maps, rule, spec, monitor, front)?;
            let query = job.query(spec, front)?;
            Ok((job, query))
        };
        let (job, query) = compile().map_err(|error: Error| error.within(&name))?;
        Ok((job.into_case(&self.name, name), query))
    }
}
