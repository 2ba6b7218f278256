//! Files that people may take for maps. Each is refused by name, with the way to convert it.

use std::path::Path;

use crate::text::lines;
use crate::{Error, Result};

const TO_GEOTIFF: &str = "convert it with: gdal_translate FILE map.tif";
const TO_PNG: &str = "convert it with: magick FILE map.png";
const TO_CSV: &str = "save one sheet as CSV, as by: soffice --convert-to csv FILE";
const RASTERIZE: &str = "make a raster of it with gdal_rasterize";
const TO_TEXT: &str = "save the table or the drawing as plain text";

/// An offset, the bytes there, the kind of file that has them, and the way forward.
const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (0, b"\x1f\x8b", "gzip", "unpack it with: gunzip FILE"),
    (4, b"1AY&SY", "bzip2", "unpack it with: bunzip2 FILE"),
    (0, b"\xfd7zXZ", "xz", "unpack it with: unxz FILE"),
    (0, b"\x28\xb5\x2f\xfd", "Zstandard", "unpack it with: unzstd FILE"),
    (0, b"7z\xbc\xaf", "a 7-Zip archive", "unpack it with: 7z x FILE"),
    (0, b"Rar!\x1a", "a RAR archive", "unpack it with: unrar x FILE"),
    (257, b"ustar\0", "a tar archive", "unpack it with: tar xf FILE"),
    (257, b"ustar  \0", "a tar archive", "unpack it with: tar xf FILE"),
    (
        0,
        b"PK\x03\x04",
        "a ZIP archive, such as XLSX or NPZ",
        "save one sheet as CSV, or unpack it with: unzip FILE",
    ),
    (0, b"\xd0\xcf\x11\xe0", "an Office document", TO_CSV),
    (0, b"GIF89a", "a GIF image", TO_PNG),
    (0, b"GIF87a", "a GIF image", TO_PNG),
    (8, b"WEBPVP8", "a WebP image", TO_PNG),
    (0, b"%PDF-", "a PDF document", "convert it with: pdftoppm -png FILE map"),
    (0, b"\x89HDF", "HDF5 or netCDF", TO_GEOTIFF),
    (0, b"CDF\x01", "netCDF", TO_GEOTIFF),
    (0, b"CDF\x02", "netCDF", TO_GEOTIFF),
    (0, b"SQLite format", "a GeoPackage or other SQLite database", TO_GEOTIFF),
    (0, b"EHFA_HEADER", "an ERDAS image", TO_GEOTIFF),
    (0, b"DSAA", "a Surfer grid", TO_GEOTIFF),
    (0, b"\0\0\x27\x0a", "a shapefile", RASTERIZE),
    (0, b"{\\rtf", "rich text", TO_TEXT),
    (0, b"version https://git-lfs", "a Git LFS pointer", "run git lfs pull"),
];

/// A tag that closes, the kind of XML that has it, and the way forward.
const TAGS: [(&str, &str, &str); 7] = [
    ("</VRTDataset>", "a GDAL VRT, which is XML", TO_GEOTIFF),
    ("</html>", "a web page", TO_TEXT),
    ("</table>", "a web page", TO_TEXT),
    ("</map>", "Tiled's XML", "convert it with: tiled --export-map json FILE map.tmj"),
    ("</svg>", "an SVG drawing, which is XML", TO_PNG),
    ("</kml>", "KML, which is XML", RASTERIZE),
    ("</gpx>", "GPX, which is XML", RASTERIZE),
];

fn refusal(kind: &str, advice: &str) -> Error {
    Error::invalid("the file", kind, format!("a map; {advice}"))
}

pub(super) fn check_bytes(bytes: &[u8]) -> Result<()> {
    if let [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] = bytes {
        return Err(refusal("a BMP image", TO_PNG));
    }
    let has = |at: usize, magic| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    let found = SIGNATURES.iter().find(|it| has(it.0, it.1));
    found.map_or(Ok(()), |(_, _, kind, advice)| Err(refusal(kind, advice)))
}

/// A drawing may open with `<` too, but closes no tag.
pub(super) fn check_markup(text: &str) -> Result<()> {
    let Some(rest) = text.trim().strip_prefix('<') else { return Ok(()) };
    let root = rest.split(|it: char| it == '>' || it.is_whitespace()).next().unwrap_or("");
    let is_closed = root.starts_with(char::is_alphabetic)
        && (rest.contains(&format!("</{root}>")) || rest.contains("=\"") && rest.ends_with("/>"));
    if !is_closed && !["?xml", "!doctype", "!--"].contains(&&*root.to_lowercase()) {
        return Ok(());
    }
    Err(match TAGS.iter().find(|it| rest.contains(it.0)) {
        Some((_, kind, advice)) => refusal(kind, advice),
        None => {
            refusal("XML", &format!("export it as CSV or JSON, or if GDAL reads it, {TO_GEOTIFF}"))
        }
    })
}

/// Without its extension, YAML shows in a key, and then a block of text or only keys and items.
pub(super) fn check_yaml(text: &str, name: &str) -> Result<()> {
    let is_scalar = |text: &str| !text.contains(' ') || text.starts_with(['"', '\'', '[']);
    let is_nested = |line: &str| {
        let item = line.trim_start_matches("- ");
        value_of(item).map_or(item != line && is_scalar(item), is_scalar)
    };
    let mut rest = lines(text).map(|line| line.text.trim());
    let first = rest.find(|line| !line.starts_with("# ") && *line != "---").unwrap_or("");
    let opens_block = |line| matches!(value_of(line), Some("|" | "|-"));
    let is_yaml = value_of(first).is_some()
        && (opens_block(first)
            || rest.clone().next().is_some()
                && rest.find(|&it| opens_block(it) || !is_nested(it)).is_none_or(opens_block));
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    if !is_yaml && extension != "yaml" && extension != "yml" {
        return Ok(());
    }
    Err(refusal("YAML", "give the image that it names, or convert it with: yq -o json FILE"))
}

/// What follows the key of a line such as `origin: [0, 0]`.
fn value_of(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(": ").or(line.strip_suffix(':').map(|key| (key, "")))?;
    let is_name = key.starts_with(char::is_alphabetic)
        && key.chars().all(|it| it.is_alphanumeric() || it == '_');
    is_name.then(|| value.trim())
}
