//! Answers for a person: one hint, a solution step by step, why its first line is what it is, why a board is
//! impossible, and a verdict on someone's presses.
//!
//! ```
//! use fliptile::explain::{self, Edge};
//! use fliptile::{Budget, Goal, Rules, Solver};
//!
//! let rules = Rules::grid(3, 3).build()?;
//! let board = rules.filled(1)?;
//! let outcome = Solver::new(&rules).solve(&board, &Goal::Off, &Budget::default())?;
//! let best = outcome.solution().expect("every 3 x 3 board has one");
//!
//! let hint = explain::hint(best).expect("the board is not clear yet");
//! assert_eq!((hint.button(), hint.remaining()), (0, 4));
//!
//! let first = explain::steps(&rules, &board, best.presses(), Edge::Top)?.next().unwrap();
//! assert_eq!(first.board().to_string(), "0 1 0\n0 1 0\n1 1 1");
//! # Ok::<(), fliptile::Error>(())
//! ```

mod chase;
mod impossible;
mod steps;
mod trial;
mod verdict;

pub(crate) use chase::Chase;
pub use chase::{Edge, can_chase};
pub(crate) use impossible::why_by_name;
pub use impossible::why_impossible;
pub(crate) use steps::Turns;
pub use steps::{Step, Steps, moves, steps};
pub use trial::{Trial, trial};
pub(crate) use verdict::weigh;
pub use verdict::{Leftover, Verdict, check};

pub use crate::solver::{Hint, hint};
