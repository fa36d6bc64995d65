//! Answers a whole input: goes through its cases, asks the solver, and writes the replies.

use std::io::Write;

use fliptile_engine::ordered::counters;

use super::case::Case;
use super::dialect::{DIGITS, Dialect, Framing, Layout, Reply};
use super::input::Place;
use super::tokens::Tokens;
use super::{machine, rows};
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::puzzle::BoardExt;
use crate::solver::{Budget, Outcome, Solution, Solver};

/// Bytes of answers that are gathered before they are written.
const BATCH: usize = 64 << 10;
/// A case of more cells than this may take long, so the answers before it do not wait for it.
const QUICK_CELLS: usize = 1024;

pub(super) fn answer_all(dialect: &'static Dialect, tokens: Tokens, output: &mut dyn Write) -> Result<()> {
    let mut session = Session { answerer: Answerer::new(dialect), text: Vec::new(), output };
    let ending = match dialect.framing {
        Framing::Summed => session.sum(tokens),
        _ => dialect.for_each_case(tokens, |case, place| session.answer(case, place)),
    };
    // The answers before a fault are still due.
    let written = session.flush();
    ending.and(written)
}

struct Session<'a> {
    answerer: Answerer,
    /// Whole answers that are not yet written.
    text: Vec<u8>,
    output: &'a mut dyn Write,
}

impl Session<'_> {
    /// Answers all the cases with one number.
    fn sum(&mut self, tokens: Tokens) -> Result<()> {
        let mut total = 0u128;
        self.answerer.dialect.for_each_case(tokens, |case, _| {
            total += u128::from(self.answerer.fewest(case)?);
            Ok(())
        })?;
        Ok(writeln!(self.text, "{total}")?)
    }

    fn answer(&mut self, case: &Case, place: Place) -> Result<()> {
        let dialect = self.answerer.dialect;
        if case.board.shape().places() > QUICK_CELLS || !case.links.is_empty() {
            self.flush()?;
        }
        // The outcome is large, and is not moved out of its result.
        match &self.answerer.solve(case) {
            Ok(outcome) => {
                dialect.write_label(&mut self.text, place.number, place.name)?;
                dialect.write_reply(&mut self.text, outcome)?;
            }
            Err(error) => return Err(error.clone()),
        }
        // Someone who types a case wants its answer before typing the next.
        if self.text.len() >= BATCH || place.ahead.iter().all(u8::is_ascii_whitespace) {
            self.flush()?;
        }
        Ok(())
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
    fn write_label(&self, text: &mut Vec<u8>, number: usize, name: &[u8]) -> Result<()> {
        match self.framing {
            Framing::Numbered => writeln!(text, "PUZZLE #{number}")?,
            Framing::Named => text.extend(name.iter().chain(b" ")),
            Framing::Single | Framing::Counted | Framing::Summed => {}
        }
        Ok(())
    }

    fn write_reply(&self, text: &mut Vec<u8>, outcome: &Outcome) -> Result<()> {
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
