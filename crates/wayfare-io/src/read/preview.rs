//! Refuses a large file by its header, without the wait for the rest.
//!
//! A reader checks a shape against the budget before it touches a cell. So it is shown a small part
//! of the file, and is heeded only if it reports a limit. Any other fault may be the cut's.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use super::context::Context;
use super::image::{pgm, png};
use super::{asc, detect, movingai, npy, tiff};
use crate::text::with_text;
use crate::{Format, Result};

/// The bytes in a part. A file no longer than this needs no preview.
const PART: u64 = 1 << 18;

/// Fails only if reading the whole file would. It leaves the file's position anywhere.
pub(super) fn check(file: &File, mut context: Context) -> Result<()> {
    if context.size <= PART {
        return Ok(());
    }
    match attempt(file, &mut context) {
        Err(error) if error.is_limit() => Err(error.in_file(context.name)),
        _ => Ok(()),
    }
}

fn attempt(file: &File, context: &mut Context) -> Result<()> {
    let head = part(file, 0);
    let known = detect::given_or_binary(&head, context)?;
    match known {
        Some(Format::Npy) => npy::read(&head, context).map(drop),
        Some(Format::Png) => png::open(&head, context).map(drop),
        Some(Format::Pgm) => pgm::read(&head, context).map(drop),
        Some(Format::GeoTiff) => tiff::preview(&head, |offset| part(file, offset), context),
        _ => {
            // Half a number is another number.
            let whole = &head[..head.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)];
            with_text(context.name, whole, |text| {
                let declared = || detect::declared_format(text, context).ok()?;
                match known.or_else(declared) {
                    Some(Format::Asc) => asc::read(text, context).map(drop),
                    Some(Format::MovingAi) => movingai::read(text, context).map(drop),
                    _ => Ok(()),
                }
            })
        }
    }
}

/// As much as can be read. A failure is left for the reading of the whole to report.
fn part(mut file: &File, offset: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ =
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.take(PART).read_to_end(&mut bytes));
    bytes
}
