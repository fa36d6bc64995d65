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
    /// Presses as rows, or as one flat list. Where order matters it is a list of moves, each of which is a button's
    /// number from 1, negative for backward; its name; its row and column from 1; or a report's move.
    ///
    /// # Errors
    /// If they are not laid out as the puzzle's buttons, or a move is on none.
    pub fn from_lists(lists: &Value, puzzle: &Puzzle) -> Result<Self> {
        if puzzle.rules().is_ordered() {
            return solution::moves(lists, puzzle).map(Self::Moves);
        }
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
