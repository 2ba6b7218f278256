//! JSON as wayfare writes it: streamed, with whole numbers bare, and in ASCII alone, because JSON
//! would allow some characters that act on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde::ser::SerializeMap;
use serde_json::ser::{Formatter, Serializer};
use wayfare::{Board, Position, Value, Wrap};
use wayfare_io::{Address, Mention};
use wayfare_lab::{Comparison, Entry, Fate};

use crate::answer::{Found, milliseconds};
use crate::closest::Closest;
use crate::ends::Name;
use crate::maps::Maps;

/// Writes a value, and ends the line.
pub fn write_line(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut out, Plain))?;
    out.write_all(b"\n")
}

/// A value as one line.
pub fn line(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    // Memory takes every write.
    let _ = write_line(&mut bytes, value);
    String::from_utf8_lossy(&bytes).into_owned()
}

struct Plain;

impl Formatter for Plain {
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        write!(out, "{}", Value::from(number))
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(plain @ b' '..=b'~') => out.write_all(&[plain]),
            _ => write!(out, "\\u{unit:04x}"),
        })
    }
}

/// Cells of a board, or without one, of a flat board.
struct Path<'a>(Option<&'a Board>, &'a [Position]);

impl Serialize for Path<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Some(board), cells) = self else { return self.1.serialize(serializer) };
        serializer.collect_seq(cells.iter().map(|&at| Address::of(board, at)))
    }
}

/// A route, to serialize. With no route, the cost is null and the lists are empty.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Answer<'a> {
    found: &'a Found,
    /// The maps that it lies on, for its floors, its links and its summary.
    pub maps: Option<&'a Maps>,
    /// Whether to say if it reached a goal.
    pub may_fall_short: bool,
    /// How near it came, if it did not.
    pub closest: Option<Closest>,
    /// The names of the start and the goal that it joins.
    pub names: &'a [Option<Name>],
}

impl<'a> Answer<'a> {
    /// The route alone.
    pub fn new(found: &'a Found) -> Self {
        Self { found, maps: None, may_fall_short: false, closest: None, names: &[] }
    }
}

impl Serialize for Answer<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (route, mut object) = (self.found.route.as_ref(), serializer.serialize_map(None)?);
        let states: Vec<_> = route.iter().flat_map(|route| route.states.iter()).collect();
        object.serialize_entry("cost", &route.map(|route| route.cost))?;
        let board = self.maps.map(|maps| &maps.map.board);
        object.serialize_entry("path", &Path(board, route.map_or(&[], |route| &route.path)))?;
        object.serialize_entry("states", &states)?;
        object.serialize_entry("step_costs", route.map_or(&[][..], |route| &route.step_costs))?;
        if self.maps.is_some_and(|maps| maps.joins.has_links) {
            object.serialize_entry("links", route.map_or(&[][..], |route| &route.links))?;
        }
        if self.maps.is_some_and(|maps| maps.joins.wrap != Wrap::default()) {
            let steps: Vec<_> = route.iter().flat_map(|it| &it.wraps).map(|it| it.0).collect();
            object.serialize_entry("wraps", &steps)?;
        }
        if let Some((maps, route)) = self.maps.zip(route) {
            let mut figures = maps.profile(route).summary().figures();
            figures.try_for_each(|(name, figure)| object.serialize_entry(name, &figure))?;
        }
        if self.may_fall_short {
            object.serialize_entry("reached", &route.is_some_and(|route| route.reached))?;
        }
        self.closest.iter().try_for_each(|closest| object.serialize_entry("closest", closest))?;
        let mut ends = ["from", "to"].into_iter().zip(self.names);
        ends.try_for_each(|(end, name)| object.serialize_entry(end, name))?;
        object.serialize_entry("stats", &self.found.stats)?;
        object.end()
    }
}

#[derive(Serialize)]
struct Report<'a> {
    methods: Vec<Row>,
    revisits: &'static str,
    explanation: Option<Loss<'a>>,
}

#[derive(Serialize)]
struct Row {
    method: &'static str,
    cost: Option<f64>,
    verdict: &'static str,
    proved: bool,
    expanded: u64,
    time_ms: f64,
    note: Option<String>,
}

#[derive(Serialize)]
struct Loss<'a> {
    cell: Address,
    kept: Label<'a>,
    thrown_away: Label<'a>,
}

#[derive(Serialize)]
struct Label<'a> {
    state: &'a str,
    paid: f64,
    /// Left out if it is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<&'a Option<f64>>,
    path: Path<'a>,
}

/// A comparison on a board, to serialize. `spell` writes the options that its notes name.
pub fn comparison<'a>(
    comparison: &'a Comparison,
    board: &'a Board,
    spell: fn(&Mention) -> String,
) -> impl Serialize {
    let row = |entry: &Entry| Row {
        method: entry.name(),
        cost: entry.run.route().map(|route| route.cost),
        verdict: entry.verdict.name(),
        proved: entry.run.is_proved,
        expanded: entry.run.expanded,
        time_ms: milliseconds(entry.run.time),
        note: wayfare_draw::remark_message(comparison, entry).map(|it| it.spelt(spell)),
    };
    let explanation = comparison.loss.as_ref().map(|loss| {
        let [kept, thrown_away] =
            [&loss.kept, &loss.dropped].map(|Fate { state, paid, total, path, .. }| Label {
                state,
                paid: *paid,
                total: total.as_ref().ok(),
                path: Path(Some(board), path),
            });
        Loss { cell: Address::of(board, loss.at), kept, thrown_away }
    });
    let methods = comparison.entries.iter().map(row).collect();
    Report { methods, revisits: comparison.revisits.name(), explanation }
}

/// The same for a case that needs no search.
pub fn no_comparison(revisits: wayfare::Revisits) -> impl Serialize {
    serde_json::json!({ "methods": [], "revisits": revisits.name(), "explanation": null })
}
