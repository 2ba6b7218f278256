//! `wayfare compare`: the textbook methods side by side, on a judge's input or on a map.

use clap::Args;
use wayfare::Query;
use wayfare_job::{Group, Job, Source, Spec};
use wayfare_lab::Problem;

use super::solve;
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::flags::Takes;
use crate::setup::Setup;
use crate::view::View;

const USAGE: &str = "\
wayfare compare [OPTIONS] <PROBLEM> [FILE]
       wayfare compare [OPTIONS] [MAP]";

const EXAMPLES: &str = "\
Examples:
  wayfare compare chessboard examples/chessboard.in --tables
  wayfare gen state-game --kind anti-stateless | wayfare compare state-game --picture why.html
  printf '11#\\n211' | wayfare compare - --rule turns --set turn=5";

/// Run the textbook methods side by side, and explain where they differ
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub(super) struct Compare {
    #[command(flatten)]
    setup: Setup<Self>,

    /// The judge's input, after a problem's name in place of MAP [default: standard input]
    #[arg(help_heading = None)]
    file: Option<Source>,

    /// Print the board, and each method's table of best costs
    #[arg(long, help_heading = "Output")]
    tables: bool,

    #[command(flatten)]
    view: View,
}

impl Takes for Compare {
    const GROUPS: &[Group] = {
        use Group::*;
        &[Starts, Goals, Model, Map, Judge, Search, Route, Budget, Output]
    };
}

impl Compare {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let spec = &self.setup.flags.spec;
        match self.setup.map.name().parse::<Problem>() {
            Ok(problem) => self.on_judge(console, problem),
            Err(error) if self.file.is_some() || spec.size.is_some() => Err(error.into()),
            Err(_) => {
                let (maps, rule) = self.setup.load(0, console)?;
                let query = maps.query(spec, console)?;
                let job =
                    Job::new(maps, rule, &spec.for_comparison(), console.bar.monitor(), console)?;
                self.answer(console, &job, &query, spec)
            }
        }
    }

    fn on_judge(&self, console: &mut Console, problem: Problem) -> Result<Status> {
        let for_maps = [Group::Starts, Group::Goals, Group::Model, Group::Map];
        if let Some((flag, _)) = self.setup.flags.given.iter().find(|it| for_maps.contains(&it.1)) {
            return Err(Failure::bad_input(format!(
                "{flag} is for maps, not for {}",
                problem.name()
            )));
        }
        let mut spec = self.setup.flags.spec.clone();
        let judge =
            solve::read(problem, self.file.as_ref().unwrap_or(&Source::Standard), &spec, console)?;
        let cases = judge.jobs(&spec.for_comparison(), console.bar.monitor());
        let (has_headings, mut status) = (cases.len() > 1 && !self.view.json, Status::Answered);
        for (index, case) in cases.enumerate() {
            let (job, query) = case?;
            if has_headings {
                let gap = if index > 0 { "\n" } else { "" };
                console.print(format!("{gap}case {}\n", index + 1))?;
            }
            status = status.max(self.answer(console, &job, &query, &spec)?);
            spec.picture = None;
        }
        Ok(status)
    }

    fn answer(
        &self,
        console: &mut Console,
        job: &Job,
        query: &Query,
        spec: &Spec,
    ) -> Result<Status> {
        let comparison = job.compare(query, spec, self.tables, console)?;
        let scene = job.scene(query, comparison.proved().and_then(|run| run.route()));
        self.view.show(console, &scene)?;
        if self.tables {
            self.view.draw(console, |terminal| terminal.cost_tables(&scene, &comparison) + "\n")?;
        }
        match self.view.json {
            true => console.print_json(&wayfare_job::json::comparison(
                &comparison,
                scene.board,
                ToString::to_string,
            ))?,
            false => {
                self.view.draw(console, |terminal| terminal.comparison(&scene, &comparison))?
            }
        }
        Ok(if comparison.proved().is_some() { Status::Answered } else { Status::Limit })
    }
}
