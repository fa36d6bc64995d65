//! Finds the objects of a JSON text as they arrive: one after another, or in one list.

use std::fmt;
use std::io::BufRead;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::comments::{Passage, Uncommenter, parser_error};
use super::source::{self, CHUNK, Source};
use super::store;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

pub(super) struct Objects<'a> {
    input: Source<'a>,
    uncommenter: Uncommenter,
    /// The most bytes that an object may take.
    limit: usize,
    lines: usize,
    /// The one last found.
    pub object: Passage,
}

impl<'a> Objects<'a> {
    pub fn new(input: Source<'a>, limit: usize) -> Self {
        Self { input, uncommenter: Uncommenter::default(), limit, lines: 0, object: Passage::default() }
    }

    /// Moves to the next object, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        let Some(outside) = self.find_start()? else { return Ok(false) };
        let (mut bytes, above) = (vec![b'{'], self.lines);
        while self.uncommenter.depth > outside && !self.input.fill_buf()?.is_empty() {
            let (held, before) = (self.input.fill_buf()?, bytes.len());
            for &byte in held {
                if bytes.len() == bytes.capacity() {
                    store::reserve(&mut bytes, 1 << 8, self.limit)?;
                }
                bytes.push(self.uncommenter.pass(byte).map_err(|error| error.at_line(self.lines + 1))?);
                self.lines += usize::from(byte == b'\n');
                if self.uncommenter.depth == outside {
                    break;
                }
            }
            self.input.consume(bytes.len() - before);
            if bytes.len() > self.limit {
                return Err(source::too_long("this JSON object", self.limit).at_line(above + 1));
            }
        }
        self.object = Passage { text: source::into_text(bytes), above };
        Ok(true)
    }

    /// Reads up to an object's brace, and gives the brackets that are open around it.
    fn find_start(&mut self) -> Result<Option<usize>> {
        for skipped in 0.. {
            limits::at_most(skipped, limits::FILLER as u64, "bytes between two objects")?;
            let depth = self.uncommenter.depth;
            let Some(&byte) = self.input.fill_buf()?.first() else {
                return if depth == 0 { Ok(None) } else { Err(cut_short().at_line(self.lines + 1)) };
            };
            self.lines += usize::from(byte == b'\n');
            let passed = self.uncommenter.pass(byte).map_err(|error| error.at_line(self.lines + 1))?;
            let is_framing = passed.is_ascii_whitespace()
                || matches!((passed, depth), (b'{' | b',', _) | (b'[', 0) | (b']', 1));
            if !is_framing {
                let error = Error::invalid("this stands outside any JSON object").at_line(self.lines + 1);
                return Err(error.with_excerpt(&String::from_utf8_lossy(self.input.peek_line(0, CHUNK)?)));
            }
            self.input.consume(1);
            if passed == b'{' {
                return Ok(Some(depth));
            }
        }
        Ok(None)
    }

    /// The object's keys in order, each with the text of its value.
    pub fn entries(&self) -> Result<Vec<(String, &RawValue)>> {
        self.parse(&self.object.text).map(|Entries(entries)| entries)
    }

    /// Parses a part of the object.
    pub fn parse<'t, T: Deserialize<'t>>(&self, part: &'t str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let place = format!(" at line {} column {}", error.line(), error.column());
            let cause = if error.is_eof() {
                cut_short()
            } else {
                parser_error(error.to_string().trim_end_matches(&place))
            };
            let above = memchr::memchr_iter(b'\n', &self.object.text.as_bytes()[..self.offset(part)]).count();
            self.object.blame_line(above + error.line().saturating_sub(1), cause)
        })
    }

    /// Where a part of the object starts.
    pub fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.object.text.as_ptr().addr()
    }
}

fn cut_short() -> Error {
    Error::invalid("the text ends in the middle of the JSON")
}

/// A map would lose the order, and a key that is given twice.
struct Entries<'t>(Vec<(String, &'t RawValue)>);

impl<'t> Deserialize<'t> for Entries<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'t> Visitor<'t> for Entries<'t> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
