//! The engines, and the planner that chooses between them.

mod arrays;
mod beeline;
mod bits;
mod bound;
mod engine;
mod flat;
mod hashed;
mod heap;
mod jumps;
mod no_revisits;
mod pages;
pub(crate) mod plan;
mod reference;
mod replay;
mod rounding;
mod task;
mod tiles;
mod trace;
mod tree;
pub(crate) mod verify;
mod walk;

pub(crate) use engine::Choice;
pub(crate) use task::Task;
pub(crate) use walk::{MAX_EXACT, Walk};
