//! Checks traces against real calls, on a sample of the board's steps.

use wayfare::rule::Step;
use wayfare::rule::oracle::StateId;
use wayfare::{Formula, Result};

use super::Batch;
use super::record::{MAX_PRICE, Outcome};
use crate::channel::{Channel, about_step};
use crate::pickle::Pickle;

const SAMPLES_PER_TRACE: usize = 8;
const TOLERANCE: f64 = 1e-12;

type Prices = Vec<(StateId, f64)>;

/// A question, with the traced facts of a sample, and what its trace makes of them.
struct Trial<'a, 'b> {
    question: &'a (StateId, Step<'b>),
    sample: &'a Step<'a>,
    traced: Prices,
}

pub(super) fn agrees(
    batch: &Batch,
    traces: &[Vec<Outcome>],
    channel: &mut Channel,
) -> Result<bool> {
    let samples: Vec<_> = batch.questions[0].1.samples().collect();
    let (mut turns, mut trials) = (samples.iter().cycle(), Vec::new());
    for (question, outcomes) in batch.questions.iter().zip(traces) {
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
        for parameter in batch.parameters {
            match batch.traced_kind(parameter) {
                Some(_) => parameter.write_column(columns, trials.iter().map(|it| it.sample)),
                None => parameter.write_column(columns, trials.iter().map(|it| &it.question.1)),
            }
        }
    };
    let questions = trials.iter().map(|it| about_step(it.question));
    let replies = channel.ask("step", questions, columns, batch.watch, |reader| {
        reader.list(|it| Ok((it.id()?, it.number()?, it.number()?)))
    })?;
    Ok(trials.into_iter().zip(replies).all(|(trial, reply)| {
        let terrain = trial.sample.evaluate(&Formula::terrain());
        let price = |(state, toll, rate): (StateId, f64, f64)| (state, toll + rate * terrain);
        reply.is_ok_and(|real| are_close(trial.traced, real.into_iter().map(price).collect()))
    }))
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
