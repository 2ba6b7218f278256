//! A rule whose answers are a hash of whichever facts it reads. The fuzzer uses this too.

use std::hash::{BuildHasher, Hash};

use wayfare::rule::{Defaults, Outcomes, Passage, Place, Rule, Step};
use wayfare::{Formula, Offset};

use crate::generate::{Dice, SCALES, formula, offset};

#[derive(Clone, Debug)]
pub struct Scrambled {
    pub seed: usize,
    pub states: u64,
    /// A bit for each fact.
    pub reads: usize,
    /// The most outcomes of one step.
    pub branches: u64,
    /// Of eight steps, how many are forbidden.
    pub forbids: u64,
    /// Whether the next state depends on the move alone, so that chains can contract.
    pub steady: bool,
    pub tolls: &'static [f64],
    /// With one rate, some states dominate others.
    pub rates: &'static [f64],
    pub through_walls: bool,
    /// What some prices are multiples of, in place of the terrain.
    pub formulas: Vec<Formula>,
    /// The cells around that it looks at, and whether it reads their values.
    pub sight: Vec<(Offset, bool)>,
    /// Whether links change the state and the price.
    pub heeds_links: bool,
}

impl Scrambled {
    pub fn new(dice: &mut Dice) -> Self {
        Self {
            seed: dice.below(256),
            states: 1 + dice.below(7) as u64,
            reads: dice.below(8) | (dice.below(256) & dice.below(256) & dice.below(256)),
            branches: dice.pick(&[1, 1, 2, 3]),
            forbids: dice.pick(&[0, 1, 4]),
            steady: dice.one_in(3),
            tolls: dice.pick(&SCALES),
            rates: dice.pick(&[&[1.0][..], &[0.0, 1.0, 1.0, 2.0]]),
            through_walls: dice.one_in(6),
            formulas: (0..dice.pick(&[0, 0, 0, 1, 2])).map(|_| formula(dice)).collect(),
            sight: (0..dice.pick(&[0, 0, 0, 1, 3]))
                .map(|_| (offset(dice, 2), dice.one_in(3)))
                .collect(),
            heeds_links: dice.one_in(2),
        }
    }

    fn hash(&self, facts: impl Hash) -> u64 {
        fastrand::Rng::with_seed(rustc_hash::FxBuildHasher.hash_one((self.seed, facts))).u64(..)
    }

    fn read<T>(&self, bit: usize, fact: impl FnOnce() -> T) -> Option<T> {
        (self.reads >> bit & 1 == 1).then(fact)
    }
}

impl Rule for Scrambled {
    type State = u64;

    fn start(&self, place: &Place) -> Vec<u64> {
        let first = self.hash(self.read(1, || place.here()));
        (0..self.branches).map(|branch| self.hash((first, branch)) % self.states).collect()
    }

    fn step(&self, &state: &u64, step: &Step) -> impl Outcomes<u64> {
        let course = self.hash((state, self.read(0, || step.mv())));
        // Some facts are read only in some states, so the compiler learns of them late.
        let late = (state + 1 == self.states)
            .then(|| (self.read(4, || step.ahead()), self.read(5, || step.to())));
        let is_long = self.read(7, || step.length() + step.east() / 3.0 > 1.7);
        let cells = (
            self.read(1, || step.here()),
            self.read(2, || step.there()),
            self.read(3, || step.wall()),
        );
        // What it sees of one cell decides whether it looks at the next.
        let look = |seen: u64, &(offset, reads_value): &(Offset, bool)| match reads_value {
            _ if seen % 4 == 3 => seen,
            true => self.hash((seen, step.near(offset))),
            false => self.hash((seen, step.is_open(offset))),
        };
        let facts = self.hash((course, cells, late, is_long, self.sight.iter().fold(course, look)));
        let fate = if self.steady { course } else { facts };

        let outcome = |branch: u64| {
            let (fate, luck) = (self.hash((fate, branch)), self.hash((facts, branch)) as usize);
            let formula = self.formulas.get(luck / 4096 % 3);
            let basis = formula.map_or(step.terrain(), |formula| step.price(formula));
            let price = basis * self.rates[luck / 64 % self.rates.len()]
                + self.tolls[luck % self.tolls.len()];
            (fate % 8 >= self.forbids).then_some((fate / 8 % self.states, price))
        };
        (0..self.branches).map(outcome).collect::<Vec<_>>()
    }

    fn link(&self, &state: &u64, passage: &Passage) -> impl Outcomes<u64> {
        if !self.heeds_links {
            return vec![Some((state, passage.terrain()))];
        }
        let cells = (self.read(1, || passage.here()), self.read(2, || passage.there()));
        let outcome = |branch: u64| {
            let fate = self.hash((state, branch, self.read(0, || passage.name()), cells));
            let price = passage.terrain() * self.rates[fate as usize / 64 % self.rates.len()]
                + self.tolls[fate as usize / 512 % self.tolls.len()];
            (fate % 8 >= self.forbids).then_some((fate / 8 % self.states, price))
        };
        (0..self.branches).map(outcome).collect()
    }

    fn accept(&self, &state: &u64, place: &Place) -> bool {
        self.states == 1
            || self.hash((state, self.read(6, || place.here()), self.read(7, || place.at()))) % 4
                < 3
    }

    fn defaults(&self) -> Defaults {
        let mut defaults = Defaults::default();
        defaults.through_walls = self.through_walls;
        defaults
    }
}
