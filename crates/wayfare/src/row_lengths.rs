//! Ground on which lengths depend on the row.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// The distances between cells, for [`Options::row_lengths`](crate::Options::row_lengths), where
/// they depend on the rows, as on a globe.
///
/// ```
/// use wayfare::{Board, Options, Query, RowLengths, Solver, rules::Plain};
///
/// // The cells of the first row are 1 wide, and those of the second 10.
/// let length = |a: usize, b: usize, cols: u32| {
///     (a.abs_diff(b) as f64).hypot(f64::from(cols) * [1.0, 10.0][a.max(b)])
/// };
/// let mut options = Options::default();
/// options.row_lengths = Some(RowLengths::new(length));
/// let solver = Solver::new(Board::from_chars("...\n...")?, Plain, options)?;
/// assert_eq!(solver.route(&Query::new((1, 0), (1, 2)))?.route.map(|it| it.cost), Some(4.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct RowLengths(Arc<dyn Fn(usize, usize, u32) -> f64 + Send + Sync + RefUnwindSafe>);

impl RowLengths {
    /// `length` gives the distance between cells in two rows that lie so many columns apart. It
    /// must be the same both ways.
    pub fn new(
        length: impl Fn(usize, usize, u32) -> f64 + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self(Arc::new(length))
    }

    /// The distance between cells in two rows that lie so many columns apart.
    pub fn between(&self, row: usize, other_row: usize, cols: u32) -> f64 {
        self.0(row, other_row, cols)
    }
}

impl fmt::Debug for RowLengths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("RowLengths")
    }
}
