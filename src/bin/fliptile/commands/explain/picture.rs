//! The explanation as a sheet of boards.

use std::io::Write;
use std::path::Path;

use fliptile::explain::{self, Edge};
use fliptile::format::{self, Sheet};
use fliptile::{Outcome, Puzzle};

use super::lesson::Lesson;
use super::lines;
use crate::common::destination::Destination;
use crate::common::exit::Failure;
use crate::common::{escape, words};

pub fn destination(path: &Path) -> Result<Destination, Failure> {
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return Err(Failure::new(format!(
            "the steps are drawn as SVG, so they cannot go in {}",
            escape::path(path)
        ))
        .with_help("end the name with .svg; for text, leave out --output and redirect with >"));
    }
    Destination::new(path)
}

/// Refuses, before any search, what cannot be drawn.
pub fn admit(puzzles: &[Puzzle]) -> Result<(), Failure> {
    match puzzles {
        [puzzle] => format::check_svg_size(puzzle).map_err(|error| Failure::new(error.message())),
        _ => Err(Failure::new(format!("a picture explains one board, but there are {}", puzzles.len()))),
    }
}

pub fn write(out: &mut dyn Write, puzzle: &Puzzle, outcome: &Outcome, from: Edge) -> fliptile::Result<()> {
    let Some(solution) = outcome.solution() else { return format::write_svg(out, puzzle, outcome) };
    let mut sheet = Sheet::new(&words::length(solution));
    if let Some(lesson) = Lesson::new(puzzle, solution, from)? {
        sheet.add(&format!("Trial: skip {}", lesson.first_line()), puzzle, Some(lesson.trial.presses()))?;
        sheet.add("What the trial leaves", &puzzle.with_board(lesson.trial.board().clone())?, None)?;
    }
    let mut now = puzzle.clone();
    for (step, number) in explain::steps(puzzle.rules(), puzzle.board(), solution.presses(), from)?.zip(1..) {
        let line = step.line().map(|line| format!(": {} {}", lines::nouns(from).0, line + 1));
        sheet.add(&format!("Step {number}{}", line.unwrap_or_default()), &now, Some(step.presses()))?;
        now = now.with_board(step.board().clone())?;
    }
    sheet.add("Solved", &now, None)?;
    sheet.write_svg(out)
}
