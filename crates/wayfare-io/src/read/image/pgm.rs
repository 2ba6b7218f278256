//! The images of Netpbm: PGM, in which robots keep their maps, and PBM and PPM.

use std::io::Read;

use image::ImageDecoder;
use image::codecs::pnm::PnmDecoder;
use wayfare::Board;

use super::{Pixels, damaged};
use crate::Result;
use crate::read::context::Context;

/// A text may open with `P2` as well, so a width and a height must follow.
pub(super) fn is_pgm(bytes: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', b' ' | b'\r' | b'\n', rest @ ..] = bytes else { return false };
    let mut lines = rest.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let size = lines.find(|line| !matches!(line, [] | [b'#', ..]));
    size.is_some_and(|line| line[0].is_ascii_digit() && line.contains(&b' '))
}

pub(in crate::read) fn read(bytes: &[u8], context: &mut Context) -> Result<Board> {
    // The decoder takes the end of a text for a sample of 0, but refuses a word.
    let end: &[u8] = if matches!(bytes, [_, b'1'..=b'3', ..]) { b" end" } else { b"" };
    let mut unread = bytes.chain(end);
    let header = PnmDecoder::new(bytes.chain(end)).map_err(damaged)?.into_inner().1;
    let decoder = PnmDecoder::new(&mut unread).map_err(damaged)?;
    let shape = (header.height() as usize, header.width() as usize);
    let channels = usize::from(decoder.color_type().channel_count());
    let pitch = usize::from(decoder.color_type().bytes_per_pixel());
    let area = Pixels::afford(shape, pitch, context)?;
    let mut bytes = context.zeros((area, pitch))?;
    decoder.read_image(&mut bytes).map_err(damaged)?;
    if !unread.get_ref().0.trim_ascii().is_empty() {
        let (rows, cols) = shape;
        context.note(format!("ignored what follows the header's {rows} rows of {cols} pixels"));
    }

    let (size, stored) = (pitch / channels, header.maximal_sample());
    let white = if size == 1 { 255 } else { 65_535 };
    if stored != white {
        context.note(format!(
            "read black as 0 and white as {white}, though the file counts to {stored}"
        ));
    }
    Pixels { bytes, shape, channels, size, big_endian: cfg!(target_endian = "big") }
        .into_board(context)
}
