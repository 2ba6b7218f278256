//! A judge's input, read whole, so that bad input is refused before any answer is given.

use wayfare::{Monitor, Query};
use wayfare_io::message;
use wayfare_lab::{Case, Problem};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::job::Job;
use crate::spec::Spec;

/// The cases of a judge's input.
pub struct Judge {
    problem: Problem,
    name: String,
    cases: Vec<Case>,
}

impl Judge {
    /// Reads the input that messages call `name`.
    pub fn read(
        problem: Problem,
        name: &str,
        bytes: &[u8],
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Self> {
        let problem = spec.size.map_or(Some(problem), |side| problem.with_side(side));
        let problem =
            problem.ok_or(Error::request(message!("`size` applies only to state-game")))?;
        let text = wayfare_io::text::decode(name, bytes)?;
        problem.check_size(&text, spec.max_memory()).map_err(|it| Error::from(it).within(name))?;
        let input = problem.read(&text).map_err(|it| Error::request(format!("{name}, {it}")))?;
        input.notes.iter().for_each(|note| front.note(format!("{name}: {note}").into()));
        if input.cases.len() > 1 && spec.picture.is_some() {
            front
                .note(format!("the picture shows the first of {} cases", input.cases.len()).into());
        }
        Ok(Self { problem, name: name.to_owned(), cases: input.cases })
    }

    /// Each case, compiled when it is reached, with its query. Only the first should be asked
    /// for a picture.
    pub fn jobs(
        &self,
        spec: &Spec,
        monitor: Option<Monitor>,
    ) -> impl ExactSizeIterator<Item = Result<(Job, Query)>> + use<'_> {
        let (options, spec) = (spec.solver_options(monitor), spec.clone());
        self.cases.iter().enumerate().map(move |(index, case)| {
            let name = match self.cases.len() {
                1 => self.name.clone(),
                _ => format!("{}, case {}", self.name, index + 1),
            };
            let job = Job::of_case((self.problem, case), name, options.clone())?;
            Ok((job, spec.applied(case.query())))
        })
    }
}
