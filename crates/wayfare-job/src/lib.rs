//! The layer under the `wayfare` command and the Python package: options and their defaults, the
//! choice of ends, every warning, and the running of a request. A front end only translates.
//!
//! It fills a [`Spec`], loads [`Maps`] and a rule, compiles them to a [`Job`], and asks that its
//! question. Notes reach it through [`FrontEnd`], and it spells the options that they name.
//!
//! ```
//! use wayfare_io::{Format, Map};
//! use wayfare_job::{Given, Job, Notes, Source, Spec};
//!
//! let (mut spec, notes) = (Spec::default(), Notes::default());
//! wayfare_job::option("blocked").expect("declared").store(&mut spec, &Given::Text("x".into()))?;
//! let map = Map::new(wayfare::Board::from_chars("SXG")?, Format::Chars);
//! let (maps, rule) = wayfare_job::load(&Source::Map(map.into()), &spec, 0, &notes)?;
//! let job = Job::new(maps, rule, &spec, None, &notes)?;
//! let query = job.query(&spec, &notes)?;
//!
//! assert_eq!(job.route(&query, &spec, &notes)?.route.map(|route| route.cost), Some(2.0));
//! assert!(notes.take()[0].to_string().starts_with(r#"no cell holds "x", though some hold "X""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod barriers;
mod closest;
mod crossing;
mod declaration;
mod ends;
mod error;
mod extension;
mod features;
mod fields;
mod front_end;
mod handover;
mod job;
mod joins;
pub mod json;
mod maps;
mod memory;
mod overlay;
mod picture;
mod problem;
mod raster;
pub mod read;
mod rule;
mod source;
mod spec;
mod values;
mod warnings;
mod water;
mod weights;

pub use answer::{Found, Stats};
pub use closest::{Closest, Shortfall};
pub use declaration::Syntax;
pub use ends::{Name, Numbered, about, select};
pub use error::{Cause, Error, Result};
pub use extension::is_misnamed;
pub use features::ends as feature_ends;
pub use fields::{Costs, Matrix};
pub use front_end::{FrontEnd, Notes};
pub use handover::geojson;
pub use job::Job;
pub use maps::Maps;
pub use memory::default_max_memory;
pub use picture::Picture;
pub use problem::{AnyCase, AnyProblem, Judge};
pub use read::Given;
pub use rule::{LoadedRule, built_in, load};
pub use source::Source;
pub use spec::{Declaration, Group, OPTIONS, Spec, option};
pub use values::{CellSize, Ends, LinkRow, Links, Margin, ProblemName, State, Tabular, Weights};
pub use warnings::miscased_name;
pub use weights::{check_character, check_characters};
