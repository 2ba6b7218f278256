//! The cells of a binary raster, in the narrowest of a board's three types that holds them.

use std::fmt;

use wayfare::Board;

use super::context::{Context, built};
use super::nodata::Nodata;
use crate::{Error, Result};

/// How a file stores a number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    pub(super) kind: Kind,
    /// In bytes.
    pub(super) size: usize,
    pub(super) big_endian: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.kind == Kind::Float { "float" } else { "integer" };
        write!(f, "a {}-byte {kind}", self.size)
    }
}

/// Samples that lie evenly spaced in a file.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    /// From the first sample to at least the end of the last.
    pub(super) bytes: &'a [u8],
    /// The bytes from one sample to the next.
    pub(super) pitch: usize,
    pub(super) count: usize,
}

enum Store {
    Bytes(Vec<u8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

/// A rectangle of numbers, all 0 at first.
pub(super) struct Samples {
    shape: (usize, usize),
    encoding: Encoding,
    store: Store,
}

impl Samples {
    /// Checks the type and the budget, without allocating.
    pub(super) fn afford(
        shape: (usize, usize),
        encoding: Encoding,
        context: &Context,
    ) -> Result<()> {
        // A board tries to code wider numbers in a byte each, while it still holds them.
        let bytes_per_cell = stored_size(encoding)? as u64 + u64::from(encoding.size > 1);
        context.afford_board(shape, bytes_per_cell).map(drop)
    }

    pub(super) fn new(
        shape: (usize, usize),
        encoding: Encoding,
        context: &Context,
    ) -> Result<Self> {
        let store = match stored_size(encoding)? {
            1 => Store::Bytes(context.zeros(shape)?),
            4 => Store::Singles(context.zeros(shape)?),
            _ => Store::Doubles(context.zeros(shape)?),
        };
        Ok(Self { shape, encoding, store })
    }

    /// Stores a run in the cells from `index` on.
    pub(super) fn put(&mut self, index: usize, run: Run) {
        use Kind::{Float, Signed, Unsigned};
        let Encoding { kind, size, big_endian } = self.encoding;
        macro_rules! copy {
            ($cells:ident, $number:expr) => {
                copy(run, big_endian, &mut $cells[index..][..run.count], $number)
            };
        }
        match (&mut self.store, kind, size) {
            (Store::Bytes(cells), ..) => copy!(cells, u8::from_le_bytes),
            (Store::Singles(cells), _, 1) => copy!(cells, |it| i8::from_le_bytes(it).into()),
            (Store::Singles(cells), Unsigned, _) => {
                copy!(cells, |it| u16::from_le_bytes(it).into())
            }
            (Store::Singles(cells), Signed, _) => copy!(cells, |it| i16::from_le_bytes(it).into()),
            (Store::Singles(cells), Float, 2) => copy!(cells, half),
            (Store::Singles(cells), Float, _) => copy!(cells, f32::from_le_bytes),
            (Store::Doubles(cells), Unsigned, 4) => {
                copy!(cells, |it| u32::from_le_bytes(it).into())
            }
            (Store::Doubles(cells), Signed, 4) => copy!(cells, |it| i32::from_le_bytes(it).into()),
            (Store::Doubles(cells), Unsigned, _) => {
                copy!(cells, |it| u64::from_le_bytes(it) as f64)
            }
            (Store::Doubles(cells), Signed, _) => copy!(cells, |it| i64::from_le_bytes(it) as f64),
            (Store::Doubles(cells), Float, _) => copy!(cells, f64::from_le_bytes),
        }
    }

    /// Gives one number to `count` cells from `index` on.
    pub(super) fn fill(&mut self, index: usize, count: usize, number: f64) {
        match &mut self.store {
            Store::Bytes(cells) => cells[index..][..count].fill(number as u8),
            Store::Singles(cells) => cells[index..][..count].fill(number as f32),
            Store::Doubles(cells) => cells[index..][..count].fill(number),
        }
    }

    fn get(&self, index: usize) -> f64 {
        match &self.store {
            Store::Bytes(cells) => cells[index].into(),
            Store::Singles(cells) => cells[index].into(),
            Store::Doubles(cells) => cells[index],
        }
    }

    /// Blocks the cells at which `mask`, of the same shape, is 0. This must follow every `put`.
    pub(super) fn hide(&mut self, mask: &Self, context: &mut Context) -> Result<()> {
        let hidden = (0..self.shape.0 * self.shape.1).filter(|&index| mask.get(index) == 0.0);
        let count = hidden.clone().count();
        if count == 0 {
            return Ok(());
        }
        if let Store::Bytes(bytes) = &self.store {
            let mut singles = context.zeros(self.shape)?;
            singles.iter_mut().zip(bytes).for_each(|(single, &byte)| *single = byte.into());
            self.store = Store::Singles(singles);
        }
        hidden.for_each(|index| self.fill(index, 1, f64::NAN));
        context.note(format!("blocked the masked or transparent cells, {count} in all"));
        Ok(())
    }

    pub(super) fn into_board(self, nodata: Option<Nodata>) -> Result<Board> {
        let (rows, cols) = self.shape;
        let is_nodata = |number: f64| nodata.is_some_and(|nodata| nodata.matches(number));
        // A board reads NaN faster than a blocked number, but bytes have no NaN.
        built(match self.store {
            Store::Bytes(cells) => Board::from_numbers(rows, cols, cells).map(|mut board| {
                (0..256).filter(|&byte| is_nodata(byte.into())).for_each(|byte| board.block(byte));
                board
            }),
            Store::Singles(mut cells) => {
                cells
                    .iter_mut()
                    .filter(|it| is_nodata((**it).into()))
                    .for_each(|it| *it = f32::NAN);
                Board::from_numbers(rows, cols, cells)
            }
            Store::Doubles(mut cells) => {
                cells.iter_mut().filter(|it| is_nodata(**it)).for_each(|it| *it = f64::NAN);
                Board::from_numbers(rows, cols, cells)
            }
        })
    }
}

/// The bytes in the narrowest of `u8`, `f32` and `f64` that holds an encoding's numbers.
fn stored_size(encoding: Encoding) -> Result<usize> {
    match (encoding.kind, encoding.size) {
        (Kind::Unsigned, 1) => Ok(1),
        (Kind::Signed, 1) | (_, 2) | (Kind::Float, 4) => Ok(4),
        (_, 4 | 8) => Ok(8),
        _ => {
            let expected = "an integer of 1, 2, 4 or 8 bytes, or a float of 2, 4 or 8";
            Err(Error::invalid("a sample", encoding, expected))
        }
    }
}

#[inline]
fn copy<const N: usize, T>(
    run: Run,
    big_endian: bool,
    cells: &mut [T],
    number: impl Fn([u8; N]) -> T,
) {
    let store = |(cell, bytes): (&mut T, &[u8; N])| {
        let mut bytes = *bytes;
        if big_endian {
            bytes.reverse();
        }
        *cell = number(bytes);
    };
    if run.pitch == N {
        cells.iter_mut().zip(run.bytes.as_chunks().0).for_each(store);
    } else {
        let samples = run.bytes.chunks(run.pitch).filter_map(<[u8]>::first_chunk);
        cells.iter_mut().zip(samples).for_each(store);
    }
}

/// An IEEE 754 half-precision number.
fn half(bytes: [u8; 2]) -> f32 {
    let bits = u32::from(u16::from_le_bytes(bytes));
    let (sign, magnitude) = ((bits & 0x8000) << 16, (bits & 0x7fff) << 13);
    match bits & 0x7c00 {
        0x7c00 => f32::from_bits(sign | magnitude | f32::INFINITY.to_bits()),
        // The exponents' biases are 127 and 15.
        _ => f32::from_bits(sign | magnitude) * (1_u128 << (127 - 15)) as f32,
    }
}
