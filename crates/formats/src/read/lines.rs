//! Splits text at LF, CRLF or CR.

use std::io::BufRead;

use super::source::{self, Source};
use super::{foreign, store};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

pub(super) struct Lines<'a> {
    input: Source<'a>,
    /// Of the line last read, from 1.
    pub number: usize,
    bytes: u64,
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Source<'a>) -> Self {
        Self { input, number: 0, bytes: 0, after_return: false }
    }

    /// Whether the text is in a guessed code page that takes several bytes for a character.
    pub fn has_wide_guess(&self) -> bool {
        self.input.guess.get().is_some_and(|encoding| !encoding.is_single_byte())
    }

    /// Replaces `line` with the next, unless the text has ended.
    pub fn next(&mut self, line: &mut String) -> Result<bool> {
        let mut bytes = std::mem::take(line).into_bytes();
        bytes.clear();
        let mut ended = false;
        while !ended {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                break;
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, buffer);
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            if end.is_some_and(|end| buffer[end] == 0) {
                return Err(foreign::binary().at_line(self.number + 1));
            }
            if bytes.len() + piece.len() > limits::HELD_BYTES {
                return Err(source::too_long("this line", limits::HELD_BYTES).at_line(self.number + 1));
            }
            store::reserve(&mut bytes, piece.len(), limits::HELD_BYTES)?;
            bytes.extend_from_slice(piece);
            (ended, self.after_return) = (end.is_some(), end.is_some_and(|end| buffer[end] == b'\r'));
            let used = piece.len() + usize::from(ended);
            self.input.consume(used);
            self.bytes += used as u64;
        }
        limits::at_most(self.bytes, limits::TEXT_BYTES, "bytes of text")?;
        // DOS ends a file with Ctrl-Z.
        bytes.pop_if(|last| *last == 0x1a);
        let found = ended || !bytes.is_empty();
        self.number += usize::from(found);
        *line = source::into_text(bytes);
        if !line.is_ascii() {
            // Web pages leave these invisible marks, and so do files that were joined.
            line.retain(|c| {
                !matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
            });
            if line.contains(char::REPLACEMENT_CHARACTER) {
                let error = Error::invalid("this line is damaged, or in another encoding than the rest");
                return Err(self.blame(line, error.with_help("save the text as UTF-8")));
            }
        }
        Ok(found)
    }

    /// As [`next`](Self::next), passing over lines that are blank, a code fence, or that `is_comment`.
    pub fn next_filled(&mut self, line: &mut String, is_comment: impl Fn(&str) -> bool) -> Result<bool> {
        let before = self.number;
        while self.next(line)? {
            let text = line.trim();
            if !text.is_empty() && !is_fence(text) && !is_comment(text) {
                return Ok(true);
            }
            limits::at_most((self.number - before) as u64, limits::FILLER as u64, "lines without a row")?;
        }
        Ok(false)
    }

    /// Places an error on the line last read.
    pub fn blame(&self, line: &str, error: Error) -> Error {
        error.at_line(self.number).with_excerpt(line)
    }
}

/// The line above or below a block of code in Markdown.
pub(super) fn is_fence(line: &str) -> bool {
    const LONGEST_LANGUAGE: usize = 12;
    let language = line.trim().strip_prefix("```").map(|rest| rest.trim_start_matches(['`', ' ']));
    language.is_some_and(|name| {
        name.len() <= LONGEST_LANGUAGE && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '+')
    })
}
