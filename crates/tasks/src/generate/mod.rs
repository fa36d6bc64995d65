//! Random levels: solvable, of a chosen par, or impossible.
//!
//! A level's *par* is its fewest presses. A seed gives the same levels on every machine, and asking for
//! more levels of one par only adds to the end. A time limit can turn a level into an error, but never into
//! another level.
//! An [ignored](crate::puzzle::RulesBuilder::ignored) cell is 0 in every level, so that levels differ where it matters.
//!
//! ```
//! use fliptile::generate::Generator;
//! use fliptile::{Rules, Solver};
//!
//! let solver = Solver::new(&Rules::grid(5, 5).build()?);
//! for level in Generator::new(&solver).presses(10).seed(7).levels(3)? {
//!     assert_eq!(fliptile::solve(&level?)?.solution().unwrap().count(), 10);
//! }
//! # Ok::<(), fliptile::Error>(())
//! ```

mod bounds;
mod climb;
mod deck;
mod levels;
mod maker;
mod mirrors;
mod request;
mod sieve;
mod summit;
mod symmetry;
mod wander;

pub use levels::Levels;
pub use request::Generator;

use crate::error::Result;
use crate::puzzle::{Board, CheckExt, Goal, Rules};
use crate::random::Random;

/// One board, drawn uniformly from all that can reach the goal. It needs no solver, and makes a plain
/// two-state board 64 cells at a time.
///
/// ```
/// use fliptile::{Goal, Rules, generate};
///
/// let board = generate::solvable(&Rules::grid(9, 9).build()?, &Goal::Off, 1)?;
/// assert!(fliptile::solve(&board)?.solution().is_some());
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If the goal does not fit the rules.
pub fn solvable(rules: &Rules, goal: &Goal, seed: u64) -> Result<Board> {
    rules.admit_goal(goal)?;
    Random::new(seed).solvable(rules, goal)
}

impl<'a> Generator<'a> {
    /// This many levels, all different, made one at a time; but those of a range of pars are made ahead.
    ///
    /// # Errors
    /// Here or from the iterator, which then ends. The kind is [`Invalid`](crate::error::ErrorKind::Invalid) if it
    /// is proved that there are not so many levels, or the goal does not fit the rules. It is
    /// [`TooLarge`](crate::error::ErrorKind::TooLarge) if the request is past the limits or the search gave up.
    pub fn levels(self, count: u64) -> Result<Levels<'a>> {
        Levels::new(self, count)
    }
}
