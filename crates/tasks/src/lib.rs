//! Questions that are answered with the solver.
//!
//! This is an inner crate of `fliptile`. Only what that crate re-exports is stable.

pub mod analyze;
pub mod explain;
pub mod generate;

use fliptile_base::{error, limits};
use fliptile_engine::{algebra, puzzle, solver};
