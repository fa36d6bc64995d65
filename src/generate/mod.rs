//! Random levels: solvable, of a chosen par, or impossible.
//!
//! A level's *par* is its fewest presses. A seed gives the same levels on every machine, and asking for
//! more levels only adds to the end. A time limit can turn a level into an error, but never into another level.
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
mod random;

pub use levels::Levels;

use crate::error::Result;
use crate::puzzle::{Board, Goal, Rules};
use crate::solver::{Budget, Solver};
use random::Random;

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
    Random::new(seed).solvable(rules, goal)
}

/// A request for levels. Unless told otherwise they are drawn uniformly from the solvable boards, the goal
/// is [`Goal::Off`], and the seed is 0.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator<'a> {
    solver: &'a Solver,
    goal: Goal,
    kind: Kind,
    seed: u64,
    budget: Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Solvable,
    Par(u64),
    Impossible,
}

impl<'a> Generator<'a> {
    /// Levels for this solver's rules.
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, goal: Goal::Off, kind: Kind::Solvable, seed: 0, budget: Budget::default() }
    }

    /// What counts as solved.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Asks for levels whose proved par is exactly this, instead of any other kind.
    ///
    /// In a puzzle as small as the classic 5 x 5 they are drawn uniformly from all such boards. In a larger
    /// one they come from a random search.
    pub fn presses(self, par: u64) -> Self {
        Self { kind: Kind::Par(par), ..self }
    }

    /// Asks for levels drawn uniformly from those that cannot be solved, instead of any other kind.
    pub fn impossible(self) -> Self {
        Self { kind: Kind::Impossible, ..self }
    }

    /// Chooses among the sequences of levels.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Limits each proof of a par.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// This many levels, all different, made one at a time.
    ///
    /// # Errors
    /// Here or from the iterator, which then ends. The kind is [`Invalid`](crate::ErrorKind::Invalid) if it
    /// is proved that there are not so many levels, or the goal does not fit the rules. It is
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the request is past the limits or the search gave up.
    pub fn levels(self, count: u64) -> Result<Levels<'a>> {
        Levels::new(self, count)
    }
}
