//! The expression, and walks over it.
//!
//! Formulas share their operands, so forty doublings make a graph of forty nodes but a tree of a
//! trillion. Every walk therefore remembers the shared nodes that it has seen. Walks recurse, which
//! is safe because a node that would be too deep is never made.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Fact;
use super::elementary::{Bits, Op};
use crate::{Error, Result};

/// The limits on what a user builds.
pub(super) const MAX_DEPTH: usize = 256;
const MAX_OPERATIONS: usize = 10_000;

/// The depth of any node. There is room to substitute one user's formula into another.
const HARD_DEPTH: usize = 3 * MAX_DEPTH;

/// Arithmetic on the facts of a step. It is immutable, and cheap to clone.
///
/// Formulas are equal if they are built alike, so `a + b` differs from `b + a`.
#[derive(Clone)]
pub struct Formula(Arc<Node>);

struct Node {
    kind: Kind,
    operands: Operands<Formula>,
    hash: u64,
    depth: usize,
}

pub(super) type Operands<T> = SmallVec<[T; 3]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Number(Bits),
    Fact(Fact),
    Apply(Op),
}

impl Formula {
    pub(super) fn new(kind: Kind, operands: Operands<Self>) -> Self {
        let depth = operands.iter().map(|operand| operand.0.depth + 1).max().unwrap_or(0);
        // Operators cannot fail, so what is too deep keeps only its depth, for `check_size`.
        let (kind, operands) = match depth {
            ..HARD_DEPTH => (kind, operands),
            _ => (Kind::Number(Bits(f64::NAN)), Operands::new()),
        };
        let hash = FxBuildHasher.hash_one((&kind, &operands));
        Self(Arc::new(Node { kind, operands, hash, depth }))
    }

    /// An operation on numbers alone is a number, so `-1` and `pi / 2` are.
    pub(super) fn apply(op: Op, operands: impl IntoIterator<Item = Self>) -> Self {
        let operands: Operands<Self> = operands.into_iter().collect();
        match operands.iter().map(Self::number).collect::<Option<Operands<f64>>>() {
            Some(numbers) => apply_to(&op, &numbers).into(),
            None => Self::new(Kind::Apply(op), operands),
        }
    }

    pub(crate) fn fact(fact: Fact) -> Self {
        Self::new(Kind::Fact(fact), Operands::new())
    }

    pub(super) fn parts(&self) -> (&Kind, &[Self]) {
        (&self.0.kind, &self.0.operands)
    }

    pub(super) fn depth(&self) -> usize {
        self.0.depth
    }

    /// The formula's value, if it is a plain number.
    pub(crate) fn number(&self) -> Option<f64> {
        match self.0.kind {
            Kind::Number(Bits(number)) if self.0.depth == 0 => Some(number),
            _ => None,
        }
    }

    pub(crate) fn check_size(&self) -> Result<()> {
        let mut operations = 0;
        self.fold(|_, operands| operations += usize::from(!operands.is_empty()));
        let (found, most) = match self.depth() {
            depth if depth > MAX_DEPTH => (format!("{depth} operations deep"), MAX_DEPTH),
            _ if operations > MAX_OPERATIONS => {
                (format!("{operations} operations long"), MAX_OPERATIONS)
            }
            _ => return Ok(()),
        };
        Err(Error::invalid("the formula", found, format!("at most {most}")))
    }

