//! A judge's input, read whole, so that bad input is refused before any answer is given.

use std::sync::Arc;

use wayfare::{Monitor, Query, Route};
use wayfare_io::text::printable;
use wayfare_lab::{Case, Problem, output_of};

use super::file::{FileCase, FileProblem};
use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::job::Job;
use crate::spec::Spec;

/// How much of an input an error repeats.
const SHOWN_LINES: usize = 20;
const SHOWN_COLUMNS: usize = 100;

/// The cases of a judge's input. Those of a problem file last until it reads another input, and
/// each [`Job`] of them until the next is made.
pub struct Judge {
    name: String,
    spec: Spec,
    cases: Cases,
}

enum Cases {
    BuiltIn(Vec<Case>),
    File { problem: Arc<FileProblem>, cases: Vec<FileCase>, excerpt: String },
}

impl Judge {
    pub(super) fn of_built_in(
        problem: Problem,
        name: &str,
        text: &str,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Self> {
        problem.check_size(text, spec.max_memory()).map_err(|it| Error::from(it).within(name))?;
        let input = problem.read(text).map_err(|it| Error::request(format!("{name}, {it}")))?;
        input.notes.iter().for_each(|note| front.note(format!("{name}: {note}").into()));
        Ok(Self { name: name.to_owned(), spec: spec.clone(), cases: Cases::BuiltIn(input.cases) })
    }

    pub(super) fn of_file(
        problem: &Arc<FileProblem>,
        name: &str,
        text: &str,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Self> {
        let (excerpt, cases) = (excerpt(text), problem.read(text, spec, front));
        let cases = cases.map_err(|it| with_input(it.within(name), &excerpt))?;
        let cases = Cases::File { problem: Arc::clone(problem), cases, excerpt };
        Ok(Self { name: name.to_owned(), spec: spec.clone(), cases })
    }

    /// The number of cases.
    pub fn count(&self) -> usize {
        match &self.cases {
            Cases::BuiltIn(cases) => cases.len(),
            Cases::File { cases, .. } => cases.len(),
        }
    }

    /// A case, compiled, with its query. Only the first should be asked for a picture.
    pub fn job(
        &self,
        index: usize,
        monitor: Option<Monitor>,
        front: &impl FrontEnd,
    ) -> Result<(Job, Query)> {
        let name = self.name_of(index);
        match &self.cases {
            Cases::BuiltIn(cases) => {
                let options = self.spec.solver_options(monitor);
                let job = Job::of_case(&cases[index], name, options)?;
                Ok((job, self.spec.applied(cases[index].query())))
            }
            Cases::File { problem, cases, .. } => {
                problem.job(&cases[index], name, monitor, front).map_err(|it| self.explain(it))
            }
        }
    }

    /// What the judge expects for a case whose cheapest route is this.
    pub fn output(&self, index: usize, route: Option<&Route>) -> Result<String> {
        let Cases::File { problem, .. } = &self.cases else { return Ok(output_of(route)) };
        let answer = problem.script.answer(route.map(|route| route.cost), index + 1);
        let answer = answer.map_err(|it| self.explain(Error::from(it).within(self.name_of(index))));
        Ok(answer?.unwrap_or_else(|| output_of(route)))
    }

    /// An error about one of its cases. For a problem file, the input follows.
    pub fn explain(&self, error: Error) -> Error {
        match &self.cases {
            Cases::File { excerpt, .. } => with_input(error, excerpt),
            Cases::BuiltIn(_) => error,
        }
    }

    fn name_of(&self, index: usize) -> String {
        match self.count() {
            1 => self.name.clone(),
            _ => format!("{}, case {}", self.name, index + 1),
        }
    }
}

fn with_input(error: Error, excerpt: &str) -> Error {
    // Other hints name options for maps, which here are the problem file's to give.
    let hint = error.hint.clone().filter(|_| error.is_limit());
    Error { message: error.message.before(excerpt), hint, ..error }
}

fn excerpt(text: &str) -> String {
    let shown = text.lines().take(SHOWN_LINES).map(|line| {
        let end = line.char_indices().nth(SHOWN_COLUMNS).map_or(line.len(), |it| it.0);
        format!("\n  {}{}", printable(&line[..end]), if end < line.len() { "..." } else { "" })
    });
    let heading = match text.lines().count() {
        0 => "The input was empty.".to_owned(),
        1..=SHOWN_LINES => "The input was:".to_owned(),
        count => format!("The input had {count} lines, and began:"),
    };
    format!("\n{heading}{}", shown.collect::<String>())
}
