//! Finds which form a text of answers has.

use std::io::Read;

use super::answer::{Answer, check_number};
use super::{grids, json, moves};
use crate::draw::marks::PRESSES_KEYWORD;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{BoardExt, Presses, Puzzle, Shape};
use crate::read::assemble;
use crate::read::doubt::unclear;
use crate::read::draft::Parser;
use crate::read::picture::{Content, Pbm};
use crate::read::reading::{Reading, Remark};
use crate::read::sniff::{self, Kind, Opened};
use crate::settings::Settings;
use crate::wording::{Setting, SettingExt, phrase};

pub(in crate::read) fn read(
    input: impl Read,
    puzzles: &[Puzzle],
    settings: &Settings,
) -> Result<Reading<Answer>> {
    let (Opened { kind, mut source }, mut remarks) = (sniff::open(input)?, Vec::new());
    let items = match kind {
        Kind::Pbm => {
            let (mut pictures, mut items) = (Pbm::new(source), Vec::new());
            while let Some(board) = pictures.next(&mut remarks)?.and_then(|draft| draft.board) {
                items.push(Answer::Presses(Presses::of(board.into_place_values())));
                limits::at_most(items.len() as u64, limits::BOARDS as u64, "boards")?;
            }
            items
        }
        Kind::Png => match assemble::read_png(source, PRESSES_KEYWORD, &Default::default(), &mut remarks)? {
            Content::Pixels(values) => vec![Answer::Presses(Presses::of(values))],
            Content::Text(text) => grids::read(&text, puzzles, None, true, &mut remarks)?,
        },
        Kind::Jpeg => return Err(Error::invalid("this is a JPEG picture, which cannot be read as presses")),
        Kind::Json => json::read(source, puzzles)?,
        Kind::Typed | Kind::Toml | Kind::FlipIds | Kind::FlipSave => {
            let text = source.read_text(limits::HELD_BYTES, "the text of the presses")?;
            match settings.moves {
                Some(true) => moves::read(&text, puzzles)?,
                Some(false) => press_grids(&text, puzzles, settings, &mut remarks)?,
                None => grid_or_moves(&text, puzzles, settings, &mut remarks)?,
            }
        }
    };
    check_number(items.len(), puzzles)?;
    for (answer, puzzle) in items.iter().zip(puzzles) {
        let wanted = puzzle.rules().button_shape();
        if let Answer::Presses(presses) = answer
            && presses.shape() != wanted
        {
            let found = presses.shape();
            return Err(Error::invalid(format!("the presses are {found}, but the puzzle takes {wanted}")));
        }
    }
    Ok(Reading { items, remarks })
}

fn press_grids(
    text: &str,
    puzzles: &[Puzzle],
    settings: &Settings,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Answer>> {
    // Presses are counts even where the board has symbols of its own.
    let on = settings.on.as_deref().filter(|_| !text.contains(|c: char| c.is_ascii_digit()));
    grids::read(text, puzzles, on, puzzles.iter().any(|puzzle| puzzle.rules().modulus() > 10), remarks)
}

/// Whichever fits. Where both do, one that presses a button all the way round was not meant; and else it is an error.
fn grid_or_moves(
    text: &str,
    puzzles: &[Puzzle],
    settings: &Settings,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Answer>> {
    let mut of_grids = Vec::new();
    let readings = [press_grids(text, puzzles, settings, &mut of_grids), moves::read(text, puzzles)];
    let has = |answers: &Result<Vec<Answer>>, test: fn(&Presses, &Puzzle) -> bool| {
        let mut pairs = answers.iter().flatten().zip(puzzles);
        pairs.any(|(answer, puzzle)| matches!(answer, Answer::Presses(presses) if test(presses, puzzle)))
    };
    // A contest has the moves below their number or the board's size, and often on one line. Right ones are not called wrong.
    if let ([puzzle], false) = (puzzles, readings.iter().any(|answers| has(answers, solves)))
        && moves::others(text, puzzle).any(|moves| has(&moves::read(&moves, puzzles), solves))
    {
        let help = "write each move on a line of its own, with no count or size above";
        return Err(unclear("whether these are presses, or moves in another form", help));
    }
    let go_round = readings.each_ref().map(|answers| has(answers, goes_round));
    // Blank lines part the lists of moves, and would have to stand within the grids.
    let is_split =
        puzzles.len() > 1 && has(&readings[1], |moves, _| moves.count() != lines_of_grid(moves.shape()));
    match readings {
        [Ok(_), Ok(moves)] if is_split => Ok(moves),
        [Ok(grids), Ok(moves)] if grids != moves && go_round[0] == go_round[1] => {
            let help = phrase!["say so with ", Setting::Moves, " or ", Setting::Moves.with("no")];
            Err(unclear("whether these are moves or a press grid", help))
        }
        [Ok(_), Ok(moves)] if go_round[0] => Ok(moves),
        [Err(_), Ok(moves)] => Ok(moves),
        [Ok(grids), _] => {
            remarks.append(&mut of_grids);
            Ok(grids)
        }
        [Err(as_grid), Err(as_moves)] => {
            Err(if moves::were_meant(text, puzzles, as_moves.line() > as_grid.line()) {
                as_moves
            } else {
                as_grid
            })
        }
    }
}

/// How many lines a press grid has, if they could be moves.
fn lines_of_grid(shape: Shape) -> u64 {
    (if let Shape::Grid { rows, .. } = shape { rows } else { shape.places() }) as u64
}

fn goes_round(presses: &Presses, puzzle: &Puzzle) -> bool {
    presses.signed_buttons().any(|(_, times)| times.unsigned_abs() >= puzzle.rules().modulus().into())
}

fn solves(presses: &Presses, puzzle: &Puzzle) -> bool {
    puzzle.rules().solves(puzzle.board(), puzzle.goal(), presses) == Ok(true)
}
