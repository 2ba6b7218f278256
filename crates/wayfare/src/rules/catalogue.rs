//! The built-in rules by name, with what users are told about each.

use super::setting::{AMOUNT, COUNT, FLAG, Given, HEADING, LIMIT, POSITIVE, VALUE};
use super::{BreakWalls, Chessboard, Curves, Ice, Keys, Plain, Setting, StateGame, Turns};
use crate::{AnyRule, Error, Result};

/// A built-in rule.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name that [`by_name`] takes.
    pub name: &'static str,
    /// What the rule does, in a line.
    pub summary: &'static str,
    /// What the walker carries.
    pub state: &'static str,
    /// Its settings.
    pub settings: &'static [SettingEntry],
    /// A small board that shows the rule off, from its first cell to its last, for
    /// [`Board::from_chars`](crate::Board::from_chars).
    pub example_board: &'static str,
    /// Settings for that board, each as `NAME=VALUE`.
    pub example_settings: &'static [&'static str],
    build: fn(&Given) -> Result<AnyRule>,
}

/// A setting of a built-in rule.
#[derive(Debug)]
#[non_exhaustive]
pub struct SettingEntry {
    /// Its name.
    pub name: &'static str,
    /// Its default, as JSON.
    pub default: &'static str,
    /// What it means.
    pub meaning: &'static str,
}

/// Lists a rule's settings once, for both the description and the builder.
macro_rules! entry {
    (
        $name:literal, $rule:ty, $summary:literal, state: $state:literal,
        example: $board:literal $example:expr,
        $($field:ident: $kind:ident = $default:literal, $meaning:literal,)*
    ) => {
        Entry {
            name: $name,
            summary: $summary,
            state: $state,
            settings: &[
                $(SettingEntry { name: stringify!($field), default: $default, meaning: $meaning }),*
            ],
            example_board: $board,
            example_settings: &$example,
            build: |_given| {
                let mut _rule = <$rule>::default();
                $(_given.read(stringify!($field), $kind, &mut _rule.$field)?;)*
                Ok(_rule.into())
            },
        }
    };
}

/// Every built-in rule.
pub static CATALOGUE: &[Entry] = &[
    entry! {
        "plain", Plain, "Every step costs its terrain", state: "none",
        example: "1911\n1#19\n1111" [],
    },
    entry! {
        "chessboard", Chessboard,
        "Changing colour costs; so does a blank, which never follows a blank", state: "colour",
        example: "rr...\n.y...\n..yr.\n...y.\n....r" [],
        blank: VALUE = "\".\"", "the value of a cell with no colour",
        change: AMOUNT = "1", "the price of changing colour",
        magic: AMOUNT = "2", "the price of entering a blank",
    },
    entry! {
        "state-game", StateGame,
        "A step costs the value entered times the state, and sets the next state",
        state: "multiplier",
        example: "1342\n7481\n2954" [],
        modulus: POSITIVE = "4", "the next state is the price modulo this, plus 1",
    },
    entry! {
        "turns", Turns, "Turns have a price, and runs have limits", state: "heading and run",
        example: "11#\n211" ["turn=5"],
        turn: AMOUNT = "0", "the price of turning 90 degrees, pro rata",
        max_angle: AMOUNT = "180", "the sharpest turn allowed, in degrees",
        min_run: COUNT = "1", "a shorter run cannot turn or end",
        max_run: LIMIT = "null", "the longest straight run",
        start_heading: HEADING = "null", "the way faced at the start: N, NNE, NE, ...",
        end_heading: HEADING = "null", "the way faced at the goal",
    },
    entry! {
        "curves", Curves, "Every bend has room for an arc of a least radius",
        state: "heading, and straight to spare",
        example: "1111111\n9999911\n9999991\n9999991\n9999991" ["radius=3"],
        radius: AMOUNT = "0", "the least radius, in the unit of the cell size",
        max_angle: AMOUNT = "45", "the sharpest bend allowed, in degrees",
        turn: AMOUNT = "0", "the price of turning 90 degrees, pro rata",
    },
    entry! {
        "keys", Keys, "A small letter is a key, and its capital is a door", state: "keys held",
        example: "...a#.\n.####.\n..A..." [],
        collect_all: FLAG = "false", "whether a route must end with every key",
    },
    entry! {
        "break-walls", BreakWalls, "The walker may enter a few blocked cells",
        state: "walls broken",
        example: ".#.#.\n.#.#.\n...#." ["walls=1", "toll=3"],
        walls: COUNT = "1", "how many blocked cells may be entered",
        toll: AMOUNT = "0", "what each costs on top of its terrain",
    },
    entry! {
        "ice", Ice, "The walker slides until a wall or the edge stops it",
        state: "sliding direction",
        example: "...#.\n#....\n.....\n.#..." [],
    },
];

/// The built-in rule called `name`.
///
/// # Errors
///
/// If there is none. The message suggests the closest name.
pub fn entry(name: &str) -> Result<&'static Entry> {
    let spelling = name.replace('_', "-");
    CATALOGUE.iter().find(|entry| entry.name.eq_ignore_ascii_case(&spelling)).ok_or_else(|| {
        let names: Vec<_> = CATALOGUE.iter().map(|entry| entry.name).collect();
        Error::unknown("rule", name, &names)
    })
}

/// Builds the built-in rule called `name`.
///
/// # Errors
///
/// If the rule or a setting is unknown, or a setting has a value that it cannot take.
pub fn by_name(name: &str, settings: &[(String, Setting)]) -> Result<AnyRule> {
    let entry = entry(name)?;
    let known: Vec<_> = entry.settings.iter().map(|setting| setting.name).collect();
    match settings.iter().find(|(given, _)| !known.contains(&given.as_str())) {
        Some((given, _)) => {
            Err(Error::unknown(format!("setting of {}", entry.name), given, &known))
        }
        None => (entry.build)(&Given(settings)),
    }
}
