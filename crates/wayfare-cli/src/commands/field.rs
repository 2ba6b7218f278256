//! `wayfare field`: the least cost to every cell.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;
use wayfare::End;
use wayfare_io::FieldFormat;
use wayfare_job::{Costs, FrontEnd, Group, Job, Picture, Stats};

use crate::console::{self, Console};
use crate::failure::{Failure, Result, Status};
use crate::flags::{Flags, Takes};
use crate::output;
use crate::setup::Setup;
use crate::view::View;

const EXAMPLES: &str = "\
Examples:
  wayfare field examples/maze.txt --rule keys -o costs.csv
  wayfare field examples/terrain.asc --from 20,5 --moves 8 --charge mean -o reach.tif
  wayfare field cost.tif --from-xy 512300,4210050 --max-cost 3600 -o reach.png";

/// Find the least cost to every cell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Field {
    /// Where to write the costs: .csv, .npy, .asc or .tif; .png or .svg for a picture; or - for
    /// CSV on standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    #[arg(value_parser = PathBufValueParser::new().map(output::or_stdout))]
    output: PathBuf,

    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    flags: Flags<Self>,
    #[command(flatten)]
    view: View,
}

impl Takes for Field {
    const GROUPS: &[Group] =
        &[Group::Starts, Group::Model, Group::Map, Group::Search, Group::Output];
}

#[derive(Serialize)]
struct Report {
    cells: usize,
    reached: usize,
    dearest: Option<f64>,
    stats: Stats,
}

enum Target {
    Picture(Picture),
    Data(FieldFormat),
}

impl Field {
    pub(super) fn run(&self, console: &mut Console, python: Option<&Path>) -> Result<Status> {
        let (spec, target) = (&self.flags.spec, self.target()?);
        spec.picture.iter().try_for_each(Picture::check_still)?;
        output::check(&self.output, &self.setup.inputs(spec))?;
        let (maps, rule) = self.setup.load(spec, size_of::<f64>() as u64, console, python)?;
        let starts = maps.ends(End::Start, spec)?;
        if let Target::Data(format) = target {
            format.check(&maps.map)?;
        }
        let job = Job::new(maps, rule, spec, console.bar.monitor(), console)?;
        let field = job.field(&starts, spec, console)?;

        let scene = job.field_scene(&starts, &field.costs);
        match target {
            Target::Picture(picture) => picture.write_still(&scene)?,
            Target::Data(format) => {
                wayfare_io::write_field(&self.output, format, &job.maps.map, &field.costs)?;
            }
        }
        self.view.show(console, &scene)?;
        self.report(console, &field)?;
        Ok(Status::Answered)
    }

    fn target(&self) -> Result<Target> {
        if let Some(picture) = Picture::new(self.output.clone()).filter(|it| !it.is_page()) {
            return Ok(Target::Picture(picture));
        }
        FieldFormat::of(&self.output).map(Target::Data).map_err(|error| {
            let hint = Some(".png and .svg give a picture of the field".to_owned());
            Failure { hint, ..error.into() }
        })
    }

    /// The costs are the result, and may be on standard output themselves, so this is only a note.
    fn report(&self, console: &mut Console, field: &Costs) -> Result<()> {
        let finite = field.costs.iter().copied().filter(|cost| cost.is_finite());
        let (reached, cells) = (finite.clone().count(), field.costs.len());
        let dearest = finite.reduce(f64::max);
        if self.view.json {
            return console.print_json(&Report { cells, reached, dearest, stats: field.stats });
        }
        let dearest = dearest.map(|cost| format!("; the dearest costs {}", console::cost(cost)));
        console.note(
            format!("reached {reached} of {cells} cells{}", dearest.unwrap_or_default()).into(),
        );
        Ok(())
    }
}
