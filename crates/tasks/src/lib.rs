//! Questions that are answered with the solver, and a request and a report for each.
//!
//! This is an inner crate of `fliptile`. Only what that crate re-exports is stable.

pub mod analyze;
pub mod explain;
pub mod generate;
pub mod tasks;

mod random;

use fliptile_base::{error, limits, wording};
use fliptile_engine::{algebra, puzzle, solver};
use fliptile_formats::{read, settings, write};
