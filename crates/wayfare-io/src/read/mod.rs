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
mod image;
mod json;
mod keyword;
mod movingai;
mod nodata;
mod npy;
mod preview;
mod samples;
mod sidecars;
mod table;
mod tiff;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use wayfare::{Moves, Value};

use crate::text::with_text;
use crate::{Error, Format, Map, Result, message};
use context::Context;
pub(crate) use context::{built, check_memory};
use sidecars::Sidecars;

/// What the user says about a map. Start from the default and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format. By default it is detected from the content, and then the extension.
    pub format: Option<Format>,
    /// The band to read, counted from 1. A raster with several needs one.
    pub band: Option<usize>,
    /// Values that the user has named, and that are thus cells wherever they stand: in a line that
    /// looks like a title, or among the numbers of a table, as `#`, `S`, `G` and `E` may.
    pub symbols: Vec<Value>,
    /// Whether the first row of a table, or of characters, is a header. By default it is detected.
    pub header: Option<bool>,
    /// Whether the first column of a table names its rows. By default it is detected.
    pub index: Option<bool>,
    /// Whether the decimal mark of a table is a comma or a point; the other then groups
    /// thousands. By default it is detected.
    pub decimal_comma: Option<bool>,
    /// The `(height, width)` of a cell, in place of what the file says.
    pub cell_size: Option<(f64, f64)>,
    /// Whether the map has floors: text with a blank line between them, or JSON or NPY of three
    /// dimensions.
    pub floors: bool,
    /// The most bytes that reading may use, by estimate. The default is that of a solver.
    pub max_memory: u64,
    /// The bytes for each cell that the caller is sure to need beside the board. A map that leaves
    /// no room for them in `max_memory` is refused as soon as its shape is known.
    pub reserve_per_cell: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            band: None,
            symbols: Vec::new(),
            header: None,
            index: None,
            decimal_comma: None,
            cell_size: None,
            floors: false,
            max_memory: wayfare::Options::default().max_memory,
            reserve_per_cell: 0,
        }
    }
}

/// Reads a map from the bytes of a file, in time linear in their number and the board's area.
/// `name` is for messages, and its extension helps to detect the format.
///
/// # Errors
///
/// If the file is not a map, is ambiguous, or needs more than `max_memory`.
pub fn read_map(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Map> {
    read(name, bytes, Sidecars::default(), options)
}

/// Reads the map at `path`. A raster takes what a world file, a `.prj` file or a `.aux.xml` file
/// beside it says, as in GDAL.
///
/// # Errors
///
/// As for [`read_map`], or if the file cannot be read.
pub fn open_map(path: &Path, options: &ReadOptions) -> Result<Map> {
    let bytes = read_file(path, options)?;
    read(&path.to_string_lossy(), &bytes, Sidecars::beside(path, options.max_memory)?, options)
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

/// Reads a stream to its end, which an endless one such as a device never gets to.
///
/// # Errors
///
/// If the stream fails, or holds more than `max_memory` bytes.
pub fn read_all(name: &str, stream: impl Read, max_memory: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let count = stream.take(max_memory.saturating_add(1)).read_to_end(&mut bytes);
    let count = count.map_err(|cause| Error::io("read", name, cause))?;
    check_memory(count as u64, max_memory).map_err(|error| error.in_file(name))?;
    Ok(bytes)
}

fn read(name: &str, bytes: &[u8], sidecars: Sidecars, options: &ReadOptions) -> Result<Map> {
    let mut context = Context { sidecars, ..Context::new(name, options, bytes.len() as u64) };
    let map = dispatch(bytes, &mut context).map_err(|error| error.in_file(name))?;
    Ok(map.with_notes(name, context.notes))
}

fn dispatch(bytes: &[u8], context: &mut Context) -> Result<Map> {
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
fn read_as(known: Option<Format>, bytes: &[u8], text: &str, context: &mut Context) -> Result<Map> {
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
    let (format, (board, georeference)) = match known {
        None | Some(Chars | Table) => {
            let (format, board) = dialect::read(known, text, context)?;
            (format, (board, None))
        }
        Some(Json) => (Json, (json::read(text, context)?, None)),
        Some(MovingAi) => (MovingAi, (movingai::read(text, context)?, None)),
        Some(Asc) => (Asc, asc::read(text, context).map(|(board, place)| (board, Some(place)))?),
        Some(Npy) => (Npy, (npy::read(bytes, context)?, None)),
        Some(GeoTiff) => (GeoTiff, tiff::read(bytes, context)?),
        Some(Png) => (Png, (image::png::read(bytes, context)?, None)),
        Some(Pgm) => (Pgm, (image::pgm::read(bytes, context)?, None)),
        Some(Jpeg) => (Jpeg, (image::jpeg::read(bytes, context)?, None)),
    };
    let mut board = match context.floors {
        Some(floors) => built(board.with_floors(floors))?,
        None => board,
    };
    let georeference = sidecars::apply(format, &mut board, georeference, context)?;
    let mut map = Map::new(board, format);
    map.moves = (format == Format::MovingAi).then_some(Moves::Eight);
    map.scale = std::mem::take(&mut context.scale);
    match (context.options.cell_size, georeference) {
        (None, Some(georeference)) => context.notes.extend(map.place(georeference)?),
        given => (map.cell_size, map.georeference) = given,
    }
    Ok(map)
}
