//! Text for users, in which options stay data, so that each front end spells them its own way.

use std::fmt::{self, Display};

use crate::text::printable;

/// Builds a [`Message`]. Each `{}` takes the next argument, as plain text whatever it holds.
/// Backticks mention an option, in one of the forms of [`Operand`].
///
/// ```
/// let note = wayfare_io::message!("skipped {} (`header=false` keeps it)", "`a--b`");
/// assert_eq!(note.to_string(), "skipped `a--b` (--no-header keeps it)");
/// assert_eq!(note.spelt(|option| option.name.to_owned()), "skipped `a--b` (header keeps it)");
/// ```
#[macro_export]
macro_rules! message {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::Message::new($template, &[$(&$argument),*])
    };
}

/// A note, a hint or an error. It displays with its options as the command's flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Option(Mention),
}

/// An option that a message names. It displays as the command's flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The option's name, with underscores.
    pub name: &'static str,
    /// What the message gives it.
    pub operand: Operand,
}

/// What a message gives an option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operand {
    /// Nothing, as in `band`, or only a word that stands for a value, as in `timeout SECONDS`.
    Open(Option<&'static str>),
    /// `header=true` or `header=false`.
    Switch(bool),
    /// `format=chars`, or `blocked={}`.
    Value(String),
}

impl Message {
    /// What [`message!`](crate::message!) calls.
    pub fn new(template: &'static str, arguments: &[&dyn Display]) -> Self {
        let mut arguments = arguments.iter().map(ToString::to_string);
        let mut filled = |text: &str| {
            let pieces = text.split("{}").map(String::from);
            let join = |done: String, piece: String| {
                done + &*arguments.next().unwrap_or_default() + &*piece
            };
            pieces.reduce(join).unwrap_or_default()
        };
        let part = |(index, piece): (usize, &'static str)| {
            let (name, operand) = match (piece.split_once('='), piece.split_once(' ')) {
                _ if index % 2 == 0 => return Part::Text(filled(piece)),
                (Some((name, on @ ("true" | "false"))), _) => (name, Operand::Switch(on == "true")),
                (Some((name, value)), _) => (name, Operand::Value(filled(value))),
                (None, Some((name, word))) => (name, Operand::Open(Some(word))),
                (None, None) => (piece, Operand::Open(None)),
            };
            Part::Option(Mention { name, operand })
        };
        Self(template.split('`').enumerate().map(part).collect())
    }

    /// The text, with each option as `spell` writes it.
    pub fn spelt(&self, mut spell: impl FnMut(&Mention) -> String) -> String {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Option(option) => spell(option),
        };
        self.0.iter().map(text).collect()
    }

    /// Whether it names this option.
    pub fn names(&self, name: &str) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Option(option) if option.name == name))
    }

    /// This message, after some plain text.
    #[must_use]
    pub fn after(mut self, text: impl Display) -> Self {
        self.0.insert(0, Part::Text(text.to_string()));
        self
    }

    /// This message, before some plain text.
    #[must_use]
    pub fn before(mut self, text: impl Display) -> Self {
        self.0.push(Part::Text(text.to_string()));
        self
    }

    /// This message, with one option in the place of another.
    #[must_use]
    pub fn renaming(mut self, old: &str, new: &'static str) -> Self {
        for part in &mut self.0 {
            match part {
                Part::Option(option) if option.name == old => option.name = new,
                _ => {}
            }
        }
        self
    }

    /// This message as a note about a file: one line that is safe to print.
    pub(crate) fn about(self, file: &str) -> Self {
        let mut note = self.after(format_args!("{file}: "));
        for part in &mut note.0 {
            if let Part::Text(text) | Part::Option(Mention { operand: Operand::Value(text), .. }) =
                part
            {
                *text = printable(text).into_owned();
            }
        }
        note
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self(vec![Part::Text(text.into())])
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(Mention::to_string))
    }
}

impl Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = self.name.replace('_', "-");
        match &self.operand {
            Operand::Switch(false) if flag == "decimal-comma" => f.write_str("--decimal-point"),
            Operand::Switch(false) => write!(f, "--no-{flag}"),
            Operand::Switch(true) | Operand::Open(None) => write!(f, "--{flag}"),
            Operand::Open(Some(word)) => write!(f, "--{flag} {word}"),
            Operand::Value(value) => write!(f, "--{flag} {value}"),
        }
    }
}
