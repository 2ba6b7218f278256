//! The map, its elevation and its layers, read and weighed.

use std::num::NonZeroUsize;

use wayfare::rule::Defaults;
use wayfare::{Board, Formula, Options, Position, Wrap};
use wayfare_draw::Scene;
use wayfare_io::{Feature, Map, Selector, message};

use crate::error::{Error, Result};
use crate::features;
use crate::front_end::FrontEnd;
use crate::joins::{self, Joins};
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
    /// The formula for terrain.
    terrain: Option<Formula>,
    layers: Vec<(String, Board)>,
    pub(crate) joins: Joins,
    /// The features that compiling the job blocks.
    pub(crate) barriers: Vec<Feature>,
    /// What messages call the map, if it came from a file or a stream.
    pub(crate) name: Option<String>,
    /// What they call those of the elevation and the layers that did.
    other_names: Vec<String>,
}

impl Maps {
    pub(crate) fn new(map: Map, name: Option<String>) -> Self {
        let (elevation, terrain, layers, joins, barriers, other_names) = Default::default();
        Self { map, elevation, terrain, layers, joins, barriers, name, other_names }
    }

    /// Reads the maps, for a question that is sure to need `bytes_per_cell` afterwards.
    pub fn load(
        source: &Source,
        spec: &Spec,
        bytes_per_cell: u64,
        front: &impl FrontEnd,
    ) -> Result<Self> {
        let terrain = terrain(spec)?;
        let weighing = Weighing::load(spec, front)?;
        let ends = selectors(spec.from.iter().chain(&spec.to).chain(&spec.via))
            .filter_map(Selector::value);
        let mut options = spec.read_options();
        options.reserve_per_cell = bytes_per_cell;
        options.symbols =
            weighing.values().chain(ends).cloned().chain(joins::symbols(spec)).collect();
        let (mut map, name) = source.map(&options, front)?;
        weighing.apply(&mut map, front)?;
        if options.floors && map.board.floors().is_none() {
            return Err(Error::request(message!("`floors` needs a board of three dimensions")));
        }
        options.floors = map.board.floors().is_some();
        if options.floors && spec.elevation.is_some() {
            return Err(Error::request(message!("`elevation` does not apply to floors")));
        }
        let joins = Joins::load(spec, &map.board, front)?;

        let mut maps = Self { terrain, joins, ..Self::new(map, name) };
        warnings::unscaled(&maps.map, maps.title()).into_iter().for_each(|it| front.note(it));
        (options.format, options.symbols) = (None, Vec::new());
        // Once the map has lengths, those of the others would only repeat its notes.
        options.cell_size = maps.map.cell_size;
        if let Some(source) = &spec.elevation {
            options.band = spec.elevation_band.map(NonZeroUsize::get);
            let (heights, name) = source.map(&options, front).map_err(|error| Error {
                message: error.message.renaming("band", "elevation_band"),
                ..error
            })?;
            let called = name.as_deref().unwrap_or("the elevation");
            maps.elevation = Some(maps.fit_heights(heights, called, spec, front)?);
            maps.other_names.extend(name);
        }
        (options.band, options.reserve_per_cell) = (None, 0);
        for (name, source) in &spec.layer {
            let (layer, file) = source.map(&options, front)?;
            let called = format!("the layer {name}");
            let called = file.as_ref().map_or(called.clone(), |file| format!("{file} ({called})"));
            let layer = maps.fit_layer(layer, &called, spec, front)?;
            maps.layers.push((name.clone(), layer));
            maps.other_names.extend(file);
        }
        maps.barriers = features::barriers(&maps.map, spec, front)?;
        if spec.id.is_some() && !spec.has_feature_ends() {
            front.warn(message!("`id` applies only with `from_file` or `to_file`"));
        }
        let steep = warnings::grade_in_percent(&maps.map, spec.max_grade);
        steep.into_iter().for_each(|it| front.warn(it));
        Ok(maps)
    }

