//! The explanation on a terminal.

use std::io::{self, Write};

use fliptile::Puzzle;
use fliptile::explain::Edge;
use fliptile::tasks::words::times;
use fliptile::tasks::{ExplainReport, Explained, FirstRows, Impossible, Lesson, Listed};
use unicode_width::UnicodeWidthStr;

use crate::common::draw::{self, Marks};
use crate::common::words::{paragraph, spaced};

pub fn write(out: &mut dyn Write, puzzle: &Puzzle, report: &ExplainReport) -> io::Result<()> {
    match report {
        ExplainReport::Explained(report) if report.first_rows.is_some() => {
            let marks = Marks::Presses(&report.presses);
            headline(out, &report.summary, draw::legend(puzzle, marks))?;
            writeln!(out)?;
            draw::board(out, puzzle, puzzle.board(), marks)?;
            report.first_rows.iter().try_for_each(|table| first_rows(out, puzzle, table))
        }
        ExplainReport::Explained(report) if report.count == 0 => {
            writeln!(out, "The board is at its goal already.")
        }
        ExplainReport::Explained(report) => walk_through(out, puzzle, report),
        ExplainReport::Impossible(report) => {
            refute(out, puzzle, &report.why)?;
            report.first_rows.iter().try_for_each(|table| first_rows(out, puzzle, table))
        }
    }
}

fn refute(out: &mut dyn Write, puzzle: &Puzzle, report: &Impossible) -> io::Result<()> {
    let marks = Marks::of_obstruction(&report.obstruction);
    headline(out, "Impossible", draw::legend(puzzle, marks))?;
    writeln!(out)?;
    draw::board(out, puzzle, puzzle.board(), marks)?;
    report.reason.iter().try_for_each(|reason| new_paragraph(out, reason))
}

fn first_rows(out: &mut dyn Write, puzzle: &Puzzle, table: &FirstRows) -> io::Result<()> {
    new_paragraph(out, &table.text)?;
    let (rules, (line, _)) = (puzzle.rules(), table.from.nouns());
    let presses = table.rows.iter().flat_map(|row| &row.first);
    let press_width = presses.map(|times| times.to_string().len()).max().unwrap_or(1);
    let state = |written: u16| match rules.state_names() {
        Some(names) => names[usize::from(written - u16::from(rules.first_state()))].clone(),
        None if rules.states() == 2 && rules.first_state() == 0 => [".", "#"][usize::from(written)].into(),
        None => written.to_string(),
    };
    let states = (0..rules.states()).map(|one| state(u16::from(one) + u16::from(rules.first_state())));
    let state_width = states.map(|state| state.width()).max().unwrap_or(1);
    let headings =
        ["goal".into(), format!("first {line}"), format!("last {line}"), "presses".into(), "cost".into()];
    let mut lines = vec![(headings, "")];
    lines.extend(table.rows.iter().map(|row| {
        let fields = [
            row.goal.map(|goal| format!("all {}", state(goal))).unwrap_or_default(),
            spaced(&row.first, press_width),
            // Where only those that work are listed, they all leave the goal.
            match table.listed {
                Listed::All => spaced(&Vec::from_iter(row.leaves.iter().copied().map(state)), state_width),
                _ => String::new(),
            },
            row.count.to_string(),
            row.cost.map(|cost| cost.to_string()).unwrap_or_default(),
        ];
        (
            fields,
            if row.wins {
                "works  <- the winner"
            } else if row.works {
                "works"
            } else {
                ""
            },
        )
    }));
    if !table.rows.is_empty() {
        writeln!(out)?;
        columns(out, &lines)?;
    }
    new_paragraph(out, &table.conclusion)
}

/// Lines of fields under their headings, each with a remark. A column with no entries is left out.
fn columns<const N: usize>(out: &mut dyn Write, lines: &[([String; N], &str)]) -> io::Result<()> {
    let widths: [usize; N] =
        std::array::from_fn(|at| lines.iter().map(|(fields, _)| fields[at].width()).max().unwrap_or(0));
    for (fields, remark) in lines {
        let mut text = String::new();
        for at in (0..N).filter(|&at| !lines[1].0[at].is_empty()) {
            text += &format!("  {}{} ", " ".repeat(widths[at] - fields[at].width()), fields[at]);
        }
        writeln!(out, "{}", format!("{text}  {remark}").trim_end())?;
    }
    Ok(())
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
