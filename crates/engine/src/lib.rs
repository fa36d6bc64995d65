//! Puzzles, their algebra, and the search for the fewest presses.
//!
//! This is an inner crate of `fliptile`. Only what that crate re-exports is stable.

pub mod algebra;
pub mod ordered;
pub mod puzzle;
pub mod solver;

mod minimize;
mod reduce;
#[cfg(test)]
mod testing;

use fliptile_base::{error, limits, wording};
#[cfg(feature = "cluster")]
pub use minimize::{link::Cluster, workshop::Workshop};
// The documentation links to these by the names that users know.
#[cfg(doc)]
use {
    error::ErrorKind,
    puzzle::{Goal, Rules, RulesBuilder},
    solver::{Budget, Solution, Solver},
};
