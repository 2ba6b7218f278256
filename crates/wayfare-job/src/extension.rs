//! Files of one fixed format, whose names may promise another.

use std::path::Path;

use wayfare_io::FieldFormat;

use crate::picture::Picture;

/// Formats that hold tables or lines.
const OTHERS: &[&str] = &["geojson", "gpkg", "gpx", "json", "jsonl", "kml", "shp", "tsv", "xlsx"];

/// Whether a file's extension names a format, and none of these.
pub fn is_misnamed(path: &Path, own: &[&str]) -> bool {
    let Some(extension) = path.extension() else { return false };
    let is_among = |names: &[&str]| names.iter().any(|name| extension.eq_ignore_ascii_case(name));
    let is_raster = FieldFormat::of(path).is_ok() || Picture::new(path.to_owned()).is_some();
    (is_raster || is_among(OTHERS)) && !is_among(own)
}
