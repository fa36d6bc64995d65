//! What someone claims about a puzzle.

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Obstruction, Presses, Puzzle};
use crate::wording::counted;

/// What someone claims about a puzzle. It has the right shape, but has not been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// These presses solve it.
    Presses(Presses),
    /// Nothing solves it. JSON also says why.
    Impossible(Option<Obstruction>),
}

pub(super) fn check_number(answers: usize, puzzles: &[Puzzle]) -> Result<()> {
    if answers != puzzles.len() {
        let (answers, boards) = (counted(answers, "answer"), counted(puzzles.len(), "board"));
        return Err(Error::invalid(format!("found {answers} for {boards}")));
    }
    Ok(())
}
