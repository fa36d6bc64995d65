//! What can be said of a puzzle without a board.
//!
//! Boards that differ only in [ignored](crate::puzzle::RulesBuilder::ignored) cells count as one, unless order
//! matters. Then only the histogram and the worst case follow the order, and the other figures are those of the same rules without it.
//!
//! The quiet patterns themselves come from [`Solver::quiet_patterns`](crate::solver::Solver::quiet_patterns), and bounds
//! on the worst case from [`tasks::analyze`](crate::tasks::analyze).
//!
//! ```
//! use fliptile::{Goal, Rules, Solver, analyze};
//!
//! let rules = Rules::grid(4, 4).build()?;
//! let summary = analyze::summary(&Solver::new(&rules), &Goal::Off)?;
//! assert_eq!(summary.nullity(), 4);
//! assert_eq!(summary.solvable_one_in().to_u64(), Some(16));
//! assert_eq!(analyze::histogram(&rules, &Goal::Off)?, [1, 16, 120, 560, 1387, 1440, 540, 32]);
//! # Ok::<(), fliptile::Error>(())
//! ```

mod chase_table;
pub(crate) mod distances;
pub(crate) mod histogram;
pub(crate) mod layers;
pub(crate) mod space;
mod summary;
pub(crate) mod worst;

pub use chase_table::{ChaseTable, chase_table};
pub use histogram::{Histogram, histogram};
pub(crate) use summary::distinct_endings;
pub use summary::{Summary, summary};
