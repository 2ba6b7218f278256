//! Every engine, with each speed-up on and off, against the reference and against known answers.

mod answers;
mod budgets;
mod catchments;
mod corpus;
mod errors;
mod formulas;
mod generate;
mod planner;
mod properties;
mod scrambled;
mod shapes;
mod witness;
