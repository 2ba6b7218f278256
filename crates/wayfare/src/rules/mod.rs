//! The built-in rules, as types and by name.
//!
//! They are ordinary [`Rule`](crate::Rule)s: no engine knows any of them.
//!
//! ```
//! use wayfare::rules::{self, Setting, Turns};
//!
//! let mut typed = Turns::default();
//! typed.turn = 5.0;
//! let named = rules::by_name("turns", &[("turn".into(), Setting::Number(5.0))])?;
//! # Ok::<(), wayfare::Error>(())
//! ```

mod break_walls;
mod catalogue;
mod chessboard;
mod compass;
mod curves;
mod ice;
mod keys;
mod plain;
mod setting;
mod state_game;
mod turns;

pub use break_walls::BreakWalls;
pub use catalogue::{CATALOGUE, Entry, SettingEntry, by_name, entry};
pub use chessboard::Chessboard;
pub use curves::Curves;
pub use ice::Ice;
pub use keys::Keys;
pub use plain::Plain;
pub use setting::Setting;
pub use state_game::StateGame;
pub use turns::Turns;
