//! How a board stores its cells.
//!
//! Most boards hold few distinct values, so a cell is a code into a palette. That is what lets the
//! compiler ask a rule once per value. Rasters of measurements keep their numbers instead.

use rustc_hash::FxHashMap;

use super::Value;
use super::value::number_key;
use crate::interner::Interner;

/// The cells of a board, row by row.
#[derive(Clone, Debug)]
pub enum Cells {
    /// Codes into a palette of at most 256 values.
    Bytes(Vec<u8>),
    /// Codes into a larger palette.
    Words(Vec<u32>),
    /// The codes of the cells whose code is not 0, by index.
    Sparse(FxHashMap<u64, u32>),
    /// Numbers.
    Singles(Vec<f32>),
    /// Numbers that need all 64 bits.
    Doubles(Vec<f64>),
}

/// What is stored for one cell.
#[derive(Clone, Copy)]
pub(super) enum Sample {
    Code(usize),
    Number(f64),
}

/// The values that codes stand for. An entry is `None` if no cell has that code.
pub type Palette = Vec<Option<Value>>;

impl Cells {
    #[inline(always)]
    pub(super) fn get(&self, index: u64) -> Sample {
        match self {
            Self::Bytes(codes) => Sample::Code(codes[index as usize].into()),
            Self::Words(codes) => Sample::Code(codes[index as usize] as usize),
            Self::Sparse(codes) => Sample::Code(sparse_code(codes, index)),
            Self::Singles(numbers) => Sample::Number(numbers[index as usize].into()),
            Self::Doubles(numbers) => Sample::Number(numbers[index as usize]),
        }
    }

    /// Every cell's number, or nothing if the cells are codes.
    pub(super) fn numbers(&self) -> impl Iterator<Item = f64> {
        let (singles, doubles): (&[f32], &[f64]) = match self {
            Self::Singles(numbers) => (numbers, &[]),
            Self::Doubles(numbers) => (&[], numbers),
            _ => (&[], &[]),
        };
        singles.iter().map(|&number| number.into()).chain(doubles.iter().copied())
    }

    /// The narrowest storage for `codes` into a palette of `values` entries.
    pub(super) fn from_codes(codes: Vec<u32>, values: usize) -> Self {
        if values <= 256 {
            Self::Bytes(codes.iter().map(|&code| code as u8).collect())
        } else {
            Self::Words(codes)
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        let bytes = match self {
            Self::Bytes(codes) => size_of_val(&codes[..]),
            Self::Words(codes) => size_of_val(&codes[..]),
            Self::Sparse(codes) => codes.capacity() * size_of::<(u64, u32)>(),
            Self::Singles(numbers) => size_of_val(&numbers[..]),
            Self::Doubles(numbers) => size_of_val(&numbers[..]),
        };
        bytes as u64
    }
}

/// Out of line, so that reading a dense board stays small enough to inline.
#[inline(never)]
fn sparse_code(codes: &FxHashMap<u64, u32>, index: u64) -> usize {
    codes.get(&index).map_or(0, |&code| code as usize)
}

/// A primitive type that [`Board::from_numbers`](super::Board::from_numbers) takes: any integer
/// or float. Integers past 2^53 are rounded to the nearest `f64`.
pub trait Number: sealed::Store {}

mod sealed {
    use super::{Cells, Palette};

    pub trait Store: Copy {
        /// Whether users' decimals must be rounded to `f32` before they can equal a cell.
        const SINGLE: bool = false;

        fn store(numbers: Vec<Self>) -> (Cells, Palette);
    }
}

impl Number for u8 {}
impl sealed::Store for u8 {
    fn store(bytes: Vec<u8>) -> (Cells, Palette) {
        let present = present_bytes(&bytes);
        let values = present.iter().rposition(|&present| present).map_or(0, |last| last + 1);
        let palette = (0..values).map(|byte| present[byte].then_some(Value::Number(byte as f64)));
        (Cells::Bytes(bytes), palette.collect())
    }
}

impl Number for f32 {}
impl sealed::Store for f32 {
    const SINGLE: bool = true;

    fn store(numbers: Vec<f32>) -> (Cells, Palette) {
        coded(&numbers, f64::from).unwrap_or((Cells::Singles(numbers), Palette::new()))
    }
}

impl Number for f64 {}
impl sealed::Store for f64 {
    fn store(numbers: Vec<f64>) -> (Cells, Palette) {
        coded(&numbers, |number| number).unwrap_or((Cells::Doubles(numbers), Palette::new()))
    }
}

macro_rules! integers {
    ($($integer:ty),+ => $variant:ident) => {$(
        impl Number for $integer {}
        impl sealed::Store for $integer {
            fn store(numbers: Vec<Self>) -> (Cells, Palette) {
                if numbers.iter().all(|&number| u8::try_from(number).is_ok()) {
                    return u8::store(numbers.iter().map(|&number| number as u8).collect());
                }
                coded(&numbers, |number| number as f64).unwrap_or_else(|| {
                    let floats = numbers.into_iter().map(|number| number as _);
                    (Cells::$variant(floats.collect()), Palette::new())
                })
            }
        }
    )+};
}

integers!(i8, i16, u16 => Singles);
integers!(i32, u32, i64, u64 => Doubles);

/// Which bytes occur. The range is found with vector instructions, and most boards show every
/// value in it early on, so this seldom looks at cells one by one for long.
fn present_bytes(bytes: &[u8]) -> [bool; 256] {
    let (least, most) =
        bytes.iter().fold((u8::MAX, 0), |(least, most), &byte| (least.min(byte), most.max(byte)));
    let mut present = [false; 256];
    for chunk in bytes.chunks(4096) {
        chunk.iter().for_each(|&byte| present[usize::from(byte)] = true);
        if (least..=most).all(|byte| present[usize::from(byte)]) {
            break;
        }
    }
    present
}

/// The numbers as byte codes, unless they have more than 256 distinct values.
fn coded<T: Copy>(numbers: &[T], widen: impl Fn(T) -> f64) -> Option<(Cells, Palette)> {
    const RECENT_BITS: u32 = 8;
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut seen = Interner::default();
    let mut codes = vec![0; numbers.len()];
    // One comparison with the last number in its slot takes a third of the time of a look-up.
    let mut recent = [(0, None); 1 << RECENT_BITS];
    for (code, &number) in codes.iter_mut().zip(numbers) {
        let bits = widen(number).to_bits();
        let slot = &mut recent[(bits.wrapping_mul(GOLDEN) >> (u64::BITS - RECENT_BITS)) as usize];
        if slot.0 != bits || slot.1.is_none() {
            *slot = (bits, Some(u8::try_from(seen.code(number_key(widen(number)))).ok()?));
        }
        *code = slot.1?;
    }
    let value = |bits: &u64| Some(Value::Number(f64::from_bits(bits.swap_bytes())));
    Some((Cells::Bytes(codes), seen.items.iter().map(value).collect()))
}
