//! Files of one fixed format, whose names may promise another.

use std::path::Path;

/// Those of the formats that wayfare writes, and of others that hold tables or lines.
const KNOWN: &[&str] = &[
    "asc", "csv", "geojson", "gpkg", "gpx", "html", "json", "jsonl", "kml", "npy", "png", "shp",
    "svg", "tif", "tiff", "tsv", "xlsx",
];

/// Whether a file's extension names a format, and none of these.
pub fn is_misnamed(path: &Path, own: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_among = |names: &[&str]| names.iter().any(|name| extension.eq_ignore_ascii_case(name));
    is_among(KNOWN) && !is_among(own)
}
