//! `wayfare matrix`: the least cost from each start to each goal.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use wayfare::Value;
use wayfare_job::{Group, json, read};

use crate::console::Console;
use crate::failure::{Result, Status};
use crate::flags::{Takes, word};
use crate::output;
use crate::setup::Setup;

const EXAMPLES: &str = "\
Each --from and each --to is one end. They are numbered from 0, in the order given.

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
        &[Starts, Goals, Model, Map, Search]
    };
}

#[derive(Serialize)]
struct Pair {
    from: usize,
    to: usize,
    cost: Option<f64>,
}

impl Matrix {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let spec = &self.setup.flags.spec;
        self.output.iter().try_for_each(|path| output::check(path, &self.setup.inputs()))?;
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
        matrix.costs.iter().enumerate().try_for_each(|(index, &cost)| {
            let (from, to) = (index / matrix.goals, index % matrix.goals);
            match cost.is_finite().then_some(cost) {
                cost if self.json => json::write_line(&mut *out, &Pair { from, to, cost }),
                Some(cost) => writeln!(out, "{from},{to},{}", Value::from(cost)),
                None => writeln!(out, "{from},{to},"),
            }
        })
    }
}
