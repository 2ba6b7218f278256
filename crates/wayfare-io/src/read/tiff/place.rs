//! GeoTIFF's tags: where the image lies, and what its samples are as heights.

use super::directory::Directory;
use crate::read::context::Context;
use crate::read::sidecars::Band;
use crate::system::System;
use crate::tags::Tag;
use crate::{Georeference, Result};

pub(super) fn georeference(
    directory: Directory,
    context: &mut Context,
) -> Result<Option<Georeference>> {
    let system = system(directory)?;
    let place = context.sidecars.place_tiff(affine(directory, &system)?, system)?;
    if place.is_none() && !directory.doubles(Tag::ModelTiepoint)?.is_empty() {
        context.note("ignored the control points, so a cell is 1 x 1 (gdalwarp applies them)");
    }
    Ok(place)
}

/// The third axis of the transform. As in GDAL, it counts only with a vertical system.
pub(super) fn height_scale(directory: Directory) -> Result<Band> {
    let (scale, ties) =
        (directory.doubles(Tag::ModelPixelScale)?, directory.doubles(Tag::ModelTiepoint)?);
    let mut band = Band::default();
    if let (&[_, _, factor], &[_, _, sample, _, _, height]) = (&scale[..], &ties[..])
        && factor != 0.0
        && system(directory)?.metres_per_height().is_some()
    {
        (band.factor, band.offset) = (Some(factor), Some(height - sample * factor));
    }
    Ok(band)
}

fn system(directory: Directory) -> Result<System> {
    Ok(System {
        keys: directory.numbers(Tag::GeoKeyDirectory)?.map(|number| number as u16).collect(),
        doubles: directory.doubles(Tag::GeoDoubleParams)?,
        text: directory.text(Tag::GeoAsciiParams)?.to_vec(),
    })
}

fn affine(directory: Directory, system: &System) -> Result<Option<[f64; 6]>> {
    let scale = directory.doubles(Tag::ModelPixelScale)?;
    let ties = directory.doubles(Tag::ModelTiepoint)?;
    let matrix = directory.doubles(Tag::ModelTransformation)?;
    let ((col, row), point, per_col, per_row) = match (&scale[..], &ties[..], &matrix[..]) {
        // Like GDAL, take a negative height as a writer's mistake for north at the top.
        (&[width, height, ..], &[col, row, _, x, y, ..], _) if width != 0.0 && height != 0.0 => {
            ((col, row), (x, y), (width, 0.0), (0.0, -height.abs()))
        }
        (_, _, &[x_col, x_row, _, x, y_col, y_row, _, y, ..]) => {
            ((0.0, 0.0), (x, y), (x_col, y_col), (x_row, y_row))
        }
        (&[width, height, ..], [], _) if width != 0.0 && height != 0.0 => {
            ((0.0, 0.0), (0.0, 0.0), (width, 0.0), (0.0, -height.abs()))
        }
        _ => return Ok(None),
    };
    let shift = if system.ties_centres() { 0.5 } else { 0.0 };
    let tied = Georeference::new(point, per_col, per_row, System::default())?;
    Ok(Some(Georeference { origin: tied.point((-row - shift, -col - shift)), ..tied }.affine()))
}
