//! The formats of maps, and their names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::text::quote;
use crate::{Error, Result};

/// How a map is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell.
    Chars,
    /// Rows of numbers or symbols, split by commas, semicolons, tabs or spaces.
    Table,
    /// Nested lists, a list of strings, or a map of the editor Tiled.
    Json,
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// A NumPy array.
    Npy,
    /// An ESRI or GRASS ASCII grid.
    Asc,
    /// A TIFF image, with or without georeferencing.
    GeoTiff,
    /// A PNG image, whose grey levels are the values.
    Png,
    /// A PGM image, or its relatives PBM and PPM, read as a PNG is.
    Pgm,
    /// A JPEG image, read as a PNG is.
    Jpeg,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Chars,
        Self::Table,
        Self::Json,
        Self::MovingAi,
        Self::Npy,
        Self::Asc,
        Self::GeoTiff,
        Self::Png,
        Self::Pgm,
        Self::Jpeg,
    ];

    /// The name that [`str::parse`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Chars => "chars",
            Self::Table => "table",
            Self::Json => "json",
            Self::MovingAi => "movingai",
            Self::Npy => "npy",
            Self::Asc => "asc",
            Self::GeoTiff => "geotiff",
            Self::Png => "png",
            Self::Pgm => "pgm",
            Self::Jpeg => "jpeg",
        }
    }

    /// Whether the values are the grey levels of a picture.
    pub const fn is_image(self) -> bool {
        matches!(self, Self::Png | Self::Pgm | Self::Jpeg)
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Npy | Self::GeoTiff) || self.is_image()
    }

    /// The format that a file's extension promises.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        Self::of_extension(path.extension()?.to_str()?)
    }

    fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "csv" | "tsv" => Some(Self::Table),
            "json" | "tmj" => Some(Self::Json),
            "npy" => Some(Self::Npy),
            "asc" => Some(Self::Asc),
            "tif" | "tiff" | "geotiff" => Some(Self::GeoTiff),
            "png" => Some(Self::Png),
            "pgm" | "pbm" | "ppm" | "pnm" => Some(Self::Pgm),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a format's name or one of its extensions, in any letter case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(text));
        named.copied().or_else(|| Self::of_extension(text)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::invalid("the format", quote(text), format!("one of {}", names.join(", ")))
        })
    }
}
