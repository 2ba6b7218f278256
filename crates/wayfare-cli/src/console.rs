//! The standard streams. Results go to standard output; notes, progress and errors do not.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use wayfare_io::Message;
use wayfare_io::text::printable;
use wayfare_job::FrontEnd;

use crate::failure::{Failure, Result, Status};
use crate::progress::Bar;
use crate::terminal::wants_colour;

pub(crate) struct Console {
    pub(crate) bar: Bar,
    out: BufWriter<Stdout>,
    out_is_terminal: bool,
    /// A note is given once, however many queries or cases it holds for.
    noted: RefCell<HashSet<String>>,
    python: Option<PathBuf>,
}

impl Console {
    pub(crate) fn new(python: Option<PathBuf>) -> Self {
        let out = io::stdout();
        let (out_is_terminal, out) = (out.is_terminal(), BufWriter::new(out));
        Self { bar: Bar::start(), out, out_is_terminal, noted: RefCell::default(), python }
    }

    /// Writes a result. Users' text in it must already be safe.
    pub(crate) fn print(&mut self, text: impl Display) -> Result<()> {
        self.write(|out| write!(out, "{text}"))
    }

    /// Writes text from a problem file: as it is for another program, but safe for a terminal.
    pub(crate) fn print_data(&mut self, text: &str) -> Result<()> {
        if !self.out_is_terminal {
            return self.print(text);
        }
        text.lines().try_for_each(|line| self.print(printable(line) + "\n"))
    }

    pub(crate) fn print_json(&mut self, value: &impl Serialize) -> Result<()> {
        self.write(|out| wayfare_job::json::write_line(out, value))
    }

    pub(crate) fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
    ) -> Result<()> {
        let written = match self.out_is_terminal {
            true => self.bar.suspend(|| write(&mut self.out).and_then(|()| self.out.flush())),
            false => write(&mut self.out),
        };
        written.map_err(Failure::of_stdout)
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(Failure::of_stdout)
    }

    /// Writes to standard error. If that fails, there is nowhere left to say so.
    pub(crate) fn aside(&self, text: &str) {
        let _ = self.bar.suspend(|| io::stderr().write_all(text.as_bytes()));
    }

    /// Flushes the results, and reports the failure if there was one.
    pub(crate) fn finish(mut self, outcome: Result<Status>) -> Status {
        self.bar.begin("");
        self.aside("");
        let flushed = self.flush();
        outcome.and_then(|status| flushed.map(|()| status)).unwrap_or_else(|failure| {
            if !failure.message.is_empty() {
                self.tell("error", AnsiColor::Red, &failure.message);
            }
            failure.hint.inspect(|hint| self.tell("hint", AnsiColor::Cyan, hint));
            failure.status
        })
    }

    /// Every message passes through here, so none can carry a control sequence.
    fn tell(&self, kind: &str, colour: AnsiColor, message: &str) {
        let lines: Vec<_> = message.lines().map(printable).collect();
        let style =
            if wants_colour(&io::stderr()) { colour.on_default().bold() } else { Style::new() };
        self.aside(&format!("{style}{kind}:{style:#} {}\n", lines.join("\n")));
    }
}

impl FrontEnd for Console {
    fn note(&self, message: Message) {
        if self.noted.borrow_mut().insert(message.to_string()) {
            self.tell("note", AnsiColor::Cyan, &message.to_string());
        }
    }

    fn warn(&self, message: Message) {
        self.tell("warning", AnsiColor::Yellow, &message.to_string());
    }

    fn begin(&self, task: &'static str) {
        self.bar.begin(task);
    }

    fn python(&self) -> Option<&Path> {
        self.python.as_deref()
    }

    fn offer(&self, find: impl FnOnce() -> Option<Message>) {
        io::stderr().is_terminal().then(find).flatten().into_iter().for_each(|it| self.note(it));
    }

    fn warns_of_loops(&self) -> bool {
        true
    }
}

/// A cost for people to read, without the noise that adding up decimals leaves in its last digits.
pub(crate) fn cost(cost: f64) -> String {
    wayfare_draw::rounded(cost, 12)
}
