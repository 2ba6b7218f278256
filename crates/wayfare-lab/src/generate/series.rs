//! A problem's cases, with the kinds taking turns.

use wayfare::Error;

use crate::{Kind, Setter};

/// The endless series of cases that a seed gives.
#[derive(Debug)]
pub struct Series<'a, P> {
    problem: &'a P,
    kinds: Vec<Kind>,
    /// The kinds that were asked for by name, and are yet to give a case.
    owed: Vec<Kind>,
    seed: u64,
    index: u64,
}

impl<'a, P: Setter> Series<'a, P> {
    /// The cases of these kinds, or with none, of all that the problem has.
    ///
    /// # Errors
    ///
    /// If the problem has no case of one of them.
    pub fn new(problem: &'a P, kinds: &[Kind], seed: u64) -> wayfare::Result<Self> {
        [Kind::Random].iter().chain(kinds).try_for_each(|kind| kind.check_for(problem))?;
        let owed = kinds.to_vec();
        let kinds = if kinds.is_empty() { Kind::all_for(problem) } else { owed.clone() };
        Ok(Self { problem, kinds, owed, seed, index: 0 })
    }

    /// The kinds that take turns.
    pub(crate) fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The next case, and its kind. A kind for which a search finds none gets no more turns.
    ///
    /// # Errors
    ///
    /// If the problem fails, or finds no case of a kind that it cannot do without.
    pub fn next_case(&mut self) -> Result<(Kind, P::Case), P::Error> {
        loop {
            let kind = self.kinds[(self.index % self.kinds.len() as u64) as usize];
            if let Some(case) = self.problem.generate(kind, self.seed, self.index)? {
                self.owed.retain(|&it| it != kind);
                self.index += 1;
                return Ok((kind, case));
            }
            if self.owed.contains(&kind) || !self.retire(kind) {
                let found = format!("{kind}, but a search of many inputs found none of that kind");
                let expected = "another kind, or another seed if such inputs are only rare";
                return Err(Error::invalid("the kind", found, expected).into());
            }
        }
    }

    /// Gives a kind no more turns, unless it is the only one. It tells whether it did.
    pub(crate) fn retire(&mut self, kind: Kind) -> bool {
        let has_others = self.kinds.iter().any(|&it| it != kind);
        self.kinds.retain(|&it| it != kind || !has_others);
        has_others
    }
}
