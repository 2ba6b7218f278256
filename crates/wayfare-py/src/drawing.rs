//! A route on its map: measured, and as a picture, text or GeoJSON.

use std::path::PathBuf;

use pyo3::prelude::*;
use wayfare::{Board, Route};
use wayfare_draw::{Scene, Terminal};
use wayfare_io::Profile;
use wayfare_job::Picture;

use crate::error::bad_input;
use crate::found::Found;
use crate::interrupt::run;
use crate::map::Map;

#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Drawing {
    found: Py<Found>,
    map: Py<Map>,
    elevation: Option<Py<Map>>,
}

#[pymethods]
impl Drawing {
    #[new]
    fn new(found: Py<Found>, map: Py<Map>, elevation: Option<Py<Map>>) -> Self {
        Self { found, map, elevation }
    }

    /// Each figure of the summary, with its name.
    fn summary(&self) -> Vec<(&'static str, f64)> {
        Profile::over(&self.map.get().0, self.route(), self.heights()).summary().figures().collect()
    }

    /// The map coordinates of the centres of the route's cells.
    fn xy(&self) -> PyResult<Vec<(f64, f64)>> {
        let missing =
            || bad_input("the map is not georeferenced; expected a GeoTIFF or ASC raster");
        let georeference = self.map.get().0.georeference.as_ref().ok_or_else(missing)?;
        Ok(self.route().path.iter().map(|&at| georeference.centre(at)).collect())
    }

    fn svg(&self, py: Python) -> String {
        py.detach(|| wayfare_draw::svg(&self.scene()))
    }

    fn write(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let unfit = || bad_input(format!("the picture is {path:?}; expected .png or .svg"));
        let picture = Picture::new(path.clone()).filter(|it| !it.is_page()).ok_or_else(unfit)?;
        run(py, |_| picture.write_still(&self.scene()))
    }

    /// The board, and the list of steps.
    fn text(&self) -> (String, String) {
        let (terminal, scene) = (Terminal::default(), self.scene());
        (terminal.board(&scene), terminal.steps(&scene))
    }

    fn geojson(&self, py: Python) -> PyResult<String> {
        run(py, |notes| {
            wayfare_job::geojson(&self.map.get().0, self.route(), self.heights(), notes)
        })
    }
}

impl Drawing {
    fn route(&self) -> &Route {
        &self.found.get().route
    }

    fn heights(&self) -> Option<&Board> {
        self.elevation.as_ref().map(|heights| &heights.get().0.board)
    }

    fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(&self.map.get().0.board);
        (scene.route, scene.elevation) = (Some(self.route()), self.heights());
        scene
    }
}
