//! Draws a board with its route or field: for a terminal, as PNG and as SVG. A [`page`] plays
//! the searches of a comparison.
//!
//! Describe what to draw as a [`Scene`]. A large board is sampled, so time follows the size of the
//! drawing, the route and the field, never the board's area.
//!
//! ```
//! use wayfare::{Board, rules::Plain};
//! use wayfare_draw::{Scene, Terminal};
//!
//! let board = Board::from_chars("19\n11")?;
//! let route = wayfare::route(board.clone(), Plain, (0, 0), (1, 1))?;
//! let mut scene = Scene::new(&board);
//! scene.route = route.as_ref();
//!
//! assert!(Terminal::default().board(&scene).contains("[1]→(1)"));
//! assert!(wayfare_draw::svg(&scene).starts_with("<svg"));
//! assert!(wayfare_draw::png(&scene).starts_with(b"\x89PNG"));
//! # Ok::<(), wayfare::Error>(())
//! ```

mod colour;
mod page;
mod picture;
mod remarks;
mod scene;
mod shading;
mod sheet;
mod statement;
mod states;
mod terminal;
mod text;

pub use page::page;
pub use picture::{png, svg};
pub use remarks::{remark, remark_message};
pub use scene::Scene;
pub use statement::Statement;
pub use terminal::Terminal;
pub use text::rounded;
