//! The map and the options on the command line, and the checks on files that come before any is
//! read.

use clap::Args;
use wayfare_job::{Job, LoadedRule, Maps, Source};

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::flags::{Flags, Takes};
use crate::output;

#[derive(Args)]
pub(crate) struct Setup<C: Takes> {
    /// The map: characters, a table, JSON, Moving AI, NPY, ASC, TIFF or an image. - is standard input
    #[arg(default_value = "-", hide_default_value = true, help_heading = None)]
    pub(crate) map: Source,

    #[command(flatten)]
    pub(crate) flags: Flags<C>,
}

impl<C: Takes> Setup<C> {
    pub(crate) fn inputs(&self) -> Vec<&Source> {
        let spec = &self.flags.spec;
        let layers = spec.layer.iter().map(|it| &it.1);
        let weights = spec.weights.iter().filter_map(wayfare_job::Weights::source);
        let links = spec.links.iter().filter_map(wayfare_job::Links::source);
        [&self.map]
            .into_iter()
            .chain(weights)
            .chain(links)
            .chain(&spec.elevation)
            .chain(layers)
            .chain(spec.feature_sources())
            .collect()
    }

    /// Reads the rule and the maps, for a command that is sure to need `cell_bytes` for each cell
    /// afterwards. A route may need next to no labels, so there that is 0.
    pub(crate) fn load(&self, cell_bytes: u64, console: &Console) -> Result<(Maps, LoadedRule)> {
        let spec = &self.flags.spec;
        output::check_all(spec, &self.inputs())?;
        check_distinct(self.inputs())?;
        Ok(wayfare_job::load(&self.map, spec, cell_bytes, console)?)
    }

    /// Loads and compiles.
    pub(crate) fn compile(&self, cell_bytes: u64, console: &Console) -> Result<Job> {
        let (maps, rule) = self.load(cell_bytes, console)?;
        maps.check_outputs(&self.flags.spec)?;
        Ok(Job::new(maps, rule, &self.flags.spec, console.bar.monitor(), console)?)
    }
}

/// Refuses to read standard input twice.
pub(crate) fn check_distinct<'a>(inputs: impl IntoIterator<Item = &'a Source>) -> Result<()> {
    match inputs.into_iter().filter(|input| input.path().is_none()).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::bad_input(
            "a file name is missing: only one input can come from standard input",
        )),
    }
}
