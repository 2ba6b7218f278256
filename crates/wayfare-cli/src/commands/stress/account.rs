//! What a stress session tried and found, in words.

use std::io;

use wayfare::{Options, Revisits, Route};
use wayfare_draw::Scene;
use wayfare_io::text::{printable, quote};
use wayfare_lab::{Fault, Finding, Problem, Report, Stress, Trial, output_of};

use crate::failure::Result;
use crate::terminal::terminal_for;
use crate::view::View;

/// How much is shown of the end of the program's standard error.
const ERROR_LINES: usize = 8;
const ERROR_COLUMNS: usize = 200;

pub(super) fn of_success(session: &Stress, report: &Report) -> String {
    let total = total(report);
    let kinds: Vec<_> =
        report.tried.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    let mut lines = vec![
        format!("no fault found in {total} cases, with seed {}", session.seed),
        format!("tried     {}", kinds.join(", ")),
        format!(
            "slowest   {:.2} s, of {} s allowed",
            report.slowest.as_secs_f64(),
            session.timeout.as_secs_f64()
        ),
    ];
    if session.problem != Problem::Chessboard {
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

pub(super) fn of_finding(session: &Stress, report: &Report, finding: &Finding) -> Result<String> {
    let headline = match finding.trials[0].fault {
        Some(Fault::Crash(status)) => format!("crash ({status})"),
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
        text += &format!("\n{}\n{}", answers(trial), right_route(trial, &report.readings)?);
    }
    Ok(text)
}

fn total(report: &Report) -> u64 {
    report.tried.iter().map(|&(_, count)| count).sum()
}

fn answers(trial: &Trial) -> String {
    let answer = |(_, route): &(Revisits, Option<Route>)| output_of(route.as_ref());
    let groups: Vec<_> = trial.expected.chunk_by(|a, b| answer(a) == answer(b)).collect();
    let expected = groups.iter().map(|group| match groups.len() {
        1 => answer(&group[0]),
        _ => format!(
            "{} ({})",
            answer(&group[0]),
            flags(&Vec::from_iter(group.iter().map(|it| it.0)))
        ),
    });
    let actual = match trial.output.trim() {
        "" => "nothing".to_owned(),
        number if number.parse::<i64>().is_ok() => number.to_owned(),
        other => quote(other),
    };
    let mut text =
        format!("expected  {}\nactual    {actual}\n", expected.collect::<Vec<_>>().join(", "));
    let errors: Vec<_> = trial.errors.trim_end().lines().collect();
    for line in &errors[errors.len().saturating_sub(ERROR_LINES)..] {
        text += &format!(
            "stderr    {}\n",
            printable(&String::from_iter(line.chars().take(ERROR_COLUMNS)))
        );
    }
    text
}

/// The right route, under a reading that the program has kept to so far if there is one.
fn right_route(trial: &Trial, kept: &[Revisits]) -> Result<String> {
    let query = trial.case.query();
    let preference =
        |(reading, _): &&(Revisits, _)| (kept.contains(reading), *reading == query.revisits);
    let route = trial.expected.iter().max_by_key(preference).and_then(|it| it.1.as_ref());
    let solver = trial.case.solver(Options::default())?;
    let mut scene = Scene::new(solver.board());
    (scene.starts, scene.goals) = (&query.starts, &query.goals);
    (scene.route, scene.origin) = (route, trial.case.problem().origin());
    let caption = if route.is_some() { "the right route" } else { "there is no route" };
    Ok(format!("{caption}:\n{}", View::drawing(terminal_for(&io::stderr()), &scene)))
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