    /// Gives a solver's options all that is not the board, with any warnings about it.
    pub(crate) fn fill(
        &mut self,
        options: &mut Options,
        rule: &Defaults,
        spec: &Spec,
        front: &impl FrontEnd,
    ) {
        // An empty `wrap` keeps even the sides of a globe apart.
        self.joins.wrap.cols |= self.map.spans_globe() && spec.wrap != Some(Wrap::default());
        self.joins.fill(options);
        options.row_lengths.clone_from(&self.map.row_lengths);
        options.elevation = self.elevation.as_ref().map(|heights| heights.board.clone());
        (options.terrain, options.layers) = (self.terrain.clone(), self.layers.clone());
        if let Some(terrain) = &self.terrain {
            warnings::flat_ground(terrain, spec).into_iter().for_each(|it| front.warn(it));
            warnings::unpaid_climb(terrain, spec).into_iter().for_each(|it| front.warn(it));
            warnings::turned_compass(terrain, &self.map).into_iter().for_each(|it| front.warn(it));
        }
        let maps = || self.elevation.iter().chain([&self.map]);
        let is_open = |at| maps().all(|map| map.board.weight(at).is_some());
        for (name, layer) in &self.layers {
            let warning = match self.terrain.as_ref().filter(|it| it.reads(name)) {
                Some(terrain) => warnings::cheap_nodata(terrain, name, layer, is_open),
                None => warnings::unread_layer(name, rule),
            };
            warning.into_iter().for_each(|it| front.warn(it));
        }
    }

    /// An error about the map, after the name of its file.
    pub fn placed(&self, error: Error) -> Error {
        self.name.iter().fold(error, Error::within)
    }

    /// A solver's error, after the names of the files that it may be about.
    pub(crate) fn blame(&self, error: wayfare::Error) -> Error {
        use wayfare::Error::{Blocked, Inexact, Invalid, Limit, OffBoard, Rule, Unverified};
        match &error {
            &Blocked { at, .. } if let Some(cause) = self.hidden_wall(at) => {
                let error = Error::from(error);
                self.placed(Error {
                    message: format!("{}: {cause}", error.message).into(),
                    ..error
                })
            }
            Rule(_) | Limit { .. } | Unverified(_) => error.into(),
            Invalid { .. } | Blocked { .. } if !self.other_names.is_empty() => {
                let others = self.other_names.join(", ");
                Error::from(error).within(format!("{} with {others}", self.title()))
            }
            Inexact => {
                self.placed(Error { hint: warnings::huge_weight(&self.map.board), ..error.into() })
            }
            &OffBoard { end, at, .. } => {
                let hint = warnings::point_as_cell(&self.map, end, at);
                self.placed(Error { hint, ..error.into() })
            }
            _ => self.placed(error.into()),
        }
    }

    /// What blocks a cell that looks open on the map.
    fn hidden_wall(&self, at: Position) -> Option<&'static str> {
        if self.barriers.iter().flat_map(Feature::cells).any(|cell| cell == at) {
            return Some("it lies under a barrier");
        }
        self.is_across_shore(at).then_some("land and water never meet on a Moving AI map")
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

/// Checks the names of the layers and reads the formula, which needs no file.
fn terrain(spec: &Spec) -> Result<Option<Formula>> {
    let names: Vec<_> = spec.layer.iter().map(|it| it.0.as_str()).collect();
    if let Some(index) = (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
        return Err(Error::request(message!("`layer` names {} twice", names[index])));
    }
    Ok(spec.terrain.as_deref().map(|text| Formula::parse(text, &names)).transpose()?)
}

fn selectors<'a>(ends: impl Iterator<Item = &'a Ends>) -> impl Iterator<Item = &'a Selector> {
    ends.filter_map(|ends| if let Ends::Named(selector) = ends { Some(selector) } else { None })
}
