//! A route as a picture, as text and as GeoJSON.

use std::path::PathBuf;

use pyo3::prelude::*;
use wayfare::rules::Plain;
use wayfare::{Board, Route};
use wayfare_draw::{Scene, Terminal};
use wayfare_io::Profile;
use wayfare_job::Picture;

use crate::error::{Raise, bad_input};
use crate::found::Wrapped;
use crate::interrupt::run;
use crate::map::Map;

#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Drawing {
    map: Py<Map>,
    elevation: Option<Py<Map>>,
    route: Route,
}

#[pymethods]
impl Drawing {
    /// Takes the route in parts, because it may have been found in another process.
    #[new]
    fn new(
        map: Py<Map>,
        elevation: Option<Py<Map>>,
        cost: f64,
        reached: bool,
        cells: (Vec<[usize; 2]>, Vec<String>),
        steps: (Vec<f64>, Vec<usize>, Vec<Wrapped>),
    ) -> PyResult<Self> {
        let ((path, descriptions), (step_costs, links, wraps)) = (cells, steps);
        let mut route = any_route().map_err(Raise::raise)?.ok_or_else(|| bad_input("no route"))?;
        (route.cost, route.reached, route.step_costs) = (cost, reached, step_costs);
        route.path = path.into_iter().map(Into::into).collect();
        route.states = descriptions.into_iter().collect();
        route.links = links;
        route.wraps = wraps.into_iter().map(|(step, offset)| (step, offset.into())).collect();
        Ok(Self { map, elevation, route })
    }

    fn svg(&self, py: Python) -> String {
        py.detach(|| wayfare_draw::svg(&self.scene()))
    }

    fn write(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let picture = Picture::new(path).ok_or_else(|| bad_input("expected .png or .svg"))?;
        run(py, |_| picture.write_still(&self.scene()))
    }

    /// The board, and the list of steps.
    fn text(&self) -> (String, String) {
        let (terminal, scene) = (Terminal::default(), self.scene());
        (terminal.board(&scene), terminal.steps(&scene))
    }

    fn geojson(&self, py: Python) -> PyResult<String> {
        let (map, heights) = (self.map.get(), self.scene().elevation);
        run(py, |notes| wayfare_job::geojson(&map.0, &self.route, heights, notes))
    }
}

impl Drawing {
    fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(&self.map.get().0.board);
        scene.elevation = self.elevation.as_ref().map(|heights| &heights.get().0.board);
        scene.route = Some(&self.route);
        scene
    }
}

pub(crate) fn profile<'a>(
    route: &'a Route,
    map: &'a Map,
    elevation: Option<&'a Map>,
) -> Profile<'a> {
    Profile::over(&map.0, route, elevation.map(|it| &it.0.board))
}

/// A route to fill in. Only a search can make one.
fn any_route() -> wayfare::Result<Option<Route>> {
    wayfare::route(Board::from_chars(".")?, Plain, (0, 0), (0, 0))
}
