//! `wayfare rules`: the catalogue. An example is solved as it is shown, so it cannot go stale.

use std::io;

use clap::Args;
use wayfare::Board;
use wayfare::rules::{self, CATALOGUE, Entry};
use wayfare_io::{Format, Map};
use wayfare_job::{Given, Job, Source, Spec, read};

use super::route::summary;
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::terminal::terminal_for;
use crate::view::View;

const EXAMPLES: &str = "\
Examples:
  wayfare rules
  wayfare rules turns";

/// List the built-in rules, or describe one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Rules {
    /// The rule whose settings and example to show
    name: Option<String>,
}

impl Rules {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        match &self.name {
            None => console.print(list())?,
            Some(name) => {
                let entry = rules::entry(name)?;
                console.print(description(entry) + &example(entry, console)?)?;
            }
        }
        Ok(Status::Answered)
    }
}

fn list() -> String {
    let rows: Vec<_> = CATALOGUE.iter().map(|it| (it.name.to_owned(), it.summary)).collect();
    columns("", &rows)
        + "\n`wayfare rules NAME` describes one. --rule also takes a Python file of your own.\n"
}

fn description(entry: &Entry) -> String {
    let Entry { name, summary, state, settings, .. } = entry;
    let rows: Vec<_> =
        settings.iter().map(|it| (format!("{}={}", it.name, it.default), it.meaning)).collect();
    let settings = match rows.is_empty() {
        true => "Settings: none\n".to_owned(),
        false => format!("Settings for --set, with their defaults:\n{}", columns("  ", &rows)),
    };
    format!("{name}: {summary}.\n\nState: {state}\n{settings}")
}

fn example(entry: &Entry, console: &Console) -> Result<String> {
    let mut spec = Spec::default();
    let settings = entry.example_settings.iter().map(|&it| read::setting(&Given::Word(it.into())));
    spec.set = settings.collect::<Result<_, _>>().map_err(Failure::bad_input)?;
    spec.rule = Some(entry.name.into());
    let map = Map::new(Board::from_chars(entry.example_board)?, Format::Chars);
    let (maps, rule) = wayfare_job::load(&Source::Map(map.into()), &spec, 0, console)?;
    let job = Job::new(maps, rule, &spec, None, console)?;
    let query = job.query(&spec, console)?;
    let found = job.route(&query, &spec, console)?;
    let scene = job.scene(&query, found.route.as_ref());

    let lines = entry.example_board.replace('\n', "\\n");
    let flags: String = entry.example_settings.iter().map(|it| format!(" --set {it}")).collect();
    let command = format!("printf '{lines}' | wayfare route - --rule {}{flags} --show", entry.name);
    let drawing = View::drawing(terminal_for(&io::stdout()), &scene);
    let session = format!("$ {command}\n{drawing}{}", summary(scene.board, scene.route, None));
    let indented = session.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n");
    Ok(format!("\nExample:\n{}", indented.collect::<String>()))
}

fn columns(indent: &str, rows: &[(String, &str)]) -> String {
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    rows.iter().map(|(name, meaning)| format!("{indent}{name:width$}  {meaning}\n")).collect()
}
