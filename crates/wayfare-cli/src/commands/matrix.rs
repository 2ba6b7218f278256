//! `wayfare matrix`: the least cost from each start to each goal.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use wayfare::Value;
use wayfare_io::text::csv_cell;
use wayfare_job::{Group, Name, is_misnamed, json, read};

use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::flags::{Takes, word};
use crate::output;
use crate::setup::Setup;

const EXAMPLES: &str = "\
Each --from, each --to and each feature of a file is one end. They are numbered from 0, in the order
given, unless --id names them.

Example:
  wayfare matrix examples/terrain.asc --from 5,5 --from 30,10 --to 20,55 --to '*,59' --moves 8";

/// Find the least cost from each start to each goal, on all cores
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Matrix {
    /// Write to this file, in place of standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    #[arg(value_parser = word(read::output))]
    output: Option<PathBuf>,

    /// Give each pair as JSON, an object a line, in place of CSV
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    setup: Setup<Self>,
}

impl Takes for Matrix {
    const GROUPS: &[Group] = {
        use Group::*;
        &[Starts, Goals, Names, Model, Map, Search]
    };
}

#[derive(Serialize)]
struct Pair<'a> {
    from: &'a Name,
    to: &'a Name,
    cost: Option<f64>,
}

impl Matrix {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let spec = &self.setup.flags.spec;
        if let Some(path) = &self.output {
            if is_misnamed(path, if self.json { &["json", "jsonl"] } else { &["csv"] }) {
                let cause = "a matrix is CSV, or JSON with --json";
                return Err(Failure::bad_input(format!(
                    "cannot write {}: {cause}",
                    path.display()
                )));
            }
            output::check(path, &self.setup.inputs())?;
        }
        let matrix = self.setup.compile(0, console)?.matrix(spec, console)?;
        match &self.output {
            Some(path) => wayfare_io::write_whole(path, |out| self.write(out, &matrix))?,
            None => console.write(|out| self.write(out, &matrix))?,
        }
        Ok(Status::Answered)
    }

    fn write(&self, out: &mut dyn Write, matrix: &wayfare_job::Matrix) -> io::Result<()> {
        if !self.json {
            writeln!(out, "from,to,cost")?;
        }
        let [starts, goals] = &matrix.names;
        let pairs = starts.iter().flat_map(|from| goals.iter().map(move |to| (from, to)));
        let cell = |name: &Name| csv_cell(&name.to_string()).into_owned();
        pairs.zip(&matrix.costs).try_for_each(|((from, to), &cost)| {
            match cost.is_finite().then_some(cost) {
                cost if self.json => json::write_line(&mut *out, &Pair { from, to, cost }),
                Some(cost) => writeln!(out, "{},{},{}", cell(from), cell(to), Value::from(cost)),
                None => writeln!(out, "{},{},", cell(from), cell(to)),
            }
        })
    }
}
