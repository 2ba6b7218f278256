//! Rules: what the walker carries, and what each step then costs.
//!
//! Write a closure with [`from_fn`], or implement [`Rule`]. Nothing has to be declared: [`Step`]
//! notes what the rule reads, and the compiler asks it once for each combination of those facts.

mod asker;
mod closure;
mod facts;
mod fault;
mod native;
mod near;
pub mod oracle;
mod outcomes;
mod passage;
mod place;
mod price;
mod step;
mod successors;

use std::fmt::Debug;
use std::hash::Hash;

pub(crate) use asker::Asker;
pub use closure::{FnRule, from_fn};
pub(crate) use facts::{Facts, Reads};
pub use fault::Fault;
pub use near::MAX_NEAR;
pub(crate) use near::{Around, Probe};
pub use oracle::AnyRule;
pub use outcomes::Outcomes;
pub use passage::Passage;
pub use place::Place;
pub use price::Price;
pub use step::{Step, Tracing};

use crate::{Charge, Corners, Moves};

/// Start states, a step function and a test for accepting states.
///
/// Every method must be pure. It may be asked about steps that no walk takes, so a rule should
/// report trouble by returning a [`Fault`], which only counts if the search reaches that step.
///
/// ```
/// use wayfare::rule::{Outcomes, Place, Rule, Step};
///
/// /// A step burns one unit of fuel, and `F` fills the tank.
/// struct Fuel(u32);
///
/// impl Rule for Fuel {
///     type State = u32;
///
///     fn start(&self, _: &Place) -> Vec<u32> {
///         vec![self.0]
///     }
///
///     fn step(&self, fuel: &u32, step: &Step) -> impl Outcomes<u32> {
///         let left = fuel.checked_sub(1)?;
///         Some((if step.there().character() == Some('F') { self.0 } else { left }, step.terrain()))
///     }
/// }
///
/// let board = wayfare::Board::from_chars(".......\n###F###")?;
/// let route = wayfare::route(board, Fuel(4), (0, 0), (0, 6))?;
/// assert_eq!(route.map(|route| route.cost), Some(8.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
pub trait Rule: Send + 'static {
    /// What the walker carries.
    type State: Clone + Eq + Hash + Debug + Send;

    /// The states in which a walker may start on a cell.
    fn start(&self, place: &Place) -> Vec<Self::State>;

    /// Each `(next state, price)` that a step may lead to. None at all forbids the step.
    fn step(&self, state: &Self::State, step: &Step) -> impl Outcomes<Self::State>;

    /// As [`step`](Self::step), for a link. By default the walker keeps the state, and pays the
    /// link's price.
    fn link(&self, state: &Self::State, passage: &Passage) -> impl Outcomes<Self::State> {
        (state.clone(), passage.terrain())
    }

    /// Whether a route may end on a cell in this state.
    fn accept(&self, _state: &Self::State, _place: &Place) -> bool {
        true
    }

    /// A state's `(group, number)`, for clocks and budgets. A group is named by any state.
    ///
    /// It promises that within a group, a walker on the same cell who has paid no more and has no
    /// larger number ends no dearer. It applies only where revisits are allowed.
    fn rank(&self, _state: &Self::State) -> Option<(Self::State, f64)> {
        None
    }

    /// How a route shows a state.
    fn describe(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }

    /// The state that is shown so. With this, a walker can set out in one that no search has met.
    fn parse(&self, _description: &str) -> Option<Self::State> {
        None
    }

    /// The conventions that the rule was written for.
    fn defaults(&self) -> Defaults {
        Defaults::default()
    }
}

/// The conventions that a rule sets. [`Options`](crate::Options) override the first three.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Defaults {
    /// The moves.
    pub moves: Option<Moves>,
    /// When a diagonal may pass a blocked cell.
    pub corners: Option<Corners>,
    /// The terrain of a step.
    pub charge: Option<Charge>,
    /// Whether a step may enter a blocked cell, which then weighs 1. Corners and cells passed over
    /// still count as blocked.
    pub through_walls: bool,
    /// The layers that the rule is known to read, by name.
    pub layers: Vec<String>,
    /// Whether the rule has no meaning on a board with floors, which is then refused.
    pub flat_only: bool,
}
