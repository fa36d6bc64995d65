//! A pasted board takes the place of the old one, under the old rules where they fit it.

use super::{Parameters, Reading, parameter, read, write};
use crate::problem::Result;
use crate::puzzle::{Puzzle, Target};

pub fn read_onto(old: &Puzzle, text: &str, options: &Parameters) -> Result<Reading> {
    let under = |rules: Parameters| read([vec![parameter("board", text)], options.clone(), rules].concat());
    let mut attempt = under(write::rules(old));
    if attempt.is_err() && old.preset.is_some() && old.grid.is_some() {
        // The preset's rules may do at another size.
        attempt = under(write::rules(&Puzzle { preset: None, ..old.clone() }));
    }
    let mut reading = match attempt {
        Ok(reading) => reading,
        Err(problem) => return under(Vec::new()).map(with_other_rules).map_err(|_| problem),
    };

    if old.flip.is_some() && reading.puzzle.flip.is_none() {
        let same_buttons = Puzzle { cells: reading.puzzle.cells.clone(), ..old.clone() };
        if !is_valid_with_shape_of(&same_buttons, &reading.puzzle) {
            return Ok(with_other_rules(reading));
        }
        reading.puzzle = same_buttons;
    }
    let same_goal = Puzzle { goal: old.goal.clone(), ..reading.puzzle.clone() };
    if !matches!(old.goal, Target::Pattern(_)) || is_valid_with_shape_of(&same_goal, old) {
        reading.puzzle = same_goal;
    } else {
        reading.remarks.push("the goal pattern does not fit this board, and was dropped".into());
    }
    Ok(reading)
}

fn is_valid_with_shape_of(puzzle: &Puzzle, other: &Puzzle) -> bool {
    matches!((puzzle.game(), other.game()), (Ok(a), Ok(b)) if a.rules.shape() == b.rules.shape())
}

fn with_other_rules(mut reading: Reading) -> Reading {
    reading.remarks.push("the rules that were set do not fit this board, and were dropped".into());
    reading
}
