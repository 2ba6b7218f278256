//! A route as others take it over: a line for a GIS, a profile, and a raster.

use std::path::Path;

use wayfare::{Board, Limit, Moves, Position, Route};
use wayfare_draw::Scene;
use wayfare_io::{Address, Georeference, Leg, Map, Profile, message};

use crate::crossing::first_crossing;
use crate::error::{Error, Result};
use crate::extension::is_misnamed;
use crate::front_end::FrontEnd;
use crate::maps::Maps;
use crate::raster::Raster;
use crate::spec::Spec;
use crate::warnings;

impl Maps {
    /// A route over these maps, measured.
    pub fn profile<'a>(&'a self, route: &'a Route) -> Profile<'a> {
        let heights = self.elevation.as_ref().map(|heights| &heights.board);
        Profile::over(&self.map, route, heights)
    }

    /// Where GeoJSON would put routes, with a note if a web map cannot take that.
    pub fn geojson_place(&self, front: &impl FrontEnd) -> Result<&Georeference> {
        warnings::foreign_coordinates(&self.map).into_iter().for_each(|it| front.note(it));
        self.located()
    }

    pub(crate) fn located(&self) -> Result<&Georeference> {
        self.map.georeference.as_ref().ok_or_else(|| {
            let cause =
                message!("the map is not georeferenced; `geojson` needs a GeoTIFF or ASC raster");
            self.placed(Error::request(cause))
        })
    }

    /// Refuses, before the search, a file that no route on this map could be written to.
    pub(crate) fn check_handover(&self, spec: &Spec) -> Result<()> {
        self.check_outputs(spec)?;
        if let Some(path) = spec.profile.as_ref().filter(|it| is_misnamed(it, &["csv"])) {
            return Err(Error::request(format!(
                "cannot write {}: a profile is CSV",
                path.display()
            )));
        }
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
            && let Some(at) = first_crossing(Leg::along(scene.board, route))
        {
            front.warn(message!("the line crosses itself at {}", Address::of(scene.board, at)));
        }
        if let Some(path) = &spec.geojson {
            if is_misnamed(path, &["geojson", "json", "jsonl"]) {
                front.warn(message!("{} is written as GeoJSON, despite its name", path.display()));
            }
            let text = geojson(&self.map, route, scene.elevation, front)?;
            wayfare_io::write_whole(path, |out| out.write_all(text.as_bytes()))?;
        }
        spec.profile.iter().try_for_each(|path| self.profile(route).write_csv(path))?;
        self.note_lost_system(spec, front);
        match Raster::of(spec.output.as_deref(), &self.map)? {
            Some(Raster::Picture(picture)) => picture.write_still(scene),
            Some(raster) => raster.write_integers(&self.touched(route), 0, scene),
            None => Ok(()),
        }
    }

    /// 1 for each cell that the route stands on or passes over, and 0 for the rest.
    fn touched(&self, route: &Route) -> Vec<i32> {
        let (board, cols) = (&self.map.board, self.map.board.cols());
        let mut cells = vec![0; board.rows() * cols];
        let sweeps = self.map.moves == Some(Moves::Sixteen);
        let legs = Leg::along(board, route).filter(|_| sweeps);
        let over = legs.filter_map(|leg| passed_over(leg, board)).flatten();
        over.chain(route.path.iter().copied()).for_each(|(row, col)| cells[row * cols + col] = 1);
        cells
    }
}

/// The two cells under a knight's move.
fn passed_over(Leg { from, to, offset, .. }: Leg, board: &Board) -> Option<[Position; 2]> {
    let half_way = |from: usize, change: i32, length: usize| {
        (from as i64 + i64::from(change / 2)).rem_euclid(length as i64) as usize
    };
    let offset = offset?;
    let row = half_way(from.0, offset.rows, board.rows());
    let col = half_way(from.1, offset.cols, board.cols());
    match (offset.rows.abs(), offset.cols.abs()) {
        (2, 1) => Some([(row, from.1), (row, to.1)]),
        (1, 2) => Some([(from.0, col), (to.0, col)]),
        _ => None,
    }
}

/// A route as GeoJSON.
pub fn geojson(
    map: &Map,
    route: &Route,
    elevation: Option<&Board>,
    front: &impl FrontEnd,
) -> Result<String> {
    let text = Profile::over(map, route, elevation).geojson()?;
    warnings::foreign_coordinates(map).into_iter().for_each(|it| front.note(it));
    Ok(text)
}
