//! `wayfare corridor`: the cheapest route through every cell.

use clap::Args;
use serde::Serialize;
use wayfare_job::{FrontEnd, Group, Shortfall};

use super::field::Report;
use super::route::{no_route, place};
use crate::console::{self, Console};
use crate::failure::{Result, Status};
use crate::flags::Takes;
use crate::setup::Setup;
use crate::view::View;

const EXAMPLES: &str = "\
Examples:
  wayfare corridor examples/terrain.asc --from 20,5 --to 20,55 --moves 8 -o corridor.tif
  wayfare corridor examples/terrain.asc --from 20,5 --to 20,55 --within 5% -o corridor.png";

/// Find, for every cell, the cost of the cheapest route that stands on it
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("output", |flag| flag.required(true)))]
pub(super) struct Corridor {
    #[command(flatten)]
    setup: Setup<Self>,
    #[command(flatten)]
    view: View,
}

impl Takes for Corridor {
    const GROUPS: &[Group] = {
        use Group::*;
        &[Starts, Goals, State, Model, Map, Search, Raster, Corridor, Output]
    };
}

#[derive(Serialize)]
struct Best {
    cost: Option<f64>,
    #[serde(flatten)]
    report: Report,
}

impl Corridor {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let spec = &self.setup.flags.spec;
        let job = self.setup.compile(size_of::<f64>() as u64, console)?;
        let query = job.query(spec, console)?;
        let corridor = job.corridor(&query, spec, console)?;
        self.view.show_board(console, &job.costs_scene(&corridor))?;

        let (cost, report) = (corridor.route.as_ref().map(|it| it.cost), Report::new(&corridor));
        match cost.map(console::cost) {
            _ if self.view.json => console.print_json(&Best { cost, report })?,
            Some(best) => {
                console
                    .note(format!("the best route costs {best}; the corridor has {report}").into());
            }
            None => console.note(no_route(spec.max_cost).into()),
        }
        match job.shortfall(&query, corridor.route.as_ref(), console) {
            Some(Shortfall::Near(it)) => {
                console.note(format!("the search came nearest at {}", place(&it)).into())
            }
            Some(Shortfall::DeadEnd(cause)) => console.note(cause),
            None => {}
        }
        Ok(if cost.is_some() { Status::Answered } else { Status::NoRoute })
    }
}
