//! The explanation as a sheet of boards.

use std::io::Write;
use std::path::Path;

use fliptile::format::{self, Sheet};
use fliptile::tasks::ExplainReport;
use fliptile::{Outcome, Puzzle};

use crate::common::destination::Destination;
use crate::common::escape;
use crate::common::exit::Failure;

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

pub fn write(out: &mut dyn Write, puzzle: &Puzzle, report: &ExplainReport) -> fliptile::Result<()> {
    let report = match report {
        ExplainReport::Explained(report) => report,
        ExplainReport::Impossible(report) => {
            return format::write_svg(
                out,
                puzzle,
                &Outcome::Impossible(report.why.obstruction.clone().into_owned()),
            );
        }
    };
    let (mut sheet, (noun, across)) = (Sheet::new(&report.summary), report.from.unwrap_or_default().nouns());
    if let Some(lesson) = &report.lesson {
        sheet.add(&format!("Trial: skip {noun} {}", lesson.first_line), puzzle, Some(&lesson.trial))?;
        sheet.add("What the trial leaves", &puzzle.with_board(lesson.board.cells.clone())?, None)?;
        let effects = lesson.effects.iter().zip(&lesson.chosen).zip(1..);
        let rows = Vec::from_iter(
            effects.map(|((effect, &presses), number)| (format!("{across} {number}"), &effect[..], presses)),
        );
        let caption = format!("Effects of {noun} {} on {noun} {}", lesson.first_line, lesson.last_line);
        sheet.add_effects(&caption, puzzle.rules().states(), &rows, &lesson.needed, &lesson.conclusion);
    }
    let mut now = puzzle.clone();
    for (step, number) in report.steps.played().zip(1..) {
        let line = step.line().map(|line| format!(": {noun} {}", line + 1));
        sheet.add(&format!("Step {number}{}", line.unwrap_or_default()), &now, Some(step.presses()))?;
        now = now.with_board(step.board().clone())?;
    }
    sheet.add("Solved", &now, None)?;
    sheet.write_svg(out)
}
