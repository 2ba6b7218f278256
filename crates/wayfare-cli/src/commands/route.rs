//! `wayfare route`: the cheapest route on a map.

use clap::Args;
use wayfare::{Position, Value};
use wayfare_io::{Message, message};
use wayfare_job::{Closest, FrontEnd, Group, json};

use crate::console::{self, Console};
use crate::failure::{Result, Status};
use crate::flags::Takes;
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
    setup: Setup<Self>,
    #[command(flatten)]
    view: View,
}

impl Takes for Route {
    const GROUPS: &[Group] = {
        use Group::*;
        &[
            Starts, Goals, State, Course, Model, Map, Search, Route, Method, Budget, Raster,
            Handover, Output,
        ]
    };
}

impl Route {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let spec = &self.setup.flags.spec;
        let job = self.setup.compile(0, console)?;
        let query = job.query(spec, console)?;
        let found = job.route(&query, spec, console)?;
        let route = found.route.as_ref();
        let closest = spec.method.is_none().then(|| job.closest(&query, &found, console)).flatten();

        self.view.show(console, &job.scene(&query, route))?;
        if self.view.json {
            let mut answer = json::Answer::new(&found);
            (answer.maps, answer.closest) = (Some(&job.maps), closest);
            answer.may_fall_short = query.closest;
            console.print_json(&answer)?;
        } else {
            console.print(summary(route, query.max_cost))?;
            console.flush()?;
        }
        closest.inspect(|closest| console.note(shortfall(closest, route.is_some())));
        Ok(if route.is_some_and(|it| it.reached) { Status::Answered } else { Status::NoRoute })
    }
}

fn shortfall(Closest { cell, goal, distance, .. }: &Closest, has_route: bool) -> Message {
    let distance = wayfare_draw::rounded(*distance, 6);
    let place = format!("{},{}, {distance} from the goal {},{}", cell.0, cell.1, goal.0, goal.1);
    match has_route {
        true => message!("no goal was reached; the route ends at {}", place),
        false => message!("the search came nearest at {}; `closest` gives the route there", place),
    }
}

pub(super) fn no_route(max_cost: Option<f64>) -> String {
    let within = max_cost.map(|cost| format!(" costs {} or less", Value::from(cost)));
    format!("no route{}", within.unwrap_or_default())
}

/// An answer in a few lines.
pub(super) fn summary(route: Option<&wayfare::Route>, max_cost: Option<f64>) -> String {
    let Some(route) = route else { return no_route(max_cost) + "\n" };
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
