//! The working behind the reason why alternating presses cannot solve a board: see the engine's `ordered/form.rs`.

use crate::error::Result;
use crate::puzzle::{Only, Presses, Puzzle};
use crate::solver::Solver;

/// More solutions or buttons than these are not worked through by hand.
const MOST_SOLUTIONS: usize = 16;
const MOST_BUTTONS: usize = 64;

/// Sentences that count each solution's presses on lit and on unlit cells, if the `reason` rests on those counts.
pub(super) fn working(puzzle: &Puzzle, reason: &str) -> Result<Option<String>> {
    let rules = puzzle.rules();
    let is_by_remainder = rules.only().is_some_and(Only::alternates) && reason.contains("on unlit ones");
    if !is_by_remainder || rules.button_shape().places() > MOST_BUTTONS {
        return Ok(None);
    }
    let solver = Solver::new(&rules.to_builder().unrestricted().build()?);
    let mut sentences = Vec::new();
    for solution in solver.all_solutions(puzzle.board(), puzzle.goal())? {
        if sentences.len() == MOST_SOLUTIONS {
            return Ok(None);
        }
        sentences.push(tally(&solver, puzzle, solution?.presses())?);
    }
    Ok(Some(format!(" Here is each solution, pressed in reading order. {}", sentences.join(" "))))
}

fn tally(unrestricted: &Solver, puzzle: &Puzzle, presses: &Presses) -> Result<String> {
    let (mut board, mut on) = (puzzle.board().clone(), [0i32; 2]);
    for (button, _) in presses.signed_buttons() {
        on[usize::from(board.get(button).unwrap_or(0))] += 1;
        board = unrestricted.rules().press(&board, button)?;
    }
    let ([unlit, lit], typed) = (on, presses.to_string().replace(' ', "").replace('\n', "/"));
    Ok(format!("{typed} presses {lit} lit and {unlit} unlit, which leaves {}.", (lit - unlit).rem_euclid(4)))
}
