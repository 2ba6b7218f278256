//! The parameters that a rule's functions may name, and how each is sent.
//!
//! The compiler learns what a rule reads from the accessors that are called. So each fact is
//! fetched for every question if a parameter names it, and never otherwise.

use wayfare::formula::Part;
use wayfare::rule::{Passage, Place, Step};
use wayfare::{Board, Error, Offset, Result};

use crate::pickle::Pickle;

/// A Python object takes up to 32 bytes, so more cells than this could take several gigabytes.
const MAX_CELLS: usize = 1 << 27;

pub(crate) const STATE: &str = "state";
/// The driver makes this one itself.
pub(crate) const TERRAIN: &str = "terrain";
/// See [`near`](crate::near).
pub(crate) const NEAR: &str = "near";

type StepFact = (&'static str, fn(&mut Pickle, &Step));
type LinkFact = (&'static str, fn(&mut Pickle, &Passage));
type PlaceFact = (&'static str, fn(&mut Pickle, &Place));

const OF_STEP: &[StepFact] = &[
    ("move", |out, step| write_offset(out, step.offset(), step.place())),
    ("length", |out, step| out.float(step.length())),
    ("here", |out, step| out.value(step.here())),
    ("there", |out, step| out.value(step.there())),
    ("wall", |out, step| out.bool(step.wall())),
    ("ahead", |out, step| out.optional_value(step.ahead())),
    ("at", |out, step| write_cell(out, step.triples()[0], step.place())),
    ("to", |out, step| write_cell(out, step.triples()[1], step.place())),
    ("grade", |out, step| out.float(step.grade())),
    ("rise", |out, step| out.float(step.rise())),
    ("east", |out, step| out.float(step.east())),
    ("north", |out, step| out.float(step.north())),
];

pub(crate) const OF_PLACE: &[PlaceFact] = &[
    ("here", |out, place| out.value(place.here())),
    ("at", |out, place| write_cell(out, place.triple(), place)),
];

pub(crate) const OF_LINK: &[LinkFact] = &[
    ("name", |out, link| out.optional_value(link.name())),
    ("here", |out, link| out.value(link.here())),
    ("there", |out, link| out.value(link.there())),
];

pub(crate) const CONSTANTS: &[PlaceFact] = &[
    ("board", |out, place| write_board(out, place.board())),
    ("symbols", |out, place| {
        out.frozenset(|set| place.values().iter().for_each(|it| set.value(it)))
    }),
    ("cell_size", |out, place| {
        out.axes(place.floors().map(|_| place.floor_height()), place.cell_size(), Pickle::float);
    }),
];

/// A fact that `step` names.
pub(crate) struct Parameter {
    pub(crate) name: String,
    /// `None` for a layer.
    fact: Option<fn(&mut Pickle, &Step)>,
}

impl Parameter {
    /// The facts and layers that `is_read` picks.
    pub(crate) fn list(layers: &[String], is_read: impl Fn(&str) -> bool) -> Vec<Self> {
        let facts = OF_STEP.iter().map(|&(name, write)| (name, Some(write)));
        let all = facts.chain(layers.iter().map(|name| (name.as_str(), None)));
        all.filter(|it| is_read(it.0))
            .map(|(name, fact)| Self { name: name.into(), fact })
            .collect()
    }

    pub(crate) fn is_layer(&self) -> bool {
        self.fact.is_none()
    }

    /// Its name, and its value on each of `steps`.
    pub(crate) fn write_column<'a>(
        &self,
        out: &mut Pickle,
        steps: impl Iterator<Item = &'a Step<'a>>,
    ) {
        out.str(&self.name);
        out.tuple(|column| steps.for_each(|step| self.write(column, step)));
    }

    fn write(&self, out: &mut Pickle, step: &Step) {
        match self.fact {
            Some(write) => write(out, step),
            None => out.tuple(|parts| {
                for part in [Part::Mean, Part::Here, Part::There] {
                    parts.float(step.layer(&self.name, part).unwrap_or(f64::NAN));
                }
            }),
        }
    }
}

/// Whether a fact gives way to a setting of its name. Older rules may have such settings.
pub(crate) fn may_be_setting(name: &str) -> bool {
    matches!(name, "rise" | "east" | "north" | NEAR)
}

/// The names that a function may read.
pub(crate) fn readable_by<'a>(function: &str, layers: &'a [String]) -> Vec<&'a str> {
    let layers = layers.iter().map(String::as_str).collect();
    let own = match function {
        "step" => [vec![STATE], names(OF_STEP), vec![NEAR, TERRAIN], layers].concat(),
        "link" => [vec![STATE], names(OF_LINK), vec![TERRAIN]].concat(),
        "accept" => [vec![STATE], names(OF_PLACE), vec![NEAR]].concat(),
        "start" => [names(OF_PLACE), vec![NEAR]].concat(),
        _ => vec![STATE],
    };
    [own, names(CONSTANTS)].concat()
}

/// Fails if a constant lists cells, and there are too many.
pub(crate) fn check_size(name: &str, place: &Place) -> Result<()> {
    let (rows, cols) = place.shape();
    if name == "cell_size" || rows.saturating_mul(cols) <= MAX_CELLS {
        return Ok(());
    }
    let expected = format!("at most {MAX_CELLS} cells for a rule that reads `{name}`");
    Err(Error::invalid("the board", format!("{rows} x {cols}"), expected))
}

fn names<T>(facts: &[(&'static str, T)]) -> Vec<&'static str> {
    facts.iter().map(|&(name, _)| name).collect()
}

pub(crate) fn write_offset(out: &mut Pickle, offset: Offset, place: &Place) {
    out.axes(place.floors().map(|_| offset.floors), (offset.rows, offset.cols), Pickle::int);
}

fn write_cell(out: &mut Pickle, (floor, row, col): (usize, usize, usize), place: &Place) {
    out.axes(place.floors().map(|_| floor), (row, col), Pickle::int);
}

fn write_board(out: &mut Pickle, board: &Board) {
    let height = board.rows() / board.floors().unwrap_or(1);
    let write_floor = |rows: &mut Pickle, floor: usize| {
        for row in floor * height..(floor + 1) * height {
            let values = (0..board.cols()).filter_map(|col| board.value((row, col)));
            rows.tuple(|cells| values.for_each(|value| cells.value(&value)));
        }
    };
    out.tuple(|all| match board.floors() {
        Some(floors) => (0..floors).for_each(|floor| all.tuple(|rows| write_floor(rows, floor))),
        None => write_floor(all, 0),
    });
}
