//! The phrases that reports are worded with, for a face that prints more around them. Their wording may change.

use crate::puzzle::{Move, Puzzle, Refusal, Rules};
use crate::solver::Solution;
pub use crate::wording::counted;

/// A state as it is drawn: `off`, `lit`, its name or its number.
pub fn state(rules: &Rules, state: u8) -> String {
    if let Some(name) = rules.state_names().and_then(|names| names.get(usize::from(state))) {
        return name.clone();
    }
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

/// What the best solution is: the `fewest`, or with costs the `cheapest`.
pub fn best(rules: &Rules) -> &'static str {
    if rules.has_costs() { "cheapest" } else { "fewest" }
}

/// So many presses, and what they cost if the buttons have costs.
pub fn presses(rules: &Rules, count: u64, cost: u64) -> String {
    counted(count, "press") + &if rules.has_costs() { format!(" at a cost of {cost}") } else { String::new() }
}

/// That a solution may not be the best, with the lower bound.
pub(super) fn unproved(rules: &Rules, bound: u64) -> String {
    match rules.has_costs() {
        true => format!("not proved the cheapest (any solution costs at least {bound})"),
        false => format!("not proved the fewest (at least {bound} are needed)"),
    }
}

/// How many presses a solution has, and what is proved about that.
pub(super) fn length(rules: &Rules, solution: &Solution) -> String {
    let presses = presses(rules, solution.count(), solution.cost());
    match solution.is_fewest() {
        true => format!("{presses}, the {} possible", best(rules)),
        false => format!("{presses}, {}", unproved(rules, solution.lower_bound())),
    }
}

/// Why the move at this index is not allowed, as in `move 2, row 1, column 1, is not allowed: its cell is off`.
pub(super) fn refusal(puzzle: &Puzzle, moves: &[Move], index: usize, why: Refusal) -> String {
    let past = |cell: usize, end: u8| {
        format!("it would take {} past {}", puzzle.describe_cell(cell), state(puzzle.rules(), end))
    };
    let why = match why {
        Refusal::PastFirst(cell) => past(cell, 0),
        Refusal::PastLast(cell) => past(cell, puzzle.rules().states_of(cell) - 1),
        _ => format!("its cell is {}", state(puzzle.rules(), (why == Refusal::Lit).into())),
    };
    format!(
        "move {}, {}, is not allowed: {why}",
        index + 1,
        button(puzzle, moves[index].button, moves[index].times())
    )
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
