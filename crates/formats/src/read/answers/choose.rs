//! Finds which form a text of answers has.

use std::io::Read;

use super::answer::{Answer, check_number};
use super::{grids, json, moves};
use crate::draw::marks::PRESSES_KEYWORD;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{BoardExt, Presses, Puzzle};
use crate::read::assemble;
use crate::read::draft::Parser;
use crate::read::picture::{Content, Pbm};
use crate::read::reading::{Reading, Remark};
use crate::read::sniff::{self, Kind, Opened};
use crate::settings::Settings;
use crate::wording::{Setting, phrase};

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
                _ => grid_or_moves(&text, puzzles, settings.on.as_deref(), &mut remarks)?,
            }
        }
    };
    check_number(items.len(), puzzles)?;
    for (answer, puzzle) in items.iter().zip(puzzles) {
        let wanted = puzzle.rules().button_shape();
        if let Answer::Presses(presses) = answer
            && presses.shape() != wanted
        {
            return Err(Error::invalid(format!(
                "the presses are {}, but the puzzle takes {wanted}",
                presses.shape()
            )));
        }
    }
    Ok(Reading { items, remarks })
}

/// Whichever fits. Where both do, it is a grid, unless that would press a button all the way round, or
/// only the moves are solutions; and a remark says which it was.
fn grid_or_moves(
    text: &str,
    puzzles: &[Puzzle],
    on: Option<&str>,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Answer>> {
    // Presses are counts even where the board has symbols of its own.
    let on = on.filter(|_| !text.contains(|c: char| c.is_ascii_digit()));
    let apart = puzzles.iter().any(|puzzle| puzzle.rules().modulus() > 10);
    let mut of_grids = Vec::new();
    let as_grids = grids::read(text, puzzles, on, apart, &mut of_grids);
    let count = |answers: &[Answer], test: fn(&Presses, &Puzzle) -> bool| {
        let passes = |(answer, puzzle): &(&Answer, &Puzzle)| matches!(answer, Answer::Presses(presses) if test(presses, puzzle));
        answers.iter().zip(puzzles).filter(passes).count()
    };
    let as_moves = moves::read(text, puzzles);
    let is_wrong =
        |answers: &Result<Vec<Answer>>| !answers.as_ref().is_ok_and(|answers| count(answers, solves) > 0);
    // A contest has the moves below their number or the board's size, and often on one line.
    if let ([puzzle], true) = (puzzles, is_wrong(&as_grids) && is_wrong(&as_moves))
        && moves::others(text, puzzle).any(|moves| !is_wrong(&moves::read(&moves, puzzles)))
    {
        let error = Error::invalid("cannot tell whether these are presses, or moves in another form");
        return Err(error.with_help("write each move on a line of its own, with no count or size above"));
    }
    let (grids, moves) = match (as_grids, as_moves) {
        (Ok(grids), moves) => (grids, moves.ok()),
        (Err(_), Ok(moves)) => return Ok(moves),
        (Err(as_grid), Err(as_moves)) => {
            return Err(if moves::were_meant(text, puzzles, as_moves.line() > as_grid.line()) {
                as_moves
            } else {
                as_grid
            });
        }
    };
    if let Some(moves) = moves.filter(|moves| *moves != grids) {
        let reason = if count(&grids, goes_round) > 0 {
            Some("it would press a button all the way round")
        } else {
            (count(&moves, solves) > count(&grids, solves)).then_some("it does not solve the board")
        };
        if let Some(reason) = reason {
            let message = format!("read as a list of moves, since as a press grid {reason}; to say so, add ");
            remarks.push(Remark::new(phrase![message, Setting::Moves]));
            return Ok(moves);
        }
        of_grids.push(Remark::new(phrase![
            "read as a press grid; if these are moves, say so with ",
            Setting::Moves
        ]));
    }
    remarks.append(&mut of_grids);
    Ok(grids)
}

fn goes_round(presses: &Presses, puzzle: &Puzzle) -> bool {
    presses.signed_buttons().any(|(_, times)| times.unsigned_abs() >= puzzle.rules().modulus().into())
}

fn solves(presses: &Presses, puzzle: &Puzzle) -> bool {
    puzzle.rules().solves(puzzle.board(), puzzle.goal(), presses) == Ok(true)
}
