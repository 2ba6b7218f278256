//! `wayfare compare`: the textbook methods side by side, on a judge's input or on a map.

use clap::Args;
use wayfare::Query;
use wayfare_job::{Group, Job, ProblemName, Source};
use wayfare_lab::Comparison;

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

    /// The judge's input, after a problem's name or file in place of MAP [default: standard input]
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
        let path = self.setup.map.path();
        let file = path.map(|path| ProblemName::find(path, spec, console)).transpose()?.flatten();
        match file.map_or_else(|| self.setup.map.name().parse().map(ProblemName::BuiltIn), Ok) {
            Ok(problem) => self.on_judge(console, &problem),
            Err(error) if self.file.is_some() || spec.size.is_some() => {
                let hint = "a problem file is one whose name ends in .py, and which defines read";
                Err(Failure { hint: Some(hint.into()), ..error.into() })
            }
            Err(_) => {
                let (maps, rule) = self.setup.load(0, console)?;
                let query = maps.query(spec, console)?;
                let job =
                    Job::new(maps, rule, &spec.for_comparison(), console.bar.monitor(), console)?;
                let comparison = job.compare(&query, spec, self.tables, console)?;
                self.show(console, &job, &query, &comparison)
            }
        }
    }

    fn on_judge(&self, console: &mut Console, problem: &ProblemName) -> Result<Status> {
        let for_maps = [Group::Starts, Group::Goals, Group::Model, Group::Map];
        if let Some((flag, _)) = self.setup.flags.given.iter().find(|it| for_maps.contains(&it.1)) {
            return Err(Failure::bad_input(format!(
                "{flag} is for maps, not for {}",
                self.setup.map.name()
            )));
        }
        let mut spec = self.setup.flags.spec.clone();
        let file = self.file.as_ref().unwrap_or(&Source::Standard);
        let judge = solve::read(problem, file, &spec.for_comparison(), console)?;
        let (has_headings, mut status) = (judge.count() > 1 && !self.view.json, Status::Answered);
        for index in 0..judge.count() {
            let (job, query) = judge.job(index, console.bar.monitor(), console)?;
            if has_headings {
                let gap = if index > 0 { "\n" } else { "" };
                console.print(format!("{gap}case {}\n", index + 1))?;
            }
            match job.compare(&query, &spec, self.tables, console) {
                Ok(comparison) => {
                    status = status.max(self.show(console, &job, &query, &comparison)?)
                }
                Err(error) if error.is_blocked() => self.show_no_search(console, &query)?,
                Err(error) => return Err(judge.explain(error).into()),
            }
            spec.picture = None;
        }
        Ok(status)
    }

    fn show_no_search(&self, console: &mut Console, query: &Query) -> Result<()> {
        match self.view.json {
            true => console.print_json(&wayfare_job::json::no_comparison(query.revisits)),
            false => console.print("no route: the start or the goal is blocked\n"),
        }
    }

    fn show(
        &self,
        console: &mut Console,
        job: &Job,
        query: &Query,
        comparison: &Comparison,
    ) -> Result<Status> {
        let scene = job.scene(query, comparison.proved().and_then(|run| run.route()));
        self.view.show(console, &scene)?;
        if self.tables {
            self.view.draw(console, |terminal| terminal.cost_tables(&scene, comparison) + "\n")?;
        }
        match self.view.json {
            true => console.print_json(&wayfare_job::json::comparison(
                comparison,
                scene.board,
                ToString::to_string,
            ))?,
            false => self.view.draw(console, |terminal| terminal.comparison(&scene, comparison))?,
        }
        Ok(if comparison.proved().is_some() { Status::Answered } else { Status::Limit })
    }
}
