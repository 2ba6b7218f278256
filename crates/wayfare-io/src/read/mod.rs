//! From a file to a [`Map`]: finds the format, and hands the bytes to its reader.

mod asc;
mod cells;
mod chars;
mod context;
mod decimal;
mod detect;
mod dialect;
mod floors;
mod foreign;
mod grass;
mod header;
mod image;
mod json;
mod metadata;
mod movingai;
mod nodata;
mod npy;
mod options;
mod preview;
mod samples;
mod sidecars;
mod table;
mod tiff;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use wayfare::{Board, Moves};

use crate::budget::{check_memory, read_all};
use crate::text::with_text;
use crate::{Error, Format, Georeference, Map, Result, message};
use context::Context;
pub(crate) use context::built;
pub use options::ReadOptions;

/// Reads a map from the bytes of a file, in time linear in their number and the board's area.
/// `name` is for messages, and its extension helps to detect the format.
///
/// # Errors
///
/// If the file is not a map, is ambiguous, or needs more than `max_memory`.
pub fn read_map(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Map> {
    read(name, bytes, None, options)
}

/// Reads the map at `path`. A raster takes what a world file, a `.prj` file or a `.aux.xml` file
/// beside it says, as in GDAL.
///
/// # Errors
///
/// As for [`read_map`], or if the file cannot be read.
pub fn open_map(path: &Path, options: &ReadOptions) -> Result<Map> {
    let bytes = read_file(path, options)?;
    read(&path.to_string_lossy(), &bytes, Some(path), options)
}

fn read_file(path: &Path, options: &ReadOptions) -> Result<Vec<u8>> {
    let name = path.to_string_lossy();
    let failed = |cause| Error::io("read", &name, cause);
    let mut file = File::open(path).map_err(failed)?;
    let metadata = file.metadata().map_err(failed)?;
    if !metadata.is_file() {
        return read_all(&name, file, options.max_memory);
    }
    preview::check(&file, Context::new(&name, options, metadata.len()))?;
    check_memory(metadata.len(), options.max_memory).map_err(|error| error.in_file(&name))?;
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map_err(failed)?;
    Ok(bytes)
}

fn read(name: &str, bytes: &[u8], path: Option<&Path>, options: &ReadOptions) -> Result<Map> {
    let mut context = Context::new(name, options, bytes.len() as u64);
    path.map_or(Ok(()), |path| sidecars::read_auxiliary(path, &mut context))?;
    let map = read_board(bytes, &mut context).and_then(|it| described(it, path, &mut context));
    let mut map = map.map_err(|error| error.in_file(name))?;
    map.messages = context.notes.into_iter().map(|note| note.about(name)).collect();
    map.notes = map.messages.iter().map(ToString::to_string).collect();
    Ok(map)
}

fn read_board(bytes: &[u8], context: &mut Context) -> Result<(Format, Board)> {
    let known = detect::given_or_binary(bytes, context)?;
    match known {
        Some(format) if format.is_binary() => read_as(Some(format), bytes, "", context),
        _ => with_text(context.name, bytes, |text| {
            let text = &*dialect::unwrapped(text, context);
            let known =
                if known.is_some() { known } else { detect::declared_format(text, context)? };
            read_as(known, &[], text, context)
        }),
    }
}

/// Hands the `bytes` of a binary format, or the `text` of another, to its reader.
fn read_as(
    known: Option<Format>,
    bytes: &[u8],
    text: &str,
    context: &mut Context,
) -> Result<(Format, Board)> {
    use Format::{Asc, Chars, GeoTiff, Jpeg, Json, MovingAi, Npy, Pgm, Png, Table};
    if matches!(known, None | Some(Chars | Table | Asc | MovingAi)) {
        context.band(1)?;
    }
    if let Some(flat @ (MovingAi | Asc | GeoTiff | Png | Pgm | Jpeg)) = known
        && context.options.floors
    {
        let expected = message!("chars, table, json or npy with `floors`");
        return Err(Error::invalid("the format", flat, expected));
    }
    Ok(match known {
        None | Some(Chars | Table) => dialect::read(known, text, context)?,
        Some(Json) => (Json, json::read(text, context)?),
        Some(MovingAi) => (MovingAi, movingai::read(text, context)?),
        Some(Asc) => (Asc, asc::read(text, context)?),
        Some(Npy) => (Npy, npy::read(bytes, context)?),
        Some(GeoTiff) => (GeoTiff, tiff::read(bytes, context)?),
        Some(Png) => (Png, image::png::read(bytes, context)?),
        Some(Pgm) => (Pgm, image::pgm::read(bytes, context)?),
        Some(Jpeg) => (Jpeg, image::jpeg::read(bytes, context)?),
    })
}

/// The board, with all else that its reader and the side files say.
fn described(
    (format, mut board): (Format, Board),
    path: Option<&Path>,
    context: &mut Context,
) -> Result<Map> {
    if let Some(floors) = context.floors {
        board = built(board.with_floors(floors))?;
    }
    let mut map = Map::new(board, format);
    map.moves = (format == Format::MovingAi).then_some(Moves::Eight);
    map.cell_size = context.options.cell_size;
    if !matches!(format, Format::Asc | Format::GeoTiff) && !format.is_image() {
        return Ok(map);
    }
    path.map_or(Ok(()), |path| sidecars::read_rest(path, format, context))?;
    let metadata = std::mem::take(&mut context.metadata);
    metadata.nodata.inspect(|nodata| map.board.block(nodata.number));
    map.scale = metadata.scale()?;
    let place = metadata.affine.map(|it| Georeference::of(it, metadata.system.unwrap_or_default()));
    match place.transpose()? {
        Some(place) if map.cell_size.is_none() => context.notes.extend(map.place(place)?),
        place => map.georeference = place,
    }
    Ok(map)
}
