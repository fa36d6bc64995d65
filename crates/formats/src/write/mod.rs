//! Writes answers, boards and puzzles for programs to read: as text, JSON, PBM and integer programs.
//!
//! Each function streams a row at a time, and wants a buffered writer.

mod json;
mod lp;
pub(crate) mod pbm;
mod preset;
mod puzzle_file;
mod rows;
mod text;

pub use json::{Grid, write_json_presses, write_report};
pub use lp::write_lp;
pub use pbm::write_pbm;
pub use preset::listed_preset;
pub use puzzle_file::{LevelFile, PuzzleFile, write_puzzle};
pub use rows::SPACED;
pub(crate) use text::IMPOSSIBLE;
#[cfg(feature = "png")]
pub(crate) use text::write_states;
pub use text::{write_board, write_cost, write_count, write_grid, write_move, write_moves};
