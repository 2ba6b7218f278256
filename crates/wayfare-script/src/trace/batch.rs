//! Has the driver trace a batch of steps, and checks the traces against real calls.

use wayfare::rule::oracle::{StateId, Successors, Watch};
use wayfare::rule::{Step, Tracing};
use wayfare::{Formula, Result};

use super::record::{self, MAX_PRICE, Outcome};
use crate::channel::{Channel, about_step};
use crate::facts::Parameter;
use crate::pickle::Pickle;
use crate::reply::Reader;

const SAMPLES_PER_TRACE: usize = 8;
const TOLERANCE: f64 = 1e-12;

type Prices = Vec<(StateId, f64)>;

/// A question, with the traced facts of a sample, and what its trace makes of them.
struct Trial<'a> {
    question: &'a (StateId, Step<'a>),
    sample: &'a Step<'a>,
    traced: Prices,
}

/// Questions about steps, and how far to trace them.
pub(super) struct Batch<'a> {
    pub(super) questions: &'a [(StateId, Step<'a>)],
    pub(super) parameters: &'a [Parameter],
    pub(super) tracing: Tracing,
    pub(super) watch: &'a Watch,
}

impl Batch<'_> {
    /// The outcomes of each step, or else why the rule cannot be traced.
    pub(super) fn trace(&self, channel: &mut Channel) -> Result<Result<Vec<Successors>, String>> {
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
        let read = |reader: &mut Reader| match reader.texts()?.pop() {
            Some(reason) => Ok(Err(reason)),
            None => record::read(reader, states()).map(Ok),
        };
        let traces = match channel.batch(("trace", "step"), questions, columns, self.watch, read)? {
            Ok(traces) if self.agrees(&traces, channel)? => traces,
            Ok(_) => return Ok(Err("its trace differs from real calls".into())),
            Err(reason) => return Ok(Err(reason)),
        };
        let priced = traces.iter().zip(steps());
        Ok(Ok(priced
            .map(|(outcomes, step)| outcomes.iter().map(|it| (it.state, it.price(step))).collect())
            .collect()))
    }

    /// Whether real calls give what the traces do, on a sample of the board's steps.
    fn agrees(&self, traces: &[Vec<Outcome>], channel: &mut Channel) -> Result<bool> {
        let samples: Vec<_> = self.questions[0].1.samples().collect();
        let (mut turns, mut trials) = (samples.iter().cycle(), Vec::new());
        for (question, outcomes) in self.questions.iter().zip(traces) {
            for sample in turns.by_ref().take(SAMPLES_PER_TRACE) {
                let traced: Prices =
                    outcomes.iter().map(|it| (it.state, sample.evaluate(&it.formula))).collect();
                // Where a real call may fail, a trace claims nothing.
                if !traced.iter().any(|it| it.1 < 0.0) {
                    trials.push(Trial { question, sample, traced });
                }
            }
        }

        let columns = |columns: &mut Pickle| {
            for parameter in self.parameters {
                match self.traced_kind(parameter) {
                    Some(_) => parameter.write_column(columns, trials.iter().map(|it| it.sample)),
                    None => parameter.write_column(columns, trials.iter().map(|it| &it.question.1)),
                }
            }
        };
        let questions = trials.iter().map(|it| about_step(it.question));
        let replies = channel.ask("step", questions, columns, self.watch, |reader| {
            reader.list(|it| Ok((it.id()?, it.number()?, it.number()?)))
        })?;
        Ok(trials.into_iter().zip(replies).all(|(trial, reply)| {
            let terrain = trial.sample.evaluate(&Formula::terrain());
            let price = |(state, toll, rate): (StateId, f64, f64)| (state, toll + rate * terrain);
            reply.is_ok_and(|real| are_close(trial.traced, real.into_iter().map(price).collect()))
        }))
    }

    fn traced_kind(&self, parameter: &Parameter) -> Option<&'static str> {
        kind(parameter).filter(|&kind| kind != "value" || self.tracing == Tracing::Values)
    }
}

/// The driver's name for the stand-in that a parameter can have.
pub(super) fn kind(parameter: &Parameter) -> Option<&'static str> {
    match &*parameter.name {
        "grade" | "rise" => Some("slope"),
        "here" | "there" => Some("value"),
        _ => parameter.is_layer().then_some("layer"),
    }
}

fn are_close(mut traced: Prices, mut real: Prices) -> bool {
    for prices in [&mut traced, &mut real] {
        prices.retain(|it| it.1.abs() <= MAX_PRICE);
        prices.sort_by_key(|it| it.0);
    }
    let is_close = |(a, b): (&(StateId, f64), &(StateId, f64))| {
        a.0 == b.0 && (a.1 - b.1).abs() <= TOLERANCE * b.1
    };
    traced.len() == real.len() && traced.iter().zip(&real).all(is_close)
}
