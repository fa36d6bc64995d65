//! Solves Lights Out and its family at any size, and proves the fewest presses.

pub mod analyze;
pub mod explain;
pub mod format;
pub mod generate;
pub mod judge;

mod algebra;
mod error;
mod limits;
mod minimize;
mod puzzle;
mod reduce;
mod solver;
#[cfg(test)]
mod testing;

pub use error::{Error, ErrorKind, Result};
pub use puzzle::{Board, Goal, Obstruction, Preset, Presses, Rules, RulesBuilder, Shape, Stencil};
pub use solver::{Budget, Count, Outcome, Progress, Solution, Solver, solve};