    /// Whether the formula reads the fact or the layer of this name, on any cell of a step.
    ///
    /// ```
    /// let formula: wayfare::Formula = "tobler * mud.there".parse()?;
    /// assert!(formula.reads("grade") && formula.reads("mud") && !formula.reads("east"));
    /// assert_eq!(formula.evaluate(|name| if name == "grade" { -0.05 } else { 5.0 }), 15.0);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn reads(&self, name: &str) -> bool {
        self.facts().iter().any(|fact| fact.name() == name)
    }

    /// The formula's value, given that of each name that it [reads](Self::reads).
    pub fn evaluate(&self, value_of: impl Fn(&str) -> f64) -> f64 {
        self.literally(&|fact| value_of(fact.name()))
    }

    /// The distinct facts that the formula reads, from left to right.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        self.fold(|formula, _| match &formula.0.kind {
            Kind::Fact(fact) if !facts.contains(fact) => facts.push(fact.clone()),
            _ => {}
        });
        facts
    }

    /// The formula with each fact replaced.
    pub(crate) fn substitute(&self, replace: &mut impl FnMut(&Fact) -> Self) -> Self {
        self.fold(|formula, operands| match &formula.0.kind {
            Kind::Number(_) => formula.clone(),
            Kind::Fact(fact) => replace(fact),
            Kind::Apply(op) => Self::apply(op.clone(), operands.iter().cloned()),
        })
    }

    /// The formula's value by its definition, with none of a tape's rewriting.
    pub(crate) fn literally(&self, read: &impl Fn(&Fact) -> f64) -> f64 {
        self.fold(|formula, operands| match &formula.0.kind {
            Kind::Number(number) => number.0,
            Kind::Fact(fact) => read(fact),
            Kind::Apply(op) => apply_to(op, operands),
        })
    }

    /// Works out a result for each node from those of its operands, in time linear in the graph.
    pub(super) fn fold<T: Clone>(&self, mut visit: impl FnMut(&Self, &[T]) -> T) -> T {
        self.fold_node(&mut visit, &mut FxHashMap::default())
    }

    fn fold_node<T: Clone>(
        &self,
        visit: &mut impl FnMut(&Self, &[T]) -> T,
        seen: &mut FxHashMap<*const Node, T>,
    ) -> T {
        let mut results = Operands::new();
        for operand in &self.0.operands {
            let address = Arc::as_ptr(&operand.0);
            results.push(seen.get(&address).cloned().unwrap_or_else(|| {
                let result = operand.fold_node(visit, seen);
                if operand.may_be_met_again() {
                    seen.insert(address, result.clone());
                }
                result
            }));
        }
        visit(self, &results)
    }

    /// Whether a walk should remember this node. A leaf is quicker to visit again.
    fn may_be_met_again(&self) -> bool {
        self.0.depth > 0 && Arc::strong_count(&self.0) > 1
    }

    fn matches(&self, other: &Self, seen: &mut FxHashSet<[*const Node; 2]>) -> bool {
        let (ours, theirs) = (&self.0, &other.0);
        if Arc::ptr_eq(ours, theirs) {
            return true;
        }
        if (ours.hash, ours.depth, &ours.kind) != (theirs.hash, theirs.depth, &theirs.kind) {
            return false;
        }
        // A pair met before has matched, or the comparison would have ended.
        let is_shared = self.may_be_met_again() || other.may_be_met_again();
        (is_shared && !seen.insert([ours, theirs].map(Arc::as_ptr)))
            || ours.operands.iter().zip(&theirs.operands).all(|(a, b)| a.matches(b, seen))
    }

    /// Writes at most `budget` nodes.
    fn show(&self, f: &mut fmt::Formatter<'_>, budget: &mut usize) -> fmt::Result {
        let Some(left) = budget.checked_sub(1) else { return f.write_str("..") };
        *budget = left;
        match &self.0.kind {
            Kind::Number(number) => write!(f, "{:?}", number.0),
            Kind::Fact(fact) => write!(f, "{fact:?}"),
            Kind::Apply(op) => {
                write!(f, "{op:?}")?;
                for (index, operand) in self.0.operands.iter().enumerate() {
                    f.write_str(if index == 0 { "(" } else { ", " })?;
                    operand.show(f, budget)?;
                }
                f.write_str(")")
            }
        }
    }
}

pub(super) fn apply_to(op: &Op, operands: &[f64]) -> f64 {
    let operand = |index: usize| operands.get(index).copied().unwrap_or_default();
    op.apply(operand(0), operand(1), operand(2))
}

impl From<f64> for Formula {
    fn from(number: f64) -> Self {
        Self::new(Kind::Number(Bits(number)), Operands::new())
    }
}

impl From<&Self> for Formula {
    fn from(formula: &Self) -> Self {
        formula.clone()
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.matches(other, &mut FxHashSet::default())
    }
}

impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.show(f, &mut 200)
    }
}
