//! `wayfare route`: the cheapest route on a map.

use std::path::{Path, PathBuf};

use clap::Args;
use wayfare::{Position, Value};
use wayfare_job::{Error, FrontEnd, Group, Job};

use crate::console::{self, Console};
use crate::failure::{Result, Status};
use crate::flags::{Flags, Takes};
use crate::output;
use crate::setup::Setup;
use crate::view::View;

/// A summary lists a path of up to this many cells in full.
const SHORT_PATH: usize = 12;
/// The cells that it lists at each end of a longer one.
const PATH_END: usize = 3;

const EXAMPLES: &str = "\
Examples:
  wayfare route examples/maze.txt --rule keys --show
  printf '11#\\n211' | wayfare route - --rule turns --set turn=5 --json
  wayfare route costs.csv --from '*,0' --to '*,79' --blocked -9999
  wayfare route examples/terrain.asc --moves 16 --charge mean \\
      --elevation examples/elevation.asc --max-grade 0.12 --picture road.png";

/// Find the cheapest route on a map
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Route {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    flags: Flags<Self>,
    #[command(flatten)]
    view: View,

    /// Write the route as a GeoJSON line, in the raster's own coordinates
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    geojson: Option<PathBuf>,
}

impl Takes for Route {
    const GROUPS: &[Group] = {
        use Group::*;
        &[Starts, Goals, Model, Map, Search, Route, Method, Budget, Output]
    };
}

impl Route {
    pub(super) fn run(&self, console: &mut Console, python: Option<&Path>) -> Result<Status> {
        let spec = &self.flags.spec;
        self.geojson.iter().try_for_each(|path| output::check(path, &self.setup.inputs(spec)))?;
        let (maps, rule) = self.setup.load(spec, 0, console, python)?;
        if self.geojson.is_some() && maps.map.georeference.is_none() {
            let cause = "the map is not georeferenced; --geojson needs a GeoTIFF or ASC raster";
            return Err(maps.placed(Error::request(cause)).into());
        }
        let query = maps.query(spec, console)?;
        let job = Job::new(maps, rule, spec, console.bar.monitor(), console)?;
        let found = job.route(&query, spec, console)?;

        console.begin("writing");
        let scene = job.scene(&query, found.route.as_ref());
        match (&self.geojson, scene.route) {
            (Some(path), Some(route)) => {
                output::write(
                    path,
                    wayfare_job::geojson(&job.maps.map, route, console)?.as_bytes(),
                )?;
            }
            (Some(path), None) => {
                console.note(format!("{} was not written", path.display()).into())
            }
            (None, _) => {}
        }
        self.view.show(console, &scene)?;
        match self.view.json {
            true => console.print_json(&found)?,
            false => console.print(summary(scene.route, query.max_cost))?,
        }
        Ok(if scene.route.is_some() { Status::Answered } else { Status::NoRoute })
    }
}

/// An answer in a few lines.
pub(super) fn summary(route: Option<&wayfare::Route>, max_cost: Option<f64>) -> String {
    let Some(route) = route else {
        let within = max_cost.map(|cost| format!(" costs {} or less", Value::from(cost)));
        return format!("no route{}\n", within.unwrap_or_default());
    };
    let listed = |cells: &[Position]| {
        cells.iter().map(|(row, col)| format!("{row},{col}")).collect::<Vec<_>>().join(" ")
    };
    let path = match route.path.len() {
        count if count <= SHORT_PATH => listed(&route.path),
        count => {
            let (head, tail) = (&route.path[..PATH_END], &route.path[count - PATH_END..]);
            format!("{} … {} (--json lists all)", listed(head), listed(tail))
        }
    };
    format!(
        "cost   {}\nsteps  {}\npath   {path}\n",
        console::cost(route.cost),
        route.step_costs.len()
    )
}
