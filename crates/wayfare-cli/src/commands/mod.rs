//! The subcommands, a file each.

mod batch;
mod cases;
mod compare;
mod completions;
mod corridor;
mod field;
mod generate;
mod matrix;
mod route;
mod rules;
mod solve;
mod stress;

use clap::{CommandFactory, Parser, Subcommand};

use crate::console::Console;
use crate::failure::{Result, Status};

const EXAMPLES: &str = "\
Examples:
  wayfare solve chessboard examples/chessboard.in --show
  wayfare route examples/maze.txt --rule keys --show
  wayfare route cost.tif --from 0,0 --to 900,700 --moves 8 --picture route.png
  wayfare field cost.tif --from 0,0 -o reach.tif
  wayfare batch arena.map arena.map.scen
  wayfare compare state-game examples/state-game.in
  wayfare stress chessboard -- solution.cpp

Exit status: 0 answered, 1 no route or a fault found, 2 bad input or rule, 3 a limit was reached.";

/// Exact cheapest routes across a grid, when a step's price depends on what the walker carries
#[derive(Parser)]
#[command(name = "wayfare", bin_name = "wayfare", version, max_term_width = 100)]
#[command(after_help = EXAMPLES, args_override_self = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Route(route::Route),
    Field(field::Field),
    Corridor(corridor::Corridor),
    Matrix(matrix::Matrix),
    Batch(batch::Batch),
    Rules(rules::Rules),
    Compare(compare::Compare),
    Gen(generate::Gen),
    Stress(stress::Stress),
    Completions(completions::Completions),
}

impl Cli {
    pub(crate) fn run(&self, console: &mut Console) -> Result<Status> {
        match &self.command {
            Command::Solve(solve) => solve.run(console),
            Command::Route(route) => route.run(console),
            Command::Field(field) => field.run(console),
            Command::Corridor(corridor) => corridor.run(console),
            Command::Matrix(matrix) => matrix.run(console),
            Command::Batch(batch) => batch.run(console),
            Command::Rules(rules) => rules.run(console),
            Command::Compare(compare) => compare.run(console),
            Command::Gen(generate) => generate.run(console),
            Command::Stress(stress) => stress.run(console),
            Command::Completions(completions) => completions.run(console, Self::command()),
        }
    }
}
