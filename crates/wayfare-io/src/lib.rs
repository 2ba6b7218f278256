//! Files for [`wayfare`]: maps and queries in, fields and routes out.
//!
//! A reader takes files as people save them. What it skips or assumes goes into the result's
//! notes, and what it cannot settle is an [`Error`] that names the place, the cause and the cure.
//!
//! ```
//! use wayfare::End;
//! use wayfare_io::{Format, ReadOptions, read_map};
//!
//! let map = read_map("costs.csv", b"west;east\r\nS;2,5\r\n#;G\r\n", &ReadOptions::default())?;
//! assert_eq!(map.format, Format::Table);
//! assert_eq!(map.board.weight((0, 1)), Some(2.5));
//! assert_eq!(map.ends(End::Goal, &[])?, [(1, 1)]);
//! assert_eq!(map.notes, ["costs.csv: skipped line 1, a header (--no-header keeps it)"]);
//! # Ok::<(), wayfare_io::Error>(())
//! ```

mod address;
mod budget;
mod error;
mod features;
mod format;
mod georeference;
mod leg;
mod lengths;
mod listing;
mod map;
mod message;
mod overlay;
mod profile;
mod queries;
mod read;
mod scale;
mod selector;
mod system;
mod tags;
pub mod text;
mod weights;
mod write;

pub use address::Address;
pub use budget::read_all;
pub use error::{Error, Place, Result};
pub use features::{Feature, Features, read_features};
pub use format::Format;
pub use georeference::Georeference;
pub use leg::Leg;
pub use listing::Listing;
pub use map::Map;
pub use message::{Mention, Message, Operand};
pub use profile::{Profile, Summary, totals};
pub use queries::{Queries, read_links, read_queries, read_queries_on};
pub use read::{ReadOptions, open_map, read_map};
pub use scale::Scale;
pub use selector::{Selector, parse_value};
pub use weights::read_weights;
pub use write::{
    FeatureCollection, FieldFormat, destination, discard_unfinished, geojson, write_field,
    write_integers, write_whole,
};
