//! `wayfare gen`: random and adversarial inputs for a judge problem.

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::Args;
use wayfare::Revisits;
use wayfare_job::{AnyCase, AnyProblem, FrontEnd, Spec};
use wayfare_lab::{Series, Setter};

use super::cases::Cases;
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::flags::choice;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  wayfare gen chessboard --seed 7 --kind tiny
  wayfare gen state-game --kind anti-stateless | wayfare compare state-game
  wayfare gen examples/problems/walls.py --kind large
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
        let count = self.count.map_or(1, NonZeroU32::get);
        let problem = self.cases.load(&Spec::default(), console)?;
        let mut series = Series::new(&problem, &self.cases.kind, self.cases.seed)?;
        console.begin("generating");
        let Some(folder) = &self.output else {
            if count > 1 {
                return Err(Failure::bad_input("--count writes a file for each case; give -o DIR"));
            }
            console.print_data(&self.cases.input(&[&series.next_case()?.1]))?;
            return Ok(Status::Answered);
        };
        fs::create_dir_all(folder).map_err(|cause| {
            Failure::bad_input(format!("cannot make the folder {}: {cause}", folder.display()))
        })?;
        let digits = count.to_string().len().max(2);
        for index in 0..count {
            console.bar.report("writing", index.into(), Some(count.into()));
            let (kind, case) = series.next_case()?;
            self.write(&folder.join(format!("{:0digits$}-{kind}", index + 1)), &problem, &case)?;
        }
        let files = 2 * u64::from(count);
        console.note(format!("wrote {files} files, .in and .ans, to {}", folder.display()).into());
        Ok(Status::Answered)
    }

    fn write(&self, stem: &Path, problem: &AnyProblem, case: &AnyCase) -> Result<()> {
        let (answer, _) = problem.answer(case, self.revisits)?;
        let files = [
            (stem.with_extension("in"), self.cases.input(&[case])),
            (stem.with_extension("ans"), answer + "\n"),
        ];
        files.iter().try_for_each(|(path, _)| output::check(path, &[]))?;
        files.iter().try_for_each(|(path, text)| output::write(path, text.as_bytes()))
    }
}
