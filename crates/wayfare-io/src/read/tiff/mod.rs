//! GeoTIFF, read as GDAL reads it: the value is the stored sample.
//!
//! Image libraries decode to colours, so they refuse palettes, invert WhiteIsZero and know nothing
//! of sparse files. This module walks the file itself, and leaves the codecs to libraries.

mod codec;
mod directory;
mod image;
mod tagged;

use wayfare::Board;

use super::context::{Context, empty};
use crate::Result;
use crate::tags::Tag;
pub(super) use codec::MAX_DEFLATE_RATIO;
pub(super) use directory::is_tiff;
use directory::{Directory, File, directories};
use image::Image;

/// The bits of [`Tag::NewSubfileType`].
const OVERVIEW: usize = 1;
const MASK: usize = 4;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<Board> {
    let directories = directories(bytes)?;
    let with_role = |role| directories.iter().copied().filter(move |&it| role_of(it) == role);
    let pages: Vec<_> = with_role(0).collect();
    let first = pages.first().or(directories.first()).copied().ok_or_else(empty)?;
    let (image, band, alpha) = choose_band(first, &pages, context)?;

    tagged::read(first, context)?;
    // Samples are blocked faster than a finished board's cells.
    let nodata = context.metadata.nodata.take();
    let mut samples = image.read(band, nodata.map_or(0.0, |nodata| nodata.number), context)?;
    if let Some(alpha) = alpha {
        samples.hide(&image.read(alpha, 0.0, context)?, context)?;
    }
    let mask = with_role(MASK).next().map(Image::new).transpose()?;
    if let Some(mask) = mask.filter(|mask| mask.shape == image.shape) {
        samples.hide(&mask.read(band.min(mask.bands - 1), 0.0, context)?, context)?;
    }
    samples.into_board(nodata)
}

/// Checks the first image against the budget, if it is sure to be the one that is read. Its
/// directory may be anywhere, so `part_at` fetches the bytes from an offset on.
pub(super) fn preview(
    head: &[u8],
    part_at: impl FnOnce(u64) -> Vec<u8>,
    context: &Context,
) -> Result<()> {
    let (file, offset) = File::open(head)?;
    let part = part_at(offset);
    let (first, _) = file.part(offset, &part).directory(offset)?;
    let image = Image::new(first)?;
    let may_be_other_page = image.bands == 1 && context.options.band.is_some_and(|band| band > 1);
    if role_of(first) != 0 || may_be_other_page { Ok(()) } else { image.afford(context) }
}

fn role_of(directory: Directory) -> usize {
    directory.number(Tag::NewSubfileType).ok().flatten().unwrap_or(0) & (OVERVIEW | MASK)
}

/// The image and the band to read, and the band that holds its transparency. A stack of pages with
/// a band each counts as bands.
fn choose_band<'a>(
    first: Directory<'a>,
    pages: &[Directory<'a>],
    context: &mut Context,
) -> Result<(Image<'a>, usize, Option<usize>)> {
    let image = Image::new(first)?;
    if pages.len() > 1 && image.bands == 1 {
        return Ok((Image::new(pages[context.band(pages.len())?])?, 0, None));
    } else if pages.len() > 1 {
        context.note(format!("read the first of {} pages", pages.len()));
    }
    let has_alpha = matches!(first.numbers(Tag::ExtraSamples)?.last(), Some(1 | 2));
    // As in GDAL, only the alpha of grey or of RGB is a mask.
    let alpha = (has_alpha && matches!(image.bands, 2 | 4)).then_some(image.bands - 1);
    let band = match (alpha, context.options.band) {
        (Some(1), None) => 0,
        _ => context.band(image.bands)?,
    };
    // GDAL calls any fourth band of bytes alpha, so whoever asks for it means it as data.
    Ok((image, band, alpha.filter(|&alpha| alpha != band)))
}
