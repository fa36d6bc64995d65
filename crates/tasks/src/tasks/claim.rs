//! The answer that a request brings with it.

use serde::Deserialize;

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{BoardExt, Presses, Puzzle, Shape};
use crate::read::Answer;
use crate::settings::Value;

/// Someone's answer: presses as rows or as one flat list, which only the puzzle can make sense of, or one that has
/// been read already.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Grid"))]
#[serde(from = "Value")]
pub struct Claim(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Lists(Value),
    Read(Answer),
}

impl Claim {
    pub(super) fn answer(self, puzzle: &Puzzle) -> Result<Answer> {
        let buttons = puzzle.rules().button_shape();
        match self.0 {
            Form::Read(answer) => Ok(answer),
            Form::Lists(Value::Cells(rows)) => match buttons {
                _ if rows.shape() == buttons => Ok(Presses::of(rows.place_values().clone())),
                Shape::Grid { .. } => Err(Error::invalid(format!("{} does not fit {buttons}", rows.shape()))),
                _ => Presses::new(buttons, rows.values()),
            }
            .map(Answer::Presses),
            Form::Lists(lists) => Answer::from_lists(&lists, puzzle),
        }
        .map_err(|error| error.within("presses"))
    }

    pub(super) fn presses(self, puzzle: &Puzzle) -> Result<Presses> {
        match self.answer(puzzle)? {
            Answer::Presses(presses) => Ok(presses),
            _ => Err(Error::invalid("the answer says that the board is impossible, and has no presses")),
        }
    }
}

impl From<Value> for Claim {
    fn from(lists: Value) -> Self {
        Self(Form::Lists(lists))
    }
}

impl From<Answer> for Claim {
    fn from(answer: Answer) -> Self {
        Self(Form::Read(answer))
    }
}

impl From<Presses> for Claim {
    fn from(presses: Presses) -> Self {
        Answer::Presses(presses).into()
    }
}
