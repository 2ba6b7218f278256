//! Merges the states that no walk can tell apart, by Moore's partition refinement.

use super::automaton::{Accepts, Automaton, Edge, Row, State};
use crate::interner::Interner;

/// A counter needs a round for each state, and gains nothing. This bounds the time lost on one.
const MAX_WORK: usize = 1 << 20;

/// `None` if no two states are alike.
pub(crate) fn merge(automaton: &Automaton) -> Option<Automaton> {
    let work_per_round = automaton.rows.len() * automaton.classes.count() + automaton.edge_count();
    // All states begin in one block, and each round splits the blocks whose states differ.
    let mut blocks = vec![0; automaton.states.len()];
    let mut row = Row::new();
    let mut state = State { accepts: Accepts::Nowhere, edges: Vec::new(), links: Vec::new() };
    for _ in 0..(MAX_WORK / work_per_round.max(1)).max(2) {
        let (mut rows, mut states) = (Interner::default(), Interner::default());
        let rename = |old: &Row| {
            row.clear();
            row.extend(
                old.iter().map(|entry| entry.map(|it| it.entering(blocks[it.next as usize]))),
            );
            rows.code_of(&row[..]) as usize
        };
        let renamed: Vec<_> = automaton.rows.iter().map(rename).collect();
        let refine = |old: &State| {
            state.accepts = old.accepts;
            state.edges.clear();
            state.edges.extend(old.edges.iter().map(|&it| Edge { row: renamed[it.row], ..it }));
            state.links.clear();
            let links = old.links.iter();
            state
                .links
                .extend(links.map(|&(kind, it)| (kind, it.entering(blocks[it.next as usize]))));
            states.code_of(&state)
        };
        let refined: Vec<_> = automaton.states.iter().map(refine).collect();
        if states.items.len() == automaton.states.len() {
            break;
        } else if refined == blocks {
            let mut merged = automaton.with_table(states.items, rows.items);
            let renumbered = merged.starts.iter_mut().chain(merged.numbers.iter_mut().flatten());
            renumbered.for_each(|state| *state = blocks[*state as usize]);
            merged.ids.truncate(merged.states.len());
            for (&block, &id) in blocks.iter().zip(&automaton.ids).rev() {
                merged.ids[block as usize] = id;
            }
            return Some(merged);
        }
        blocks = refined;
    }
    None
}
