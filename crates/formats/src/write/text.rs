//! Answers and boards as plain text.

use std::io::Write;

use super::rows::{self, Row, push_number};
use crate::error::Result;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, Rules, Shape, Stencil};
use crate::puzzle::{BoardExt, Puzzle};
use crate::solver::Outcome;

pub(crate) const IMPOSSIBLE: &str = "IMPOSSIBLE";

/// Writes rows of press counts with single spaces and `_` where there is no button, or `IMPOSSIBLE`.
/// Backward presses are negative.
///
/// # Errors
/// If writing fails.
pub fn write_grid(mut out: impl Write, outcome: &Outcome) -> Result<()> {
    match outcome {
        Outcome::Solved(solution) => write_rows(&mut out, solution.presses().place_values(), 0),
        Outcome::Impossible(_) => Ok(writeln!(out, "{IMPOSSIBLE}")?),
    }
}

/// Writes the number of presses alone, or `IMPOSSIBLE`.
///
/// # Errors
/// If writing fails.
pub fn write_count(mut out: impl Write, outcome: &Outcome) -> Result<()> {
    match outcome {
        Outcome::Solved(solution) => Ok(writeln!(out, "{}", solution.count())?),
        Outcome::Impossible(_) => write_grid(out, outcome),
    }
}

/// Writes what the presses cost, which without costs is their number, or `IMPOSSIBLE`.
///
/// # Errors
/// If writing fails.
pub fn write_cost(mut out: impl Write, outcome: &Outcome) -> Result<()> {
    match outcome {
        Outcome::Solved(solution) => Ok(writeln!(out, "{}", solution.cost())?),
        Outcome::Impossible(_) => write_grid(out, outcome),
    }
}

/// Writes a line for each press, in order where that matters, or `IMPOSSIBLE`. A line is the button's name if it has one, else
/// `row column` from 1, or in a list the button's number from 1. A whole line is `row 2` or
/// `column 3`. A backward press ends in ` back`.
///
/// # Errors
/// If writing fails.
pub fn write_moves(mut out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    let Some(solution) = outcome.solution() else { return write_grid(out, outcome) };
    if let Some(moves) = solution.moves() {
        return moves.iter().try_for_each(|one| write_move(&mut out, puzzle, one.button, one.backward));
    }
    let mut line = Vec::new();
    for (button, times) in solution.presses().signed_buttons() {
        line.clear();
        push_move(&mut line, puzzle, button, times < 0);
        (0..times.unsigned_abs()).try_for_each(|_| out.write_all(&line))?;
    }
    Ok(())
}

/// Writes one press of a button, numbered from 0, as a line of [`write_moves`].
///
/// # Errors
/// If writing fails.
pub fn write_move(mut out: impl Write, puzzle: &Puzzle, button: usize, is_backward: bool) -> Result<()> {
    let mut line = Vec::new();
    push_move(&mut line, puzzle, button, is_backward);
    Ok(out.write_all(&line)?)
}

fn push_move(line: &mut Vec<u8>, puzzle: &Puzzle, button: usize, is_backward: bool) {
    match (puzzle.button_name(button), puzzle.rules().button_shape()) {
        (Some(name), _) => line.extend(name.as_bytes()),
        (None, _) if puzzle.rules().stencil() == Some(&Stencil::LINES) => {
            line.extend(puzzle.describe_button(button).as_bytes());
        }
        (None, Shape::List(_)) => push_number(line, button + 1),
        (None, shape) => {
            let (row, column) = shape.row_and_column(button);
            push_number(line, row + 1);
            line.push(b' ');
            push_number(line, column + 1);
        }
    }
    line.extend(if is_backward { &b" back\n"[..] } else { b"\n" });
}

/// Writes a board so that a [`Reader`](crate::read::Reader) with these rules reads it back, alone or
/// among others. A grid has a size line; other shapes need none. States are written by their names, or from the rules'
/// [first](Rules::first_state).
///
/// ```
/// use fliptile::{Rules, format};
///
/// let rules = Rules::grid(2, 3).build()?;
/// let mut text = Vec::new();
/// format::write_board(&mut text, &rules, &rules.filled(1)?)?;
/// assert_eq!(text, b"2 3\n1 1 1\n1 1 1\n");
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If writing fails.
pub fn write_board(mut out: impl Write, rules: &Rules, board: &Board) -> Result<()> {
    let Some(names) = rules.state_names() else {
        return write_states(&mut out, board, rules.states(), rules.first_state());
    };
    // Two numbers may be two names.
    write_size(&mut out, board.shape(), |_, columns| columns == 2)?;
    let mut cells = board.values().map(|state| state.and_then(|state| names.get(usize::from(state))));
    board.shape().row_lengths().try_for_each(|length| {
        let row = Vec::from_iter(cells.by_ref().take(length).map(|name| name.map_or("_", String::as_str)));
        Ok(writeln!(out, "{}", row.join(" "))?)
    })
}

/// As [`write_board`], with the states written from `first`.
pub(crate) fn write_states(out: &mut dyn Write, board: &Board, states: u8, first: u8) -> Result<()> {
    let end = usize::from(first) + usize::from(states);
    write_size(out, board.shape(), |rows, columns| columns == 2 && rows.max(2) < end)?;
    write_rows(out, board.place_values(), first)
}

fn write_size(
    out: &mut dyn Write,
    shape: Shape,
    could_be_a_row: impl Fn(usize, usize) -> bool,
) -> Result<()> {
    if let Shape::Grid { rows, columns } = shape {
        writeln!(out, "{rows}{}{columns}", if could_be_a_row(rows, columns) { 'x' } else { ' ' })?;
    }
    Ok(())
}

fn write_rows(out: &mut dyn Write, values: &PlaceValues, first: u8) -> Result<()> {
    let mut text = Vec::new();
    rows::each_row(values, first, Some(&rows::SPACED), |row| {
        match row {
            Row::Spelled(spelled) => out.write_all(spelled)?,
            Row::Numbers(numbers) => {
                spell_numbers(&mut text, numbers);
                out.write_all(&text)?;
            }
        }
        Ok(out.write_all(b"\n")?)
    })
}

/// Replaces `text` with the numbers, with single spaces.
fn spell_numbers(text: &mut Vec<u8>, numbers: &[Option<i32>]) {
    text.clear();
    for &number in numbers {
        match number {
            Some(number) => {
                text.extend((number < 0).then_some(b'-'));
                push_number(text, number.unsigned_abs() as usize);
            }
            None => text.push(b'_'),
        }
        text.push(b' ');
    }
    text.pop();
}
