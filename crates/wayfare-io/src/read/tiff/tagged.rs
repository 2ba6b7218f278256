//! The tags of GDAL and of GeoTIFF: where the image lies, and what its samples stand for.

use super::directory::Directory;
use crate::Result;
use crate::read::context::Context;
use crate::read::metadata::Metadata;
use crate::read::nodata::Nodata;
use crate::system::System;
use crate::tags::Tag;

/// Adds what they say to the metadata. GDAL's tags outrank GeoTIFF's.
pub(super) fn read(directory: Directory, context: &mut Context) -> Result<()> {
    let text = |tag| directory.text(tag).map(String::from_utf8_lossy);
    let gdal = Metadata::of_tag(&text(Tag::GdalMetadata)?, context.options.band.unwrap_or(1))?;
    let nodata = Some(text(Tag::GdalNodata)?).filter(|text| !text.trim().is_empty());
    let nodata = nodata.map(|text| Nodata::parse(&text)).transpose()?;
    context.metadata.fall_back_on(Metadata { nodata, ..gdal });

    let system = System {
        keys: directory.numbers(Tag::GeoKeyDirectory)?.map(|number| number as u16).collect(),
        doubles: directory.doubles(Tag::GeoDoubleParams)?,
        text: directory.text(Tag::GeoAsciiParams)?.to_vec(),
    };
    let scale = directory.doubles(Tag::ModelPixelScale)?;
    let ties = directory.doubles(Tag::ModelTiepoint)?;
    let affine = affine(&scale, &ties, &directory.doubles(Tag::ModelTransformation)?, &system);
    if affine.is_none() && !ties.is_empty() {
        context.note("ignored the control points (gdalwarp applies them)");
    }
    // As in GDAL, the third axis counts only with a vertical system.
    let heights = height_scale(&scale, &ties).filter(|_| system.metres_per_height().is_some());
    let (factor, offset) = heights.unzip();
    let system = (!system.keys.is_empty()).then_some(system);
    let geotiff = Metadata { affine, system, factor, offset, ..Metadata::default() };
    context.metadata.fall_back_on(geotiff);
    Ok(())
}

fn height_scale(scale: &[f64], ties: &[f64]) -> Option<(f64, f64)> {
    let (&[_, _, factor], &[_, _, sample, _, _, height]) = (scale, ties) else { return None };
    (factor != 0.0).then_some((factor, height - sample * factor))
}

fn affine(scale: &[f64], ties: &[f64], matrix: &[f64], system: &System) -> Option<[f64; 6]> {
    let size = scale.first_chunk().filter(|size| !size.contains(&0.0));
    let ((col, row), [x_col, x_row, x, y_col, y_row, y]) = match (size, ties, matrix) {
        // Like GDAL, take a negative height as a writer's mistake for north at the top.
        (Some(&[width, height]), &[col, row, _, x, y, ..], _) => {
            ((col, row), [width, 0.0, x, 0.0, -height.abs(), y])
        }
        (_, _, &[x_col, x_row, _, x, y_col, y_row, _, y, ..]) => {
            ((0.0, 0.0), [x_col, x_row, x, y_col, y_row, y])
        }
        (Some(&[width, height]), [], _) => ((0.0, 0.0), [width, 0.0, 0.0, 0.0, -height.abs(), 0.0]),
        _ => return None,
    };
    let shift = if system.ties_centres() { 0.5 } else { 0.0 };
    let (col, row) = (col + shift, row + shift);
    Some([x_col, x_row, x - col * x_col - row * x_row, y_col, y_row, y - col * y_col - row * y_row])
}
