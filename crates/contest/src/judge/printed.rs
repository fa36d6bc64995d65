//! Reads a contestant's output as strictly as a judge does: only the white space is free.

use super::dialect::{Dialect, Reply};
use super::tokens::quoted;
use crate::puzzle::{Shape, ShapeExt};

/// What an output says of one case.
pub(super) enum Claim {
    Impossible,
    /// Of presses, or of solutions.
    Number(u64),
    /// How many times each button is pressed.
    Presses(Vec<u8>),
}

/// The error is why the output is malformed.
type Parsed<T> = Result<T, String>;

pub(super) fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

pub(super) struct Printed<'a> {
    dialect: &'a Dialect,
    /// What is not yet read. It never starts with white space.
    rest: &'a [u8],
}

impl<'a> Printed<'a> {
    pub fn new(dialect: &'a Dialect, output: &'a [u8]) -> Self {
        Self { dialect, rest: output.trim_ascii_start() }
    }

    /// Reads the answer to a case of this shape, which follows its label.
    pub fn answer(&mut self, label: &[u8], shape: Shape, is_last: bool) -> Parsed<Claim> {
        split(label).try_for_each(|word| self.exactly(word))?;
        let claim = self.claim(shape)?;
        match self.peek() {
            Some(extra) if is_last => Err(format!("{} follows the end of the answer", quoted(extra))),
            _ => Ok(claim),
        }
    }

    fn claim(&mut self, shape: Shape) -> Parsed<Claim> {
        if let (Some(phrase), Some(next)) = (self.dialect.impossible, self.peek()) {
            // A misspelling is better told how to spell than that a number was wanted.
            let start = &phrase.as_bytes()[..phrase.len().min(3)];
            if next.get(..start.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(start)) {
                split(phrase.as_bytes()).try_for_each(|word| self.exactly(word))?;
                return Ok(Claim::Impossible);
            }
        }
        let (rows, columns) = shape.extent();
        let mut times = vec![0u8; shape.places()];
        let mut press = |button: usize| times[button] = times[button].saturating_add(1);
        match self.dialect.reply {
            Reply::Fewest | Reply::FewestForCounters | Reply::Solutions => {
                return self.number("a count", 0, u64::MAX).map(Claim::Number);
            }
            Reply::Grid => {
                for button in 0..shape.places() {
                    if self.number(&format!("0 or 1 for {}", shape.describe(button)), 0, 1)? == 1 {
                        press(button);
                    }
                }
            }
            Reply::Places => {
                for _ in 0..self.number("a count of presses", 0, u8::MAX.into())? {
                    let row = self.number(&format!("a row from 1 to {rows}"), 1, rows as u64)?;
                    let column = self.number(&format!("a column from 1 to {columns}"), 1, columns as u64)?;
                    press((row as usize - 1) * columns + column as usize - 1);
                }
            }
            Reply::Buttons => {
                let (mut least, most) = (1, shape.places() as u64);
                while self.peek().is_some() {
                    least =
                        self.number(&format!("a move from {least} to {most} (they ascend)"), least, most)?;
                    press(least as usize - 1);
                }
            }
        }
        Ok(Claim::Presses(times))
    }

    fn peek(&self) -> Option<&'a [u8]> {
        split(self.rest).next()
    }

    /// Takes the next token, if `read` makes sense of it.
    fn take<T>(&mut self, wanted: &str, read: impl FnOnce(&[u8]) -> Option<T>) -> Parsed<T> {
        let token = self.peek().ok_or_else(|| format!("expected {wanted}, but the output ends"))?;
        self.rest = self.rest[token.len()..].trim_ascii_start();
        read(token).ok_or_else(|| format!("expected {wanted}, but found {}", quoted(token)))
    }

    fn exactly(&mut self, word: &[u8]) -> Parsed<()> {
        self.take(&quoted(word), |token| (token == word).then_some(()))
    }

    /// A judge compares text, so `+1` and `01` are not 1.
    fn number(&mut self, wanted: &str, least: u64, most: u64) -> Parsed<u64> {
        self.take(wanted, |token| {
            let number: u64 = str::from_utf8(token).ok()?.parse().ok()?;
            ((least..=most).contains(&number) && number.to_string().as_bytes() == token).then_some(number)
        })
    }
}
