//! `wayfare gen`: random and adversarial inputs for a judge problem.

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::Args;
use wayfare::{Options, Revisits};
use wayfare_job::FrontEnd;
use wayfare_lab::{Case, Kind, input_of, output_of};

use super::cases::Cases;
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::flags::choice;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  wayfare gen chessboard --seed 7 --kind tiny
  wayfare gen state-game --kind anti-stateless | wayfare compare state-game
  wayfare gen chessboard --count 20 -o tests";

/// Make random and adversarial inputs for a judge problem
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Gen {
    #[command(flatten)]
    cases: Cases,

    /// How many cases to write [default: 1]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU32>,

    /// Write each case to this folder as NUMBER-KIND.in, with its answer in NUMBER-KIND.ans
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// The reading of revisits for the answers [default: as for solve]
    #[arg(long, value_name = "WHICH", requires = "output")]
    #[arg(value_parser = choice::<Revisits>())]
    revisits: Option<Revisits>,
}

impl Gen {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let (kinds, count) = (self.cases.kinds()?, self.count.map_or(1, NonZeroU32::get));
        let case = |kind: Kind, index: u32| {
            kind.generate(self.cases.problem, self.cases.seed, index.into())
        };
        let Some(folder) = &self.output else {
            if count > 1 {
                return Err(Failure::bad_input("--count writes a file for each case; give -o DIR"));
            }
            console.print(input_of([&case(kinds[0], 0)?], self.cases.with_count))?;
            return Ok(Status::Answered);
        };
        fs::create_dir_all(folder).map_err(|cause| {
            Failure::bad_input(format!("cannot make the folder {}: {cause}", folder.display()))
        })?;
        let digits = count.to_string().len().max(2);
        for (index, &kind) in (0..count).zip(kinds.iter().cycle()) {
            console.bar.report("writing", index.into(), Some(count.into()));
            self.write(
                &folder.join(format!("{:0digits$}-{kind}", index + 1)),
                &case(kind, index)?,
            )?;
        }
        let files = 2 * u64::from(count);
        console.note(format!("wrote {files} files, .in and .ans, to {}", folder.display()).into());
        Ok(Status::Answered)
    }

    fn write(&self, stem: &Path, case: &Case) -> Result<()> {
        let mut query = case.query();
        query.revisits = self.revisits.unwrap_or(query.revisits);
        let answer = case.solver(Options::default())?.route(&query)?;
        let files = [
            (stem.with_extension("in"), input_of([case], self.cases.with_count)),
            (stem.with_extension("ans"), output_of(answer.route.as_ref()) + "\n"),
        ];
        files.iter().try_for_each(|(path, _)| output::check(path, &[]))?;
        files.iter().try_for_each(|(path, text)| output::write(path, text.as_bytes()))
    }
}
