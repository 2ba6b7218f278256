//! A number for each cell, as a file.

use std::io::{self, Write};
use std::path::Path;

use wayfare::Value;

use super::sample::Sample;
use super::{NODATA, geotiff, sidecars, write_whole};
use crate::text::quote;
use crate::{Error, Format, Georeference, Map, Result};

/// How a field is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldFormat {
    /// A bare grid with commas, and `inf` where unreached. A blank line parts floors.
    Csv,
    /// A NumPy array, with `inf` where unreached. Floors are its first axis.
    Npy,
    /// An ESRI ASCII grid, with nodata where unreached. A `.prj` file is written beside it
    /// if the map has a coordinate system.
    Asc,
    /// A compressed GeoTIFF, with nodata where unreached.
    GeoTiff,
}

impl FieldFormat {
    /// The format that the extension of `path` asks for. Without an extension, as for
    /// `/dev/stdout`, it is CSV.
    ///
    /// # Errors
    ///
    /// If no format has that extension.
    pub fn of(path: &Path) -> Result<Self> {
        let Some(extension) = path.extension() else { return Ok(Self::Csv) };
        match Format::of_path(path) {
            _ if extension.eq_ignore_ascii_case("csv") => Ok(Self::Csv),
            Some(Format::Npy) => Ok(Self::Npy),
            Some(Format::Asc) => Ok(Self::Asc),
            Some(Format::GeoTiff) => Ok(Self::GeoTiff),
            _ => {
                let found = quote(&extension.to_string_lossy());
                let error = Error::invalid("the extension", found, "csv, npy, asc or tif");
                Err(error.in_file(&path.to_string_lossy()))
            }
        }
    }

    /// Checks that this format can hold a field of `map`, which is best known before searching.
    ///
    /// # Errors
    ///
    /// If it is ASC, and the map's rows do not run east and follow each other south; or if the map
    /// has floors, which only CSV and NPY hold.
    pub fn check(self, map: &Map) -> Result<()> {
        match self {
            Self::Asc | Self::GeoTiff if map.board.floors().is_some() => {
                let found = if self == Self::Asc { "ASC" } else { "GeoTIFF" };
                let found = format!("{found}, which cannot hold floors");
                Err(Error::invalid("the format to write", found, "csv or npy"))
            }
            Self::Asc => upright_cell(map.georeference.as_ref()).map(drop),
            _ => Ok(()),
        }
    }

    /// Whether a raster in this format would lack the coordinate system of `map`. ASC needs it as
    /// well-known text, which a rare or new system has none of.
    pub fn loses_system(self, map: &Map) -> bool {
        let system = map.georeference.as_ref().map(|place| &place.system);
        self == Self::Asc && system.is_some_and(|it| it.is_known() && it.wkt().is_none())
    }
}

/// Writes `costs`, one for each cell of `map` row by row, [whole or not at all](write_whole).
/// Infinity means unreached. Rasters keep the map's georeferencing, and every digit is kept.
/// The side files of a raster that is replaced, such as its `.aux.xml`, are removed.
///
/// # Errors
///
/// If the file cannot be written, the costs do not fit the map, or the format fails its
/// [`check`](FieldFormat::check).
pub fn write_field(path: &Path, format: FieldFormat, map: &Map, costs: &[f64]) -> Result<()> {
    let is_bare = matches!(format, FieldFormat::Csv | FieldFormat::Npy);
    write(path, format, map, costs, if is_bare { f64::INFINITY } else { NODATA })
}

/// As [`write_field`], for 32-bit integers. Rasters declare `nodata` as theirs.
///
/// # Errors
///
/// As for [`write_field`].
pub fn write_integers(
    path: &Path,
    format: FieldFormat,
    map: &Map,
    cells: &[i32],
    nodata: i32,
) -> Result<()> {
    write(path, format, map, cells, nodata)
}

