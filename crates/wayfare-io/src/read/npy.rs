//! NumPy's `.npy`: a Python dictionary that gives type, order and shape, and then the numbers.

use wayfare::Board;

use super::context::{Context, built, cut_short};
use super::samples::{Encoding, Kind, Run, Samples};
use crate::text::quote;
use crate::{Error, Result, message};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

/// Columns copied at a time. In Fortran order each is far from the next, and these stay in cache.
const BLOCK_COLS: usize = 64;

/// One dimension of an array.
#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    /// Items from one index to the next.
    stride: usize,
}

const SINGLE: Axis = Axis { length: 1, stride: 1 };

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<Board> {
    let (header, data) = split(bytes)?;
    let descr = entry(&header, "descr")?;
    let encoding = encoding(descr)?;
    let axes = axes(&header)?;
    let (first, [up, down, across]) =
        if context.options.floors { volume(&axes, context)? } else { plane(&axes, context)? };
    let shape = (up.length.saturating_mul(down.length), across.length);
    let is_long_double = (encoding.kind, encoding.size) == (Kind::Float, 16);
    let stored = if is_long_double { Encoding { size: 8, ..encoding } } else { encoding };
    Samples::afford(shape, stored, context)?;
    let needed = axes.iter().fold(encoding.size, |size, axis| size.saturating_mul(axis.length));
    if data.len() < needed {
        return Err(cut_short("the array", data.len(), needed));
    }
    if descr.contains("b1") {
        context.note(message!("read True as 1 and False as 0 (`blocked` makes either a wall)"));
    }

    let from = |row: usize, col| {
        let row = row / down.length * up.stride + row % down.length * down.stride;
        &data[(first + row + col * across.stride) * encoding.size..]
    };
    if is_long_double {
        return long_doubles(shape, encoding, from);
    }
    let mut samples = Samples::new(shape, encoding, context)?;
    let block = if across.stride == 1 { across.length } else { BLOCK_COLS };
    for col in (0..across.length).step_by(block) {
        let (pitch, count) = (across.stride * encoding.size, block.min(across.length - col));
        for row in 0..shape.0 {
            samples.put(row * across.length + col, Run { bytes: from(row, col), pitch, count });
        }
    }
    samples.into_board(None)
}

/// The header and the data.
fn split(bytes: &[u8]) -> Result<(String, &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MAGIC) {
        Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
        Some(&[2 | 3, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return Err(Error::invalid("the file", "not NPY", "an array of NPY version 1 to 3")),
    };
    let halves = rest.split_at_checked(length as usize);
    let (header, data) =
        halves.ok_or_else(|| cut_short("the header", rest.len(), length as usize))?;
    Ok((String::from_utf8_lossy(header).replace('"', "'"), data))
}

/// The text of the header's value for `key`, without its quotes or round brackets.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let find = || {
        let value =
            header.split_once(&format!("'{key}'"))?.1.trim_start().strip_prefix(':')?.trim_start();
        match value.split_at_checked(1)? {
            ("'", rest) => rest.split('\'').next(),
            ("(", rest) => rest.split(')').next(),
            _ => value.split([',', '}']).next().map(str::trim),
        }
    };
    find().ok_or_else(|| Error::invalid("the header", quote(header), format!("one with {key}")))
}

fn encoding(descr: &str) -> Result<Encoding> {
    let code = descr.trim_start_matches(['<', '>', '|', '=']);
    let found = match code.split_at_checked(1).map(|(letter, size)| (letter, size.parse())) {
        Some((letter @ ("b" | "u" | "i" | "f"), Ok(size))) => {
            let kind = match letter {
                "f" => Kind::Float,
                "i" => Kind::Signed,
                _ => Kind::Unsigned,
            };
            return Ok(Encoding { kind, size, big_endian: descr.starts_with('>') });
        }
        Some(("c", _)) => "complex",
        Some(("U" | "S", _)) => "strings",
        Some(("O", _)) => "Python objects",
        Some(("M" | "m", _)) => "times",
        Some(("[" | "V", _)) => "structured",
        _ => "unknown",
    };
    Err(Error::invalid("the dtype", format!("{} ({found})", quote(descr)), "real numbers or bool"))
}

