//! Writes each answer as soon as it is found.

use std::io::Write;

use fliptile::{Outcome, Puzzle};

use super::report::{self, Format, Report};
use super::sheet::Drawings;
use crate::common::destination::{Destination, Writer};
use crate::common::exit::{self, Failure, Status};
use crate::common::output::{self, note};
use crate::common::unknown;
use crate::common::words::counted;

pub struct Answers<'a> {
    destination: &'a Destination,
    out: Writer<'a>,
    report: Report,
    /// Whether a format was asked for by name.
    is_named: bool,
    is_hint: bool,
    written: u64,
    impossible: u64,
    unknown: u64,
    /// What the first answer comes to, for a person who sees only that a file was written.
    summary: Option<String>,
    drawings: Drawings,
}

impl<'a> Answers<'a> {
    pub fn new(destination: &'a Destination, report: Report, is_named: bool, is_hint: bool) -> Self {
        let out = destination.writer();
        Self {
            destination,
            out,
            report,
            is_named,
            is_hint,
            written: 0,
            impossible: 0,
            unknown: 0,
            summary: None,
            drawings: Drawings::None,
        }
    }

    pub fn report(&self) -> Report {
        self.report
    }

    pub fn write(&mut self, puzzle: &Puzzle, outcome: &Outcome) -> Result<(), Failure> {
        if outcome.solution().is_none() {
            exit::reach(Status::Negative);
            self.impossible += 1;
        }
        if self.written == 0 && !self.is_hint {
            self.summary = Some(report::summary(puzzle, outcome));
        }
        self.start()?;
        let report = match self.report {
            Report::Svg => return Ok(self.drawings.add(puzzle, Some(outcome))?),
            Report::Text(Format::Grid) if puzzle.rules().is_ordered() && !self.is_named && !self.is_hint => {
                Report::Text(Format::Moves)
            }
            report => report,
        };
        report.write(&mut self.out, puzzle, outcome, self.is_hint)?;
        Ok(self.out.end_answer()?)
    }

    /// For a search that was stopped with only a lower bound.
    pub fn write_unknown(&mut self, puzzle: &Puzzle, lower_bound: u64) -> Result<(), Failure> {
        self.unknown += 1;
        self.start()?;
        if self.report == Report::Svg {
            self.drawings.add(puzzle, None)?;
        } else if !self.report.is_picture() {
            unknown::write(&mut self.out, lower_bound, self.report == Report::Text(Format::Json))?;
        }
        Ok(self.out.end_answer()?)
    }

    fn start(&mut self) -> Result<(), Failure> {
        if self.written > 0 && self.report.has_blank_lines() {
            writeln!(self.out)?;
        }
        self.written += 1;
        Ok(())
    }

    /// Puts a file in its place.
    pub fn finish(mut self, boards: u64) -> Result<(), Failure> {
        let Self { destination, written, impossible, unknown, .. } = self;
        if self.report.is_picture() && unknown > 0 && !matches!(self.drawings, Drawings::Several(..)) {
            note(format_args!("there are no moves to picture, so {destination} was not written"));
            return Ok(());
        }
        if self.report == Report::Pbm && impossible > 0 {
            note(format_args!(
                "a board is impossible and has no presses to picture, so {destination} was not written"
            ));
            return Ok(());
        }
        self.drawings.write(&mut self.out)?;
        self.out.finish()?;
        if output::is_terminal() && !destination.is_stdout() {
            let summary = match self.summary {
                Some(summary) if written == 1 => summary,
                _ if written > boards => counted(written - impossible, "solution"),
                _ if unknown > 0 => {
                    format!(
                        "{} solvable, {impossible} impossible, {unknown} unknown",
                        boards - impossible - unknown
                    )
                }
                _ => format!("{} solvable, {impossible} impossible", boards - impossible),
            };
            note(format_args!("wrote {destination}: {summary}"));
        }
        Ok(())
    }
}
