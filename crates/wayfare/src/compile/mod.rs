//! From a rule to an automaton.
//!
//! [`explore`] fills a [`Table`] with every answer that a search could need, and lays it out as an
//! [`Automaton`]. [`merge`] and [`contract`] then make that smaller, and [`dominators`] finds the
//! labels that a search may skip. A rule that is too large for this keeps its table, and the search
//! fills it lazily.

mod automaton;
mod classes;
mod contract;
mod dominance;
mod explore;
mod lazy;
mod links;
mod merge;
mod optimism;
mod passages;
mod places;
mod planes;
mod ranks;
mod reverse;
mod table;
mod terminals;
mod views;

pub(crate) use automaton::{Accepts, Automaton, Edge, Outcome};
pub(crate) use classes::Enterable;
pub(crate) use contract::{Contraction, contract};
pub(crate) use dominance::{Dominator, dominators};
pub(crate) use explore::explore;
pub(crate) use lazy::{Lazy, Reason};
pub(crate) use merge::merge;
pub(crate) use optimism::undercuts;
pub(crate) use table::Table;
