//! Lengths that differ from row to row, as layers with one number for each row.

use super::{Shape, Stride, check};
use crate::interner::Interner;
use crate::{Result, RowLengths};

/// Tells each stride which layers hold its length, east and north, and returns the layers. A step
/// reads them on the upper of its two rows, so that opposite moves share their length.
pub(super) fn measure(
    lengths: &RowLengths,
    shape: &Shape,
    strides: &mut [Stride],
) -> Result<Vec<Vec<f64>>> {
    let (mut layers, rows) = (Interner::default(), shape.sides[1]);
    for stride in strides.iter_mut().filter(|it| it.mv() != (0, 0)) {
        let (drow, dcol) = stride.mv();
        let mut measures = [const { Vec::new() }; 3];
        for upper in 0..rows {
            let lower = (upper + drow.unsigned_abs() as usize) % rows;
            let length = lengths.between(upper, lower, dcol.unsigned_abs());
            check::number("a length between rows", length, 0.0)?;
            let width = (lengths.between(upper, upper, 1) + lengths.between(lower, lower, 1)) / 2.0;
            let north = f64::from(-drow.signum()) * lengths.between(upper, lower, 0);
            let numbers = [length.max(check::MIN_CELL_SIZE), f64::from(dcol) * width, north];
            measures.iter_mut().zip(numbers).for_each(|(it, number)| it.push(number.to_bits()));
        }
        stride.by_row = Some(measures.map(|layer| layers.code(layer) as u16));
    }
    Ok(layers.items.into_iter().map(|it| it.into_iter().map(f64::from_bits).collect()).collect())
}
