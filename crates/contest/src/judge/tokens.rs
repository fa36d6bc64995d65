//! Splits a stream into tokens as a contest entry does, and remembers where it is for messages.
//!
//! The input passes through one small buffer, so a file of any length takes the memory of one case.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::limits;
use crate::read::Text;

const BUFFER: usize = 64 << 10;
/// Bytes kept from before a token when the buffer is refilled, so that its line can be quoted.
const CONTEXT: usize = 256;

pub(super) struct Tokens<'a> {
    source: Text<'a>,
    buffer: Vec<u8>,
    /// The bytes of `buffer` that are read from the source, but not yet taken.
    unread: Range<usize>,
    ended: bool,
    /// Whether `buffer` still starts where the input does.
    holds_start: bool,
    line: usize,
    /// Where the last token lies in `buffer`, and on which line. That is 0 before the first.
    last: Range<usize>,
    last_line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a mut dyn Read) -> Result<Self> {
        Ok(Self {
            source: Text::new(source),
            buffer: vec![0; BUFFER],
            unread: 0..0,
            ended: false,
            holds_start: true,
            line: 1,
            last: 0..0,
            last_line: 0,
        })
    }

    /// The bytes that have arrived and are not yet taken.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Takes this many bytes, with no line break among them, as the last token.
    #[inline]
    pub fn take(&mut self, length: usize) {
        self.last = self.unread.start..self.unread.start + length;
        self.last_line = self.line;
        self.unread.start += length;
    }

    pub fn last(&self) -> &[u8] {
        &self.buffer[self.last.clone()]
    }

    pub fn last_line(&self) -> usize {
        self.last_line
    }

    /// Moves to the next token, and says whether there is one.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result<bool> {
        match *self.ahead() {
            [b'\n', b'!'..=b'~', ..] => {
                self.unread.start += 1;
                self.line += 1;
            }
            [b'!'..=b'~', ..] => {}
            _ => return self.skip_any_blanks(),
        }
        Ok(true)
    }

    fn skip_any_blanks(&mut self) -> Result<bool> {
        let mut previous = 0;
        while self.fill_to(1)? {
            let byte = self.buffer[self.unread.start];
            let (length, blank) = self.character(0)?;
            if !blank {
                return Ok(true);
            }
            self.line += usize::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
            self.unread.start += length;
            previous = byte;
        }
        Ok(false)
    }

    /// Moves to the next token, if there is one, and measures it.
    pub fn peek_length(&mut self) -> Result<Option<usize>> {
        if !self.skip_blanks()? {
            return Ok(None);
        }
        let (mut length, most) = (0, limits::JUDGE_TOKEN_BYTES);
        while self.fill_to(length + 1)? {
            let (step, blank) = self.character(length)?;
            if blank {
                break;
            }
            length += step;
            if length > most {
                let message = format!("a token is longer than the limit of {most} bytes");
                return Err(Error::too_large(message).at_line(self.line));
            }
        }
        Ok(Some(length))
    }

    /// Takes the next token, which is then [`last`](Self::last). `what` names it if it is missing.
    pub fn word(&mut self, what: impl Display) -> Result<&[u8]> {
        let Some(length) = self.peek_length()? else {
            return Err(match self.last_line {
                0 => Error::invalid(format!("the input is empty, but should start with {what}")),
                line => Error::invalid(format!("the input ends before {what}")).at_line(line),
            });
        };
        self.take(length);
        Ok(self.last())
    }

    /// Takes a whole number from `least` to `most`.
    pub fn number(&mut self, what: impl Display, least: usize, most: usize) -> Result<usize> {
        match self.digits(&what)? {
            Some(number) if (least..=most).contains(&number) => Ok(number),
            _ => Err(self.unexpected(what, format_args!("from {least} to {most}"))),
        }
    }

    /// Takes a size, of at least `least`, that one of our limits bounds.
    pub fn size(&mut self, what: &str, least: usize, limit: u64) -> Result<usize> {
        match self.digits(format_args!("the number of {what}"))? {
            Some(size) if size < least => {
                Err(self.unexpected(format_args!("the number of {what}"), format_args!("at least {least}")))
            }
            Some(size) if size as u64 <= limit => Ok(size),
            _ => {
                let number = quoted(self.last()).replace('"', "");
                let message = format!("{number} {what} are more than the limit of {limit}");
                Err(self.locate(Error::too_large(message)))
            }
        }
    }

    /// Takes a whole number, which is `None` if it overflows.
    fn digits(&mut self, what: impl Display) -> Result<Option<usize>> {
        let word = self.word(&what)?;
        if !word.iter().all(u8::is_ascii_digit) {
            return Err(self.unexpected(what, "a whole number"));
        }
        Ok(word.iter().try_fold(0usize, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into())))
    }

    /// Refuses the last token.
    pub fn unexpected(&self, what: impl Display, wanted: impl Display) -> Error {
        self.locate(Error::invalid(format!("{what} should be {wanted}, not {}", quoted(self.last()))))
    }

    /// Places an error at the last token, with its line's text if the buffer still holds that.
    pub fn locate(&self, error: Error) -> Error {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let error = error.at_line(self.last_line);
        let start = self.buffer[..self.last.start].iter().rposition(is_break).map(|at| at + 1);
        let Some(start) = start.or(self.holds_start.then_some(0)) else { return error };
        let text = self.buffer[start..self.unread.end].split(is_break).next().unwrap_or_default();
        error.with_excerpt(String::from_utf8_lossy(text).trim_start_matches('\u{FEFF}'))
    }

    /// The length of the character `offset` bytes ahead, and whether it separates tokens.
    #[inline]
    fn character(&mut self, offset: usize) -> Result<(usize, bool)> {
        let first = self.buffer[self.unread.start + offset];
        if first.is_ascii() {
            // DOS editors end a file with Ctrl-Z.
            return Ok((1, matches!(first, b' ' | b'\t'..=b'\r' | 0x1A)));
        }
        let length = first.leading_ones() as usize;
        self.fill_to(offset + length)?;
        let text = self.ahead().get(offset..offset + length).and_then(|bytes| str::from_utf8(bytes).ok());
        // Web pages add spaces of every width, and byte order marks survive `cat`.
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}');
        Ok(text.map_or((1, false), |text| (length, text.starts_with(is_blank))))
    }

    /// Reads until this many bytes lie ahead, and says whether the input has them.
    #[inline]
    fn fill_to(&mut self, length: usize) -> Result<bool> {
        while self.unread.len() < length && !self.ended {
            self.read_more()?;
        }
        Ok(self.unread.len() >= length)
    }

    #[cold]
    fn read_more(&mut self) -> Result<()> {
        if self.unread.end == self.buffer.len() {
            let dropped = self.unread.start.saturating_sub(CONTEXT);
            self.buffer.copy_within(dropped.., 0);
            self.unread = self.unread.start - dropped..self.unread.end - dropped;
            self.last = self.last.start.saturating_sub(dropped)..self.last.end.saturating_sub(dropped);
            self.holds_start &= dropped == 0;
            self.buffer.resize(self.buffer.len().max(2 * self.unread.end), 0);
        }
        match self.source.read(&mut self.buffer[self.unread.end..])? {
            0 => self.ended = true,
            length => self.unread.end += length,
        }
        Ok(())
    }
}

/// A token as a message shows it: short, and with nothing that a terminal would act on.
pub(super) fn quoted(token: &[u8]) -> String {
    const LONGEST: usize = 32;
    let shown = String::from_utf8_lossy(&token[..token.len().min(LONGEST)]);
    format!("{shown:?}{}", if token.len() > LONGEST { "..." } else { "" })
}

/// Says in which case an error arose, and on which line if it names none.
pub(super) fn in_case(error: Error, case: usize, line: usize) -> Error {
    if error.kind() == ErrorKind::Io || line == 0 {
        return error;
    }
    let line = error.line().unwrap_or(line);
    error.within(format!("case {case}")).at_line(line)
}
