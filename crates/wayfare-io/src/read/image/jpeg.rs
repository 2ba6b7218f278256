//! JPEG images, with their pixels as they are stored.

use jpeg_decoder::{Decoder, PixelFormat};
use wayfare::Board;

use super::{Pixels, damaged};
use crate::read::context::Context;
use crate::{Error, Result};

/// The decoder keeps a plane of each colour, and for a progressive image its coefficients.
const SCRATCH: usize = 3;

pub(in crate::read) fn read(bytes: &[u8], context: &mut Context) -> Result<Board> {
    let mut decoder = Decoder::new(bytes);
    decoder.read_info().map_err(damaged)?;
    let info = decoder.info().ok_or_else(|| damaged("it has no frame"))?;
    let channels = match info.pixel_format {
        PixelFormat::L8 => 1,
        PixelFormat::RGB24 => 3,
        other => {
            let expected = "grey or RGB of 8 bits; convert it to PNG";
            return Err(Error::invalid("a pixel", format!("{other:?}"), expected));
        }
    };
    let shape = (info.height.into(), info.width.into());
    Pixels::afford(shape, channels * (1 + SCRATCH), context)?;
    let bytes = decoder.decode().map_err(damaged)?;
    if bytes.len() != shape.0 * shape.1 * channels {
        return Err(damaged("its samples do not fill it"));
    }
    Pixels { bytes, shape, channels, size: 1, big_endian: true }.into_board(context)
}