fn axes(header: &str) -> Result<Vec<Axis>> {
    let shape = entry(header, "shape")?;
    // Python 2 ends long integers in L.
    let lengths =
        shape.split(',').map(|it| it.trim().trim_end_matches('L')).filter(|it| !it.is_empty());
    let axes: Result<Vec<_>, _> =
        lengths.map(|it| it.parse().map(|length| Axis { length, stride: 1 })).collect();
    let mut axes = axes.map_err(|_| Error::invalid("the shape", quote(shape), "whole numbers"))?;
    let mut stride = 1;
    let next = |axis: &mut Axis| {
        axis.stride = stride;
        stride = stride.saturating_mul(axis.length);
    };
    match entry(header, "fortran_order")? {
        "True" => axes.iter_mut().for_each(next),
        "False" => axes.iter_mut().rev().for_each(next),
        other => return Err(Error::invalid("fortran_order", quote(other), "True or False")),
    }
    Ok(axes)
}

/// The first item of a board with floors, and its axes.
fn volume(axes: &[Axis], context: &mut Context) -> Result<(usize, [Axis; 3])> {
    let &[up, down, across] = axes else {
        let expected = message!("3 with `floors`");
        return Err(Error::invalid("the number of dimensions", axes.len(), expected));
    };
    context.band(1)?;
    context.floors = Some(up.length);
    Ok((0, [up, down, across]))
}

/// The same for a flat board. Of three, the bands are the first, as rasterio has
/// them, unless the last is shorter, as in an image.
fn plane(axes: &[Axis], context: &mut Context) -> Result<(usize, [Axis; 3])> {
    let (bands, [down, across]) = match *axes {
        [across] => (SINGLE, [SINGLE, across]),
        [down, across] => (SINGLE, [down, across]),
        [down, across, bands] if bands.length < down.length => (bands, [down, across]),
        [bands, down, across] => (bands, [down, across]),
        _ => {
            let expected = message!("2, or 3 with `band` or `floors`");
            return Err(Error::invalid("the number of dimensions", axes.len(), expected));
        }
    };
    if bands.length > 1 && context.options.band.is_none() {
        let expected = message!("1, or `band` to choose one; `floors` reads a board with floors");
        return Err(Error::invalid("the number of bands", bands.length, expected));
    }
    let band = context.band(bands.length)?;
    if bands.length > 1 {
        let (rows, cols) = (down.length, across.length);
        context.note(format!("took the array as {} bands of {rows} x {cols}", bands.length));
    }
    Ok((band.saturating_mul(bands.stride), [SINGLE, down, across]))
}

/// Reads x86's 80-bit floats. Other processors write another kind under the same dtype, which
/// gives itself away by lacking the leading 1 that x86 spells out.
fn long_doubles<'a>(
    (rows, cols): (usize, usize),
    encoding: Encoding,
    from: impl Fn(usize, usize) -> &'a [u8],
) -> Result<Board> {
    let number = |index: usize| {
        let bits = u128::from_le_bytes(*from(index / cols, index % cols).first_chunk()?);
        let bits = if encoding.big_endian { bits.swap_bytes() } else { bits };
        let (fraction, exponent) = (bits as u64, (bits >> 64) as i32 & 0x7fff);
        let magnitude = match (exponent, fraction >> 63) {
            (0, _) if fraction == 0 => 0.0,
            (0x7fff, 1) if fraction << 1 != 0 => f64::NAN,
            (_, 1) => fraction as f64 / (1_u64 << 63) as f64 * 2_f64.powi(exponent - 16383),
            _ => return None,
        };
        Some(if bits >> 79 & 1 == 1 { -magnitude } else { magnitude })
    };
    match (0..rows * cols).map(number).collect::<Option<Vec<f64>>>() {
        Some(numbers) if numbers.iter().any(|&it| it != 0.0) => {
            built(Board::from_numbers(rows, cols, numbers))
        }
        _ => Err(Error::invalid("the dtype", "a long double of unknown layout", "float64")),
    }
}
