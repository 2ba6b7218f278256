//! Answers for a rule with formulas, which `wayfare_driver/tracing` records.

mod check;
mod operations;
mod record;

use wayfare::Result;
use wayfare::rule::oracle::{StateId, Successors, Watch};
use wayfare::rule::{Step, Tracing};

use crate::channel::{Channel, about_step};
use crate::facts::Parameter;
use crate::modules::module;
use crate::pickle::Pickle;

/// Python takes milliseconds to compile these, so they are sent only to trace.
const MODULES: &[(&str, &str)] = &[
    module!("tracing" / "graph"),
    module!("tracing" / "path"),
    module!("tracing" / "number"),
    module!("tracing" / "functions"),
    module!("tracing" / "bytecode"),
    module!("tracing" / "sandbox"),
    module!("tracing" / "price"),
    module!("tracing" / "tracer"),
];

/// A trace takes as long as about this many real calls.
const CALLS_PER_TRACE: u64 = 64;
/// This many take a fraction of a second, so any board may have them.
const FREE_TRACES: u64 = 1024;

#[derive(Default)]
pub(crate) struct Tracer {
    is_installed: bool,
    traces: u64,
    /// The kinds of tracing that have failed, each with the reason.
    refusals: Vec<(Tracing, String)>,
}

/// Questions about steps, and how far to trace them.
struct Batch<'a, 'b> {
    questions: &'a [(StateId, Step<'b>)],
    parameters: &'a [Parameter],
    tracing: Tracing,
    watch: &'a Watch,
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

    /// Forgets what tracing has cost, and why it failed, for another board.
    pub(crate) fn begin_anew(&mut self) {
        (self.traces, self.refusals) = Default::default();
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
        self.install(channel, batch.watch)?;
        batch.trace(channel)
    }

    fn install(&mut self, channel: &mut Channel, watch: &Watch) -> Result<()> {
        if !self.is_installed {
            let package = ("wayfare_driver.tracing", "");
            let request = Pickle::of(|request| {
                request.str("install");
                let modules = [package].into_iter().chain(MODULES.iter().copied());
                request.tuple(|all| modules.for_each(|module| all.pair(module, Pickle::str)));
            });
            channel.exchange(&request, watch.time_left(), |_| Ok(()))?;
            self.is_installed = true;
        }
        Ok(())
    }
}

impl Batch<'_, '_> {
    /// The outcomes of each step, or else why the rule cannot be traced.
    fn trace(&self, channel: &mut Channel) -> Result<Result<Vec<Successors>, String>> {
        let states = || self.questions.iter().map(|it| it.0);
        let steps = || self.questions.iter().map(|it| &it.1);
        let columns = |columns: &mut Pickle| {
            for parameter in self.parameters {
                match self.traced_kind(parameter) {
                    Some(kind) => [&parameter.name, kind].iter().for_each(|it| columns.str(it)),
                    None => parameter.write_column(columns, steps()),
                }
            }
        };
        let questions = self.questions.iter().map(about_step);
        let traced = channel.batch(
            ("trace", "step"),
            questions,
            columns,
            self.watch,
            |reader| match reader.texts()?.pop() {
                Some(reason) => Ok(Err(reason)),
                None => record::read(reader, states()).map(Ok),
            },
        )?;
        let traces = match traced {
            Ok(traces) if check::agrees(self, &traces, channel)? => traces,
            Ok(_) => return Ok(Err("its trace differs from real calls".into())),
            Err(reason) => return Ok(Err(reason)),
        };
        let priced = traces.iter().zip(steps());
        Ok(Ok(priced
            .map(|(outcomes, step)| outcomes.iter().map(|it| (it.state, it.price(step))).collect())
            .collect()))
    }

    fn traced_kind(&self, parameter: &Parameter) -> Option<&'static str> {
        kind(parameter).filter(|&kind| kind != "value" || self.tracing == Tracing::Values)
    }
}

/// The driver's name for the stand-in that a parameter can have.
fn kind(parameter: &Parameter) -> Option<&'static str> {
    match &*parameter.name {
        "grade" | "rise" => Some("slope"),
        "here" | "there" => Some("value"),
        _ => parameter.is_layer().then_some("layer"),
    }
}