fn write<T: Sample>(
    path: &Path,
    format: FieldFormat,
    map: &Map,
    cells: &[T],
    nodata: T,
) -> Result<()> {
    let shape @ (rows, cols) = (map.board.rows(), map.board.cols());
    if rows.checked_mul(cols) != Some(cells.len()) {
        return Err(Error::invalid("the number of costs", cells.len(), format!("{rows} x {cols}")));
    }
    format.check(map).map_err(|error| error.in_file(&path.to_string_lossy()))?;
    let (georeference, floors) = (map.georeference.as_ref(), map.board.floors());
    match format {
        FieldFormat::Csv => write_whole(path, |out| {
            let mut floors = cells.chunks(cells.len() / floors.unwrap_or(1)).enumerate();
            floors.try_for_each(|(floor, cells)| {
                out.write_all(if floor > 0 { b"\n" } else { b"" })?;
                grid(out, cells, cols, ",", nodata)
            })
        }),
        FieldFormat::Npy => write_whole(path, |out| npy(out, cells, floors, shape)),
        FieldFormat::GeoTiff => {
            write_whole(path, |out| geotiff::write(out, cells, cols, nodata, georeference))?;
            sidecars::refresh(path, None)
        }
        FieldFormat::Asc => {
            let header = asc_header(georeference, shape, nodata.into())?;
            write_whole(path, |out| {
                out.write_all(header.as_bytes())?;
                grid(out, cells, cols, " ", nodata)
            })?;
            sidecars::refresh(path, georeference.and_then(Georeference::wkt))
        }
    }
}

fn grid<T: Sample>(
    out: &mut dyn Write,
    cells: &[T],
    cols: usize,
    gap: &str,
    nodata: T,
) -> io::Result<()> {
    let mut line = Vec::new();
    for row in cells.chunks(cols) {
        line.clear();
        for cell in row {
            write!(line, "{}{gap}", Value::Number(cell.or(nodata).into()))?;
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

fn npy<T: Sample>(
    out: &mut dyn Write,
    cells: &[T],
    floors: Option<usize>,
    (rows, cols): (usize, usize),
) -> io::Result<()> {
    // With the ten bytes before it, the header fills 128, so the data is aligned as NPY asks.
    const HEADER_LENGTH: u16 = 118;
    let shape = match floors {
        Some(floors) => format!("'shape': ({floors}, {}, {cols})", rows / floors),
        None => format!("'shape': ({rows}, {cols})"),
    };
    let header = format!("{{'descr': '{}', 'fortran_order': False, {shape}, }}", T::DTYPE);
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&HEADER_LENGTH.to_le_bytes())?;
    writeln!(out, "{header:width$}", width = usize::from(HEADER_LENGTH) - 1)?;
    cells.chunks(1 << 14).try_for_each(|cells| out.write_all(&T::bytes(cells.iter().copied())))
}

fn asc_header(
    georeference: Option<&Georeference>,
    (rows, cols): (usize, usize),
    nodata: f64,
) -> Result<String> {
    let (x, y) = georeference.map_or((0.0, 0.0), |it| it.point((rows as f64, 0.0)));
    let (height, width) = upright_cell(georeference)?;
    // `dx` and `dy` are GDAL's extension, so they are kept for cells that are truly not square.
    let size = match (width / height - 1.0).abs() < 1e-12 {
        true => format!("cellsize {width}"),
        false => format!("dx {width}\ndy {height}"),
    };
    let corner = format!("xllcorner {x}\nyllcorner {y}");
    Ok(format!("ncols {cols}\nnrows {rows}\n{corner}\n{size}\nNODATA_value {nodata}\n"))
}

fn upright_cell(georeference: Option<&Georeference>) -> Result<(f64, f64)> {
    georeference.map_or(Some((1.0, 1.0)), Georeference::upright_cell).ok_or_else(|| {
        let expected = "north at the top, for ASC; a .tif file can hold it as it is";
        Error::invalid("the map", "rotated or flipped", expected)
    })
}
