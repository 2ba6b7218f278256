//! `wayfare route`: the cheapest route on a map.

use clap::Args;
use wayfare::{Board, Position, Value};
use wayfare_io::text::printable;
use wayfare_io::{Address, Message, message};
use wayfare_job::{Closest, FrontEnd, Group, Shortfall, json};

use crate::console::{self, Console};
use crate::failure::{Result, Status};
use crate::flags::Takes;
use crate::setup::Setup;
use crate::view::View;

/// A summary lists up to this many cells, or links, in full.
const SHORT_LIST: usize = 12;
/// How many it lists at each end of more.
const LIST_END: usize = 3;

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
            Starts, Goals, Names, State, Course, Model, Map, Search, Route, Method, Budget, Raster,
            Handover, Output,
        ]
    };
}

impl Route {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let spec = &self.setup.flags.spec;
        let job = self.setup.compile(0, console)?;
        let (query, [starts, goals]) = job.named_query(spec, console)?;
        if spec.has_idle_budget() {
            console.warn(message!("`budget` applies only with `method`, or a page"));
        }
        let found = job.route(&query, spec, console)?;
        let route = found.route.as_ref();
        let shortfall =
            spec.method.is_none().then(|| job.shortfall(&query, route, console)).flatten();
        let closest = match shortfall {
            Some(Shortfall::Near(closest)) => Some(closest),
            _ => None,
        };
        let names = route.filter(|_| spec.id.is_some()).map_or(Vec::new(), |route| {
            vec![starts.name_at(route.path[0]), goals.name_at(route.path[route.path.len() - 1])]
        });

        self.view.show(console, &job.scene(&query, route))?;
        if self.view.json {
            let mut answer = json::Answer::new(&found);
            (answer.maps, answer.closest) = (Some(&job.maps), closest);
            (answer.may_fall_short, answer.names) = (query.closest, &names);
            console.print_json(&answer)?;
        } else {
            console.print(summary(&job.maps.map.board, route, query.max_cost))?;
            for (end, name) in ["from", "to"].into_iter().zip(names.iter().flatten()) {
                console.print(format_args!("{end:7}{}\n", printable(&name.to_string())))?;
            }
            console.flush()?;
        }
        match shortfall {
            Some(Shortfall::Near(closest)) => console.note(nearest(&closest, route.is_some())),
            Some(Shortfall::DeadEnd(cause)) => console.note(cause),
            None => {}
        }
        Ok(if route.is_some_and(|it| it.reached) { Status::Answered } else { Status::NoRoute })
    }
}

fn nearest(closest: &Closest, has_route: bool) -> Message {
    match has_route {
        true => message!("no goal was reached; the route ends at {}", place(closest)),
        false => message!(
            "the search came nearest at {}; `closest` gives the route there",
            place(closest)
        ),
    }
}

pub(super) fn place(Closest { cell, goal, distance, .. }: &Closest) -> String {
    format!("{cell}, {} from the goal {goal}", wayfare_draw::rounded(*distance, 6))
}

pub(super) fn no_route(max_cost: Option<f64>) -> String {
    let within = max_cost.map(|cost| format!(" costs {} or less", Value::from(cost)));
    format!("no route{}", within.unwrap_or_default())
}

/// An answer in a few lines.
pub(super) fn summary(
    board: &Board,
    route: Option<&wayfare::Route>,
    max_cost: Option<f64>,
) -> String {
    let Some(route) = route else { return no_route(max_cost) + "\n" };
    let cell = |&at: &Position| Address::of(board, at).to_string();
    let link =
        |&step: &usize| format!("{}»{}", cell(&route.path[step]), cell(&route.path[step + 1]));
    let links = match &route.links[..] {
        [] => String::new(),
        links => format!("links  {}\n", listed(links, link)),
    };
    let (cost, steps) = (console::cost(route.cost), route.step_costs.len());
    format!("cost   {cost}\nsteps  {steps}\npath   {}\n{links}", listed(&route.path, cell))
}

fn listed<T>(items: &[T], spell: impl Fn(&T) -> String) -> String {
    let joined = |items: &[T]| items.iter().map(&spell).collect::<Vec<_>>().join(" ");
    if items.len() <= SHORT_LIST {
        return joined(items);
    }
    let (head, tail) = (&items[..LIST_END], &items[items.len() - LIST_END..]);
    format!("{} … {} (--json lists all)", joined(head), joined(tail))
}
