//! `--hint`: one press, and how many remain.

use std::io::Write;

use fliptile::tasks::Hinted;
use fliptile::{Presses, Puzzle, Solution};

use crate::common::draw::{self, Marks};

/// The board with the one press on it, if it has a place there.
pub fn draw(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    solution: &Solution,
    report: &Hinted,
) -> fliptile::Result<()> {
    let marks = Marks::Presses(solution.presses());
    let is_drawn = draw::legend(puzzle, marks).is_some() && draw::fits(puzzle, marks);
    if let Some(hint) = report.hint.filter(|_| is_drawn) {
        let buttons = puzzle.rules().button_shape();
        let press = (1..=buttons.places()).map(|button| if button == hint.button { hint.times() } else { 0 });
        draw::board(out, puzzle, puzzle.board(), Marks::Presses(&Presses::from_signed(buttons, press)?))?;
        writeln!(out)?;
    }
    Ok(())
}
