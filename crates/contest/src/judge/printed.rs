//! Reads a contestant's output, a line at a time, so that an output of any length or content takes little memory.
//!
//! An error of the kind `Io` means that the output could not be read. Any other says why it is malformed.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read};

use super::dialect::{Dialect, Framing, Reply};
use super::tokens::quoted;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Shape, ShapeExt};

/// The most bytes of a line, and of a run of blank lines. A row of the widest grid fits.
const LONGEST: u64 = limits::STRESS_OUTPUT_BYTES;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What an output says of one case.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Claim {
    Impossible,
    /// Of presses.
    Count(u64),
    /// In decimal, since it may have any size.
    Solutions(String),
    /// How many times each button is pressed.
    Presses(Vec<u8>),
}

/// What is asked of the white space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Nothing: only the tokens count.
    Free,
    /// The problem's own lines, with one space between tokens. White space may end a line, and blank lines the output.
    Strict,
}

pub(super) struct Printed<'a> {
    dialect: &'static Dialect,
    spacing: Spacing,
    source: BufReader<&'a mut dyn Read>,
    /// The line in hand, without the white space at its end.
    line: Vec<u8>,
    /// How much of it is taken.
    taken: usize,
    /// Its number, from 1; 0 before the first.
    line_number: usize,
    has_ended: bool,
}

impl<'a> Printed<'a> {
    pub fn new(dialect: &'static Dialect, output: &'a mut dyn Read, spacing: Spacing) -> Self {
        let source = BufReader::new(output);
        Self { dialect, spacing, source, line: Vec::new(), taken: 0, line_number: 0, has_ended: false }
    }

    /// Reads the answer to a case of this shape, number and name.
    pub fn answer(&mut self, shape: Shape, number: usize, name: &[u8]) -> Result<Claim> {
        self.new_line()?;
        match self.dialect.framing {
            Framing::Numbered => {
                self.phrase(&format!("PUZZLE #{number}"))?;
                self.new_line()?;
            }
            Framing::Named => self.take(Quoted(name), |token| is_name(token, name).then_some(()))?,
            Framing::Single | Framing::Counted | Framing::Summed => {}
        }
        let claim = self.claim(shape)?;
        self.end_line()?;
        Ok(claim)
    }

    /// Refuses anything after the last answer.
    pub fn finish(&mut self) -> Result<()> {
        self.spacing = Spacing::Free;
        match self.peek()? {
            [] => Ok(()),
            extra => {
                let message = format!("{} follows the end of the answer", quoted(extra));
                Err(self.malformed(message))
            }
        }
    }

    fn claim(&mut self, shape: Shape) -> Result<Claim> {
        if let Some(phrase) = self.dialect.impossible {
            // A misspelling is better told how to spell than that a number was wanted.
            let start = &phrase.as_bytes()[..phrase.len().min(3)];
            if self.peek()?.get(..start.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(start)) {
                return self.phrase(phrase).map(|()| Claim::Impossible);
            }
        }
        match self.dialect.reply {
            Reply::Fewest | Reply::FewestForCounters => self.number("a count", 0, u64::MAX).map(Claim::Count),
            Reply::Solutions => self.take("a count", |token| Some(Claim::Solutions(decimal(token)?.into()))),
            Reply::Grid => self.grid(shape).map(Claim::Presses),
            Reply::Places => self.places(shape).map(Claim::Presses),
            Reply::Buttons => self.buttons(shape).map(Claim::Presses),
        }
    }

    fn grid(&mut self, shape: Shape) -> Result<Vec<u8>> {
        let ((rows, columns), mut times) = (shape.extent(), Vec::with_capacity(shape.places()));
        for row in 0..rows {
            if row > 0 {
                self.new_line()?;
            }
            if self.taken == 0 && is_plain_row(&self.line, columns) {
                times.extend(self.line.chunks(2).map(|pair| pair[0] - b'0'));
                self.taken = self.line.len();
                continue;
            }
            for _ in 0..columns {
                let wanted = Cell(shape, times.len());
                times.push(self.number(wanted, 0, 1)? as u8);
            }
        }
        Ok(times)
    }

    /// A count, and then a line with the row and the column of each press.
    fn places(&mut self, shape: Shape) -> Result<Vec<u8>> {
        let ((rows, columns), mut times) = (shape.extent(), vec![0; shape.places()]);
        for _ in 0..self.number("a count of presses", 0, u8::MAX.into())? {
            self.new_line()?;
            let row = self.number(format_args!("a row from 1 to {rows}"), 1, rows as u64)?;
            let column = self.number(format_args!("a column from 1 to {columns}"), 1, columns as u64)?;
            times[(row as usize - 1) * columns + column as usize - 1] += 1;
        }
        Ok(times)
    }

    /// The buttons, ascending, with repeats.
    fn buttons(&mut self, shape: Shape) -> Result<Vec<u8>> {
        let (mut times, mut last, most) = (vec![0u8; shape.places()], 1, shape.places() as u64);
        while !self.peek()?.is_empty() {
            last = self.number(format_args!("a move from {last} to {most} (they ascend)"), last, most)?;
            let made = &mut times[last as usize - 1];
            let too_often = || self.malformed(format!("move {last} is made more than {} times", u8::MAX));
            *made = made.checked_add(1).ok_or_else(too_often)?;
        }
        Ok(times)
    }

