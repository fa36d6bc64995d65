//! `fliptile._native`: the library's calls, with arrays for boards. The Python files beside it are the
//! public face, and `_native.pyi` states what each call here takes.

mod arrays;
mod batch;
mod cluster;
mod errors;
mod interrupt;
mod json;
mod listing;
mod outcome;
mod progress;
mod puzzle;
mod reading;
mod search;
mod settings;
mod solver;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cluster::Workshop, listing::Listing, outcome::Drawing, puzzle::Puzzle, reading::read,
        settings::setting_names, solver::Solver,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
