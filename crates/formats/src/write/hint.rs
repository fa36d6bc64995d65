//! One press of a solution, and how many remain.

use std::io::Write;

use serde::Serialize;

use super::{json, text};
use crate::error::Result;
use crate::puzzle::{Puzzle, Shape};
use crate::solver::{self, Solution};

#[derive(Serialize)]
struct Hinted<'a> {
    status: &'static str,
    count: u64,
    lower_bound: u64,
    hint: Option<Press<'a>>,
    remaining: u64,
}

/// Numbers count from 1.
#[derive(Serialize)]
struct Press<'a> {
    button: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    /// Only for two-way buttons.
    #[serde(skip_serializing_if = "Option::is_none")]
    backward: Option<bool>,
}

/// Writes the solution's [hint](solver::hint) as a line of [`write_moves`](text::write_moves), or nothing
/// if the board is solved already.
///
/// # Errors
/// If writing fails.
pub fn write_hint_move(mut out: impl Write, puzzle: &Puzzle, solution: &Solution) -> Result<()> {
    let mut line = Vec::new();
    if let Some(hint) = solver::hint(solution) {
        text::push_move(&mut line, puzzle, hint.button(), hint.is_backward());
    }
    Ok(out.write_all(&line)?)
}

/// Writes the solution's [hint](solver::hint) as one JSON object on one line.
///
/// # Errors
/// If writing fails.
pub fn write_hint_json(mut out: impl Write, puzzle: &Puzzle, solution: &Solution) -> Result<()> {
    let rules = puzzle.rules();
    let hint = solver::hint(solution).map(|hint| {
        let button = hint.button();
        let (row, column) = match rules.button_shape() {
            Shape::List(_) => None,
            shape => Some(shape.row_and_column(button)).map(|(row, column)| (row + 1, column + 1)),
        }
        .unzip();
        let backward = rules.is_two_way().then_some(hint.is_backward());
        Press { button: button + 1, row, column, name: puzzle.button_name(button), backward }
    });
    let (status, count, lower_bound) = (json::status(solution), solution.count(), solution.lower_bound());
    json::write_line(
        &mut out,
        &Hinted { status, count, lower_bound, hint, remaining: count.saturating_sub(1) },
    )
}
