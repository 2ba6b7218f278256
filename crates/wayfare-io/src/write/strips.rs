//! The compressed strips of a GeoTIFF.
//!
//! There is no predictor, since some common readers cannot undo the one for floats.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::sample::Sample;

/// The most bytes in a strip before it is compressed, unless one row has more.
const STRIP_SIZE: usize = 1 << 16;

/// A file lists its strips' sizes before them. Strips past this many bytes are not held meanwhile,
/// but compressed a second time.
const MOST_HELD: usize = if cfg!(test) { 1 << 12 } else { 1 << 26 };

pub(super) struct Strips<'a, T> {
    cells: &'a [T],
    cols: usize,
    nodata: T,
    /// The rows in each.
    pub(super) rows: usize,
    pub(super) sizes: Vec<usize>,
    held: Vec<Vec<u8>>,
}

impl<'a, T: Sample> Strips<'a, T> {
    pub(super) fn new(cells: &'a [T], cols: usize, nodata: T) -> io::Result<Self> {
        let rows = (STRIP_SIZE / size_of::<T>() / cols).max(1);
        let mut strips = Self { cells, cols, nodata, rows, sizes: Vec::new(), held: Vec::new() };
        let mut total = 0;
        for strip in cells.chunks(rows * cols) {
            let bytes = strips.compress(strip)?;
            total += bytes.len();
            strips.sizes.push(bytes.len());
            strips.held.extend((total <= MOST_HELD).then_some(bytes));
        }
        Ok(strips)
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.held.iter().try_for_each(|bytes| out.write_all(bytes))?;
        let mut rest = self.cells.chunks(self.rows * self.cols).skip(self.held.len());
        rest.try_for_each(|strip| out.write_all(&self.compress(strip)?))
    }

    fn compress(&self, strip: &[T]) -> io::Result<Vec<u8>> {
        let plain = T::bytes(strip.iter().map(|sample| sample.or(self.nodata)));
        // Costs with every digit in use would shrink by a quarter, in as long as the search took.
        let has_every_digit = |&&sample: &&T| sample.into().to_bits() as u16 != 0;
        let is_noise = 4 * strip.iter().filter(has_every_digit).count() > 3 * strip.len();
        let level = if is_noise { Compression::none() } else { Compression::fast() };
        let mut encoder = ZlibEncoder::new(Vec::new(), level);
        encoder.write_all(&plain)?;
        encoder.finish()
    }
}
