//! The checker: judges an output, and the jury's answer too, against the solver, one case at a time.

use std::io::Read;

use super::answer::Answerer;
use super::case::Case;
use super::diagnose::{Diagnosis, Verdict, weigh, weigh_count};
use super::dialect::{Dialect, Framing};
use super::printed::{Claim, Printed, Spacing};
use super::test::Test;
use super::tokens::Tokens;
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::puzzle::Shape;
use crate::solver::Outcome;

/// An output under judgement. It is read no further than its first fault.
struct Judged<'a> {
    dialect: &'static Dialect,
    printed: Printed<'a>,
    /// The fault, or why the output could not be read.
    fault: Option<Result<Diagnosis>>,
    /// The number of the case at fault, from 1.
    case: Option<usize>,
}

impl<'a> Judged<'a> {
    fn new(dialect: &'static Dialect, output: &'a mut dyn Read, spacing: Spacing) -> Self {
        Self { dialect, printed: Printed::new(dialect, output, spacing), fault: None, case: None }
    }

    fn case(&mut self, case: &Case, number: usize, name: &[u8], outcome: &Outcome) -> Result<()> {
        if self.fault.is_none() {
            self.fault = match self.printed.answer(case.board.shape(), number, name) {
                Ok(claim) => weigh(self.dialect, case, &claim, outcome)?.map(Ok),
                Err(error) => Some(malformed(error)),
            };
            self.case = self.fault.is_some().then_some(number);
        }
        Ok(())
    }

    /// Where the answers are summed, one number stands for them all.
    fn sum(&mut self, fewest: u64) {
        self.fault = match self.printed.answer(Shape::List(1), 1, b"") {
            Ok(Claim::Count(count)) => weigh_count(count, fewest).map(Ok),
            Ok(_) => unreachable!("a sum is a count"),
            Err(error) => Some(malformed(error)),
        };
    }

    fn finish(mut self, cases: usize) -> Result<Diagnosis> {
        let Some(fault) = self.fault.or_else(|| self.printed.finish().err().map(malformed)) else {
            return Ok(Diagnosis::new(Verdict::Accepted, "the output is right"));
        };
        match self.case.filter(|_| cases > 1) {
            Some(case) => Ok(fault?.in_case(case, cases)),
            None => fault,
        }
    }
}

fn malformed(error: Error) -> Result<Diagnosis> {
    match error.kind() {
        ErrorKind::Io => Err(error),
        _ => Ok(Diagnosis::new(Verdict::Malformed, error.to_string())),
    }
}

/// Shows every case of the input to each of the outputs, and returns how many there were.
fn judge_all(dialect: &'static Dialect, input: &mut dyn Read, outputs: &mut [&mut Judged]) -> Result<usize> {
    let (mut answerer, mut cases, mut sum) = (Answerer::new(dialect), 0, 0u64);
    dialect.for_each_case(Tokens::new(input)?, |case, place| {
        cases = place.number;
        if dialect.framing == Framing::Summed {
            let more = sum.checked_add(answerer.fewest(case)?);
            sum = more.ok_or_else(|| Error::too_large("the sum of the presses has more than 64 bits"))?;
            return Ok(());
        }
        let outcome = answerer.solve(case)?;
        outputs.iter_mut().try_for_each(|output| output.case(case, place.number, place.name, &outcome))
    })?;
    if dialect.framing == Framing::Summed {
        outputs.iter_mut().for_each(|output| output.sum(sum));
    }
    Ok(cases)
}

pub(super) fn check<'a>(
    dialect: &'static Dialect,
    input: &mut dyn Read,
    output: &'a mut dyn Read,
    answer: Option<&'a mut dyn Read>,
) -> Result<Diagnosis> {
    let mut output = Judged::new(dialect, output, Spacing::Strict);
    let mut answer = answer.map(|answer| Judged::new(dialect, answer, Spacing::Strict));
    let mut both = Vec::from_iter(answer.iter_mut().chain([&mut output]));
    let cases = judge_all(dialect, input, &mut both).map_err(|error| blame("the jury's input", &error))?;
    match answer.map(|answer| answer.finish(cases)) {
        Some(Err(error)) => Err(blame("the jury's answer", &error)),
        Some(Ok(found)) if found.verdict() != Verdict::Accepted => {
            Err(Error::invalid(format!("the jury's answer: {}", found.message())))
        }
        _ => output.finish(cases).map_err(|error| blame("the output", &error)),
    }
}

/// With three files about, a line's number must follow the name of its file.
fn blame(file: &str, error: &Error) -> Error {
    Error::new(error.kind(), format!("{file}: {error}"))
}

impl Test {
    /// Judges what a program printed, token by token. The first wrong case decides.
    ///
    /// ```
    /// use fliptile::judge::{Problem, Verdict};
    ///
    /// let test = &"flip".parse::<Problem>()?.tests(7, 1)?[0];
    /// assert_eq!(test.diagnose(test.expected().as_bytes())?.verdict(), Verdict::Accepted);
    /// assert_eq!(test.diagnose(b"999\n")?.verdict(), Verdict::NotFewest);
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only if the solver fails on a case within the problem's limits, which would be a bug.
    pub fn diagnose(&self, output: &[u8]) -> Result<Diagnosis> {
        let (mut once, mut again) = (output, output);
        let mut free = Judged::new(self.dialect, &mut once, Spacing::Free);
        let mut strict = Judged::new(self.dialect, &mut again, Spacing::Strict);
        let cases = judge_all(self.dialect, &mut self.input().as_bytes(), &mut [&mut free, &mut strict])?;
        let (found, strictly) = (free.finish(cases)?, strict.finish(cases)?);
        Ok(if found.verdict() != Verdict::Accepted {
            found
        } else if !tokens_of(output).eq(tokens_of(self.expected().as_bytes())) {
            found.with_help("the presses are not in reading order, which some judges ask for")
        } else if strictly.verdict() != Verdict::Accepted {
            found.with_help(format!("a judge that minds white space would say {}", strictly.message()))
        } else {
            found
        })
    }
}

fn tokens_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
