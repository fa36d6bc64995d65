//! Reads answers back: press grids, lists of moves, JSON and pictures.

mod answer;
mod choose;
mod grids;
mod json;
mod moves;

pub use answer::Answer;
pub(super) use choose::read;
