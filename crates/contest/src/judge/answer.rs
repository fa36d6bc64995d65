//! Answers a whole input: goes through its cases, asks the solver, and writes the replies.

use std::io::Write;

use fliptile_engine::ordered::counters;

use super::case::Case;
use super::dialect::{DIGITS, Dialect, Framing, Layout, Reply};
use super::tokens::{self, Tokens};
use super::{machine, rows};
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::puzzle::BoardExt;
use crate::solver::{Budget, Outcome, Solution, Solver};

/// Bytes of answers that are gathered before they are written.
const BATCH: usize = 64 << 10;
/// A case of more cells than this may take long, so the answers before it do not wait for it.
const QUICK_CELLS: usize = 1024;

pub(super) fn answer_all(dialect: &'static Dialect, tokens: Tokens, output: &mut dyn Write) -> Result<()> {
    let mut session = Session { tokens, answerer: Answerer::new(dialect), text: Vec::new(), output };
    let ending = session.run();
    // The answers before a fault are still due.
    let written = session.flush();
    ending.and(written)
}

struct Session<'a, 'b> {
    tokens: Tokens<'a>,
    answerer: Answerer,
    /// Whole answers that are not yet written.
    text: Vec<u8>,
    output: &'b mut dyn Write,
}

impl Session<'_, '_> {
    fn run(&mut self) -> Result<()> {
        let framing = self.answerer.dialect.framing;
        let promised = match framing {
            Framing::Counted | Framing::Numbered => Some(self.tokens.size("cases", 0, usize::MAX as u64)?),
            Framing::Single | Framing::Named => None,
            Framing::Summed => return self.sum(),
        };
        for number in 1..=promised.unwrap_or(usize::MAX) {
            let answered = self.next_case(number);
            if !answered.map_err(|error| tokens::in_case(error, number, self.tokens.last_line()))? {
                return Ok(());
            }
        }
        if self.tokens.skip_blanks()? {
            let extra = tokens::quoted(self.tokens.word("more")?);
            let count = promised.unwrap_or_default();
            let message = format!("the number of cases is given as {count}, but {extra} follows the last");
            return Err(self.tokens.locate(Error::invalid(message)));
        }
        Ok(())
    }

    /// Answers all the cases with one number.
    fn sum(&mut self) -> Result<()> {
        let mut total = 0u128;
        for number in 1.. {
            let case = self.answerer.dialect.read_case(&mut self.tokens);
            let fewest = case.and_then(|case| self.answerer.fewest(&case));
            total +=
                u128::from(fewest.map_err(|error| tokens::in_case(error, number, self.tokens.last_line()))?);
            if !self.tokens.skip_blanks()? {
                break;
            }
        }
        Ok(writeln!(self.text, "{total}")?)
    }

    /// Answers a case, unless the input is over.
    fn next_case(&mut self, number: usize) -> Result<bool> {
        let dialect = self.answerer.dialect;
        let mut name = Vec::new();
        match dialect.framing {
            Framing::Single if number > 1 && !self.tokens.skip_blanks()? => return Ok(false),
            Framing::Named => match self.tokens.word("a name, or the closing \"end\"")? {
                b"end" => return Ok(false),
                word => name.extend(word),
            },
            _ => {}
        }
        let case = dialect.read_case(&mut self.tokens)?;
        if case.board.shape().places() > QUICK_CELLS || !case.links.is_empty() {
            self.flush()?;
        }
        // The outcome is large, and is not moved out of its result.
        match &self.answerer.solve(&case) {
            Ok(outcome) => {
                dialect.write_label(&mut self.text, number, &name)?;
                dialect.write_reply(&mut self.text, outcome)?;
            }
            Err(error) => return Err(error.clone()),
        }
        // Someone who types a case wants its answer before typing the next.
        if self.text.len() >= BATCH || self.tokens.ahead().iter().all(u8::is_ascii_whitespace) {
            self.flush()?;
        }
        Ok(true)
    }

    fn flush(&mut self) -> Result<()> {
        let written = self.output.write_all(&self.text);
        self.text.clear();
        Ok(written.and_then(|()| self.output.flush())?)
    }
}

