//! The links of a board, by the cells that they leave and enter.

use super::{Ground, check};
use crate::interner::Interner;
use crate::{Error, Options, Position, Result, Value};

/// One listed link, or all the links between the cells that hold one value.
#[derive(Debug)]
pub(crate) struct Joint {
    pub(crate) number: u32,
    /// The cell left and the cell entered, or else every cell of the group.
    cells: Vec<Position>,
    pub(crate) is_group: bool,
    pub(crate) price: f64,
    /// The number of its [`Kind`].
    pub(crate) kind: u32,
}

impl Joint {
    /// The cells that it leads to from one that it leaves, or backwards from one that it enters.
    #[inline]
    pub(crate) fn exits(&self, at: Position, is_backward: bool) -> impl Iterator<Item = Position> {
        let cells =
            if self.is_group { &self.cells } else { &self.cells[usize::from(!is_backward)..][..1] };
        cells.iter().copied().filter(move |&to| to != at || !self.is_group)
    }

    /// Whether it leads to `to`, from a cell `at` that it leaves.
    pub(crate) fn leads(&self, at: Position, to: Position) -> bool {
        match self.is_group {
            true => at != to && self.cells.binary_search(&to).is_ok(),
            false => self.cells[1] == to,
        }
    }
}

/// All that a rule may read of a link.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    pub(crate) name: Option<Value>,
    pub(crate) here: Value,
    pub(crate) there: Value,
}

#[derive(Debug, Default)]
pub(crate) struct Links {
    pub(crate) joints: Vec<Joint>,
    pub(crate) kinds: Vec<Kind>,
    /// The cells that each joint leaves, and those that it enters, sorted.
    ends: [Vec<(Position, u32)>; 2],
    /// The cells of the listed links, open or not, sorted.
    listed: Vec<Position>,
}

impl Links {
    pub(super) fn new(ground: &Ground, options: &Options) -> Result<Self> {
        let (mut links, mut kinds) = (Self::default(), Interner::default());
        let is_open = |at: &Position| ground.weight(*at).is_some();
        let mut add = |cells: Vec<Position>, is_group, price, name| {
            let (here, there) = (ground.value(cells[0]), ground.value(cells[1]));
            let (number, kind) =
                (links.joints.len() as u32, kinds.code(Kind { name, here, there }));
            for (side, ends) in links.ends.iter_mut().enumerate() {
                let cells = if is_group { &cells[..] } else { &cells[side..=side] };
                ends.extend(cells.iter().map(|&at| (at, number)));
            }
            links.joints.push(Joint { number, cells, is_group, price, kind });
        };

        check::number("link_price", options.link_price, 0.0)?;
        let groups = ground.board.cells_holding(&options.link).ok_or_else(|| {
            Error::invalid("a linked value", "the background", "another, on a sparse board")
        })?;
        for mut cells in groups {
            cells.retain(is_open);
            if let [first, _, ..] = cells[..] {
                add(cells, true, options.link_price, Some(ground.value(first)));
            }
        }
        for (index, link) in options.links.iter().enumerate() {
            let (cells, price) = ([link.from, link.to], link.price.unwrap_or(options.link_price));
            check::link(&ground.board, index, cells, price)?;
            if cells.iter().all(is_open) {
                add(cells.into(), false, price + 0.0, link.name.clone());
            }
        }
        links.listed = options.links.iter().flat_map(|link| [link.from, link.to]).collect();
        links.listed.sort_unstable();
        links.ends.iter_mut().for_each(|ends| ends.sort_unstable());
        Ok(Self { kinds: kinds.items, ..links })
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.joints.is_empty()
    }

    /// The joints that leave a cell, or those that enter it.
    #[inline]
    pub(crate) fn at(&self, at: Position, is_backward: bool) -> impl Iterator<Item = &Joint> {
        let ends = &self.ends[usize::from(is_backward)];
        let ends = ends[ends.partition_point(|it| it.0 < at)..].iter();
        ends.take_while(move |it| it.0 == at).map(|it| &self.joints[it.1 as usize])
    }

    /// The cells that links leave, or those that they enter, in order and some more than once.
    pub(crate) fn cells(&self, is_backward: bool) -> impl ExactSizeIterator<Item = Position> {
        self.ends[usize::from(is_backward)].iter().map(|it| it.0)
    }

    /// The most cells that one joint has.
    pub(crate) fn largest_group(&self) -> usize {
        self.joints.iter().map(|joint| joint.cells.len()).max().unwrap_or(0)
    }

    /// Whether a listed link has an end on this cell.
    pub(crate) fn is_listed(&self, at: Position) -> bool {
        self.listed.binary_search(&at).is_ok()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (4 * size_of_val(&self.ends[0][..]) + size_of_val(&self.joints[..])) as u64
    }
}
