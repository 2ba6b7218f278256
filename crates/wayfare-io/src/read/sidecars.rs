//! The files that GIS programs keep beside a raster, with the precedence that GDAL gives them.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::context::Context;
use super::metadata::Metadata;
use crate::system::System;
use crate::text::{parse_number, quote, with_text};
use crate::{Error, Format, Result, read_all};

/// The transform that GDAL gives a raster that has none, and that some writers then store.
const UNPLACED: [f64; 6] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

const MASK: &str = "ignored the mask in the .msk file beside it \
                    (gdal_translate --config GDAL_TIFF_INTERNAL_MASK YES merges it in)";

/// Takes what `.aux.xml` says. That outranks the raster's own tags, so it is read before them.
pub(super) fn read_auxiliary(raster: &Path, context: &mut Context) -> Result<()> {
    let band = context.options.band.unwrap_or(1);
    let path = raster.with_added_extension("aux.xml");
    let said = parse(&[path], context, |xml| Metadata::of_auxiliary(xml, band))?;
    context.metadata = said.unwrap_or_default();
    Ok(())
}

/// Takes what a world file and a `.prj` file say, where they count.
pub(super) fn read_rest(raster: &Path, format: Format, context: &mut Context) -> Result<()> {
    let (is_grid, own) = (format == Format::Asc, context.metadata.affine);
    let is_placed = is_grid || format == Format::GeoTiff && own.is_some_and(|it| it != UNPLACED);
    let world = if is_placed { None } else { parse(&world_files(raster), context, world_affine)? };
    context.metadata.affine = world.or(own);
    // GDAL has no use for an image's `.prj` file, but other programs write one.
    if is_grid || world.is_some() && context.metadata.system.is_none() {
        let system = parse(&named(raster, &["prj"]), context, |text| Ok(System::described(text)))?;
        context.metadata.system = system.or(context.metadata.system.take());
    }
    if raster.with_added_extension("msk").is_file() {
        context.note(MASK);
    }
    Ok(())
}

/// Those of `a.tif` are `a.tfw`, `a.tifw` and `a.wld`.
fn world_files(raster: &Path) -> Vec<PathBuf> {
    let own = raster.extension().unwrap_or_default().to_string_lossy();
    let ends: String = own.chars().take(1).chain(own.chars().last()).collect();
    named(raster, &[&format!("{ends}w"), &format!("{own}w"), "wld"])
}

/// The raster's name with each of these extensions, in either letter case.
fn named(raster: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let spellings = extensions.iter().flat_map(|it| [it.to_lowercase(), it.to_uppercase()]);
    spellings.map(|extension| raster.with_extension(extension)).collect()
}

/// What `parse` makes of the first of these files that exists, unless that is blank.
fn parse<T>(
    paths: &[PathBuf],
    context: &mut Context,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<Option<T>> {
    let Some(path) = paths.iter().find(|path| path.is_file()) else { return Ok(None) };
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|cause| Error::io("read", &name, cause))?;
    with_text(&name, &read_all(&name, file, context.options.max_memory)?, |text| {
        if text.trim().is_empty() {
            context.note(format!("ignored {name}, which is empty"));
            return Ok(None);
        }
        parse(text.trim()).map(Some)
    })
}

/// A world file's six numbers place the centre of the first cell, and its neighbours. Words may
/// follow, but a seventh number shows that one has been split or added.
fn world_affine(text: &str) -> Result<[f64; 6]> {
    let words = text.split_whitespace();
    let numbers: Vec<_> =
        words.clone().map_while(|it| parse_number(&it.replace(',', "."))).collect();
    let [x_col, y_col, x_row, y_row, x, y] = numbers[..] else {
        return Err(match words.clone().nth(numbers.len()) {
            Some(word) => Error::invalid("a line", quote(word), "one of a world file's 6 numbers"),
            None => Error::invalid("the count of numbers", numbers.len(), "6, in a world file"),
        });
    };
    Ok([x_col, x_row, x - x_col / 2.0 - x_row / 2.0, y_col, y_row, y - y_col / 2.0 - y_row / 2.0])
}
