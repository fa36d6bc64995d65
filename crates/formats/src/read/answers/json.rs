//! Answers as `solve --format json` writes them. Other keys are passed over, since later versions may write more.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::answer::{Answer, check_number};
use super::grids;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{BoardExt, Obstruction, Presses, Puzzle, Shape};
use crate::read::json::Objects;
use crate::read::source::Source;
use crate::read::typed::{self, Options};
use crate::settings::Scale;

#[derive(Deserialize)]
struct JsonAnswer<'a> {
    status: Option<String>,
    button_names: Option<Vec<String>>,
    #[serde(borrow)]
    presses: Option<&'a RawValue>,
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
    #[serde(borrow)]
    obstruction: Option<&'a RawValue>,
}

pub(super) fn read(input: Source, puzzles: &[Puzzle]) -> Result<Vec<Answer>> {
    let (mut objects, mut answers, mut found) = (Objects::new(input, limits::HELD_BYTES), Vec::new(), 0);
    while found <= limits::BOARDS.max(puzzles.len()) && objects.advance()? {
        let object = objects.parse(&objects.object.text)?;
        if let Some(puzzle) = puzzles.get(found) {
            answers.push(answer(object, puzzle, found + 1)?);
        }
        found += 1;
    }
    check_number(found, puzzles).map(|()| answers)
}

fn answer(object: JsonAnswer, puzzle: &Puzzle, number: usize) -> Result<Answer> {
    let grid = |lists: &RawValue, shape| {
        grid(lists.get(), shape)
            .map_err(|error| Error::new(error.kind(), error.message()).within(format!("answer {number}")))
    };
    if object
        .button_names
        .as_deref()
        .zip(puzzle.button_names())
        .is_some_and(|(given, wanted)| given != wanted)
    {
        return Err(Error::invalid(format!(
            "answer {number} has other button_names than the puzzle, or another order"
        )));
    }
    match (object.status.as_deref(), object.presses) {
        (Some("impossible"), _) => {
            let weights = object.obstruction.map(|lists| grid(lists, puzzle.rules().shape())).transpose()?;
            if weights.as_ref().is_some_and(|weights| {
                weights.is_wide() && weights.wide_nonzero().any(|(_, weight)| weight < 0)
            }) {
                return Err(Error::invalid(format!("answer {number} has a negative weight")));
            }
            Ok(Answer::Impossible(weights.map(Obstruction::of)))
        }
        _ if puzzle.rules().is_ordered() => {
            let moves = object.moves.and_then(|moves| serde_json::from_str(moves.get()).ok());
            let moves =
                moves.ok_or_else(|| Error::invalid(format!("answer {number} has no list of \"moves\"")))?;
            Answer::from_lists(&moves, puzzle).map_err(|error| error.within(format!("answer {number}")))
        }
        (_, Some(lists)) => Ok(Answer::Presses(Presses::of(grid(lists, puzzle.rules().button_shape())?))),
        _ => Err(Error::invalid(format!("answer {number} has no \"presses\""))),
    }
}

/// Small numbers are a typed board, and that reader packs them as it goes.
fn grid(lists: &str, shape: Shape) -> Result<PlaceValues> {
    let options = Options { scale: Some(Scale { first: 0, states: u8::MAX }), ..Options::default() };
    let grids = typed::read_answers(lists, options, [shape].into_iter(), &mut Vec::new());
    let mut grids = grids
        .map(|grids| grids.into_iter().map(|draft| Some(draft?.board?.into_place_values())).collect())
        .or_else(|error| grids::numbers(&lists.replace('\n', " "), [shape].into_iter()).map_err(|_| error))?;
    grids.pop().flatten().ok_or_else(|| Error::invalid("the list is empty"))
}
