//! The driver, for a program that has a Python interpreter of its own.
//!
//! 1. Run each of [`MODULES`] in order, as a module of that name in `sys.modules`.
//! 2. Make a `wayfare_driver.driver.Driver(rule, settings)`. The rule is a step function, an object
//!    with a rule's names, or a `wayfare_driver.rule.RuleFile(path, text)`. The settings are a
//!    dict.
//! 3. [`connect`] a [`Transport`] that calls the driver's `answer(request)`.
//!
//! `driver.states.items[id]` is then the rule's own object for a
//! [`StateId`](wayfare::rule::oracle::StateId). The bytes of requests and replies are private.

use wayfare::{AnyRule, Result};

pub use crate::modules::MODULES;
use crate::oracle::Script;
pub use crate::transport::Transport;

/// The rule that a driver serves.
///
/// # Errors
///
/// If loading it fails, or a parameter, a setting or a convention is not one that a rule may have.
pub fn connect(transport: impl Transport) -> Result<AnyRule> {
    connect_with_layers(transport, &[])
}

/// The rule that a driver serves, whose `step` may read the layers of these names.
///
/// # Errors
///
/// As for [`connect`].
pub fn connect_with_layers(transport: impl Transport, layers: &[String]) -> Result<AnyRule> {
    Script::load(transport, layers, None).map(AnyRule::from_oracle)
}
