//! `--hint`: one press, and how many remain.

use std::io::Write;

use fliptile::format::{self, Puzzle};
use fliptile::{Presses, Shape, Solution, explain};

use super::report::Format;
use crate::common::draw::{self, Marks};

pub fn write(
    out: &mut dyn Write,
    format: Format,
    puzzle: &Puzzle,
    solution: &Solution,
) -> fliptile::Result<()> {
    match format {
        Format::Json => Ok(write_json(out, puzzle, solution)?),
        Format::Moves => {
            explain::hint(solution).map_or(Ok(()), |hint| format::write_move(out, puzzle, hint.button()))
        }
        Format::Grid | Format::Count => Ok(writeln!(out, "{}", sentence(puzzle, solution))?),
    }
}

pub fn draw(out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> fliptile::Result<()> {
    let buttons = puzzle.rules().button_shape();
    if let Some(hint) =
        explain::hint(solution).filter(|_| draw::fits(puzzle) && !matches!(buttons, Shape::List(_)))
    {
        let press =
            Presses::new(buttons, (0..buttons.places()).map(|button| u8::from(button == hint.button())))?;
        draw::board(out, puzzle, puzzle.board(), Marks::Presses(&press))?;
        writeln!(out)?;
    }
    write(out, Format::Grid, puzzle, solution)
}

fn sentence(puzzle: &Puzzle, solution: &Solution) -> String {
    let Some(hint) = explain::hint(solution) else { return "the board is solved already".into() };
    let after = match hint.remaining() {
        0 => "that solves it".into(),
        1 => "1 press remains after it".into(),
        more => format!("{more} presses remain after it"),
    };
    let doubt = if hint.is_fewest() { "" } else { ", which is not proved the fewest" };
    format!("press {}; {after}{doubt}", puzzle.describe_button(hint.button()))
}

fn write_json(out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> std::io::Result<()> {
    let status = if solution.is_optimal() { "optimal" } else { "feasible" };
    write!(
        out,
        r#"{{"status":"{status}","count":{},"lower_bound":{},"hint":"#,
        solution.count(),
        solution.lower_bound()
    )?;
    let Some(hint) = explain::hint(solution) else { return writeln!(out, r#"null,"remaining":0}}"#) };
    write!(out, r#"{{"button":{}"#, hint.button() + 1)?;
    let buttons = puzzle.rules().button_shape();
    if !matches!(buttons, Shape::List(_)) {
        let (row, column) = buttons.row_and_column(hint.button());
        write!(out, r#","row":{},"column":{}"#, row + 1, column + 1)?;
    }
    if let Some(name) = puzzle.button_name(hint.button()) {
        write!(out, r#","name":{}"#, serde_json::Value::from(name))?;
    }
    writeln!(out, r#"}},"remaining":{}}}"#, hint.remaining())
}
