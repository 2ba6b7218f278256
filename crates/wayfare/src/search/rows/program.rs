//! An automaton as passes, each of which improves one row of one state's labels.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::window::{AREA, PAD, WIDTH};
use crate::compile::Automaton;
use crate::grid::{Grid, Pricing, Stride};
use crate::interner::Interner;
use crate::rule::Price;

/// Larger automata leave the cache, and lose to buckets.
const MAX_STATES: usize = 96;
const MAX_PLANES: usize = 96;
/// The longest move. Windows overlap by twice this, so longer ones leave little for a tile.
const MAX_REACH: usize = 4;

/// A set of passes, as bits.
pub(super) type Passes = u128;

/// A move from one state to another, whose price does not depend on the values of cells.
#[derive(Clone, Copy)]
struct Step {
    from: usize,
    to: usize,
    /// Its index among the grid's, and the way that the search takes it.
    stride: (usize, Stride),
    /// Which of the automaton's planes the price is a multiple of.
    basis: usize,
    price: Price,
}

/// The price of one move into each cell of a window, less any toll.
pub(super) struct Plane {
    pub(super) basis: usize,
    pub(super) stride: (usize, Stride),
    pub(super) rate: f64,
}

/// The steps with one move and one plane into one state.
pub(super) struct Term {
    /// Where the plane begins.
    pub(super) plane: usize,
    /// For each state left, where its labels begin once shifted by the move, and the toll.
    pub(super) sources: Vec<(usize, f64)>,
}

pub(super) struct Pass {
    pub(super) state: usize,
    pub(super) terms: Vec<Term>,
    /// If it is one step along the row that keeps the state: which way. Such a pass runs to the end
    /// of what it can improve, where another takes a single step.
    pub(super) along: Option<i32>,
    /// About how many instructions it takes.
    pub(super) work: usize,
}

pub(super) struct Program {
    pub(super) states: usize,
    pub(super) pricings: Vec<Arc<Pricing>>,
    pub(super) planes: Vec<Plane>,
    pub(super) passes: Vec<Pass>,
    /// The passes that a sweep down takes, and those of a sweep up. Level ones are in both.
    pub(super) sweeps: [Passes; 2],
    /// For each state, the passes that read it from so many rows above.
    pub(super) readers: Vec<Vec<(isize, Passes)>>,
}

impl Program {
    /// `None` if the rule reads the values of cells, or the automaton is too large.
    pub(super) fn new(grid: &Grid, automaton: &Automaton) -> Option<Self> {
        let is_small = (1..=MAX_STATES).contains(&automaton.states.len());
        let is_plain = automaton.classes.count() == 1 && !grid.through_walls;
        (is_small && is_plain)
            .then(|| Self::of(grid, automaton, automaton.states.len(), steps(automaton)))?
    }

    /// A program with no state, run from the goals, whose labels no route of the rule undercuts.
    pub(super) fn for_bound(grid: &Grid, automaton: &Automaton) -> Option<Self> {
        let mut least = BTreeMap::<_, Step>::new();
        for step in steps(automaton) {
            let reversed =
                Step { from: 0, to: 0, stride: (step.stride.0, step.stride.1.reversed()), ..step };
            let Price { toll, rate, .. } =
                &mut least.entry((step.stride.0, step.basis)).or_insert(reversed).price;
            (*toll, *rate) = (toll.min(step.price.toll), rate.min(step.price.rate));
        }
        (!grid.through_walls).then(|| Self::of(grid, automaton, 1, least.into_values()))?
    }

    fn of(
        grid: &Grid,
        automaton: &Automaton,
        states: usize,
        steps: impl Iterator<Item = Step>,
    ) -> Option<Self> {
        let (mut planes, mut numbers) = (Vec::new(), Interner::default());
        let mut groups = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for step @ Step { from, to, stride, basis, price } in steps {
            let plane = numbers.code((basis, stride.0, price.rate.to_bits())) as usize;
            planes.extend((plane == planes.len()).then_some(Plane {
                basis,
                stride,
                rate: price.rate,
            }));
            let (drow, dcol) = stride.1.mv();
            let along = (drow == 0 && dcol.abs() == 1 && from == to).then_some((
                dcol,
                plane,
                price.toll.to_bits(),
            ));
            // Level passes come last, since they go on from what the others bring into the row.
            let group = groups.entry((drow == 0, along, to, drow)).or_default();
            group.entry(plane).or_default().push(step);
        }
        let (rows, cols) = grid.reach();
        if planes.len() > MAX_PLANES
            || groups.len() > Passes::BITS as usize
            || rows.max(cols) > MAX_REACH
        {
            return None;
        }

        let (mut passes, mut sweeps) = (Vec::new(), [0; 2]);
        let mut readers = vec![BTreeMap::<_, Passes>::new(); states];
        for ((_, along, state, drow), terms) in groups {
            let bit = 1 << passes.len();
            sweeps[0] |= if drow >= 0 { bit } else { 0 };
            sweeps[1] |= if drow <= 0 { bit } else { 0 };
            let mut source = |step: &Step| {
                *readers[step.from].entry(drow as isize).or_default() |= bit;
                let shift = drow as isize * WIDTH as isize + step.stride.1.offset.cols as isize;
                ((PAD + step.from * AREA).wrapping_add_signed(-shift), step.price.toll)
            };
            let term = |(plane, steps): (usize, Vec<_>)| Term {
                plane: plane * AREA,
                sources: steps.iter().map(&mut source).collect(),
            };
            let terms: Vec<_> = terms.into_iter().map(term).collect();
            let work = 70 + terms.iter().map(|term| 10 + 20 * term.sources.len()).sum::<usize>();
            passes.push(Pass { state, terms, along: along.map(|it| it.0), work });
        }
        let pricings = automaton.planes.iter().map(|plane| Arc::clone(&plane.pricing)).collect();
        let readers = readers.into_iter().map(Vec::from_iter).collect();
        Some(Self { states, pricings, planes, passes, sweeps, readers })
    }

    /// About how many instructions it takes to run every pass once, for each cell.
    pub(super) fn work_per_cell(&self) -> f64 {
        self.passes.iter().map(|pass| pass.work).sum::<usize>() as f64 / WIDTH as f64
    }
}

/// Every step of every class.
fn steps(automaton: &Automaton) -> impl Iterator<Item = Step> {
    automaton.states.iter().enumerate().flat_map(move |(from, state)| {
        state.edges.iter().flat_map(move |&edge| {
            automaton.outcomes(edge).map(move |outcome| Step {
                from,
                to: outcome.next as usize,
                stride: (edge.stride, automaton.strides[edge.stride]),
                basis: outcome.plane as usize,
                price: outcome.price(),
            })
        })
    })
}
