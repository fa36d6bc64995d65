//! Joins reducing and minimising into answers.

mod budget;
mod count;
mod outcome;

pub use budget::{Budget, Progress};
pub use count::Count;
pub use outcome::{Outcome, Solution};

use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Goal, Presses, Rules};

/// Solves boards under one set of rules. It is prepared once, and may be shared among threads.
#[derive(Debug)]
pub struct Solver {
    rules: Rules,
}

impl Solver {
    /// Prepares for these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone() }
    }

    /// The rules that it was prepared for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The fewest presses that take the board to the goal, or why none do.
    pub fn solve(&self, _board: &Board, _goal: &Goal, _budget: &Budget) -> Result<Outcome> {
        Err(no_engine())
    }

    /// The fewest quiet patterns that generate them all: with a prime number of states, the
    /// dimension of their space. It takes no memory for a board.
    pub fn nullity(&self) -> Result<usize> {
        Err(no_engine())
    }

    /// How many solutions each solvable board has, which is the number of quiet patterns.
    pub fn solutions(&self) -> Result<Count> {
        Err(no_engine())
    }

    /// Quiet patterns that generate them all, made one at a time: a basis, if the number of states
    /// is prime.
    pub fn quiet_patterns(&self) -> Result<impl ExactSizeIterator<Item = Presses>> {
        Err::<std::iter::Empty<Presses>, _>(no_engine())
    }
}

fn no_engine() -> Error {
    Error::new(ErrorKind::Internal, "the engine is not written yet")
}

/// Clears a grid under the rules of Lights Out, within the default [`Budget`].
pub fn solve(board: &Board) -> Result<Outcome> {
    Solver::new(&Rules::for_board(board).build()?).solve(board, &Goal::Off, &Budget::default())
}
