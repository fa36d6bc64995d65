//! Writes what is found about each board, and the totals.

use std::io::{self, Write};

use fliptile::tasks::{CheckReport, Verdict};
use fliptile::{Puzzle, format};
use serde::Serialize;

use crate::common::draw::{self, Marks};
use crate::common::exit::{self, Status};
use crate::common::flags::TextOrJson;
use crate::common::output::{self, Stdout};

#[derive(Serialize)]
struct Line<'a> {
    /// From 1.
    board: u64,
    #[serde(flatten)]
    finding: &'a CheckReport<'a>,
}

pub struct Report {
    out: Stdout,
    format: TextOrJson,
    has_answers: bool,
    /// Each word that opens a line, with how many it has opened. The first two are always in the totals.
    totals: Vec<(&'static str, u64)>,
}

impl Report {
    pub fn new(format: TextOrJson, has_answers: bool) -> Self {
        let words = if has_answers { ["valid", "wrong"] } else { ["solvable", "impossible"] };
        Self { out: output::stdout(), format, has_answers, totals: words.map(|word| (word, 0)).into() }
    }

    /// How many have been reported.
    pub fn boards(&self) -> u64 {
        self.totals.iter().map(|&(_, count)| count).sum()
    }

    pub fn has_all_passed(&self) -> bool {
        self.totals[0].1 == self.boards()
    }

    pub fn write(
        &mut self,
        puzzle: &Puzzle,
        finding: &CheckReport,
        is_several: bool,
    ) -> fliptile::Result<()> {
        let (status, word) = match (finding.passed, self.has_answers) {
            (true, true) => (Status::Done, "valid"),
            (true, false) => (Status::Done, "solvable"),
            _ if finding.is_undecided() => (Status::Unproved, "unproved"),
            _ if finding.verdict == Verdict::Impossible => (Status::Negative, "impossible"),
            _ => (Status::Negative, "wrong"),
        };
        exit::reach(status);
        match self.totals.iter_mut().find(|(known, _)| *known == word) {
            Some((_, count)) => *count += 1,
            None => self.totals.push((word, 1)),
        }
        match self.format {
            TextOrJson::Text => self.write_text(puzzle, finding, word, is_several)?,
            TextOrJson::Json => {
                let line = Line { board: self.boards(), finding };
                format::write_report(&mut self.out, &line)?;
            }
        }
        Ok(output::flush_if_due()?)
    }

    fn write_text(
        &mut self,
        puzzle: &Puzzle,
        finding: &CheckReport,
        word: &str,
        is_several: bool,
    ) -> io::Result<()> {
        let board = self.boards();
        match puzzle.name() {
            Some(name) => write!(self.out, "board {board} ({name}): ")?,
            None if is_several => write!(self.out, "board {board}: ")?,
            None => {}
        }
        writeln!(self.out, "{word}: {}", finding.message)?;
        match &finding.leftover {
            Some(left) if output::is_terminal() => {
                draw::board(&mut self.out, puzzle, left.board(), Marks::None)
            }
            _ => Ok(()),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        if let (TextOrJson::Text, boards @ 2..) = (self.format, self.boards()) {
            let totals: Vec<_> = self.totals.iter().map(|(word, count)| format!("{count} {word}")).collect();
            writeln!(self.out, "{boards} boards: {}", totals.join(", "))?;
        }
        self.out.flush()
    }
}
