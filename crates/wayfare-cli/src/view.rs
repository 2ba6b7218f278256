//! The ways to look at a result.

use std::io;

use clap::Args;
use wayfare_draw::{Scene, Terminal};

use crate::console::Console;
use crate::failure::Result;
use crate::terminal::terminal_for;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct View {
    /// Draw the board, and list the route's steps
    #[arg(long)]
    show: bool,

    /// Print JSON, an object a line. --show then draws on standard error
    #[arg(long)]
    pub(crate) json: bool,
}

impl View {
    /// Draws the scene if asked to.
    pub(crate) fn show(&self, console: &mut Console, scene: &Scene) -> Result<()> {
        if self.show { self.draw(console, |it| Self::drawing(it, scene)) } else { Ok(()) }
    }

    /// The same, without the steps.
    pub(crate) fn show_board(&self, console: &mut Console, scene: &Scene) -> Result<()> {
        if self.show { self.draw(console, |it| it.board(scene) + "\n") } else { Ok(()) }
    }

    /// Prints a drawing where it does not spoil JSON.
    pub(crate) fn draw(
        &self,
        console: &mut Console,
        draw: impl Fn(Terminal) -> String,
    ) -> Result<()> {
        if !self.json {
            return console.print(draw(terminal_for(&io::stdout())));
        }
        console.aside(&draw(terminal_for(&io::stderr())));
        Ok(())
    }

    /// The board and the steps, each followed by an empty line.
    pub(crate) fn drawing(terminal: Terminal, scene: &Scene) -> String {
        let parts = [terminal.board(scene), terminal.steps(scene)];
        parts.into_iter().filter(|part| !part.is_empty()).map(|part| part + "\n").collect()
    }
}
