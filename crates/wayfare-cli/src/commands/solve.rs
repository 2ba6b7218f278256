//! `wayfare solve`: judge input in, the judge's answer out.

use clap::Args;
use wayfare_job::{Group, Judge, ProblemName, Source, Spec, json};

use crate::console::Console;
use crate::failure::{Result, Status};
use crate::flags::{Flags, Takes, problem};
use crate::output;
use crate::view::View;

const EXAMPLES: &str = "\
Examples:
  wayfare solve chessboard examples/chessboard.in --show
  echo 2 2  1 1 0  2 2 1 | wayfare solve chessboard
  wayfare solve state-game examples/state-game.in --revisits any
  echo 1 3 1 'S#G' | wayfare solve examples/problems/walls.py";

/// Answer a judge problem's input as the judge expects
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    /// A built-in problem, or a problem file, FILE.py, which is run as code
    #[arg(value_parser = problem())]
    problem: ProblemName,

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
        let judge = read(&self.problem, &self.file, &spec, console)?;
        for index in 0..judge.count() {
            let (job, query) = judge.job(index, console.bar.monitor(), console)?;
            let found = job.route(&query, &spec, console).map_err(|it| judge.explain(it))?;
            spec.picture = None;
            self.view.show(console, &job.scene(&query, found.route.as_ref()))?;
            if self.view.json {
                let mut answer = json::Answer::new(&found);
                // Only a problem file's board can have floors or links.
                answer.maps = matches!(self.problem, ProblemName::File(_)).then_some(&job.maps);
                console.print_json(&answer)?;
            } else {
                console.print_data(&(judge.output(index, found.route.as_ref())? + "\n"))?;
            }
        }
        Ok(Status::Answered)
    }
}

pub(super) fn read(
    problem: &ProblemName,
    file: &Source,
    spec: &Spec,
    console: &Console,
) -> Result<Judge> {
    output::check_all(spec, &[file])?;
    let problem = problem.load(spec, console)?;
    let bytes = file.bytes(spec.max_memory(), console)?;
    Ok(Judge::read(&problem, &file.name(), &bytes, spec, console)?)
}
