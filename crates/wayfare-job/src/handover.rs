//! A route as others take it over: a line for a GIS, a profile, and a raster.

use std::path::Path;

use wayfare::{Limit, Moves, Position, Route};
use wayfare_draw::Scene;
use wayfare_io::{Map, Profile, message};

use crate::crossing::first_crossing;
use crate::error::Result;
use crate::front_end::FrontEnd;
use crate::maps::Maps;
use crate::raster::Raster;
use crate::spec::Spec;
use crate::warnings;

impl Maps {
    /// A route over these maps, measured.
    pub fn profile<'a>(&'a self, route: &'a Route) -> Profile<'a> {
        let heights = self.elevation.as_ref().map(|heights| &heights.board);
        Profile::new(route, self.map.cell_size.unwrap_or((1.0, 1.0)), heights)
    }

    /// Refuses, before the search, a file that no route on this map could be written to.
    pub(crate) fn check_handover(&self, spec: &Spec) -> Result<()> {
        self.check_outputs(spec)?;
        let Some(Raster::Data(..)) = Raster::of(spec.output.as_deref(), &self.map)? else {
            return Ok(());
        };
        let (rows, cols) = (self.map.board.rows() as u64, self.map.board.cols() as u64);
        let bytes = rows.saturating_mul(cols).saturating_mul(size_of::<i32>() as u64);
        let advice = "a route's raster holds 4 bytes for each cell";
        Ok(Limit::check_memory(bytes, spec.max_memory(), advice)?)
    }

    /// Writes the files of the scene's route that the spec asks for.
    pub(crate) fn hand_over(
        &self,
        scene: &Scene,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<()> {
        let files: Vec<&Path> = [&spec.output, &spec.geojson, &spec.profile]
            .into_iter()
            .flatten()
            .map(AsRef::as_ref)
            .collect();
        let Some(route) = scene.route else {
            files.iter().for_each(|it| front.note(message!("{} was not written", it.display())));
            return Ok(());
        };
        // In a game, going back for a key is nothing to warn of.
        let is_ground = self.map.cell_size.is_some() || self.elevation.is_some();
        if (!files.is_empty() || (is_ground && front.warns_of_loops()))
            && let Some((row, col)) = first_crossing(&route.path)
        {
            front.warn(message!("the line crosses itself at {},{}", row, col));
        }
        if let Some(path) = &spec.geojson {
            let text = geojson(&self.map, self.profile(route), front)?;
            wayfare_io::write_whole(path, |out| out.write_all(text.as_bytes()))?;
        }
        spec.profile.iter().try_for_each(|path| self.profile(route).write_csv(path, &self.map))?;
        match Raster::of(spec.output.as_deref(), &self.map)? {
            Some(Raster::Picture(picture)) => picture.write_still(scene),
            Some(raster) => raster.write_integers(&self.touched(route), 0, scene),
            None => Ok(()),
        }
    }

    /// 1 for each cell that the route stands on or passes over, and 0 for the rest.
    fn touched(&self, route: &Route) -> Vec<i32> {
        let cols = self.map.board.cols();
        let mut cells = vec![0; self.map.board.rows() * cols];
        let sweeps = self.map.moves == Some(Moves::Sixteen);
        let over = route.path.array_windows().filter(|_| sweeps).filter_map(passed_over).flatten();
        over.chain(route.path.iter().copied()).for_each(|(row, col)| cells[row * cols + col] = 1);
        cells
    }
}

/// The two cells under a knight's move.
fn passed_over(&[from, to]: &[Position; 2]) -> Option<[Position; 2]> {
    let (row, col) = (from.0.midpoint(to.0), from.1.midpoint(to.1));
    match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (2, 1) => Some([(row, from.1), (row, to.1)]),
        (1, 2) => Some([(from.0, col), (to.0, col)]),
        _ => None,
    }
}

/// A route as GeoJSON.
pub fn geojson(map: &Map, route: Profile, front: &impl FrontEnd) -> Result<String> {
    let text = route.geojson(map)?;
    warnings::foreign_coordinates(map).into_iter().for_each(|it| front.note(it));
    Ok(text)
}
