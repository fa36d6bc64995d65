//! The answer that a request brings with it.

use serde::Deserialize;

use super::words;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{BoardExt, Move, Played, Presses, Puzzle, Shape};
use crate::read::Answer;
use crate::settings::Value;

/// Someone's answer: presses as rows or as one flat list, or [moves](Answer::from_lists), which only the puzzle can make sense of, or one that has
/// been read already.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "Grid | Array<number | string | [number, number] | Move>")
)]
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
            Form::Lists(Value::Cells(rows)) if !puzzle.rules().is_ordered() => match buttons {
                _ if rows.shape() == buttons => Ok(Presses::of(rows.place_values().clone())),
                Shape::Grid { .. } => Err(Error::invalid(format!("{} does not fit {buttons}", rows.shape()))),
                _ => Presses::new(buttons, rows.values()),
            }
            .map(Answer::Presses),
            Form::Lists(lists) => Answer::from_lists(&lists, puzzle),
        }
        .map_err(|error| error.within("presses"))
    }

    /// The presses, and their order if that matters. Those must all be allowed.
    pub(super) fn presses(self, puzzle: &Puzzle) -> Result<(Presses, Option<Vec<Move>>)> {
        let rules = puzzle.rules();
        match self.answer(puzzle)? {
            Answer::Presses(_) if rules.is_ordered() => {
                Err(Error::invalid("order matters under these rules, so presses must be a list of moves"))
            }
            Answer::Presses(presses) => Ok((presses, None)),
            Answer::Moves(moves) => match rules.play(puzzle.board(), &moves)? {
                Played { count, refusal: Some(why), .. } => {
                    Err(Error::invalid(words::refusal(puzzle, &moves, count, why)))
                }
                _ => Ok((rules.tally(&moves), rules.is_ordered().then_some(moves))),
            },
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

impl From<Vec<Move>> for Claim {
    fn from(moves: Vec<Move>) -> Self {
        Answer::Moves(moves).into()
    }
}
