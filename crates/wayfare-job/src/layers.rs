//! The formula for terrain, and the layers that it or the rule reads.

use wayfare::rule::Defaults;
use wayfare::{Board, Formula, Options};
use wayfare_io::{Map, message};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::maps::Maps;
use crate::spec::Spec;
use crate::warnings;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    terrain: Option<Formula>,
    boards: Vec<(String, Board)>,
    /// What messages call those that came from files.
    pub(crate) files: Vec<String>,
}

impl Layers {
    /// Checks the names and the formula, which needs no file.
    pub(crate) fn plan(spec: &Spec) -> Result<Self> {
        let names: Vec<_> = spec.layer.iter().map(|it| it.0.as_str()).collect();
        if let Some(index) = (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
            return Err(Error::request(message!("`layer` names {} twice", names[index])));
        }
        let terrain = spec.terrain.as_deref().map(|text| Formula::parse(text, &names));
        Ok(Self { terrain: terrain.transpose()?, ..Self::default() })
    }

    /// Reads the layers over a map, which takes from them any place and cell size that it lacks.
    pub(crate) fn load(
        &mut self,
        spec: &Spec,
        (map, title): (&mut Map, &str),
        front: &impl FrontEnd,
    ) -> Result<()> {
        let mut options = spec.read_options();
        (options.format, options.band) = (None, None);
        for (name, source) in &spec.layer {
            let (layer, file) = source.map(&options, front)?;
            self.files.extend(file.clone());
            let called = format!("the layer {name}");
            let called = file.map_or(called.clone(), |file| format!("{file} ({called})"));
            let [found, expected] =
                [&layer.board, &map.board].map(|it| format!("{} x {}", it.rows(), it.cols()));
            if found != expected {
                let problem = format!("{called} is {found}; expected {expected}, like {title}");
                return Err(Error::request(problem));
            }
            if let Some(difference) = map.place_over(&layer) {
                front.warn(warnings::misaligned(&called, title, &difference));
            }
            self.boards.push((name.clone(), layer.board));
        }
        Ok(())
    }
}

impl Maps {
    /// Gives the solver the formula and the layers, with any warnings about them.
    pub(crate) fn add_layers(
        &self,
        options: &mut Options,
        rule: &Defaults,
        spec: &Spec,
        front: &impl FrontEnd,
    ) {
        let Layers { terrain, boards, .. } = &self.layers;
        (options.terrain, options.layers) = (terrain.clone(), boards.clone());
        if let Some(terrain) = terrain {
            warnings::flat_ground(terrain, spec).into_iter().for_each(|it| front.warn(it));
            warnings::unpaid_climb(terrain, spec).into_iter().for_each(|it| front.warn(it));
        }
        for (name, layer) in boards {
            if let Some(terrain) = terrain.as_ref().filter(|it| it.reads(name)) {
                warnings::cheap_nodata(terrain, name, layer, self)
                    .into_iter()
                    .for_each(|it| front.warn(it));
            } else if !rule.layers.contains(name) {
                let cure = message!("name it in `terrain`, or as a parameter of the rule's step");
                front.warn(cure.after(format!("nothing reads the layer {name}; ")));
            }
        }
    }
}
