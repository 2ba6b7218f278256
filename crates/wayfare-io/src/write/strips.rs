//! The compressed strips of a GeoTIFF.
//!
//! Writing must not outlast the search. On a million costs, zlib's quickest level takes about five
//! times as long as `fdeflate`, which has fixed codes and looks only for runs of zeros. TIFF's
//! predictors make such runs of nodata, of whole costs, and of regions with one number.

use std::io::{self, Cursor, Write};
use std::iter;

use fdeflate::StoredOnlyCompressor as Stored;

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
        let mut plain = Vec::with_capacity(size_of_val(strip));
        for row in strip.chunks(self.cols) {
            match T::IS_FLOAT {
                true => self.predict_floats(row, &mut plain),
                false => predict_integers(row, &mut plain),
            }
        }
        let zeros = |part: &[u8]| usize::from(part.iter().map(|&it| u8::from(it == 0)).sum::<u8>());
        if 2 * plain.chunks(128).map(zeros).sum::<usize>() >= plain.len() {
            return Ok(fdeflate::compress_to_vec(&plain));
        }
        // The last digits of a cost are noise. Packing those takes twice as long, and saves 7%.
        let room = Vec::with_capacity(Stored::<()>::compressed_size(plain.len()));
        let mut stored = Stored::new(Cursor::new(room))?;
        stored.write_data(&plain)?;
        Ok(stored.finish()?.into_inner())
    }

    /// Sorts a row's bytes by significance, highest first, and takes each from the next.
    fn predict_floats(&self, row: &[T], out: &mut Vec<u8>) {
        let bits: Vec<_> = row.iter().map(|it| it.or(self.nodata).into().to_bits()).collect();
        let mut sorted = vec![0_u8];
        for shift in (0..u64::BITS).step_by(8).rev() {
            sorted.extend(bits.iter().map(|bits| (bits >> shift) as u8));
        }
        out.extend(sorted.array_windows().map(|[before, byte]| byte.wrapping_sub(*before)));
    }
}

/// Takes each number of a row from the next.
fn predict_integers<T: Sample>(row: &[T], out: &mut Vec<u8>) {
    let numbers = row.iter().map(|&it| it.into() as i32);
    let pairs = iter::once(0).chain(numbers.clone()).zip(numbers);
    out.extend(pairs.flat_map(|(before, number)| number.wrapping_sub(before).to_le_bytes()));
}
