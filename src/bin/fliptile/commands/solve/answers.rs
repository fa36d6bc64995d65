//! Writes each answer as soon as it is found.

use std::io::Write;

use fliptile::{Outcome, Puzzle};

use super::report::{self, Report};
use crate::common::destination::{Destination, Writer};
use crate::common::exit::{self, Failure, Status};
use crate::common::output::{self, note};
use crate::common::words::counted;

pub struct Answers<'a> {
    destination: &'a Destination,
    out: Writer<'a>,
    report: Report,
    is_hint: bool,
    written: u64,
    impossible: u64,
    /// What the first answer comes to, for a person who sees only that a file was written.
    summary: Option<String>,
}

impl<'a> Answers<'a> {
    pub fn new(destination: &'a Destination, report: Report, is_hint: bool) -> Self {
        let out = destination.writer();
        Self { destination, out, report, is_hint, written: 0, impossible: 0, summary: None }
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
            self.summary = Some(report::summary(outcome));
        }
        if self.written > 0 && self.report.has_blank_lines() {
            writeln!(self.out)?;
        }
        self.written += 1;
        self.report.write(&mut self.out, puzzle, outcome, self.is_hint)?;
        Ok(self.out.end_answer()?)
    }

    /// Puts a file in its place.
    pub fn finish(self, boards: u64) -> Result<(), Failure> {
        let Self { destination, written, impossible, .. } = self;
        if self.report == Report::Pbm && impossible > 0 {
            note(format_args!(
                "a board is impossible and has no presses to picture, so {destination} was not written"
            ));
            return Ok(());
        }
        self.out.finish()?;
        if output::is_terminal() && !destination.is_stdout() {
            let summary = match self.summary {
                Some(summary) if written == 1 => summary,
                _ if written > boards => counted(written - impossible, "solution"),
                _ => format!("{} solvable, {impossible} impossible", boards - impossible),
            };
            note(format_args!("wrote {destination}: {summary}"));
        }
        Ok(())
    }
}
