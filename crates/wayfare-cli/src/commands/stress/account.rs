//! What a stress session tried and found, in words.

use std::io;

use wayfare::Revisits;
use wayfare_io::text::{printable, quote};
use wayfare_job::{AnyCase, Judge, Notes, Spec};
use wayfare_lab::{Fault, Setter};

use super::Session;
use crate::failure::Result;
use crate::terminal::terminal_for;
use crate::view::View;

type Report = wayfare_lab::Report<AnyCase>;
type Finding = wayfare_lab::Finding<AnyCase>;
type Trial = wayfare_lab::Trial<AnyCase>;

/// How much is shown of the end of the program's standard error.
const ERROR_LINES: usize = 8;
const ERROR_COLUMNS: usize = 200;

pub(super) fn of_success(session: &Session, report: &Report) -> String {
    let total = total(report);
    let kinds: Vec<_> = report
        .tried
        .iter()
        .filter(|it| it.1 > 0)
        .map(|(kind, count)| format!("{count} {kind}"))
        .collect();
    let mut lines = vec![
        format!("no fault found in {total} cases, with seed {}", session.seed),
        format!("tried     {}", kinds.join(", ")),
        format!(
            "slowest   {:.2} s, of {} s allowed",
            report.slowest.as_secs_f64(),
            session.timeout.as_secs_f64()
        ),
    ];
    if !session.problem.readings().is_empty() {
        lines.push(match report.readings[..] {
            [reading] => format!("reading   --revisits {reading}: {}", meaning(reading)),
            _ => format!("reading   {}; no case told them apart", flags(&report.readings)),
        });
    }
    if total < session.count {
        lines.push(format!(
            "stopped   short of {} cases; a longer --duration tries more",
            session.count
        ));
    }
    lines.join("\n") + "\n"
}

pub(super) fn of_finding(session: &Session, report: &Report, finding: &Finding) -> Result<String> {
    let headline = match finding.trials[0].fault {
        Some(Fault::Crash(status)) => format!("crash ({status})"),
        Some(Fault::Timeout) if finding.trials[0].time < session.timeout => {
            "time-out (it waited, without using the processor)".to_owned()
        }
        Some(Fault::Timeout) => format!("time-out ({} s)", session.timeout.as_secs_f64()),
        Some(Fault::Memory) => "too much memory (--max-memory sets the limit)".to_owned(),
        Some(Fault::Flood) => "too much output".to_owned(),
        Some(_) => "wrong answer".to_owned(),
        None => "wrong answer: no one reading of revisits fits both of two cases".to_owned(),
    };
    let mut text = format!(
        "{headline}\nshrunk from a case of the kind {}, with seed {} (cases tried: {})\n",
        finding.kind,
        session.seed,
        total(report)
    );
    for (index, trial) in finding.trials.iter().enumerate() {
        if finding.trials.len() > 1 {
            text += &format!("\ncase {}, which fits only {}", index + 1, flags(&trial.readings));
        }
        text +=
            &format!("\n{}\n{}", answers(trial), right_route(session, trial, &report.readings)?);
    }
    Ok(text)
}

fn total(report: &Report) -> u64 {
    report.tried.iter().map(|&(_, count)| count).sum()
}

/// Where the answer has several lines, the first that differs, counted from 0.
fn wrong_line(trial: &Trial) -> Option<usize> {
    let (expected, mut actual) = (&trial.answers[0], trial.output.trim_start().lines());
    let mut differs =
        |line: &str| !line.split_whitespace().eq(actual.next().unwrap_or("").split_whitespace());
    let count = expected.lines().count();
    (count > 1).then(|| expected.lines().position(&mut differs).unwrap_or(count))
}

fn answers(trial: &Trial) -> String {
    let line = wrong_line(trial);
    let shown = |text: &str| {
        let text = text.trim();
        match line.map_or(text, |line| text.lines().nth(line).unwrap_or_default().trim()) {
            "" => "nothing".to_owned(),
            number if number.parse::<f64>().is_ok() => number.to_owned(),
            other => quote(other),
        }
    };
    let right: Vec<_> = trial.expected.iter().map(|it| it.0).zip(&trial.answers).collect();
    let groups: Vec<_> = right.chunk_by(|a, b| a.1 == b.1).collect();
    let expected = groups.iter().map(|group| match groups.len() {
        1 => shown(group[0].1),
        _ => format!(
            "{} ({})",
            shown(group[0].1),
            flags(&Vec::from_iter(group.iter().map(|it| it.0)))
        ),
    });
    let mut text = line.map_or(String::new(), |line| format!("line      {}\n", line + 1));
    text += &format!("expected  {}\n", Vec::from_iter(expected).join(", "));
    text += &format!("actual    {}\n", shown(&trial.output));
    let errors: Vec<_> = trial.errors.trim_end().lines().collect();
    for line in &errors[errors.len().saturating_sub(ERROR_LINES)..] {
        text += &format!(
            "stderr    {}\n",
            printable(&String::from_iter(line.chars().take(ERROR_COLUMNS)))
        );
    }
    text
}

/// The right route, under a reading that the program has kept to so far if there is one. Of several
/// cases, it is that of the first wrong line.
fn right_route(session: &Session, trial: &Trial, kept: &[Revisits]) -> Result<String> {
    let (mut spec, notes) = (Spec::default(), Notes::default());
    spec.revisits = session.revisits;
    let input = trial.case.to_string();
    let judge = Judge::read(&session.problem, "the input", input.as_bytes(), &spec, &notes)?;
    let Some(last) = judge.count().checked_sub(1) else { return Ok(String::new()) };
    let index = wrong_line(trial).unwrap_or(0).min(last);
    let (job, mut query) = judge.job(index, None, &notes)?;
    if trial.expected.len() > 1 {
        let readings = trial.expected.iter().map(|it| it.0);
        let preferred = readings.max_by_key(|it| (kept.contains(it), *it == query.revisits));
        query.revisits = preferred.unwrap_or(query.revisits);
    }
    let route = job.route(&query, &spec, &notes)?.route;
    let caption = if route.is_some() { "the right route" } else { "there is no route" };
    let which = if last > 0 { format!(" in case {}", index + 1) } else { String::new() };
    let drawing = View::drawing(terminal_for(&io::stderr()), &job.scene(&query, route.as_ref()));
    Ok(format!("{caption}{which}:\n{drawing}"))
}

fn flags(readings: &[Revisits]) -> String {
    let names: Vec<_> = readings.iter().map(|reading| reading.name()).collect();
    format!("--revisits {}", names.join(" or "))
}

fn meaning(reading: Revisits) -> &'static str {
    match reading {
        Revisits::Any => "a route may enter a cell again",
        Revisits::Start => "a route may enter only its start again, once",
        _ => "a route never enters a cell twice",
    }
}
