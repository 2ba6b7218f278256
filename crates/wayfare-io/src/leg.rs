//! The way that each step of a route goes, which its two cells alone do not tell.

use wayfare::{Board, Offset, Position, Route};

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The cell left.
    pub from: Position,
    /// The cell entered.
    pub to: Position,
    /// Its move, or `None` for a link.
    pub offset: Option<Offset>,
    /// Whether it crosses a joined edge.
    pub is_wrapped: bool,
}

impl Leg {
    /// The steps of a route on this board, in order.
    pub fn along<'a>(board: &'a Board, route: &'a Route) -> impl Iterator<Item = Self> + use<'a> {
        route.path.array_windows().enumerate().map(move |(step, &[from, to])| {
            let wrapped = route.wraps.binary_search_by_key(&step, |it| it.0).ok();
            let offset = wrapped.map_or_else(|| offset(board, from, to), |it| route.wraps[it].1);
            let is_link = route.links.binary_search(&step).is_ok();
            Self { from, to, offset: (!is_link).then_some(offset), is_wrapped: wrapped.is_some() }
        })
    }

    /// Whether it leaves the ground: it is a link, or changes floor.
    pub fn leaps(&self) -> bool {
        self.offset.is_none_or(|offset| offset.floors != 0)
    }

    /// Whether it goes along the straight line between its cells, on one floor.
    pub fn is_direct(&self) -> bool {
        !self.is_wrapped && !self.leaps()
    }
}

fn offset(board: &Board, from: Position, to: Position) -> Offset {
    let (from, to) = (board.triple(from), board.triple(to));
    let change = |from: usize, to: usize| (to as i64 - from as i64) as i32;
    (change(from.0, to.0), change(from.1, to.1), change(from.2, to.2)).into()
}