    fn phrase(&mut self, phrase: &str) -> Result<()> {
        let mut words = phrase.split(' ').map(str::as_bytes);
        words.try_for_each(|word| self.take(Quoted(word), |token| (token == word).then_some(())))
    }

    fn number(&mut self, wanted: impl Display, least: u64, most: u64) -> Result<u64> {
        self.take(wanted, |token| {
            decimal(token)?.parse().ok().filter(|number| (least..=most).contains(number))
        })
    }

    /// Takes the next token, if `read` makes sense of it.
    fn take<T>(&mut self, wanted: impl Display, read: impl FnOnce(&[u8]) -> Option<T>) -> Result<T> {
        let length = self.peek()?.len();
        let rest = &self.line[self.taken..];
        let (gap, rest) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        let is_gap_right =
            self.spacing == Spacing::Free || gap == if self.taken == 0 { &b""[..] } else { b" " };
        let fault = match read(&rest[..length]) {
            _ if length == 0 && self.has_ended => "the output ends".into(),
            _ if length == 0 => "the line ends".into(),
            None => format!("found {}", quoted(&rest[..length])),
            Some(_) if !is_gap_right => format!("found the white space {} before it", quoted(gap)),
            Some(value) => {
                self.taken += gap.len() + length;
                return Ok(value);
            }
        };
        Err(self.malformed(format!("expected {wanted}, but {fault}")))
    }

    /// The next token, or nothing at the end: of the output, or if lines count, of the line.
    fn peek(&mut self) -> Result<&[u8]> {
        let mut skipped = 0;
        while self.spacing == Spacing::Free && self.taken == self.line.len() && !self.has_ended {
            if skipped > LONGEST {
                return Err(self.malformed(format!("there are over {} MB of blank lines", LONGEST >> 20)));
            }
            skipped += self.read_line()?;
        }
        Ok(self.line[self.taken..]
            .trim_ascii_start()
            .split(u8::is_ascii_whitespace)
            .next()
            .unwrap_or_default())
    }

    /// Where the format has a line break.
    fn new_line(&mut self) -> Result<()> {
        self.end_line()?;
        if self.spacing == Spacing::Strict { self.read_line().map(drop) } else { Ok(()) }
    }

    fn end_line(&self) -> Result<()> {
        if self.spacing == Spacing::Free || self.taken == self.line.len() {
            return Ok(());
        }
        let extra = quoted(&self.line[self.taken..]);
        Err(self.malformed(format!("expected the end of the line, but found {extra}")))
    }

    /// Returns how many bytes it had.
    fn read_line(&mut self) -> Result<u64> {
        self.line.clear();
        let length = self.source.by_ref().take(LONGEST + 1).read_until(b'\n', &mut self.line)? as u64;
        self.line_number += usize::from(!self.has_ended);
        (self.taken, self.has_ended) = (0, length == 0);
        if length > LONGEST {
            return Err(self.malformed(format!("the line is longer than {} MB", LONGEST >> 20)));
        }
        // testlib skips a byte order mark too.
        if self.line_number == 1 && self.line.starts_with(BYTE_ORDER_MARK) {
            self.line.drain(..BYTE_ORDER_MARK.len());
        }
        self.line.truncate(self.line.trim_ascii_end().len());
        Ok(length)
    }

    fn malformed(&self, message: String) -> Error {
        Error::invalid(message).at_line(self.line_number)
    }
}

/// The digits of a whole number. A judge compares text, so `+1` and `01` are not 1.
fn decimal(token: &[u8]) -> Option<&str> {
    let is_number = token.iter().all(u8::is_ascii_digit) && !matches!(token, [] | [b'0', _, ..]);
    str::from_utf8(token).ok().filter(|_| is_number)
}

/// Whether a line is just so many of `0` and `1`, with single spaces.
fn is_plain_row(line: &[u8], columns: usize) -> bool {
    let (pairs, last) = line.as_chunks::<2>();
    let faults = pairs.iter().fold(0, |faults, &[digit, space]| faults | (digit | 1) ^ b'1' | space ^ b' ');
    pairs.len() + 1 == columns && faults == 0 && matches!(last, b"0" | b"1")
}

/// A name in a code page was read as UTF-8, but an entry repeats its bytes. Then only the ASCII in it can be compared.
fn is_name(token: &[u8], name: &[u8]) -> bool {
    let is_ascii = |byte: &&u8| byte.is_ascii();
    let is_in_code_page = || !name.is_ascii() && str::from_utf8(token).is_err();
    token == name || is_in_code_page() && token.iter().filter(is_ascii).eq(name.iter().filter(is_ascii))
}

/// Quotes a token, but only if a message needs it.
struct Quoted<'a>(&'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&quoted(self.0))
    }
}

/// The same for what a place of a press grid should hold.
struct Cell(Shape, usize);

impl Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "0 or 1 for {}", self.0.describe(self.1))
    }
}
