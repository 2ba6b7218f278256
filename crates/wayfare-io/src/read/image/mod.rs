//! Pictures. The value is the grey level that a paint program shows, and transparency blocks.

pub(super) mod jpeg;
pub(super) mod pgm;
pub(super) mod png;

use std::fmt::Display;

use wayfare::Board;

use super::context::{Context, cut_short};
use super::samples::{Encoding, Kind, Run, Samples};
use crate::{Error, Format, Result, message};

/// The shares of red, green and blue in grey (ITU-R BT.601), out of 2^16.
const LUMA: [u64; 3] = [19_595, 38_470, 7_471];

/// The most pixels that a byte of a JPEG or a PGM can stand for: a bit for each block of 8 x 8.
const MAX_PIXELS_PER_BYTE: usize = 512;

/// The format that a file's first bytes declare.
pub(super) fn format(bytes: &[u8]) -> Option<Format> {
    match bytes {
        [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => Some(Format::Png),
        [0xff, 0xd8, 0xff, ..] => Some(Format::Jpeg),
        _ => pgm::is_pgm(bytes).then_some(Format::Pgm),
    }
}

/// Grey, or red, green and blue, and then perhaps alpha, for each pixel in turn.
struct Pixels {
    bytes: Vec<u8>,
    shape: (usize, usize),
    channels: usize,
    /// The bytes in a sample.
    size: usize,
    big_endian: bool,
}

impl Pixels {
    /// Their number, if they fit the budget at `pitch` bytes each and the file could hold them.
    fn afford(shape: (usize, usize), pitch: usize, context: &Context) -> Result<usize> {
        let area = context.afford_board(shape, pitch as u64 + 5)?;
        if context.size < (area / MAX_PIXELS_PER_BYTE) as u64 {
            return Err(cut_short("the image", context.size as usize, area / MAX_PIXELS_PER_BYTE));
        }
        Ok(area)
    }

    fn into_board(mut self, context: &mut Context) -> Result<Board> {
        let colours = if self.channels < 3 { 1 } else { 3 };
        let band = context.options.band.map(|_| context.band(colours)).transpose()?;
        if colours == 3 && band.is_none() && self.turn_grey() {
            context.note(message!(
                "turned colours into grey levels (`band` 1, 2 or 3 reads red, green or blue)"
            ));
        }
        let mut samples = self.channel(band.unwrap_or(0), context)?;
        if self.channels > colours {
            samples.hide(&self.channel(colours, context)?, context)?;
        }
        samples.into_board(None)
    }

    fn channel(&self, channel: usize, context: &Context) -> Result<Samples> {
        let (size, count) = (self.size, self.shape.0 * self.shape.1);
        let encoding = Encoding { kind: Kind::Unsigned, size, big_endian: self.big_endian };
        let mut samples = Samples::new(self.shape, encoding, context)?;
        let bytes = &self.bytes[channel * size..];
        samples.put(0, Run { bytes, pitch: self.channels * size, count });
        Ok(samples)
    }

    /// Puts each pixel's grey level in place of its red. Tells whether any pixel had a colour.
    fn turn_grey(&mut self) -> bool {
        let Self { size, big_endian, .. } = *self;
        let shift = |byte: usize| 8 * if big_endian { size - 1 - byte } else { byte };
        let mut has_colour = false;
        for pixel in self.bytes.chunks_exact_mut(self.channels * size) {
            let level = |channel: usize| -> u64 {
                (0..size).map(|byte| u64::from(pixel[channel * size + byte]) << shift(byte)).sum()
            };
            let [red, green, blue] = [0, 1, 2].map(level);
            if red != green || green != blue {
                let grey = (red * LUMA[0] + green * LUMA[1] + blue * LUMA[2] + (1 << 15)) >> 16;
                (0..size).for_each(|byte| pixel[byte] = (grey >> shift(byte)) as u8);
                has_colour = true;
            }
        }
        has_colour
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::unreadable("the file", cause, "a whole image")
}
