//! `wayfare._native`, the private half of the Python package. The package settles what users'
//! arguments mean; this crate carries them across, and lets go of the GIL while Rust works.
//!
//! A cell crosses as a [`wayfare::Position`], also on floors. `_floors.py` makes the triples.

mod arguments;
mod arrays;
mod drawing;
mod error;
mod files;
mod fork;
mod found;
mod interrupt;
mod judge;
mod labels;
mod map;
mod notes;
mod reach;
mod rule;
mod shortcut;
mod solver;
mod values;

use pyo3::prelude::*;

// Python aligns its objects to 16 bytes, and PyO3 does not check that a class asks for no more.
const _: () = assert!(
    align_of::<(drawing::Drawing, map::Map, found::Found, reach::Reach, solver::Solver)>() <= 16
);

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::check_copy,
        drawing::Drawing,
        files::{decode, max_memory, read_links, read_map, read_weights},
        found::Found,
        judge::{compare_cases, is_problem, solve},
        labels::{first_labels, last_moves, resume, state_names, stride},
        map::Map,
        reach::Reach,
        rule::{catalogue, driver_modules},
        shortcut::shortcut,
        solver::Solver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        // The module is private, and its stub would have to repeat this list.
        module.delattr("__all__")?;
        crate::fork::register_hooks(module.py())
    }

    /// Runs the `wayfare` command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, args: Vec<OsString>, python: Option<PathBuf>) -> u8 {
        py.detach(|| wayfare_cli::run(args, python.as_deref()))
    }
}
