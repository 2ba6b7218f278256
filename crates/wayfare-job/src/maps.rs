//! The map and its elevation, read and weighed.

use std::num::NonZeroUsize;

use wayfare_draw::Scene;
use wayfare_io::{Map, Selector};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::layers::Layers;
use crate::source::Source;
use crate::spec::Spec;
use crate::values::Ends;
use crate::warnings;
use crate::weights::Weighing;

/// What a job searches over. Nothing is compiled yet, so that cheap checks can come first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Maps {
    /// The map, with its weights.
    pub map: Map,
    /// The heights.
    pub elevation: Option<Map>,
    pub(crate) layers: Layers,
    /// What messages call the map, if it came from a file or a stream.
    pub(crate) name: Option<String>,
    elevation_name: Option<String>,
}

impl Maps {
    pub(crate) fn new(map: Map, name: Option<String>) -> Self {
        Self { map, elevation: None, layers: Layers::default(), name, elevation_name: None }
    }

    /// Reads the maps, for a question that is sure to need `bytes_per_cell` afterwards.
    pub fn load(
        source: &Source,
        spec: &Spec,
        bytes_per_cell: u64,
        front: &impl FrontEnd,
    ) -> Result<Self> {
        let mut layers = Layers::plan(spec)?;
        let weighing = Weighing::load(spec, front)?;
        let ends = selectors(spec.from.iter().chain(&spec.to).chain(&spec.via))
            .filter_map(Selector::value);
        let mut options = spec.read_options();
        options.reserve_per_cell = bytes_per_cell;
        options.symbols = weighing.values().chain(ends).cloned().collect();
        let (mut map, name) = source.map(&options, front)?;
        weighing.apply(&mut map, front)?;

        let mut maps = Self::new(map, name);
        if let Some(source) = &spec.elevation {
            (options.format, options.symbols) = (None, Vec::new());
            options.band = spec.elevation_band.map(NonZeroUsize::get);
            let (heights, name) = source.map(&options, front).map_err(|error| Error {
                message: error.message.renaming("band", "elevation_band"),
                ..error
            })?;
            if let Some(difference) = maps.map.place_over(&heights) {
                let name = name.as_deref().unwrap_or("the elevation");
                front.warn(warnings::misaligned(name, maps.title(), &difference));
            }
            (maps.elevation, maps.elevation_name) = (Some(heights), name);
        }
        let title = maps.title().to_owned();
        layers.load(spec, (&mut maps.map, &title), front)?;
        maps.layers = layers;
        warnings::grade_in_percent(&maps.map, spec.max_grade)
            .into_iter()
            .for_each(|it| front.warn(it));
        Ok(maps)
    }

    /// An error about the map, after the name of its file.
    pub fn placed(&self, error: Error) -> Error {
        self.name.iter().fold(error, Error::within)
    }

    /// A solver's error, after the names of the files that it may be about.
    pub(crate) fn blame(&self, error: wayfare::Error) -> Error {
        use wayfare::Error::{Blocked, Invalid, Limit, OffBoard, Rule, Unverified};
        let others = self.elevation_name.iter().chain(&self.layers.files).cloned();
        match (&error, others.reduce(|earlier, name| format!("{earlier}, {name}"))) {
            (Rule(_) | Limit { .. } | Unverified(_), _) => error.into(),
            (Invalid { .. } | Blocked { .. }, Some(others)) => {
                Error::from(error).within(format!("{} with {others}", self.title()))
            }
            (&OffBoard { end, at, .. }, _) => {
                let hint = warnings::point_as_cell(&self.map, end, at);
                self.placed(Error { hint, ..error.into() })
            }
            _ => self.placed(error.into()),
        }
    }

    pub(crate) fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("the board")
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(&self.map.board);
        scene.elevation = self.elevation.as_ref().map(|heights| &heights.board);
        scene
    }
}

fn selectors<'a>(ends: impl Iterator<Item = &'a Ends>) -> impl Iterator<Item = &'a Selector> {
    ends.filter_map(|ends| if let Ends::Named(selector) = ends { Some(selector) } else { None })
}
