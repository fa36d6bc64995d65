//! A buffer over any input.
//!
//! A parser looks ahead by a number of bytes or of lines, and waits for them. It is never told how much
//! has arrived, so what it reads cannot depend on how the bytes were sent.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::rc::Rc;

use encoding_rs::Encoding;

use super::store;
use crate::error::{Error, ErrorExt, Result};

/// How much is asked for at a time, and the furthest that a parser can look ahead.
pub(super) const CHUNK: usize = 1 << 16;

/// The code page that has been guessed for a text, once one has.
pub(super) type Guess = Rc<Cell<Option<&'static Encoding>>>;

pub(super) struct Source<'a> {
    /// `None` once it has ended: a terminal that has signalled the end would wait again if asked again.
    input: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// The bytes that have arrived and are not yet taken.
    start: usize,
    end: usize,
    pub guess: Guess,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Some(Box::new(input)),
            buffer: vec![0; CHUNK],
            start: 0,
            end: 0,
            guess: Guess::default(),
        }
    }

    pub fn of(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Self { input: None, buffer: text.into(), start: 0, end: text.len(), guess: Guess::default() }
    }

    fn held(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The next `length` bytes, or all that are left.
    pub fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        while self.held().len() < length && self.more()? {}
        Ok(&self.held()[..self.held().len().min(length)])
    }

    /// As [`peek`](Self::peek), but no further than the first line break after `skipped` bytes.
    pub fn peek_line(&mut self, mut skipped: usize, length: usize) -> io::Result<&[u8]> {
        loop {
            let held = self.held().len().min(length);
            if let Some(at) = memchr::memchr2(b'\n', b'\r', &self.held()[skipped..held]) {
                return Ok(&self.held()[..=skipped + at]);
            }
            if held == length || !self.more()? {
                return Ok(&self.held()[..held]);
            }
            skipped = held;
        }
    }

    /// Waits for more bytes to join those held. It says no at the end, and when a whole chunk is held.
    fn more(&mut self) -> io::Result<bool> {
        let Some(input) = &mut self.input else { return Ok(false) };
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        while self.end < self.buffer.len() {
            match input.read(&mut self.buffer[self.end..]) {
                Ok(0) => {
                    self.input = None;
                    break;
                }
                Ok(length) => {
                    self.end += length;
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }

    /// All of an input that cannot be taken piece by piece.
    pub fn read_whole(&mut self, limit: usize, what: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while !self.fill_buf()?.is_empty() {
            let piece = self.held();
            if bytes.len() + piece.len() > limit {
                return Err(too_long(what, limit));
            }
            store::reserve(&mut bytes, piece.len(), limit)?;
            bytes.extend_from_slice(piece);
            self.start = self.end;
        }
        Ok(bytes)
    }

    /// As [`read_whole`](Self::read_whole), for a source that holds text. Lines that end as on an old Mac get line feeds.
    pub fn read_text(&mut self, limit: usize, what: &str) -> Result<String> {
        let text = into_text(self.read_whole(limit, what)?);
        Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
    }
}

/// Bytes that have been decoded already.
pub(super) fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}

pub(super) fn too_long(what: &str, limit: usize) -> Error {
    Error::too_large(format!("{what} is longer than the limit of {} MiB", limit >> 20))
}

impl Read for Source<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(into)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for Source<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.start == self.end {
            self.more()?;
        }
        Ok(self.held())
    }

    fn consume(&mut self, length: usize) {
        self.start += length;
    }
}
