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
use crate::read::source::Source;
use crate::settings::Settings;
use crate::wording::{Setting, SettingExt, phrase};

pub(in crate::read) fn read(
    input: impl Read,
    puzzles: &[Puzzle],
    settings: &Settings,
) -> Result<Reading<Answer>> {
    let (Opened { kind, mut source }, mut remarks) = (sniff::open(input)?, Vec::new());
    let items = match kind {
        Kind::Pbm if !puzzles.iter().any(has_moves_like_pbm) => {
            let (mut pictures, mut items) = (Pbm::new(source), Vec::new());
            while let Some(board) = pictures.next(&mut remarks)?.and_then(|draft| draft.board) {
                items.push(Answer::Presses(Presses::of(board.into_place_values())));
                limits::at_most(items.len() as u64, limits::BOARDS as u64, "boards")?;
            }
            items
        }
        Kind::Png => match assemble::read_png(source, PRESSES_KEYWORD, &Default::default(), &mut remarks)? {
            Content::Pixels(values) => vec![Answer::Presses(Presses::of(values))],
            Content::Text(text) if text.starts_with('{') => json::read(Source::of(&text), puzzles)?,
            Content::Text(text) => grids::read(&text, puzzles, None, true, &mut remarks)?,
        },
        Kind::Jpeg => return Err(Error::invalid("this is a JPEG picture, which cannot be read as presses")),
        Kind::Json => json::read(source, puzzles)?,
        Kind::Pbm | Kind::Typed | Kind::Toml | Kind::FlipIds | Kind::FlipSave => {
            let text = source.read_text(limits::HELD_BYTES, "the text of the presses")?;
            match settings.moves {
                Some(true) => moves::read(&text, puzzles)?,
                Some(false) => press_grids(&text, puzzles, settings, &mut remarks)?,
                None if puzzles.iter().any(|puzzle| puzzle.rules().is_ordered()) => {
                    moves::read(&text, puzzles)?
                }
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

/// Whether a move may start as a PBM picture does, where no picture can be the answer.
fn has_moves_like_pbm(puzzle: &Puzzle) -> bool {
    let has_pictures =
        matches!(puzzle.rules().button_shape(), Shape::Grid { .. }) && !puzzle.rules().is_ordered();
    !has_pictures && puzzle.button_names().into_iter().flatten().any(|name| name.starts_with('P'))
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

/// Whichever fits. Where both do, it is a grid, unless that would press a button all the way round, or the moves
/// solve more boards; and a remark says which it was. Two different solutions are an error.
fn grid_or_moves(
    text: &str,
    puzzles: &[Puzzle],
    settings: &Settings,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Answer>> {
    let mut of_grids = Vec::new();
    let (as_grids, as_moves) =
        (press_grids(text, puzzles, settings, &mut of_grids), moves::read(text, puzzles));
    let count = |answers: &[Answer], test: fn(&Presses, &Puzzle) -> bool| {
        let passes = |(answer, puzzle): &(&Answer, &Puzzle)| matches!(answer, Answer::Presses(presses) if test(presses, puzzle));
        answers.iter().zip(puzzles).filter(passes).count()
    };
    let is_wrong =
        |answers: &Result<Vec<Answer>>| !answers.as_ref().is_ok_and(|answers| count(answers, solves) > 0);
    // A contest has the moves below their number or the board's size, and often on one line. Right ones are not called wrong.
    if let ([puzzle], true) = (puzzles, is_wrong(&as_grids) && is_wrong(&as_moves))
        && moves::others(text, puzzle).any(|moves| !is_wrong(&moves::read(&moves, puzzles)))
    {
        let help = "write each move on a line of its own, with no count or size above";
        return Err(unclear("whether these are presses, or moves in another form", help));
    }
    let (grids, moves) = match (as_grids, as_moves) {
        (Ok(_), Ok(moves)) if moves::goes_back(text) => return Ok(moves),
        (Ok(grids), moves) => (grids, moves.ok()),
        (Err(_), Ok(moves)) => return Ok(moves),
        (Err(as_grid), Err(as_moves)) => {
            let were_meant = moves::were_meant(text, puzzles, as_moves.line() > as_grid.line());
            return Err(if were_meant { as_moves } else { as_grid });
        }
    };
    if let Some(moves) = moves.filter(|moves| *moves != grids) {
        let (by_grids, by_moves) = (count(&grids, solves), count(&moves, solves));
        if count(&grids, goes_round) > 0 || by_moves > by_grids {
            let message = "read as a list of moves, which fits better than a press grid; to say so, add ";
            remarks.push(Remark::new(phrase![message, Setting::Moves]));
            return Ok(moves);
        } else if by_moves == by_grids && by_moves > 0 && count(&moves, goes_round) == 0 {
            let help = phrase!["say so with ", Setting::Moves, " or ", Setting::Moves.with("no")];
            return Err(unclear("whether these are moves or a press grid, since both are solutions", help));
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
