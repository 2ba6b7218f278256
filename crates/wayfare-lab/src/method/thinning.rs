//! Which labels of a long search to keep.
//!
//! A viewer wants the best label of each node, to list, and whole paths, to show what was being
//! tried. Both are put in an order in which any first few are spread evenly over the search. So one
//! list serves the trace's limit, and any lower one that a viewer has.

use std::iter;

use rustc_hash::FxHashSet;

use super::Label;

/// Up to `most` labels, the most wanted first: by turns, one of the `best` and one on a path to the
/// `sample`.
pub(super) fn most_wanted<'a>(
    best: Vec<&'a Label>,
    sample: Vec<&'a Label>,
    most: usize,
) -> Vec<&'a Label> {
    let mut on_a_path = FxHashSet::default();
    let paths = coarse_to_fine(sample).flat_map(|end| {
        let back = iter::successors(Some(end), |label| label.parent());
        let new: Vec<_> = back.take_while(|label| on_a_path.insert(label.turn().get())).collect();
        new.into_iter().rev()
    });
    let mut both: Vec<_> = paths.take(most).enumerate().collect();
    both.extend(coarse_to_fine(best).take(most).enumerate());
    both.sort_by_key(|&(place, _)| place);

    let mut kept = FxHashSet::default();
    let labels = both.into_iter().map(|(_, label)| label);
    labels.filter(|label| kept.insert(label.turn().get())).take(most).collect()
}

/// The first label of the search, the middle one, those at the quarters, and so on.
fn coarse_to_fine(mut labels: Vec<&Label>) -> impl Iterator<Item = &Label> {
    labels.sort_by_cached_key(|label| label.turn().get());
    let mut labels: Vec<_> = labels.into_iter().enumerate().collect();
    labels.sort_by_key(|(index, _)| index.reverse_bits());
    labels.into_iter().map(|(_, label)| label)
}
