//! The inputs that a problem file generates: their kinds, their answers, and smaller ones.

use std::sync::Arc;

use wayfare::{Query, Revisits, Route};
use wayfare_lab::{Budget, Kind, Method, Shrunk};

use super::file::FileProblem;
use super::judge::Judge;
use crate::error::Result;
use crate::front_end::Notes;
use crate::job::{Job, check_textbook};
use crate::spec::Spec;

const MAX_SIZE: u64 = 100;
const MAX_TINY_SIZE: u64 = 5;
/// The search for an input that defeats `stateless` goes up through the sizes, so many at each.
const TRIES_PER_SIZE: u64 = 4;
/// It ends after so many inputs or bytes, or sooner if no route has changed its state.
const MOST_TRIES: u64 = 2000;
const MOST_BYTES: usize = 1 << 20;
const MOST_TRIES_WITH_ONE_STATE: u64 = 200;
/// How many such inputs shrinking may try to set out from.
const HEAD_STARTS: u64 = 5;

/// An input, with what `generate` was given for it or for the input that it was shrunk from.
#[derive(Clone, Debug)]
pub(super) struct Drawn {
    pub(super) text: String,
    size: u64,
    seed: String,
}

/// How `stateless` does on an input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stateless {
    /// Right, and the state never changes along the route.
    Untested,
    Right,
    Wrong,
}

pub(super) fn obstacle(kind: Kind) -> Option<&'static str> {
    let is_known = matches!(kind, Kind::Random | Kind::Tiny | Kind::Large | Kind::AntiStateless);
    (!is_known).then_some("only built-in problems have that")
}

impl FileProblem {
    pub(super) fn generate(
        self: &Arc<Self>,
        kind: Kind,
        seed: u64,
        index: u64,
    ) -> Result<Option<Drawn>> {
        // Multiples of the golden ratio spread evenly over the sizes.
        let chance = seed.wrapping_add(index).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let size = match kind {
            Kind::AntiStateless => return self.defeat_stateless(&format!("{seed} {index}")),
            Kind::Tiny => 1 + chance % MAX_TINY_SIZE,
            Kind::Large => MAX_SIZE,
            _ => 1 + chance % MAX_SIZE,
        };
        self.draw(size, format!("{seed} {index}")).map(Some)
    }

    /// The right output, with the route of the first case.
    pub(super) fn answer(
        self: &Arc<Self>,
        drawn: &Drawn,
        reading: Option<Revisits>,
    ) -> Result<(String, Option<Route>)> {
        let spec = Spec { revisits: reading, ..self.spec.clone() };
        let (mut lines, mut first) = (Vec::new(), None);
        self.solve(drawn, &spec, |judge, index, _, _, route| {
            lines.push(judge.output(index, route.as_ref())?);
            first.get_or_insert(route);
            Ok(())
        })?;
        Ok((lines.join("\n"), first.flatten()))
    }

    pub(super) fn shrink(
        self: &Arc<Self>,
        drawn: &Drawn,
        seed: u64,
        mut test: impl FnMut(Drawn) -> Shrunk,
    ) -> Result<()> {
        // A program that fails where `stateless` does is likely to fail on any small input that
        // defeats it, and those can be found without running the program.
        let mut starts = Vec::new();
        if self.try_stateless(drawn)? == Stateless::Wrong {
            let found = (0..HEAD_STARTS).map(|it| self.defeat_stateless(&format!("{seed} -{it}")));
            starts.extend(found.map_while(|it| it.ok().flatten()));
            starts.retain(|start| start.text.len() < drawn.text.len());
            starts.sort_by_key(|start| start.text.len());
        }
        let start = starts.iter().find(|&it| test(it.clone()) == Shrunk::Kept).unwrap_or(drawn);
        let Drawn { text, size, seed } = start;
        Ok(self.script.shrink((*size, seed, text), |text| {
            let outcome = test(Drawn { text, size: *size, seed: seed.clone() });
            (outcome != Shrunk::Spent).then_some(outcome == Shrunk::Kept)
        })?)
    }

    fn draw(&self, size: u64, seed: String) -> Result<Drawn> {
        Ok(Drawn { text: self.script.generate(size, &seed)?, size, seed })
    }

    fn defeat_stateless(self: &Arc<Self>, seed: &str) -> Result<Option<Drawn>> {
        let (mut bytes, mut worst) = (0, Stateless::Untested);
        for attempt in 0..MOST_TRIES {
            let size = 1 + attempt / TRIES_PER_SIZE % MAX_SIZE;
            let drawn = self.draw(size, format!("{seed} {attempt}"))?;
            (bytes, worst) = (bytes + drawn.text.len(), worst.max(self.try_stateless(&drawn)?));
            match worst {
                Stateless::Wrong => return Ok(Some(drawn)),
                Stateless::Untested if attempt >= MOST_TRIES_WITH_ONE_STATE => break,
                _ if bytes > MOST_BYTES => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// It is wrong only if what it would print is, for `answer` may not tell two costs apart.
    fn try_stateless(self: &Arc<Self>, drawn: &Drawn) -> Result<Stateless> {
        let mut worst = Stateless::Untested;
        self.solve(drawn, &self.spec, |judge, index, job, query, route| {
            let Some(right) = route else { return Ok(()) };
            let Some(run) = job.stateless(query) else { return Ok(()) };
            let is_wrong = run.as_ref().is_none_or(|it| it.cost > right.cost * (1.0 + 1e-9))
                && judge.output(index, run.as_ref())? != judge.output(index, Some(&right))?;
            worst = worst.max(match right.states.ids() {
                _ if is_wrong => Stateless::Wrong,
                [first, rest @ ..] if rest.iter().any(|id| id != first) => Stateless::Right,
                _ => Stateless::Untested,
            });
            Ok(())
        })?;
        Ok(worst)
    }

    /// Routes each case of an input in turn. Notes on inputs that nobody has seen are dropped.
    fn solve(
        self: &Arc<Self>,
        drawn: &Drawn,
        spec: &Spec,
        mut visit: impl FnMut(&Judge, usize, &Job, &Query, Option<Route>) -> Result<()>,
    ) -> Result<()> {
        let (name, notes) = (format!("a generated input of size {}", drawn.size), Notes::default());
        let text = wayfare_io::text::decode(&name, drawn.text.as_bytes())?;
        let judge = Judge::of_file(self, &name, &text, spec, &notes)?;
        (0..judge.count()).try_for_each(|index| {
            let (job, query) = judge.job(index, None, &notes)?;
            let found = job.route(&query, spec, &notes).map_err(|it| judge.explain(it))?;
            visit(&judge, index, &job, &query, found.route)
        })
    }
}

impl Job {
    /// What `stateless` finds, unless it gives up or cannot take the query.
    fn stateless(&self, query: &Query) -> Option<Option<Route>> {
        check_textbook(query).ok()?;
        Method::Stateless.run(&self.solver, query, Budget::default()).ok()?.outcome.ok()
    }
}
