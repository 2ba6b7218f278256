//! The formula for terrain, and the layers that it or the rule reads.

use wayfare::rule::Defaults;
use wayfare::{Board, Formula, Options};
use wayfare_io::{Map, message};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::spec::Spec;
use crate::warnings;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    terrain: Option<Formula>,
    boards: Vec<(String, Board)>,
    /// What messages call those that came from files.
    pub(crate) files: Vec<String>,
    /// The names of those that the formula does not read.
    spare: Vec<String>,
}

impl Layers {
    /// Checks the names and the formula, which needs no file.
    pub(crate) fn plan(spec: &Spec) -> Result<Self> {
        let names: Vec<_> = spec.layer.iter().map(|it| it.0.as_str()).collect();
        if let Some(index) = (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
            return Err(Error::request(message!("`layer` names {} twice", names[index])));
        }
        let text = spec.terrain.as_deref();
        let is_spare = |name: &String| {
            let others: Vec<_> = names.iter().copied().filter(|other| other != name).collect();
            text.is_none_or(|text| Formula::parse(text, &others).is_ok())
        };
        Ok(Self {
            terrain: text.map(|text| Formula::parse(text, &names)).transpose()?,
            boards: Vec::new(),
            files: Vec::new(),
            spare: spec.layer_names().into_iter().filter(is_spare).collect(),
        })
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

    pub(crate) fn add_to(&self, options: &mut Options, rule: &Defaults, front: &impl FrontEnd) {
        options.terrain.clone_from(&self.terrain);
        options.layers.clone_from(&self.boards);
        for name in self.spare.iter().filter(|name| !rule.layers.contains(name)) {
            let cure = message!("name it in `terrain`, or as a parameter of the rule's step");
            front.warn(cure.after(format!("nothing reads the layer {name}; ")));
        }
    }
}
