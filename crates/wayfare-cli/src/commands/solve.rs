//! `wayfare solve`: judge input in, the judge's answer out.

use clap::Args;
use wayfare_job::{Group, Judge, Source, Spec, json};
use wayfare_lab::Problem;

use crate::console::Console;
use crate::failure::{Result, Status};
use crate::flags::{Flags, Takes, choice};
use crate::output;
use crate::view::View;

const EXAMPLES: &str = "\
Examples:
  wayfare solve chessboard examples/chessboard.in --show
  echo 2 2  1 1 0  2 2 1 | wayfare solve chessboard
  wayfare solve state-game examples/state-game.in --revisits any";

/// Answer a judge problem's input as the judge expects
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    /// The problem
    #[arg(value_parser = choice::<Problem>())]
    problem: Problem,

    /// The judge's input [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    file: Source,

    #[command(flatten)]
    flags: Flags<Self>,
    #[command(flatten)]
    view: View,
}

impl Takes for Solve {
    const GROUPS: &[Group] =
        &[Group::Judge, Group::Search, Group::Route, Group::Method, Group::Budget, Group::Output];
}

impl Solve {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let mut spec = self.flags.spec.clone();
        for case in
            read(self.problem, &self.file, &spec, console)?.jobs(&spec, console.bar.monitor())
        {
            let (job, query) = case?;
            let found = job.route(&query, &spec, console)?;
            spec.picture = None;
            self.view.show(console, &job.scene(&query, found.route.as_ref()))?;
            match self.view.json {
                true => console.print_json(&json::Answer::new(&found))?,
                false => console.print(wayfare_lab::output_of(found.route.as_ref()) + "\n")?,
            }
        }
        Ok(Status::Answered)
    }
}

pub(super) fn read(
    problem: Problem,
    file: &Source,
    spec: &Spec,
    console: &Console,
) -> Result<Judge> {
    output::check_all(spec, &[file])?;
    let bytes = file.bytes(spec.max_memory(), console)?;
    Ok(Judge::read(problem, &file.name(), &bytes, spec, console)?)
}
