//! An input for a contestant's program, with the output that it should give.

use std::fmt;
use std::io::Write;

use super::answer::answer_all;
use super::case::Case;
use super::dialect::{DIGITS, Dialect, Framing, Layout, Size};
use super::tokens::Tokens;
use super::{machine, rows};
use crate::error::Result;
use crate::limits;
use crate::puzzle::{BoardExt, Goal, ShapeExt};

/// One input within a problem's limits, and the right output. [`Problem::tests`](super::Problem::tests) makes them.
///
/// It displays as its size, such as `3 x 5` or `2 cases: 4 x 4, 7 x 7`.
#[derive(Clone, Debug)]
pub struct Test {
    pub(super) dialect: &'static Dialect,
    pub(super) cases: Vec<Case>,
    input: String,
    expected: String,
}

impl Test {
    pub(super) fn new(dialect: &'static Dialect, cases: Vec<Case>) -> Result<Self> {
        let (input, mut expected) = (dialect.write_input(&cases)?, Vec::new());
        answer_all(dialect, Tokens::new(&mut &input[..])?, &mut expected)?;
        let [input, expected] = [input, expected].map(|text| String::from_utf8_lossy(&text).into_owned());
        Ok(Self { dialect, cases, input, expected })
    }

    /// What the program reads.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// What the program should print.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// A program that has printed more bytes than this is flooding its output, and may be stopped.
    pub fn output_limit(&self) -> u64 {
        limits::STRESS_OUTPUT_BYTES
    }

    /// Orders tests from small to large: by cells, then cases, then all else that they hold.
    pub(super) fn bulk(&self) -> (usize, usize, u64) {
        let lit = |case: &Case| match &case.goal {
            Goal::Board(goal) => case.board.place_values().sum() + goal.place_values().sum(),
            _ => case.board.place_values().sum(),
        };
        let cells = self.cases.iter().map(|case| case.board.shape().places()).sum();
        let rest = |case: &Case| {
            let counters: u64 = case.counters.iter().map(|&counter| u64::from(counter)).sum();
            (case.links.len() + case.name_length) as u64 + lit(case) + counters
        };
        (cells, self.cases.len(), self.cases.iter().map(rest).sum())
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |case: &Case| match self.dialect.layout {
            Layout::Edges { .. } | Layout::Switches { .. } | Layout::Machine => {
                format!("N = {}", case.board.shape().places())
            }
            Layout::Grid { .. } | Layout::Clocks => case.board.shape().to_string(),
        };
        if self.cases.len() > 1 {
            write!(f, "{} cases: ", self.cases.len())?;
        }
        const SHOWN: usize = 3;
        f.write_str(&self.cases.iter().take(SHOWN).map(size).collect::<Vec<_>>().join(", "))?;
        f.write_str(if self.cases.len() > SHOWN { " and more" } else { "" })
    }
}

impl Dialect {
    fn write_input(&self, cases: &[Case]) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        if matches!(self.framing, Framing::Counted | Framing::Numbered) {
            writeln!(text, "{}", cases.len())?;
        }
        for (index, case) in cases.iter().enumerate() {
            if self.framing == Framing::Named {
                writeln!(text, "{}", case.name(index))?;
            }
            self.write_case(&mut text, case)?;
        }
        if self.framing == Framing::Named {
            writeln!(text, "end")?;
        }
        Ok(text)
    }

    fn write_case(&self, text: &mut Vec<u8>, case: &Case) -> Result<()> {
        let (rows, columns) = case.board.shape().extent();
        let links: String =
            case.links.iter().map(|(from, to)| format!("{} {}\n", from + 1, to + 1)).collect();
        match self.layout {
            Layout::Grid { size, alphabet, .. } => {
                match size {
                    Size::Fixed { .. } => {}
                    Size::Square { .. } => writeln!(text, "{rows}")?,
                    Size::RowsAndColumns { .. } => writeln!(text, "{rows} {columns}")?,
                }
                rows::write(text, case.board.place_values(), alphabet);
            }
            Layout::Edges { .. } => write!(text, "{columns} {}\n{links}", case.links.len())?,
            Layout::Switches { .. } => {
                writeln!(text, "{columns}\n{}", case.board)?;
                if let Goal::Board(goal) = &case.goal {
                    rows::write(text, goal.place_values(), DIGITS);
                }
                writeln!(text, "{links}0 0")?;
            }
            Layout::Clocks => writeln!(text, "{}", case.board)?,
            Layout::Machine => machine::write(text, &case.board, &case.links, &case.counters)?,
        }
        Ok(())
    }
}
