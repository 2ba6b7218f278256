//! PNG images.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Reader, Transformations};
use wayfare::Board;

use super::{Pixels, damaged};
use crate::Result;
use crate::read::context::{Context, cut_short};
use crate::read::tiff::MAX_DEFLATE_RATIO;

/// Reads up to the pixels, and checks that they fit the budget and that the file could hold them.
pub(in crate::read) fn open<'a>(
    bytes: &'a [u8],
    context: &mut Context,
) -> Result<Reader<Cursor<&'a [u8]>>> {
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
    // The decoder would panic on such a palette.
    if reader.info().palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256) {
        return Err(damaged("its palette is no list of up to 256 colours"));
    }
    let (colour, depth) = reader.output_color_type();
    context.afford_board(shape, (colour.samples() * sample_size(depth) + 5) as u64)?;
    Ok(reader)
}

fn sample_size(depth: BitDepth) -> usize {
    if depth == BitDepth::Sixteen { 2 } else { 1 }
}

pub(in crate::read) fn read(bytes: &[u8], context: &mut Context) -> Result<Board> {
    let mut reader = open(bytes, context)?;
    let shape = (reader.info().height as usize, reader.info().width as usize);
    let (colour, depth) = reader.output_color_type();
    let (channels, size) = (colour.samples(), sample_size(depth));
    let (is_indexed, has_holes) = (reader.info().color_type == ColorType::Indexed, channels == 4);
    if context.metadata.nodata.take_if(|_| is_indexed).is_some() && !has_holes {
        context.note("ignored nodata, which is a place in the palette; a GeoTIFF would keep it");
    }
    let mut bytes = context.zeros((shape.0 * shape.1, channels * size))?;
    reader.next_frame(&mut bytes).map_err(damaged)?;
    Pixels { bytes, shape, channels, size, big_endian: true }.into_board(context)
}
