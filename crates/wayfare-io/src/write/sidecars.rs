//! The files beside a raster that has just been written. GDAL would trust any that an earlier
//! raster of its name left there.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::write_whole;
use crate::{Error, Format, Result};

/// The other files that may need a `.prj` file of the same name: grids, shapefiles and world files.
const PROJECTION_OWNERS: [&str; 9] =
    ["asc", "txt", "grd", "bil", "flt", "shp", "pgw", "jgw", "wld"];

/// Removes the stale files, and writes a `.prj` file if there is text for one.
pub(super) fn refresh(raster: &Path, projection: Option<String>) -> Result<()> {
    if !raster.is_file() {
        return Ok(());
    }
    let own = raster.extension().unwrap_or_default();
    let mut others = PROJECTION_OWNERS.into_iter().filter(|it| !own.eq_ignore_ascii_case(it));
    let is_shared = others.any(|extension| raster.with_extension(extension).exists());
    let mut stale = ["aux.xml", "ovr", "msk"].map(|it| raster.with_added_extension(it)).to_vec();
    match projection {
        Some(wkt) => {
            write_whole(&raster.with_extension("prj"), |out| out.write_all(wkt.as_bytes()))?
        }
        None if is_shared => {}
        None => stale.extend(["prj", "PRJ"].map(|it| raster.with_extension(it))),
    }
    if Format::of_path(raster) == Some(Format::GeoTiff) {
        stale.extend(["tfw", "TFW", "tifw", "tiffw"].map(|it| raster.with_extension(it)));
    }
    stale.iter().try_for_each(|path| match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            Err(Error::io("remove", path.display(), cause))
        }
        _ => Ok(()),
    })
}
