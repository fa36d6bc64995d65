//! What someone claims about a puzzle.

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Move, Obstruction, Presses, Puzzle};
use crate::read::solution;
use crate::settings::Value;
use crate::wording::counted;

/// What someone claims about a puzzle. It has the right shape, but has not been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// These presses solve it.
    Presses(Presses),
    /// These moves do, where order matters.
    Moves(Vec<Move>),
    /// Nothing solves it. JSON also says why.
    Impossible(Option<Obstruction>),
}

impl Answer {
    /// Presses as rows, or as one flat list.
    ///
    /// # Errors
    /// If they are not laid out as the puzzle's buttons.
    pub fn from_lists(lists: &Value, puzzle: &Puzzle) -> Result<Self> {
        solution::read(lists, puzzle.rules().button_shape()).map(Self::Presses)
    }
}

pub(super) fn check_number(answers: usize, puzzles: &[Puzzle]) -> Result<()> {
    if answers != puzzles.len() {
        let (answers, boards) = (counted(answers, "answer"), counted(puzzles.len(), "board"));
        return Err(Error::invalid(format!("found {answers} for {boards}")));
    }
    Ok(())
}
