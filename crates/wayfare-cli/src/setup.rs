//! The map on the command line, and the checks on files that come before any is read.

use std::path::Path;

use clap::Args;
use wayfare_job::{Job, LoadedRule, Maps, Source, Spec, load_rule};

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::output;

#[derive(Args)]
pub(crate) struct Setup {
    /// The map: characters, a table, JSON, Moving AI, NPY, ASC, GeoTIFF or PNG. - is standard input
    #[arg(default_value = "-", hide_default_value = true, help_heading = None)]
    pub(crate) map: Source,
}

impl Setup {
    pub(crate) fn inputs<'a>(&'a self, spec: &'a Spec) -> Vec<&'a Source> {
        let layers = spec.layer.iter().map(|it| &it.1);
        let weights = spec.weights.iter().filter_map(wayfare_job::Weights::source);
        [&self.map].into_iter().chain(weights).chain(&spec.elevation).chain(layers).collect()
    }

    /// Reads the rule and the maps, for a command that is sure to need `bytes_per_cell` afterwards.
    /// A route may need next to no labels, so there that is 0.
    pub(crate) fn load(
        &self,
        spec: &Spec,
        bytes_per_cell: u64,
        console: &Console,
        python: Option<&Path>,
    ) -> Result<(Maps, LoadedRule)> {
        output::check_all(spec, &self.inputs(spec))?;
        check_distinct(self.inputs(spec))?;
        let rule = load_rule(spec, python, console)?;
        Ok((Maps::load(&self.map, spec, bytes_per_cell, console)?, rule))
    }

    /// Loads and compiles.
    pub(crate) fn compile(
        &self,
        spec: &Spec,
        bytes_per_cell: u64,
        console: &Console,
        python: Option<&Path>,
    ) -> Result<Job> {
        let (maps, rule) = self.load(spec, bytes_per_cell, console, python)?;
        maps.check_outputs(spec)?;
        Ok(Job::new(maps, rule, spec, console.bar.monitor(), console)?)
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
