//! Finds the states that can do all that another can, by simulation on the table.
//!
//! If `p` can match every walk from `q`, step for step, and pay at most `d` more, then a label for
//! `p` that is `d` cheaper makes the one for `q` on the same cell useless. `d` is the *handicap*.
//! Fewer walls broken dominates more with none, and any heading another with the price of a turn.

use super::automaton::{Accepts, Automaton, Edge, Outcome};

/// A handicap that still grows after this many rounds is taken to grow for ever.
const GROWTH_ROUNDS: usize = 4;
/// Each is a look-up for every label expanded.
const MAX_DOMINATORS: usize = 16;

/// A state that dominates another.
#[derive(Clone, Copy)]
pub(crate) struct Dominator {
    pub(crate) state: usize,
    pub(crate) handicap: f64,
}

/// The strongest dominators of each state, or `None` if finding them takes more than `budget` look-ups.
pub(crate) fn dominators(automaton: &Automaton, mut budget: u64) -> Option<Vec<Vec<Dominator>>> {
    let states = automaton.states.len();
    let work_per_round = (states * automaton.edge_count() * automaton.classes.count()) as u64;
    if GROWTH_ROUNDS as u64 * work_per_round > budget || !automaton.ignores_links() {
        return None;
    }
    // Handicaps start at 0, and rise until every step is matched.
    let mut game = Game { automaton, handicaps: vec![vec![0.0; states]; states] };
    for round in 0.. {
        budget = budget.checked_sub(work_per_round)?;
        if !game.raise(round < GROWTH_ROUNDS) {
            break;
        }
    }
    Some((0..states).map(|state| game.strongest_dominators(state)).collect())
}

struct Game<'a> {
    automaton: &'a Automaton,
    /// By the state dominated, and then by the other.
    handicaps: Vec<Vec<f64>>,
}

impl Game<'_> {
    /// Returns whether any handicap was too low.
    fn raise(&mut self, may_grow: bool) -> bool {
        let (states, mut has_risen) = (self.handicaps.len(), false);
        // States are numbered from the start, and what a state can do depends on later ones.
        for state in (0..states).rev() {
            for other in (0..states).rev().filter(|&other| other != state) {
                let old = self.handicaps[state][other];
                let new = if old.is_finite() { self.needed(state, other) } else { old };
                if new > old {
                    self.handicaps[state][other] = if may_grow { new } else { f64::INFINITY };
                    has_risen = true;
                }
            }
        }
        has_risen
    }

    /// The handicap with which `other` can answer each first step of `state`.
    fn needed(&self, state: usize, other: usize) -> f64 {
        let (state, other) = (&self.automaton.states[state], &self.automaton.states[other]);
        if state.accepts != Accepts::Nowhere && other.accepts != Accepts::Everywhere {
            return f64::INFINITY;
        }
        let mut needed = 0.0_f64;
        for &edge in &state.edges {
            let answers = &other.edges[other.edges.partition_point(|it| it.stride < edge.stride)..];
            let answers = &answers[..answers.partition_point(|it| it.stride == edge.stride)];
            for class in 0..self.automaton.classes.count() {
                needed = needed.max(self.best_answer(edge, answers, class));
            }
        }
        needed
    }

    fn best_answer(&self, edge: Edge, answers: &[Edge], class: usize) -> f64 {
        let rows = &self.automaton.rows;
        let Some(step) = rows[edge.row][class] else { return 0.0 };
        // Terrain has no upper limit, so no handicap makes up for a higher rate.
        let answers = answers.iter().filter_map(|answer| rows[answer.row][class]);
        let is_no_steeper =
            |it: &Outcome| it.plane == step.plane && it.price().rate <= step.price().rate;
        let extras = answers.filter(is_no_steeper).map(|answer| {
            let later = self.handicaps[step.next as usize][answer.next as usize];
            answer.price().toll - step.price().toll + later
        });
        extras.fold(f64::INFINITY, f64::min)
    }

    fn strongest_dominators(&self, state: usize) -> Vec<Dominator> {
        let all = self.handicaps[state].iter().enumerate();
        let mut dominators: Vec<_> =
            all.map(|(state, &handicap)| Dominator { state, handicap }).collect();
        dominators.retain(|other| other.state != state && other.handicap.is_finite());
        // Of equals, those with the nearest numbers are the likeliest to be on the same cell.
        dominators.sort_by_key(|other| (other.handicap.to_bits(), other.state.abs_diff(state)));
        dominators.truncate(MAX_DOMINATORS);
        dominators
    }
}
