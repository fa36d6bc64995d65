//! Writes answers and boards as text. Each function streams, and wants a buffered writer.

use std::io::Write;

use super::Puzzle;
use crate::error::Result;
use crate::puzzle::field::Field;
use crate::puzzle::{Board, Goal, Presses, Rules, Shape};
use crate::solver::Outcome;

pub(super) const IMPOSSIBLE: &str = "IMPOSSIBLE";

/// Writes rows of press counts with single spaces and `_` for a hole, or `IMPOSSIBLE`.
///
/// # Errors
/// If writing fails.
pub fn write_grid(mut out: impl Write, outcome: &Outcome) -> Result<()> {
    match outcome {
        Outcome::Solved(solution) => write_rows(&mut out, &solution.presses().0),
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

/// Writes a line for each press, or `IMPOSSIBLE`. A line is the button's name if it has one, else
/// `row column` from 1, or in a list the button's number from 1.
///
/// # Errors
/// If writing fails.
pub fn write_moves(mut out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    let Some(solution) = outcome.solution() else { return write_grid(out, outcome) };
    let mut line = Vec::new();
    for (button, times) in solution.presses().buttons() {
        line.clear();
        push_move(&mut line, puzzle, button);
        (0..times).try_for_each(|_| out.write_all(&line))?;
    }
    Ok(())
}

fn push_move(line: &mut Vec<u8>, puzzle: &Puzzle, button: usize) {
    match (puzzle.button_name(button), puzzle.rules().button_shape()) {
        (Some(name), _) => line.extend(name.as_bytes()),
        (None, Shape::List(_)) => push_number(line, button + 1),
        (None, shape) => {
            let (row, column) = shape.row_and_column(button);
            push_number(line, row + 1);
            line.push(b' ');
            push_number(line, column + 1);
        }
    }
    line.push(b'\n');
}

/// Writes the line that [`write_moves`] writes for one press of a button, numbered from 0.
///
/// # Errors
/// If writing fails.
#[doc(hidden)]
pub fn write_move(mut out: impl Write, puzzle: &Puzzle, button: usize) -> Result<()> {
    let mut line = Vec::new();
    push_move(&mut line, puzzle, button);
    Ok(out.write_all(&line)?)
}

/// Writes one JSON object on one line.
///
/// ```
/// use fliptile::format::{self, Reader};
///
/// let puzzle = Reader::new().puzzle("11".parse()?)?;
/// let mut line = Vec::new();
/// format::write_json(&mut line, &puzzle, &fliptile::solve(puzzle.board())?)?;
/// let expected = r#"{"status":"optimal","count":1,"lower_bound":1,"solutions":"2","presses":[[0,1]]}"#;
/// assert_eq!(line.trim_ascii_end(), expected.as_bytes());
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If writing fails.
pub fn write_json(mut out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    let (key, names) = match outcome {
        Outcome::Solved(solution) => {
            let status = if solution.is_optimal() { "optimal" } else { "feasible" };
            let (count, bound, solutions) = (solution.count(), solution.lower_bound(), solution.solutions());
            write!(out, r#"{{"status":"{status}","count":{count},"lower_bound":{bound},"#)?;
            write!(out, r#""solutions":"{solutions}","presses":"#)?;
            write_lists(&mut out, &solution.presses().0)?;
            ("button_names", &puzzle.button_names)
        }
        Outcome::Impossible(obstruction) => {
            write!(out, r#"{{"status":"impossible","obstruction":"#)?;
            write_lists(&mut out, &obstruction.0)?;
            ("cell_names", &puzzle.cell_names)
        }
    };
    if let Some(names) = names {
        write!(out, r#","{key}":"#)?;
        serde_json::to_writer(&mut out, &names[..]).map_err(std::io::Error::from)?;
    }
    Ok(out.write_all(b"}\n")?)
}

/// Writes presses alone as JSON, laid out as [`write_json`] does, with no line break.
///
/// # Errors
/// If writing fails.
#[doc(hidden)]
pub fn write_json_presses(mut out: impl Write, presses: &Presses) -> Result<()> {
    write_lists(&mut out, &presses.0)
}

/// Writes a JSON puzzle file on one line. A stencil and wrapping have no key there, so they are left
/// to the [`Reader`](super::Reader)'s options.
///
/// # Errors
/// If writing fails.
pub fn write_puzzle(mut out: impl Write, puzzle: &Puzzle) -> Result<()> {
    let rules = puzzle.rules();
    write!(out, r#"{{"states":{},"board":"#, rules.states())?;
    write_lists(&mut out, &puzzle.board().0)?;
    write!(out, r#","goal":"#)?;
    match puzzle.goal() {
        Goal::Off => write!(out, r#""off""#)?,
        Goal::On => write!(out, r#""on""#)?,
        Goal::Uniform => write!(out, r#""uniform""#)?,
        Goal::Board(target) => write_lists(&mut out, &target.0)?,
    }
    if rules.stencil().is_none() {
        let from_one = |button| rules.cells_of(button).iter().map(|cell| cell + 1).collect();
        let buttons: Vec<Vec<usize>> = (0..rules.button_shape().places()).map(from_one).collect();
        write!(out, r#","buttons":{}"#, serde_json::json!(buttons))?;
    }
    for (key, names) in [("cell_names", &puzzle.cell_names), ("button_names", &puzzle.button_names)] {
        if let Some(names) = names {
            write!(out, r#","{key}":{}"#, serde_json::json!(names[..]))?;
        }
    }
    Ok(out.write_all(b"}\n")?)
}

/// Writes a board so that a [`Reader`](super::Reader) with these rules reads it back, alone or
/// among others. A grid has a size line; other shapes need none.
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
    if let Shape::Grid { rows, columns } = board.shape() {
        let could_be_a_row = columns == 2 && rows.max(2) < usize::from(rules.states());
        writeln!(out, "{rows}{}{columns}", if could_be_a_row { 'x' } else { ' ' })?;
    }
    write_rows(&mut out, &board.0)
}

fn write_rows(out: &mut dyn Write, field: &Field) -> Result<()> {
    each_row(field, b' ', "_", |_, cells| {
        cells.push(b'\n');
        out.write_all(cells)
    })
}

/// Lists of rows for a grid, and one flat list otherwise.
fn write_lists(out: &mut dyn Write, field: &Field) -> Result<()> {
    let [open, between, close] = match field.shape() {
        Shape::Grid { .. } => ["[[", "],[", "]]"],
        _ => ["[", ",", "]"],
    };
    each_row(field, b',', "null", |row, cells| {
        out.write_all(if row == 0 { open } else { between }.as_bytes())?;
        out.write_all(cells)
    })?;
    Ok(out.write_all(close.as_bytes())?)
}

/// Visits each row's cells as text.
fn each_row(
    field: &Field,
    separator: u8,
    hole: &str,
    mut visit: impl FnMut(usize, &mut Vec<u8>) -> std::io::Result<()>,
) -> Result<()> {
    let packed =
        field.bits().filter(|_| field.holes().is_none() && matches!(field.shape(), Shape::Grid { .. }));
    // The text of four cells, for each value of their bits.
    let fours: [[u8; 8]; 16] = std::array::from_fn(|bits| {
        std::array::from_fn(|at| if at % 2 == 0 { b'0' + ((bits >> (at / 2)) & 1) as u8 } else { separator })
    });
    let (mut values, mut text) = (field.values(), Vec::new());
    for (row, length) in field.shape().row_lengths().enumerate() {
        if let Some(bits) = packed {
            text.resize(128 * bits.stride(), 0);
            for (word, cells) in bits.row(row).iter().zip(text.as_chunks_mut().0.chunks_exact_mut(16)) {
                for (at, four) in cells.iter_mut().enumerate() {
                    *four = fours[(word >> (4 * at)) as usize & 15];
                }
            }
            text.truncate(2 * length);
        } else {
            text.clear();
            for value in values.by_ref().take(length) {
                match value {
                    Some(value) => push_number(&mut text, value.into()),
                    None => text.extend(hole.as_bytes()),
                }
                text.push(separator);
            }
        }
        text.pop();
        visit(row, &mut text)?;
    }
    Ok(())
}

/// Several times faster than `write!`, which matters for millions of moves.
fn push_number(text: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}
