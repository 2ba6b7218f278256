//! Rules for wayfare, written in Python.
//!
//! A [`RuleFile`] is run in a child process, and becomes a rule like any other. **It is code, and
//! it runs with all of the caller's rights.**
//!
//! ```
//! use wayfare_script::RuleFile;
//!
//! let text = "
//! def step(state, move, terrain, turn=1):
//!     return move, terrain + (0 if state in (None, move) else turn)
//! ";
//! let mut file = RuleFile::new("turns.py", text);
//! file.settings.push(("turn".into(), 5.into()));
//!
//! let board = wayfare::Board::from_chars("11#\n211")?;
//! let route = wayfare::route(board, file.load()?, (0, 0), (1, 2))?;
//! assert_eq!(route.map(|route| route.cost), Some(9.0));
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! A program that has an interpreter of its own runs the same [`driver`] there.

mod channel;
mod child;
mod declaration;
mod docstring;
pub mod driver;
mod facts;
mod file;
mod modules;
mod near;
mod oracle;
mod pickle;
pub mod problem;
mod reply;
mod trace;
mod transport;

pub use file::RuleFile;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rules.md")]
struct Manual;
