//! What a stream can show.

use std::env;
use std::io::IsTerminal;

use wayfare_draw::Terminal;

/// How to draw on a stream. Only a terminal has a size, so what goes to a file is always the same.
pub(crate) fn terminal_for(stream: &impl IsTerminal) -> Terminal {
    let mut terminal = Terminal::default();
    terminal.colour = wants_colour(stream);
    terminal.true_colour = anstyle_query::truecolor();
    if let Some((width, height)) = stream.is_terminal().then(terminal_size::terminal_size).flatten()
    {
        terminal.width = width.0.into();
        terminal.height = terminal.height.max(usize::from(height.0).saturating_sub(2));
    }
    terminal
}

/// Whether a stream is a terminal that takes control sequences. A Windows console must be asked to.
pub(crate) fn is_capable(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

pub(crate) fn wants_colour(stream: &impl IsTerminal) -> bool {
    !anstyle_query::no_color() && (is_capable(stream) || anstyle_query::clicolor_force())
}
