//! A way between two cells that need not be neighbours.

use crate::{Position, Value};

/// A one-way link, for [`Options::links`](crate::Options::links). It is closed while either of its
/// cells is blocked.
///
/// ```
/// use wayfare::{Board, Link, Options, Query, Solver, rules::Plain};
///
/// let mut options = Options::default();
/// options.links.push(Link::new((0, 1), (0, 3)));
/// let solver = Solver::new(Board::from_chars("..#..")?, Plain, options)?;
/// let route = solver.route(&Query::new((0, 0), (0, 4)))?.route.expect("there is a route");
/// assert_eq!((route.cost, route.links), (3.0, vec![1]));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The cell left.
    pub from: Position,
    /// The cell entered.
    pub to: Position,
    /// What it costs. By default [`Options::link_price`](crate::Options::link_price).
    pub price: Option<f64>,
    /// What [`Rule::link`](crate::Rule::link) knows it by.
    pub name: Option<Value>,
}

impl Link {
    /// A link with the default price and no name.
    pub fn new(from: Position, to: Position) -> Self {
        Self { from, to, price: None, name: None }
    }
}