/// Solves cases exactly, keeping its solver for as long as the rules stay the same.
pub(super) struct Answerer {
    dialect: &'static Dialect,
    budget: Budget,
    solver: Option<Solver>,
}

impl Answerer {
    pub fn new(dialect: &'static Dialect) -> Self {
        // Counting solutions needs no search for the best of them.
        let budget = if dialect.reply == Reply::Solutions { Budget::any() } else { Budget::unlimited() };
        Self { dialect, budget, solver: None }
    }

    pub fn solve(&mut self, case: &Case) -> Result<Outcome> {
        let (dialect, shape) = (self.dialect, case.board.shape());
        let shape_fixes_rules = matches!(dialect.layout, Layout::Grid { .. } | Layout::Clocks);
        let solver = match &mut self.solver {
            Some(solver) if shape_fixes_rules && solver.rules().shape() == shape => solver,
            slot => slot.insert(Solver::new(&dialect.rules(shape, &case.links)?)),
        };
        let outcome = solver.solve(&case.board, &case.goal, &self.budget);
        match &outcome {
            Ok(Outcome::Solved(solution)) if !solution.is_optimal() && dialect.reply != Reply::Solutions => {
                Err(Error::too_large("there are too many solutions to prove which is the best")
                    .with_help("`fliptile solve` prints a valid solution, and a bound on the fewest presses"))
            }
            Ok(Outcome::Impossible(_)) if matches!(dialect.layout, Layout::Machine) => {
                Err(Error::invalid("no presses of these buttons give these lights"))
            }
            Ok(Outcome::Impossible(_)) if dialect.impossible.is_none() => {
                Err(Error::new(ErrorKind::Internal, "no solution was found, though every case has one"))
            }
            _ => outcome,
        }
    }

    /// The fewest presses for a machine. One that has no solution is bad input.
    pub fn fewest(&mut self, case: &Case) -> Result<u64> {
        let fewest = if self.dialect.reply == Reply::FewestForCounters {
            let mask = |lights: Vec<usize>| lights.iter().fold(0, |mask, light| mask | 1 << light);
            let buttons = Vec::from_iter(machine::buttons(&case.links).map(mask));
            counters::fewest_presses(&buttons, &case.counters)?
        } else {
            self.solve(case)?.solution().map(Solution::count)
        };
        fewest.ok_or_else(|| Error::invalid("no presses of these buttons give these counters"))
    }
}

impl Dialect {
    /// Writes what stands before the reply to a case, numbered from 1.
    pub fn write_label(&self, text: &mut Vec<u8>, number: usize, name: &[u8]) -> Result<()> {
        match self.framing {
            Framing::Numbered => writeln!(text, "PUZZLE #{number}")?,
            Framing::Named => text.extend(name.iter().chain(b" ")),
            Framing::Single | Framing::Counted | Framing::Summed => {}
        }
        Ok(())
    }

    pub fn write_reply(&self, text: &mut Vec<u8>, outcome: &Outcome) -> Result<()> {
        let Some(solution) = outcome.solution() else {
            text.extend_from_slice(self.impossible.unwrap_or_default().as_bytes());
            text.push(b'\n');
            return Ok(());
        };
        let presses = solution.presses();
        match self.reply {
            Reply::Grid => rows::write(text, presses.place_values(), DIGITS),
            Reply::Fewest | Reply::FewestForCounters => writeln!(text, "{}", solution.count())?,
            Reply::Solutions => writeln!(text, "{}", solution.solutions())?,
            Reply::Places => {
                writeln!(text, "{}", solution.count())?;
                for (button, _) in presses.signed_buttons() {
                    let (row, column) = presses.shape().row_and_column(button);
                    writeln!(text, "{} {}", row + 1, column + 1)?;
                }
            }
            Reply::Buttons => {
                let repeated = |(button, times): (usize, i32)| vec![(button + 1).to_string(); times as usize];
                writeln!(
                    text,
                    "{}",
                    presses.signed_buttons().flat_map(repeated).collect::<Vec<_>>().join(" ")
                )?;
            }
        }
        Ok(())
    }
}
