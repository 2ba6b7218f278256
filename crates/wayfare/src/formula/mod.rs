//! Prices written as arithmetic on the facts of a step.
//!
//! ```
//! use wayfare::Formula;
//!
//! let hiking = Formula::terrain() * 0.6 * (3.5 * (Formula::grade() + 0.05).abs()).exp();
//! assert_eq!(hiking, "terrain * 0.6 * exp(3.5 * abs(grade + 0.05))".parse()?);
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! Arithmetic is IEEE's, and a formula gives the same bits on every CPU. One that is more than
//! 256 operations deep, or has more than 10,000, is an error where it is used.

mod build;
mod call;
mod elementary;
mod fact;
mod node;
mod parse;
mod tape;
#[cfg(test)]
mod tests;
mod toll;

pub use fact::Part;
pub(crate) use fact::{Fact, Source};
pub use node::Formula;
pub use parse::check_layer_name;
pub(crate) use tape::Tape;
