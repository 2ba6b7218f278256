//! The files that GIS programs keep beside a raster, with the precedence that GDAL gives them.

mod auxiliary;
mod world;

use std::path::{Path, PathBuf};

use wayfare::Board;

use super::context::Context;
use super::{ReadOptions, read_file};
use crate::system::System;
use crate::text::with_text;
use crate::{Format, Georeference, Result};
use auxiliary::Auxiliary;
pub(super) use auxiliary::Band;

/// The transform that GDAL gives a raster that has none, and that some writers then store.
const UNPLACED: [f64; 6] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

/// What lies beside a raster. A stream has no path, and so nothing.
#[derive(Default)]
pub(super) struct Sidecars {
    raster: Option<PathBuf>,
    max_memory: u64,
    auxiliary: Auxiliary,
}

impl Sidecars {
    pub(super) fn beside(raster: &Path, max_memory: u64) -> Result<Self> {
        let files = Self { raster: Some(raster.into()), max_memory, ..Self::default() };
        let auxiliary = files.parse([raster.with_added_extension("aux.xml")], Auxiliary::parse)?;
        Ok(Self { auxiliary: auxiliary.unwrap_or_default(), ..files })
    }

    /// What `.aux.xml` says of the band of this number from 0.
    pub(super) fn band(&self, number: usize) -> Band {
        self.auxiliary.band(number)
    }

    /// Where a TIFF lies: by `.aux.xml`, or else by its own tags, or else by a world file.
    pub(super) fn place_tiff(
        &self,
        own: Option<[f64; 6]>,
        own_system: System,
    ) -> Result<Option<Georeference>> {
        let own_system = Some(own_system).filter(|system| !system.keys.is_empty());
        let system = self.auxiliary.system.clone().or(own_system);
        match self.auxiliary.affine.or(own) {
            Some(affine) if affine != UNPLACED => {
                Georeference::of(affine, system.unwrap_or_default()).map(Some)
            }
            unplaced => self.place_by_world_file(unplaced, system),
        }
    }

    /// Where another image lies: by a world file, or else by `.aux.xml`.
    fn place_image(&self) -> Result<Option<Georeference>> {
        let Auxiliary { affine, system, .. } = &self.auxiliary;
        self.place_by_world_file(*affine, system.clone())
    }

    /// A grid's header places it, and a `.prj` file comes before `.aux.xml`.
    fn place_grid(&self, own: Georeference) -> Result<Georeference> {
        let system = self.projection()?.or_else(|| self.auxiliary.system.clone());
        Georeference::of(own.affine(), system.unwrap_or(own.system))
    }

    fn place_by_world_file(
        &self,
        otherwise: Option<[f64; 6]>,
        mut system: Option<System>,
    ) -> Result<Option<Georeference>> {
        let world =
            self.parse(self.named(world::extensions(self.raster.as_deref())), world::parse)?;
        // GDAL has no use for an image's `.prj` file, but other programs write one.
        if world.is_some() && system.is_none() {
            system = self.projection()?;
        }
        world.or(otherwise).map(|it| Georeference::of(it, system.unwrap_or_default())).transpose()
    }

    fn projection(&self) -> Result<Option<System>> {
        self.parse(self.named(["prj".into()]), |text| Ok(System::from_wkt(text)))
    }

    /// The raster's name with each of these extensions, in either letter case.
    fn named(&self, extensions: impl IntoIterator<Item = String>) -> impl Iterator<Item = PathBuf> {
        let spellings =
            extensions.into_iter().flat_map(|it| [it.to_lowercase(), it.to_uppercase()]);
        spellings.filter_map(|extension| Some(self.raster.as_ref()?.with_extension(extension)))
    }

    /// What `parse` makes of the first of these files that exists, unless that is blank.
    fn parse<T>(
        &self,
        paths: impl IntoIterator<Item = PathBuf>,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(path) = paths.into_iter().find(|path| path.is_file()) else { return Ok(None) };
        let (name, max_memory) = (path.to_string_lossy(), self.max_memory);
        let bytes = read_file(&path, &ReadOptions { max_memory, ..Default::default() })?;
        with_text(&name, &bytes, |text| {
            let filled = Some(text.trim()).filter(|text| !text.is_empty());
            filled.map(parse).transpose().map_err(|error| error.in_file(&name))
        })
    }
}

/// Adds what the side files say to a map that has been read, and gives its place.
pub(super) fn apply(
    format: Format,
    board: &mut Board,
    own: Option<Georeference>,
    context: &mut Context,
) -> Result<Option<Georeference>> {
    let is_image = format.is_binary() && format != Format::Npy;
    if !is_image && own.is_none() {
        return Ok(None);
    }
    if context.sidecars.raster.as_ref().is_some_and(|it| it.with_added_extension("msk").is_file()) {
        context.note(
            "ignored the mask in the .msk file beside it \
             (gdal_translate --config GDAL_TIFF_INTERNAL_MASK YES merges it in)",
        );
    }
    // A TIFF has tags to weigh against the files, so its reader has done the rest.
    if format == Format::GeoTiff {
        return Ok(own);
    }
    let band = context.sidecars.band(context.options.band.map_or(0, |band| band - 1));
    band.nodata.inspect(|nodata| board.block(nodata.number));
    context.scale = band.scale()?;
    match own {
        Some(own) => context.sidecars.place_grid(own).map(Some),
        None => context.sidecars.place_image(),
    }
}
