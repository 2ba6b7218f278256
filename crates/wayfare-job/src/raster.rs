//! Files that hold a number for each cell, or a picture of those numbers.

use std::collections::HashSet;
use std::path::Path;

use wayfare::Move;
use wayfare_draw::Scene;
use wayfare_io::{FieldFormat, Map, destination, message};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::maps::Maps;
use crate::picture::Picture;
use crate::spec::Spec;

/// The moves that GRASS has a direction for, anticlockwise from just north of east. They are 22.5
/// degrees apart there, though a knight's move is not.
#[rustfmt::skip]
const COMPASS: [Move; 16] = [
    (-1, 2), (-1, 1), (-2, 1), (-1, 0), (-2, -1), (-1, -1), (-1, -2), (0, -1),
    (1, -2), (1, -1), (2, -1), (1, 0), (2, 1), (1, 1), (1, 2), (0, 1),
];

/// A file to write, in the format that its extension names.
pub(crate) enum Raster<'a> {
    Picture(Picture),
    Data(&'a Path, FieldFormat, &'a Map),
}

impl<'a> Raster<'a> {
    /// Checks that the format can hold this map, which is best known before searching.
    pub(crate) fn of(path: Option<&'a Path>, map: &'a Map) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        if let Some(picture) = Picture::new(path.into()).filter(|it| !it.is_page()) {
            return Ok(Some(Self::Picture(picture)));
        }
        let hint = Some(".png and .svg give a picture".into());
        let format = FieldFormat::of(path).map_err(|error| Error { hint, ..error.into() })?;
        format.check(map)?;
        Ok(Some(Self::Data(path, format, map)))
    }

    /// Whether both can be written at once. Rasters with one stem share their side files.
    pub(crate) fn is_apart_from(&self, other: &Option<Self>) -> bool {
        let (Self::Data(path, ..), Some(Self::Data(other, ..))) = (self, other) else {
            return false;
        };
        let stems = path.file_stem().zip(other.file_stem());
        stems.is_some_and(|(stem, other)| !stem.eq_ignore_ascii_case(other))
    }

    pub(crate) fn write_costs(&self, costs: &[f64], scene: &Scene) -> Result<()> {
        match self {
            Self::Picture(picture) => picture.write_still(scene),
            Self::Data(path, format, map) => {
                Ok(wayfare_io::write_field(path, *format, map, costs)?)
            }
        }
    }

    pub(crate) fn write_integers(&self, cells: &[i32], nodata: i32, scene: &Scene) -> Result<()> {
        match self {
            Self::Picture(picture) => picture.write_still(scene),
            Self::Data(path, format, map) => {
                Ok(wayfare_io::write_integers(path, *format, map, cells, nodata)?)
            }
        }
    }
}

impl Maps {
    /// Notes each raster asked for that cannot hold the map's coordinate system.
    pub(crate) fn note_lost_system(&self, spec: &Spec, front: &impl FrontEnd) {
        for path in [&spec.output, &spec.nearest, &spec.direction].into_iter().flatten() {
            if FieldFormat::of(path).is_ok_and(|format| format.loses_system(&self.map)) {
                let cause = "wayfare has no text for the map's system; a .tif file would keep it";
                front.note(message!("{} gets no .prj file, as {}", path.display(), cause));
            }
        }
    }

    /// Refuses a file that no answer on these maps could be written to. Each question does so too,
    /// but this needs no rule compiled.
    pub fn check_outputs(&self, spec: &Spec) -> Result<()> {
        spec.check_distinct_outputs()?;
        spec.geojson.iter().try_for_each(|_| self.located().map(drop))?;
        if spec.direction.is_some() && (self.joins.has_links || self.map.board.floors().is_some()) {
            let cause =
                message!("`direction` has no angle for a link, or for a step between floors");
            return Err(Error::request(cause));
        }
        if let Some(Raster::Picture(_)) = Raster::of(spec.direction.as_deref(), &self.map)? {
            let cause = message!("`direction` has no picture; expected csv, npy, asc or tif");
            return Err(Error::request(cause));
        }
        let mut rasters = [&spec.output, &spec.nearest].into_iter();
        rasters.try_for_each(|path| Raster::of(path.as_deref(), &self.map).map(drop))
    }
}

impl Spec {
    /// Refuses a file that would replace another of those asked for.
    pub fn check_distinct_outputs(&self) -> Result<()> {
        let mut seen = HashSet::new();
        let is_repeat = |path: &&_| destination(path).is_some_and(|file| !seen.insert(file));
        match self.outputs().map(AsRef::as_ref).find(is_repeat) {
            Some(path) => Err(Error::request(format!("cannot write {} twice", path.display()))),
            None => Ok(()),
        }
    }
}

/// Each move as `r.cost outdir=` writes it: in degrees anticlockwise from east, which is 360. A cell
/// without one has infinity.
pub(crate) fn degrees(moves: &[Option<Move>]) -> Result<Vec<f64>> {
    let degrees = |mv: Move| match COMPASS.iter().position(|&known| known == mv) {
        Some(index) => Ok((index + 1) as f64 * 22.5),
        None => Err(Error::request(message!(
            "`direction` has no angle for the move [{},{}]; it takes those of `moves=16`",
            mv.0,
            mv.1
        ))),
    };
    moves.iter().map(|mv| mv.map_or(Ok(f64::INFINITY), degrees)).collect()
}
