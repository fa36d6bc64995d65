//! A puzzle as an integer program, for another solver.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::write::write_lp;

/// There is nothing to choose yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct ExportRequest {}

/// What [`export`] makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExportReport {
    /// In CPLEX's LP format. Its minimum is the fewest presses, or the least cost.
    pub model: String,
}

/// What `format::write_lp` writes, as a text. It needs no solver.
///
/// # Errors
/// If order matters, or the puzzle is too large.
pub fn export(puzzle: &Puzzle, _request: ExportRequest) -> Result<ExportReport> {
    let mut model = Vec::new();
    write_lp(&mut model, puzzle)?;
    Ok(ExportReport { model: String::from_utf8(model).expect("a model is UTF-8") })
}
