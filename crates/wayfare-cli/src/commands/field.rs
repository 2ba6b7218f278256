//! `wayfare field`: the least cost to every cell, or from it.

use std::fmt;

use clap::Args;
use serde::Serialize;
use wayfare_io::message;
use wayfare_io::text::quote;
use wayfare_job::{Costs, FrontEnd, Group, Name, Stats};

use crate::console::{self, Console};
use crate::failure::{Result, Status};
use crate::flags::Takes;
use crate::setup::Setup;
use crate::view::View;

const EXAMPLES: &str = "\
Examples:
  wayfare field examples/maze.txt --rule keys -o costs.csv
  wayfare field examples/terrain.asc --from 20,5 --moves 8 --charge mean -o reach.tif
  wayfare field cost.tif --from-xy 512300,4210050 --max-cost 3600 -o reach.png
  wayfare field examples/terrain.asc --to 5,5 --to 30,50 -o cost.tif --nearest catchments.png";

/// Find the least cost from the starts to every cell, or with --to, from every cell to the goals
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("output", |flag| flag.required(true)))]
#[command(mut_arg("to", |flag| flag.help("A goal, as for --from, and in its place")))]
pub(super) struct Field {
    #[command(flatten)]
    setup: Setup<Self>,
    #[command(flatten)]
    view: View,
}

impl Takes for Field {
    const GROUPS: &[Group] = {
        use Group::*;
        &[Starts, Goals, Names, State, Model, Map, Search, Raster, Field, Output]
    };
}

impl Field {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let spec = &self.setup.flags.spec;
        let job = self.setup.compile(size_of::<f64>() as u64, console)?;
        let field = job.field(spec, console)?;
        self.view.show_board(console, &job.costs_scene(&field))?;
        if spec.nearest.is_some() && !field.names.is_empty() && !self.view.json {
            let named = |(number, name): (usize, &Name)| {
                format!("{number} is {}", quote(&name.to_string()))
            };
            let key: Vec<_> = field.names.iter().enumerate().map(named).collect();
            console.note(message!("in `nearest`, {}", key.join(", ")));
        }
        match Report::new(&field) {
            report if self.view.json => console.print_json(&report)?,
            // The costs are the result, and may be on standard output, so this is only a note.
            report => console.note(format!("reached {report}").into()),
        }
        Ok(Status::Answered)
    }
}

#[derive(Serialize)]
pub(super) struct Report {
    cells: usize,
    reached: usize,
    dearest: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ends: Vec<Name>,
    stats: Stats,
}

impl Report {
    pub(super) fn new(field: &Costs) -> Self {
        let finite = field.costs.iter().filter(|cost| cost.is_finite());
        // Costs are 0 or more, so their bits sort as they do, and faster.
        let (reached, most) =
            finite.fold((0, 0), |(count, most), cost| (count + 1, cost.abs().to_bits().max(most)));
        let dearest = (reached > 0).then(|| f64::from_bits(most));
        Self {
            cells: field.costs.len(),
            reached,
            dearest,
            ends: field.names.clone(),
            stats: field.stats,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} cells", self.reached, self.cells)?;
        self.dearest.map_or(Ok(()), |cost| write!(f, "; the dearest costs {}", console::cost(cost)))
    }
}
