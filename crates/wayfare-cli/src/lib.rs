//! The `wayfare` command, as a function, so that the binary and the Python package share it.
//!
//! ```
//! let status = wayfare_cli::run(["wayfare", "rules", "turns"], None);
//! assert_eq!(status, 0);
//! ```

mod commands;
mod console;
mod failure;
mod flags;
mod output;
mod progress;
mod setup;
mod signals;
mod terminal;
mod view;

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;
use clap::error::ErrorKind;

use commands::Cli;
use console::Console;
use failure::{Failure, Status};

/// The memory budget, in bytes, when none is given; see [`wayfare_job::default_max_memory`].
// Not a re-export, which the check of the released API cannot follow into another crate.
pub fn default_max_memory() -> u64 {
    wayfare_job::default_max_memory()
}

/// Runs the command on this process's standard streams, and returns its exit status: 0 if it
/// answered, 1 for no route or a fault found, 2 for bad input or a bad rule, and 3 at a limit.
///
/// `args` begin with the program's name. `python` runs rule files, unless `WAYFARE_PYTHON` names
/// another interpreter; the default is `python3`. Ctrl-C is meant to end the process, so a host
/// that handles it should first restore the default.
pub fn run(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    python: Option<&Path>,
) -> u8 {
    let mut console = Console::new(python.map(Path::to_owned));
    let outcome = match Cli::try_parse_from(args) {
        Ok(cli) => cli.run(&mut console),
        Err(help) if help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            console.aside(&help.render().to_string());
            Ok(Status::BadInput)
        }
        Err(error) if error.use_stderr() => Err(Failure::usage(error)),
        Err(help) => help.print().map(|()| Status::Answered).map_err(Failure::of_stdout),
    };
    console.finish(outcome) as u8
}
