//! Files that a command writes. Each is checked before the search, and then written whole.

use std::path::Path;
use std::{fs, io};

use wayfare_io::write_whole;
use wayfare_job::{Source, Spec};

use crate::failure::{Failure, Result};
use crate::signals::{self, Hangup};

/// Fails now if `path` could not be written later, or is one of the inputs. It changes nothing.
pub(crate) fn check(path: &Path, inputs: &[&Source]) -> Result<()> {
    // Opening a pipe to try it would end its reader's input.
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Ok(());
    }
    let real = |path: &Path| fs::canonicalize(path).ok();
    let is_this =
        |input: &&&Source| input.path().and_then(real).is_some_and(|it| real(path) == Some(it));
    if let Some(input) = inputs.iter().find(is_this) {
        return Err(Failure::bad_input(format!("cannot write {}: it is an input", input.name())));
    }
    signals::tidy_up(Hangup::Leave);
    let mut opened = false;
    let trial = write_whole(path, |_| {
        opened = true;
        Err(io::Error::other("this is only a trial"))
    });
    if opened { Ok(()) } else { Ok(trial?) }
}

/// Checks each file that the spec asks for, and that none would replace another.
pub(crate) fn check_all(spec: &Spec, inputs: &[&Source]) -> Result<()> {
    spec.check_distinct_outputs()?;
    spec.outputs().try_for_each(|path| check(path, inputs))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(write_whole(path, |out| out.write_all(bytes))?)
}
