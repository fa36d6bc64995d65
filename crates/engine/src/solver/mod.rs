//! Joins reducing and minimising into answers, and checks each.

mod budget;
mod count;
mod endings;
mod engine;
mod fingerprint;
mod general;
mod hint;
mod in_order;
mod light;
mod listing;
mod members;
mod outcome;
mod plain;
mod prepared;
mod regular;
mod relaxation;

pub use budget::{Budget, BudgetExt, Progress};
pub use count::{SolutionCount, SolutionCountExt};
pub use hint::{Hint, hint};
pub use listing::Solutions;
pub use outcome::{Outcome, Solution, only_solution};
pub use prepared::{Solver, solve, solver_as_if_large};

pub use crate::minimize::statistics::MethodRun;
pub use crate::minimize::watch::Stopped;
