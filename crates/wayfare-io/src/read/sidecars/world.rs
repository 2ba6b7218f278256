//! World files: six numbers that place the centre of an image's first cell, and its neighbours.

use std::path::Path;

use crate::text::{parse_number, quote};
use crate::{Error, Result};

/// For `.tif`, these are `tfw`, `tifw` and `wld`.
pub(super) fn extensions(raster: Option<&Path>) -> [String; 3] {
    let own = raster.and_then(Path::extension).unwrap_or_default().to_string_lossy();
    let ends: String = own.chars().take(1).chain(own.chars().last()).collect();
    [ends + "w", format!("{own}w"), "wld".into()]
}

/// The transform, as [`Georeference::affine`](crate::Georeference::affine) gives it.
pub(super) fn parse(text: &str) -> Result<[f64; 6]> {
    let number = |word: &str| {
        let number = parse_number(&word.replace(',', "."));
        number.ok_or_else(|| Error::invalid("a line", quote(word), "one of a world file's numbers"))
    };
    let numbers: Vec<_> = text.split_whitespace().take(6).map(number).collect::<Result<_>>()?;
    let [x_col, y_col, x_row, y_row, x, y] = numbers[..] else {
        return Err(Error::invalid("the count of numbers", numbers.len(), "6, in a world file"));
    };
    Ok([x_col, x_row, x - x_col / 2.0 - x_row / 2.0, y_col, y_row, y - y_col / 2.0 - y_row / 2.0])
}
