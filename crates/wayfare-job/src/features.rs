//! Files of features, as ends and as barriers.

use wayfare::{End, Limit};
use wayfare_io::{Feature, Features, Map};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::source::Source;
use crate::spec::Spec;
use crate::values::Ends;

/// A cell of an end, its number, and the search's copies.
const BYTES_PER_CELL: u64 = 64;

/// The features of a file of ends. Some may be off the map, as in a list for a whole country,
/// unless `all_are_needed`.
pub fn ends(
    source: &Source,
    all_are_needed: bool,
    map: &Map,
    spec: &Spec,
    front: &impl FrontEnd,
) -> Result<Vec<Feature>> {
    let id = spec.id.as_deref().filter(|_| !all_are_needed);
    let Features { rows, misses, .. } = read(source, id, map, spec, front)?;
    let cells: u64 = rows.iter().map(|feature| feature.area() as u64).sum();
    match misses {
        Some(misses) if all_are_needed || cells == 0 => return Err(Error::request(misses)),
        Some(misses) => front.warn(misses),
        None if cells == 0 => {
            return Err(Error::request("it has no features").within(source.name()));
        }
        None => {}
    }
    let advice = "the features of an end cover that many cells";
    Limit::check_memory(cells.saturating_mul(BYTES_PER_CELL), spec.max_memory(), advice)?;
    Ok(rows)
}

/// The features of all the barriers.
pub(crate) fn barriers(map: &Map, spec: &Spec, front: &impl FrontEnd) -> Result<Vec<Feature>> {
    let mut all = Vec::new();
    for source in &spec.barrier {
        let Features { rows, misses, .. } = read(source, None, map, spec, front)?;
        misses.into_iter().for_each(|misses| front.warn(misses));
        all.extend(rows);
    }
    Ok(all)
}

fn read(
    source: &Source,
    id: Option<&str>,
    map: &Map,
    spec: &Spec,
    front: &impl FrontEnd,
) -> Result<Features> {
    let bytes = source.bytes(spec.max_memory(), front)?;
    let features = wayfare_io::read_features(&source.name(), &bytes, map, id, spec.max_memory())?;
    features.messages.iter().for_each(|note| front.note(note.clone()));
    Ok(features)
}

impl Spec {
    pub(crate) fn has_feature_ends(&self) -> bool {
        self.ends(End::Start).chain(self.ends(End::Goal)).any(|it| matches!(it, Ends::Features(_)))
    }

    /// The files of features that it reads.
    pub fn feature_sources(&self) -> impl Iterator<Item = &Source> {
        let ends =
            [&self.from, &self.from_file, &self.to, &self.to_file, &self.via, &self.via_file];
        let files = ends.into_iter().flatten().filter_map(|ends| match ends {
            Ends::Features(source) => Some(source),
            _ => None,
        });
        files.chain(&self.barrier)
    }
}
