//! What a puzzle is: its rules, boards, presses and goals, and how an answer is checked.
//! Nothing here knows how to solve one.

mod board;
mod builder;
pub(crate) mod by_place;
mod check;
mod finish;
mod goal;
pub mod holes;
mod listed;
mod moves;
mod only;
mod parse;
pub mod place_values;
mod plus;
mod preset;
#[allow(clippy::module_inception, reason = "the file is named for its type")]
mod puzzle;
mod rules;
mod shape;
mod spread;
mod stencil;
mod surface;
mod system;
mod wiring;

pub use board::{Board, BoardExt, Obstruction, Presses};
pub use builder::RulesBuilder;
pub use check::{CheckExt, weighted_sum};
pub use goal::{Ending, Goal, GoalExt};
pub use moves::{Move, Played, Refusal};
pub use only::Only;
pub use preset::Preset;
pub use puzzle::{Level, Pattern, Puzzle, PuzzleExt};
pub use rules::{Rules, RulesExt};
pub use shape::{Shape, ShapeExt};
pub(crate) use stencil::Offset;
pub use stencil::Stencil;
pub use surface::Surface;
pub use system::System;
