//! An automaton as the arithmetic that improves one cell's labels from its neighbours'.
//!
//! A step's price is split into a part for leaving one cell and a part for entering the next. Steps
//! that pay the same to enter form a group, which takes their minimum first and pays once.

use std::sync::Arc;

use super::lane::{Lane, SIDE, Term};
use crate::Move;
use crate::compile::Automaton;
use crate::grid::{Grid, Stride};
use crate::node::Seed;

/// Larger automata leave the cache, and lose to buckets.
const MAX_STATES: usize = 24;
const MAX_PLANES: usize = 24;

/// A price on each cell of a window.
#[derive(Clone)]
pub(super) struct Plane<T: Lane> {
    pub(super) prices: T::Prices,
    /// The diagonal that leaves the cell, if walls at its corners can forbid it.
    pub(super) diagonal: Option<Stride>,
}

#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) mv: Move,
    pub(super) state: usize,
    /// The plane to pay on the cell left.
    pub(super) leave: Option<usize>,
}

impl Source {
    /// From the cell entered to the cell left.
    pub(super) fn back(&self) -> Move {
        (-self.mv.0, -self.mv.1)
    }
}

#[derive(Clone)]
pub(super) struct Group {
    pub(super) sources: Vec<Source>,
    /// Each state entered, and the plane to pay on the cell entered.
    pub(super) targets: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub(super) struct Program<T: Lane> {
    pub(super) planes: Vec<Plane<T>>,
    /// The plane that is unreached on walls and free elsewhere, if any plane has a diagonal.
    pub(super) walls: Option<usize>,
    pub(super) groups: Vec<Group>,
    pub(super) accepting: Vec<usize>,
    /// The cost that a label of 1 stands for.
    pub(super) unit: f64,
    pub(super) states: usize,
}

impl<T: Lane> Program<T> {
    /// `None` if the automaton is too large, or these labels cannot hold its prices.
    pub(super) fn new(grid: &Grid, automaton: &Automaton) -> Option<Self> {
        let states = Some(automaton.states.len()).filter(|&states| states <= MAX_STATES)?;
        let accepting = automaton.accepting().map(|state| state as usize).collect();
        let unit = T::unit(grid, automaton)?;
        let mut program =
            Self { planes: Vec::new(), walls: None, groups: Vec::new(), accepting, unit, states };
        for (index, state) in automaton.states.iter().enumerate() {
            for &edge in &state.edges {
                for term in T::terms(grid, automaton, edge, unit)? {
                    program.add(grid, index, automaton.strides[edge.stride], term);
                }
                if program.planes.len() > MAX_PLANES {
                    return None;
                }
            }
        }
        Some(program).filter(|program| !program.groups.is_empty())
    }

    /// The same, in the largest unit that makes the cost of each seed whole. `None` if there is none
    /// down to 2^-15, or these labels cannot hold the prices in it.
    pub(super) fn for_seeds(self: &Arc<Self>, seeds: &[Seed]) -> Option<Arc<Self>> {
        let is_whole = |factor: &u16| {
            seeds.iter().all(|seed| (seed.cost / self.unit * f64::from(*factor)).fract() == 0.0)
        };
        if !T::IS_EXACT || is_whole(&1) {
            return Some(Arc::clone(self));
        }
        let factor = (1..u16::BITS).map(|bits| 1 << bits).find(is_whole)?;
        let mut scaled = Self { unit: self.unit / f64::from(factor), ..Self::clone(self) };
        for plane in &mut scaled.planes {
            plane.prices = T::scaled(&plane.prices, factor)?;
        }
        Some(Arc::new(scaled))
    }

    fn add(
        &mut self,
        grid: &Grid,
        state: usize,
        stride: Stride,
        Term { mut leave, enter }: Term<T>,
    ) {
        let diagonal = Some(stride).filter(|it| it.open_between > 0 && grid.weights.has_walls);
        if diagonal.is_some() {
            self.walls = Some(self.plane(T::walls(&grid.board, false), None));
            leave.get_or_insert_with(|| T::walls(&grid.board, grid.through_walls));
        }
        let source =
            Source { mv: stride.mv(), state, leave: leave.map(|it| self.plane(it, diagonal)) };
        let targets: Vec<_> =
            enter.into_iter().map(|(next, it)| (next, self.plane(it, None))).collect();
        match self.groups.iter_mut().find(|group| group.targets == targets) {
            Some(group) => group.sources.push(source),
            None => self.groups.push(Group { sources: vec![source], targets }),
        }
    }

    fn plane(&mut self, prices: T::Prices, diagonal: Option<Stride>) -> usize {
        let mv = |diagonal: Option<Stride>| diagonal.map(|stride| stride.offset);
        let is_same =
            |plane: &Plane<T>| plane.prices == prices && mv(plane.diagonal) == mv(diagonal);
        self.planes.iter().position(is_same).unwrap_or_else(|| {
            self.planes.push(Plane { prices, diagonal });
            self.planes.len() - 1
        })
    }

    /// Labels from this up may have led to others that overflowed. A step pays on two cells.
    pub(super) fn overflow_from(&self) -> T {
        let prices = self.planes.iter().map(|plane| T::dearest(&plane.prices).into());
        let least = T::UNREACHED.into() - 2.0 * prices.fold(0.0, f64::max);
        T::try_from(least as u64).unwrap_or(T::UNREACHED)
    }

    /// Instructions for one tile's share of a visit, as counted in the compiled loops.
    pub(super) fn work_per_visit(&self) -> f64 {
        let sources = self.groups.iter().flat_map(|group| &group.sources);
        let sweep = sources.map(|it| if it.leave.is_some() { 3 } else { 2 }).sum::<usize>()
            + self.groups.iter().map(|group| 3 + 4 * group.targets.len()).sum::<usize>();
        let planes: usize = self.planes.iter().map(|plane| T::work(&plane.prices)).sum();
        let moving = (2 * self.states + 1) * T::LANES;
        ((5 * sweep + planes + moving) * SIDE * SIDE / T::LANES) as f64
    }
}
