//! Drawings made of text. Colour only adds to them: each reads as well without.

mod comparison;
mod dense;
mod roomy;
mod signs;
mod steps;

use wayfare_io::Mention;

use crate::Scene;
use crate::colour::Rgb;

/// The room that a drawing has, and whether it may use colour. By default 80 x 40, without.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Terminal {
    /// Columns of text.
    pub width: usize,
    /// Lines for the board, and as many again for the steps.
    pub height: usize,
    /// Whether to write colour codes.
    pub colour: bool,
    /// Whether those may be 24-bit. Otherwise they keep to the 256 that nearly all terminals have.
    pub true_colour: bool,
    /// How to write an option that a remark names. By default, as the command's flag.
    pub spell: fn(&Mention) -> String,
}

impl Default for Terminal {
    fn default() -> Self {
        Self {
            width: 80,
            height: 40,
            colour: false,
            true_colour: false,
            spell: ToString::to_string,
        }
    }
}

impl Terminal {
    /// The board with its route, in as much detail as fits. Every line ends with a newline.
    pub fn board(&self, scene: &Scene) -> String {
        roomy::draw(self, scene).unwrap_or_else(|| dense::draw(self, scene))
    }

    /// A table of the route's steps, with state, price and running total. A long one loses its
    /// middle. It is empty if the scene has no route.
    pub fn steps(&self, scene: &Scene) -> String {
        scene.route.map(|route| steps::list(self, scene, route)).unwrap_or_default()
    }

    /// The text on a ground of some colour.
    fn on(&self, ground: Rgb, text: &str) -> String {
        if !self.colour {
            return text.to_owned();
        }
        let code = |colour @ Rgb([red, green, blue]): Rgb| match self.true_colour {
            true => format!("2;{red};{green};{blue}"),
            false => format!("5;{}", colour.terminal_code()),
        };
        format!("\x1b[38;{};48;{}m{text}\x1b[0m", code(ground.contrast()), code(ground))
    }

    fn faint(&self, text: &str) -> String {
        if self.colour { format!("\x1b[2m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// Joins lines, without the spaces at their ends.
fn joined(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}
