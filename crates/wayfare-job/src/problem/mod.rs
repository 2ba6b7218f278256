//! A judge's problem, built in or from a file. Front ends need not know which.

mod drawn;
mod file;
mod judge;
mod keywords;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use drawn::Drawn;
use file::FileProblem;
pub use judge::Judge;
use wayfare::{Revisits, Route};
use wayfare_io::message;
use wayfare_lab::{Case, Kind, Problem, Setter, Shrunk};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::rule::read_file;
use crate::source::Source;
use crate::spec::Spec;
use crate::values::{ProblemName, is_python};

impl ProblemName {
    /// The problem file at a path that could also be a map's. Only its text is looked at, since a
    /// map must never be run.
    pub fn find(path: &Path, spec: &Spec, front: &impl FrontEnd) -> Result<Option<Self>> {
        // A pipe could not be read again as a map.
        if !is_python(path) || !path.is_file() {
            return Ok(None);
        }
        let bytes = Source::File(path.into()).bytes(spec.max_memory(), front)?;
        let text = wayfare_io::text::decode(&path.to_string_lossy(), &bytes);
        Ok(text.is_ok_and(|it| it.lines().any(defines_read)).then(|| Self::File(path.into())))
    }

    /// The problem, with any file running under the limits of `spec`.
    pub fn load(&self, spec: &Spec, front: &impl FrontEnd) -> Result<AnyProblem> {
        Ok(AnyProblem(match self {
            Self::BuiltIn(problem) => Known::BuiltIn(*problem),
            Self::File(path) => {
                let file = read_file(path, spec, front)?;
                front.begin("loading the problem");
                Known::File(FileProblem::load(&file, spec)?.into())
            }
        }))
    }
}

fn defines_read(line: &str) -> bool {
    let is_apart = |it: char| it.is_whitespace() || "(),=".contains(it);
    let words: Vec<_> = line.split(is_apart).filter(|word| !word.is_empty()).collect();
    match words[..] {
        _ if line.starts_with(is_apart) => false,
        ["def", "read", ..] => true,
        ["read", ..] => line.contains('='),
        ["from", _, "import", ref names @ ..] => names.contains(&"read"),
        _ => false,
    }
}

/// A problem that is ready to read, generate and answer inputs.
#[derive(Clone)]
pub struct AnyProblem(Known);

#[derive(Clone)]
enum Known {
    BuiltIn(Problem),
    File(Arc<FileProblem>),
}

impl Judge {
    /// Reads the input that messages call `name`, to be compiled as `spec` says.
    pub fn read(
        problem: &AnyProblem,
        name: &str,
        bytes: &[u8],
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Self> {
        let text = wayfare_io::text::decode(name, bytes)?;
        let no_size = || Error::request(message!("`size` applies only to state-game"));
        let judge = match &problem.0 {
            Known::BuiltIn(problem) => {
                let problem = spec.size.map_or(Some(*problem), |side| problem.with_side(side));
                Self::of_built_in(problem.ok_or_else(no_size)?, name, &text, spec, front)?
            }
            Known::File(_) if spec.size.is_some() => return Err(no_size()),
            Known::File(problem) => Self::of_file(problem, name, &text, spec, front)?,
        };
        if judge.count() > 1 && spec.picture.is_some() {
            front.note(format!("the picture shows the first of {} cases", judge.count()).into());
        }
        Ok(judge)
    }
}

/// An input that an [`AnyProblem`] generated. It displays as its text.
#[derive(Clone, Debug)]
pub struct AnyCase(Made);

#[derive(Clone, Debug)]
enum Made {
    BuiltIn(Case),
    Drawn(Drawn),
}

impl fmt::Display for AnyCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Made::BuiltIn(case) => case.fmt(f),
            Made::Drawn(drawn) => f.write_str(&drawn.text),
        }
    }
}

impl Setter for AnyProblem {
    type Case = AnyCase;
    type Error = Error;

    fn obstacle(&self, kind: Kind) -> Option<&'static str> {
        match &self.0 {
            Known::BuiltIn(problem) => problem.obstacle(kind),
            Known::File(_) => drawn::obstacle(kind),
        }
    }

    fn generate(&self, kind: Kind, seed: u64, index: u64) -> Result<Option<AnyCase>> {
        let made = match &self.0 {
            Known::BuiltIn(problem) => problem.generate(kind, seed, index)?.map(Made::BuiltIn),
            Known::File(problem) => problem.generate(kind, seed, index)?.map(Made::Drawn),
        };
        Ok(made.map(AnyCase))
    }

    fn readings(&self) -> &[Revisits] {
        if let Known::BuiltIn(problem) = &self.0 { problem.readings() } else { &[] }
    }

    fn answer(&self, case: &AnyCase, reading: Option<Revisits>) -> Result<(String, Option<Route>)> {
        match (&self.0, &case.0) {
            (Known::BuiltIn(problem), Made::BuiltIn(case)) => Ok(problem.answer(case, reading)?),
            (Known::File(problem), Made::Drawn(drawn)) => problem.answer(drawn, reading),
            _ => Err(foreign_case()),
        }
    }

    fn shrink(
        &self,
        case: &AnyCase,
        kind: Kind,
        seed: u64,
        mut test: impl FnMut(&AnyCase) -> Shrunk,
    ) -> Result<()> {
        let mut test = |made| test(&AnyCase(made));
        match (&self.0, &case.0) {
            (Known::BuiltIn(problem), Made::BuiltIn(case)) => {
                Ok(problem.shrink(case, kind, seed, |it| test(Made::BuiltIn(it.clone())))?)
            }
            (Known::File(problem), Made::Drawn(drawn)) => {
                problem.shrink(drawn, seed, |it| test(Made::Drawn(it)))
            }
            _ => Err(foreign_case()),
        }
    }
}

fn foreign_case() -> Error {
    Error::request("the case is of another problem")
}
