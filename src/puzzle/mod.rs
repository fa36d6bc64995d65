//! What a puzzle is: its rules, boards, presses and goals, and how an answer is checked.
//! Nothing here knows how to solve one.

mod board;
pub(crate) mod check;
pub(crate) mod field;
mod goal;
mod plus;
mod preset;
mod rules;
mod shape;
mod stencil;

pub use board::{Board, Obstruction, Presses};
pub use goal::Goal;
pub use preset::Preset;
pub use rules::{Rules, RulesBuilder};
pub use shape::Shape;
pub use stencil::Stencil;
