//! What a rule may read of a link.

use super::{Place, Price, Reads};
use crate::Value;
use crate::grid::{Grid, LinkKind};

/// A walker's way through a link.
pub struct Passage<'a> {
    from: Place<'a>,
    kind: LinkKind,
}

impl<'a> Passage<'a> {
    pub(crate) fn new(grid: &'a Grid, kind: LinkKind) -> Self {
        Self { from: Place::new(grid, (0, 0), kind.here.clone()), kind }
    }

    /// The name of a listed link, or the value that the linked cells hold.
    pub fn name(&self) -> Option<&Value> {
        self.from.note(Reads::NAME, self.kind.name.as_ref())
    }

    /// The value of the cell left.
    pub fn here(&self) -> &Value {
        self.from.here()
    }

    /// The value of the cell entered.
    pub fn there(&self) -> &Value {
        self.from.note(Reads::THERE, &self.kind.there)
    }

    /// The link's own price.
    pub fn terrain(&self) -> Price {
        Price::new(0.0, 1.0)
    }

    /// The cell left, for the facts of the whole board. To read its position is a fault.
    pub fn place(&self) -> &Place<'a> {
        &self.from
    }

    pub(crate) fn reads(&self) -> Reads {
        self.from.reads.get()
    }

    /// The call with the state and the facts that were read, for a message.
    pub(super) fn call(&self, state: &str) -> String {
        let LinkKind { name, here, there } = &self.kind;
        let name = name.as_ref().map_or("None".to_owned(), |name| format!("{name:?}"));
        let facts = [
            (Reads::NAME, format!("name={name}")),
            (Reads::HERE, format!("here={here:?}")),
            (Reads::THERE, format!("there={there:?}")),
        ];
        self.reads().call("link", state, facts)
    }
}
