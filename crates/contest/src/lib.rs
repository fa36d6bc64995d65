//! Contest problems: their dialects, their answers, and tests for a contestant's program.
//!
//! This is an inner crate of `fliptile`. Only what that crate re-exports is stable.

pub mod judge;

use fliptile_base::{error, limits, wording};
use fliptile_engine::{algebra, puzzle, solver};
use fliptile_formats::{read, write};
