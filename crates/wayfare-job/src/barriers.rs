//! Blocks the cells under features.

use wayfare::{Solver, Value};
use wayfare_io::Feature;

/// The cells in one change, so that a wide polygon takes little memory.
const CHUNK: usize = 1 << 20;

/// A board is blocked by value and a barrier by place, so its cells are given a wall's value.
pub(crate) fn raise(barriers: &[Feature], solver: &mut Solver) -> wayfare::Result<()> {
    let is_open = solver.board().weight_of('#').is_some();
    let wall = if is_open { Value::Number(f64::NAN) } else { Value::from('#') };
    let mut changes =
        barriers.iter().flat_map(Feature::cells).map(|at| (at, wall.clone())).peekable();
    while changes.peek().is_some() {
        solver.update(&changes.by_ref().take(CHUNK).collect::<Vec<_>>())?;
    }
    Ok(())
}
