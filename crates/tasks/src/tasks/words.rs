//! The phrases that reports are worded with, for a face that prints more around them. Their wording may change.

use crate::puzzle::{Puzzle, Rules};
use crate::solver::Solution;
pub use crate::wording::counted;

/// A state as it is drawn: `off`, `lit`, or its number.
pub fn state(rules: &Rules, state: u8) -> String {
    match (rules.states(), rules.first_state()) {
        (2, 0) => if state == 0 { "off" } else { "lit" }.into(),
        (_, first) => (u16::from(first) + u16::from(state)).to_string(),
    }
}

/// What follows a button that is pressed more than once, or backward.
pub fn times(times: i32) -> String {
    let way = if times < 0 { " backward" } else { "" };
    match times.unsigned_abs() {
        1 => way.into(),
        2 => format!("{way} twice"),
        often => format!("{way} {often} times"),
    }
}

/// A button, numbered from 0, and its presses, as in `row 1, column 2 twice`.
pub fn button(puzzle: &Puzzle, button: usize, presses: i32) -> String {
    puzzle.describe_button(button) + &times(presses)
}

/// How many presses a solution has, and what is proved about that number.
pub(super) fn length(solution: &Solution) -> String {
    let presses = counted(solution.count(), "press");
    match solution.lower_bound() {
        _ if solution.is_fewest() => format!("{presses}, the fewest possible"),
        bound => format!("{presses}, not proved the fewest (at least {bound} are needed)"),
    }
}

/// The first few of `count` items, and how many are left out.
pub(super) fn listed(items: impl Iterator<Item = String>, count: u64, separator: &str) -> String {
    const SHOWN: usize = 20;
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(separator);
    match count.saturating_sub(SHOWN as u64) {
        0 => shown,
        more => format!("{shown}{separator}and {more} more"),
    }
}
