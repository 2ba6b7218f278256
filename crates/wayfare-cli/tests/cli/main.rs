//! The binary, run as users run it. The tests speak through `sh`, so they need a Unix.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod answers;
mod batch;
mod compare;
mod completions;
mod conventions;
mod docs;
mod faults;
mod formulas;
mod generate;
mod ground;
mod limits;
mod maps;
mod problems;
mod shapes;
mod shell;
mod solve;
mod stress;
mod warnings;
mod weights;
