//! Tells a file's format from its content, and then from its extension.

use std::path::Path;

use super::context::Context;
use super::{asc, json, movingai, npy, png, tiff};
use crate::{Error, Format, Result};

/// The first bytes of files that people may take for maps, each with its name and a way forward.
const FOREIGN: [(&[u8], &str, &str); 18] = [
    (b"\x1f\x8b", "gzip", "unpack it"),
    (
        b"PK\x03\x04",
        "a ZIP archive, such as XLSX or NPZ",
        "save one sheet as CSV, or one array as NPY",
    ),
    (b"\xd0\xcf\x11\xe0", "an Office document", "save one sheet as CSV"),
    (b"\xff\xd8\xff", "a JPEG image", "convert it to PNG"),
    (b"GIF89a", "a GIF image", "convert it to PNG"),
    (b"GIF87a", "a GIF image", "convert it to PNG"),
    (b"\x89HDF", "HDF5 or netCDF", "convert it to GeoTIFF"),
    (b"CDF\x01", "netCDF", "convert it to GeoTIFF"),
    (b"SQLite format", "a GeoPackage or other database", "convert it to GeoTIFF"),
    (b"EHFA_HEADER", "an ERDAS image", "convert it to GeoTIFF"),
    (b"DSAA", "a Surfer grid", "convert it to GeoTIFF"),
    (b"P2\n#", "a PGM image", "convert it to PNG"),
    (b"P5\n", "a PGM image", "convert it to PNG"),
    (b"<?xml", "XML", "export it as CSV, JSON or GeoTIFF"),
    (b"<!DOCTYPE", "a web page", "save the table or the drawing as plain text"),
    (b"<table", "a web page", "save the table or the drawing as plain text"),
    (b"{\\rtf", "rich text", "save it as plain text"),
    (b"version https://git-lfs", "a Git LFS pointer", "run git lfs pull"),
];

/// The format that the user gave, or that of a file that is not text, or `None` if it may be text.
pub(super) fn given_or_binary(bytes: &[u8], context: &Context) -> Result<Option<Format>> {
    if context.options.format.is_some() {
        return Ok(context.options.format);
    }
    if let Some((_, found, advice)) = FOREIGN.iter().find(|it| bytes.starts_with(it.0)) {
        return Err(Error::invalid("the file", found, format!("a map; {advice}")));
    }
    if let [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] = bytes {
        return Err(Error::invalid("the file", "a BMP image", "a map; convert it to PNG"));
    }
    Ok(if bytes.starts_with(npy::MAGIC) {
        Some(Format::Npy)
    } else if bytes.starts_with(png::MAGIC) {
        Some(Format::Png)
    } else if tiff::is_tiff(bytes) {
        Some(Format::GeoTiff)
    } else {
        Format::of_path(Path::new(context.name)).filter(|it| it.is_binary())
    })
}

/// The format that a text's header, brackets or extension declares. `chars` has none of these, and
/// a table need not.
pub(super) fn declared_format(text: &str, name: &str) -> Option<Format> {
    match Format::of_path(Path::new(name)) {
        _ if asc::is_asc(text) => Some(Format::Asc),
        _ if movingai::is_movingai(text) => Some(Format::MovingAi),
        _ if json::is_json(text) => Some(Format::Json),
        promised => promised.filter(|it| matches!(it, Format::Table | Format::Json)),
    }
}
