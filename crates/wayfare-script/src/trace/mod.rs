//! Answers for a rule with formulas, which `wayfare_driver/tracing` records.

mod batch;
mod operations;
mod record;

use batch::{Batch, kind};
use wayfare::Result;
use wayfare::rule::oracle::{StateId, Successors, Watch};
use wayfare::rule::{Step, Tracing};

use crate::channel::Channel;
use crate::facts::Parameter;

/// A trace takes as long as about this many real calls.
const CALLS_PER_TRACE: u64 = 64;
/// This many take a fraction of a second, so any board may have them.
const FREE_TRACES: u64 = 1024;

#[derive(Default)]
pub(crate) struct Tracer {
    traces: u64,
    /// The kinds of tracing that have failed, each with the reason.
    refusals: Vec<(Tracing, String)>,
}

impl Tracer {
    /// The outcomes of each step, or `None` if the rule must be called on real numbers.
    pub(crate) fn answer(
        &mut self,
        channel: &mut Channel,
        parameters: &[Parameter],
        questions: &[(StateId, Step)],
        watch: &Watch,
    ) -> Result<Option<Vec<Successors>>> {
        let reads =
            |kinds: &[&str]| parameters.iter().filter_map(kind).any(|kind| kinds.contains(&kind));
        let (reads_slopes, reads_values) = (reads(&["slope", "layer"]), reads(&["value"]));
        let Some((_, first)) = questions.first().filter(|_| reads_slopes || reads_values) else {
            return Ok(None);
        };
        if let Some(position) = parameters.iter().find(|it| matches!(&*it.name, "at" | "to")) {
            first.untraced(format!("`step` reads `{}`", position.name));
            return Ok(None);
        }

        // A rule that looks `there` up in a dict may still be traced in its slopes.
        let allowed = first.tracing();
        let attempts = [
            (Tracing::Values, reads_values && allowed == Tracing::Values),
            (Tracing::Slopes, reads_slopes && allowed != Tracing::Off),
        ];
        for (tracing, _) in attempts.into_iter().filter(|it| it.1) {
            if self.refusals.iter().all(|it| it.0 != tracing) {
                match self.trace(channel, &Batch { questions, parameters, tracing, watch })? {
                    Ok(successors) => return Ok(Some(successors)),
                    Err(reason) => self.refusals.push((tracing, reason)),
                }
            }
        }
        if let Some((_, reason)) = self.refusals.last() {
            first.untraced(reason.clone());
        }
        Ok(None)
    }

    /// A rule with endless states must not be traced for longer than calling it would take.
    fn trace(
        &mut self,
        channel: &mut Channel,
        batch: &Batch,
    ) -> Result<Result<Vec<Successors>, String>> {
        let (rows, cols) = batch.questions[0].1.place().shape();
        let cells = (rows as u64).saturating_mul(cols as u64);
        let traces = self.traces + batch.questions.len() as u64;
        if traces > FREE_TRACES.max(cells / CALLS_PER_TRACE) {
            return Ok(Err("it has too many combinations of state, move and value".into()));
        }
        self.traces = traces;
        batch.trace(channel)
    }
}
