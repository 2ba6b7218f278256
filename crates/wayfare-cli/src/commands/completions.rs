//! `wayfare completions`: a script that lets a shell complete commands and flags.

use clap::{Args, Command};

use crate::console::Console;
use crate::failure::{Result, Status};

/// Print a script that lets a shell complete commands and flags
#[derive(Args)]
#[command(after_help = "Examples:\n  wayfare completions bash > wayfare.bash")]
pub(super) struct Completions {
    /// The shell that will load it
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(&self, console: &mut Console, mut command: Command) -> Result<Status> {
        // Written straight to a closed pipe, the script would make clap_complete panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "wayfare", &mut script);
        console.print(String::from_utf8_lossy(&script)).map(|()| Status::Answered)
    }
}
