//! The engines, and the planner that chooses between them.

mod arrays;
mod beeline;
mod bits;
mod bound;
mod dijkstra;
mod ends;
mod engine;
mod flat;
mod flooded;
mod gates;
mod hashed;
mod joining;
mod jumps;
mod no_revisits;
mod pages;
pub(crate) mod plan;
mod reference;
mod replay;
pub(crate) mod rounding;
mod rows;
mod task;
mod tiles;
mod trace;
mod tree;
pub(crate) mod verify;
mod walk;

pub(crate) use engine::Choice;
pub(crate) use flooded::Flooded;
pub(crate) use task::{Need, Task};
pub(crate) use walk::Walk;
