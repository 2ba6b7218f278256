//! PNG images. The value is the grey level that a paint program shows, and transparency blocks.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Reader, Transformations};
use wayfare::Board;

use super::context::{Context, cut_short};
use super::samples::{Encoding, Kind, Run, Samples};
use super::tiff::MAX_DEFLATE_RATIO;
use crate::{Error, Result, message};

pub(super) const MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The shares of red, green and blue in grey (ITU-R BT.601), out of 2^16.
const LUMA: [u64; 3] = [19_595, 38_470, 7_471];

/// Reads up to the pixels, and checks that they fit the budget and that the file could hold them.
pub(super) fn open<'a>(bytes: &'a [u8], context: &mut Context) -> Result<Reader<Cursor<&'a [u8]>>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let shape = (header.height as usize, header.width as usize);
    let packed_size = context.afford(shape, 1)?.saturating_mul(header.bits_per_pixel()) / 8;
    if context.size < (packed_size / MAX_DEFLATE_RATIO) as u64 {
        return Err(cut_short("the image", bytes.len(), packed_size / MAX_DEFLATE_RATIO));
    }
    if header.color_type == ColorType::Grayscale && (header.bit_depth as u8) < 8 {
        context.note("read black as 0 and white as 255");
    }

    let reader = decoder.read_info().map_err(damaged)?;
    let (colour, depth) = reader.output_color_type();
    context.afford_board(shape, (colour.samples() * sample_size(depth) + 5) as u64)?;
    Ok(reader)
}

fn sample_size(depth: BitDepth) -> usize {
    if depth == BitDepth::Sixteen { 2 } else { 1 }
}

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<Board> {
    let mut reader = open(bytes, context)?;
    let shape = (reader.info().height as usize, reader.info().width as usize);
    let (colour, depth) = reader.output_color_type();
    let (area, size) = (shape.0 * shape.1, sample_size(depth));
    let pitch = colour.samples() * size;
    let mut pixels = context.zeros((area, pitch))?;
    reader.next_frame(&mut pixels).map_err(damaged)?;

    let channels = if colour.samples() < 3 { 1 } else { 3 };
    let channel = if context.options.band.is_some() { context.band(channels)? } else { 0 };
    if channels == 3 && context.options.band.is_none() && turn_grey(&mut pixels, pitch, size) {
        context.note(message!(
            "turned colours into grey levels (`band` 1, 2 or 3 reads red, green or blue)"
        ));
    }
    let read_channel = |channel: usize| -> Result<Samples> {
        let encoding = Encoding { kind: Kind::Unsigned, size, big_endian: true };
        let mut samples = Samples::new(shape, encoding, context)?;
        samples.put(0, Run { bytes: &pixels[channel * size..], pitch, count: area });
        Ok(samples)
    };
    let mut samples = read_channel(channel)?;
    if colour.samples() > channels {
        samples.hide(&read_channel(channels)?, context)?;
    }
    samples.into_board(None)
}

/// Puts each pixel's grey level in place of its red. Tells whether any pixel had a colour.
fn turn_grey(pixels: &mut [u8], pitch: usize, size: usize) -> bool {
    let mut has_colour = false;
    for pixel in pixels.chunks_exact_mut(pitch) {
        let level = |channel: usize| {
            pixel[channel * size..][..size]
                .iter()
                .fold(0, |level, &byte| level << 8 | u64::from(byte))
        };
        let [red, green, blue] = [0, 1, 2].map(level);
        if red != green || green != blue {
            let grey = (red * LUMA[0] + green * LUMA[1] + blue * LUMA[2] + (1 << 15)) >> 16;
            pixel[..size].copy_from_slice(&grey.to_be_bytes()[8 - size..]);
            has_colour = true;
        }
    }
    has_colour
}

fn damaged(cause: DecodingError) -> Error {
    Error::invalid("the file", format!("unreadable ({cause})"), "a whole PNG image")
}
