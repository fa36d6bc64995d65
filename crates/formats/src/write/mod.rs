//! Writes answers, boards and puzzles for programs to read: as text, JSON and PBM.
//!
//! Each function streams a row at a time, and wants a buffered writer.

mod hint;
mod json;
pub(crate) mod pbm;
mod puzzle_file;
mod rows;
mod text;

pub use hint::{write_hint_json, write_hint_move};
pub use json::{write_json, write_json_presses};
pub use pbm::write_pbm;
pub use puzzle_file::{write_level, write_puzzle};
pub use rows::SPACED;
pub(crate) use text::IMPOSSIBLE;
#[cfg(feature = "png")]
pub(crate) use text::write_states;
pub use text::{write_board, write_count, write_grid, write_moves};
