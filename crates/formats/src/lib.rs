//! Settings, and the formats in which puzzles and answers are read, written and drawn.
//!
//! This is an inner crate of `fliptile`. Only what that crate re-exports is stable.

pub mod draw;
pub mod link;
pub mod read;
pub mod settings;
pub mod write;

use fliptile_base::{error, limits, wording};
use fliptile_engine::{algebra, puzzle, solver};
