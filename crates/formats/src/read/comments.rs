//! Blanks out what people put around JSON and TOML: comments of any usual kind, and Markdown fences.
//!
//! Each byte gives one byte, so that a parser's positions are those of the file.

use crate::error::{Error, ErrorExt, Result};
use crate::limits;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Code,
    Quoted(u8),
    Escaped,
    AfterSlash,
    LineComment,
    BlockComment,
    AfterStar,
}

#[derive(Default)]
pub(super) struct Uncommenter {
    state: State,
    /// The brackets that are open.
    pub depth: usize,
}

impl Uncommenter {
    /// The byte as a parser should see it.
    #[inline(always)]
    pub fn pass(&mut self, byte: u8) -> Result<u8> {
        use State::*;
        // Most of a puzzle is lists of numbers.
        if self.state == Code && matches!(byte, b'0'..=b'9' | b',' | b' ') {
            return Ok(byte);
        }
        let is_break = matches!(byte, b'\n' | b'\r');
        let blank = if is_break { byte } else { b' ' };
        let (state, passed) = match (self.state, byte) {
            (Code, b'"' | b'\'') => (Quoted(byte), byte),
            (Code, b'#' | b'`' | 0x1a) | (AfterSlash, b'/') => (LineComment, blank),
            (Code, b'/') => (AfterSlash, blank),
            (Code, b'[' | b'{') => {
                self.depth += 1;
                limits::at_most(self.depth as u64, limits::NESTING as u64, "nested brackets")?;
                (Code, byte)
            }
            (Code, _) => {
                self.depth = self.depth.saturating_sub(usize::from(matches!(byte, b']' | b'}')));
                (Code, byte)
            }
            (Quoted(b'"'), b'\\') => (Escaped, byte),
            (Quoted(quote), _) => (if byte == quote { Code } else { Quoted(quote) }, byte),
            (Escaped, _) => (Quoted(b'"'), byte),
            (AfterSlash, b'*') => (BlockComment, blank),
            (AfterSlash, _) => {
                return Err(Error::invalid("a '/' stands outside quotes, and starts no comment"));
            }
            (LineComment, _) => (if is_break { Code } else { LineComment }, blank),
            (BlockComment | AfterStar, b'*') => (AfterStar, blank),
            (AfterStar, b'/') => (Code, blank),
            (BlockComment | AfterStar, _) => (BlockComment, blank),
        };
        self.state = state;
        Ok(passed)
    }
}

/// A part of a file, which knows where it stands.
#[derive(Default)]
pub(super) struct Passage {
    pub text: String,
    /// The lines above it.
    pub above: usize,
}

impl Passage {
    /// Places an error on the line of this byte.
    pub fn blame(&self, byte: usize, error: Error) -> Error {
        let line = memchr::memchr_iter(b'\n', &self.text.as_bytes()[..byte.min(self.text.len())]).count();
        self.blame_line(line, error)
    }

    /// The same for one of its own lines, from 0.
    pub fn blame_line(&self, line: usize, error: Error) -> Error {
        self.text
            .lines()
            .nth(line)
            .into_iter()
            .fold(error.at_line(self.above + line + 1), Error::with_excerpt)
    }
}

/// What a library's parser says, on one short line.
pub(super) fn parser_error(message: &str) -> Error {
    const LONGEST: usize = 200;
    Error::invalid(
        message.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect::<String>(),
    )
}
