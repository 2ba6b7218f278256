//! Writers of fields and routes.

mod field;
mod geojson;
pub(crate) mod geotiff;
mod line;
mod profile;
mod sample;
mod sidecars;
mod strips;
mod whole;

pub use field::{FieldFormat, write_field, write_integers};
pub use geojson::{FeatureCollection, geojson};
pub use whole::{destination, discard_unfinished, write_whole};

/// What rasters hold for an unreached cell. No cost is negative.
pub(crate) const NODATA: f64 = -9999.0;
