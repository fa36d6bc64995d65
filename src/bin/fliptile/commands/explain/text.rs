//! The explanation on a terminal.

use std::io::{self, Write};

use fliptile::Puzzle;
use fliptile::explain::Edge;
use fliptile::tasks::words::times;
use fliptile::tasks::{ExplainReport, Explained, Impossible, Lesson};

use crate::common::draw::{self, Marks};
use crate::common::words::{paragraph, spaced};

pub fn write(out: &mut dyn Write, puzzle: &Puzzle, report: &ExplainReport) -> io::Result<()> {
    match report {
        ExplainReport::Explained(report) if report.count == 0 => {
            writeln!(out, "The board is at its goal already.")
        }
        ExplainReport::Explained(report) => walk_through(out, puzzle, report),
        ExplainReport::Impossible(report) => refute(out, puzzle, report),
    }
}

fn refute(out: &mut dyn Write, puzzle: &Puzzle, report: &Impossible) -> io::Result<()> {
    let marks = Marks::of_obstruction(&report.obstruction);
    headline(out, "Impossible", draw::legend(puzzle, marks))?;
    writeln!(out)?;
    draw::board(out, puzzle, puzzle.board(), marks)?;
    report.reason.iter().try_for_each(|reason| new_paragraph(out, reason))
}

fn headline(out: &mut dyn Write, text: &str, legend: Option<String>) -> io::Result<()> {
    writeln!(out, "{text}.")?;
    legend.into_iter().try_for_each(|legend| writeln!(out, "Key: {legend}"))
}

fn new_paragraph(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out)?;
    paragraph(out, text)
}

fn walk_through(out: &mut dyn Write, puzzle: &Puzzle, report: &Explained) -> io::Result<()> {
    let legend = draw::legend(puzzle, Marks::Presses(&report.presses));
    headline(out, &report.summary, legend.clone())?;
    report.method.iter().try_for_each(|method| new_paragraph(out, method))?;
    if let (Some(lesson), Some(from)) = (&report.lesson, report.from) {
        teach(out, puzzle, lesson, from)?;
    }
    let mut board = puzzle.board().clone();
    for (step, played) in report.steps.iter().zip(report.steps.played()) {
        new_paragraph(out, &step.text)?;
        // A list of cells has nowhere to mark a press.
        let marks = if legend.is_some() { Marks::Presses(played.presses()) } else { Marks::None };
        draw::board(out, puzzle, &board, marks)?;
        board = played.board().clone();
    }
    writeln!(out, "\nSolved:")?;
    draw::board(out, puzzle, &board, Marks::None)
}

fn teach(out: &mut dyn Write, puzzle: &Puzzle, lesson: &Lesson, from: Edge) -> io::Result<()> {
    new_paragraph(out, &lesson.trial_text)?;
    draw::board(out, puzzle, puzzle.board(), Marks::Presses(&lesson.trial))?;
    if let (Some(leaves), Some(effects)) = (&lesson.leaves_text, &lesson.effects_text) {
        new_paragraph(out, leaves)?;
        draw::board(out, puzzle, &lesson.board.cells, Marks::None)?;
        new_paragraph(out, effects)?;
        effects_table(out, lesson, from, puzzle.rules().states())?;
    }
    new_paragraph(out, &lesson.conclusion)
}

/// A row for each button of the first line, and one for what they must add up to.
fn effects_table(out: &mut dyn Write, lesson: &Lesson, from: Edge, states: u8) -> io::Result<()> {
    let cells = |changes: &[u8]| match states {
        2 => spaced(&Vec::from_iter(changes.iter().map(|&change| ['.', 'x'][usize::from(change)])), 1),
        _ => spaced(changes, (states - 1).to_string().len()),
    };
    for ((effect, &presses), number) in lesson.effects.iter().zip(&lesson.chosen).zip(1..) {
        let remark = if presses == 0 { String::new() } else { format!("   <- press{}", times(presses)) };
        writeln!(out, "  {:10}  {}{remark}", format!("{} {number}", from.nouns().1), cells(effect))?;
    }
    writeln!(out, "  {:10}  {}", "needed", cells(&lesson.needed))
}
