//! The offsets at which one of a rule's functions calls `near`.
//!
//! Each question carries the cells at the offsets known so far, and the compiler learns from those
//! reads. The driver reports any other offset that is called for, and the batch is asked again.

use std::collections::{BTreeMap, BTreeSet};

use wayfare::rule::{Fault, MAX_NEAR, Place, Step};
use wayfare::{Offset, Result, Value};

use crate::facts::write_offset;
use crate::pickle::Pickle;
use crate::reply::Reader;

/// What a question is about, and so where `near` looks from.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    Step(&'a Step<'a>),
    Place(&'a Place<'a>),
}

impl Origin<'_> {
    fn place(&self) -> &Place<'_> {
        match self {
            Self::Step(step) => step.place(),
            Self::Place(place) => place,
        }
    }

    fn near(self, offset: Offset) -> Option<Value> {
        match self {
            Self::Step(step) => step.near(offset),
            Self::Place(place) => place.near(offset),
        }
    }

    fn is_open(self, offset: Offset) -> bool {
        match self {
            Self::Step(step) => step.is_open(offset),
            Self::Place(place) => place.is_open(offset),
        }
    }
}

/// A move, and an offset that was called for on it but not sent.
pub(crate) type Missed = (Offset, Offset);

pub(crate) struct Near {
    reads_move: bool,
    /// Whether the function only ever tests `near` for `None`.
    reads_only_walls: bool,
    /// By move. If the function does not read the move, all are under the zero move.
    offsets: BTreeMap<Offset, BTreeSet<Offset>>,
}

impl Near {
    pub(crate) fn new(reads_move: bool, reads_only_walls: bool) -> Self {
        Self { reads_move, reads_only_walls, offsets: BTreeMap::new() }
    }

    /// The limit, and then for each question its move and a dict of the cells by offset.
    pub(crate) fn write<'a>(&self, out: &mut Pickle, origins: impl Iterator<Item = Origin<'a>>) {
        out.int(MAX_NEAR);
        out.tuple(|all| origins.for_each(|it| all.tuple(|one| self.write_question(one, it))));
    }

    pub(crate) fn learn(&mut self, missed: Vec<Missed>) -> Result<()> {
        let mut is_any_new = false;
        for (mv, offset) in missed {
            is_any_new |= self.offsets.entry(mv).or_default().insert(offset);
        }
        is_any_new.then_some(()).ok_or_else(kept)
    }

    fn write_question(&self, out: &mut Pickle, origin: Origin) {
        let mv = match origin {
            Origin::Step(step) if self.reads_move => step.offset(),
            _ => (0, 0).into(),
        };
        write_offset(out, mv, origin.place());
        out.dict(|cells| {
            for &offset in self.offsets.get(&mv).into_iter().flatten() {
                write_offset(cells, offset, origin.place());
                let value = match self.reads_only_walls {
                    true => origin.is_open(offset).then(|| "open".into()),
                    false => origin.near(offset),
                };
                cells.optional_value(value.as_ref());
            }
        });
    }
}

pub(crate) fn read_missed(reader: &mut Reader) -> Result<Vec<Missed>> {
    reader.list(|it| Ok((it.offset()?, it.offset()?)))
}

/// Only a `near` from an earlier call can lack an offset that is known.
pub(crate) fn kept() -> wayfare::Error {
    Fault::new("the rule kept `near` from one call, and used it in another").into()
}
