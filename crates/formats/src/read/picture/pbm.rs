//! Netpbm's PBM, plain (P1) and raw (P4): a cell a pixel, and black is 1.
//!
//! The header is the magic number, the width and the height, with white space and `#` comments
//! between them. In P4, one white space character follows it, and then the rows, high bit first,
//! each padded to a whole byte with bits that mean nothing. Pictures may follow each other.

use std::io::{BufRead, Read};

use super::bits::push_raw_row;
use crate::algebra::bits::{BitMatrix, words_for};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Shape, ShapeExt};
use crate::read::draft::{Draft, Parser};
use crate::read::reading::Remark;
use crate::read::source::Source;
use crate::read::store;
use crate::wording::counted;

pub(in crate::read) struct Pbm<'a> {
    stream: Stream<Source<'a>>,
    was_plain: bool,
}

impl<'a> Pbm<'a> {
    pub fn new(input: Source<'a>) -> Self {
        Self { stream: Stream { input, filler: 0, last: 0, was_comment: false }, was_plain: false }
    }

    /// The rows of a raw picture whose header ends in a comment. The specification wants one more white
    /// space character after it, and Netpbm's own reader does not. The raster's length tells which was meant.
    fn after_comment(&mut self, shape: Shape) -> Result<Vec<u64>> {
        let (rows, columns) = shape.extent();
        let (input, mut raster) = (&mut self.stream.input, Vec::new());
        let length = rows * columns.div_ceil(8);
        while raster.len() < length && !input.fill_buf()?.is_empty() {
            let piece = input.fill_buf()?.len().min(length - raster.len());
            store::reserve(&mut raster, piece, length + 1)?;
            input.take(piece as u64).read_to_end(&mut raster)?;
        }
        let is_at_end = matches!(input.peek(2)?, [] | [b'P', b'1' | b'4', ..]);
        if !is_at_end {
            input.take(1).read_to_end(&mut raster)?;
        }
        let input = &raster[usize::from(!is_at_end)..];
        Stream { input, filler: 0, last: 0, was_comment: false }.rows(shape, false)
    }
}

impl Parser for Pbm<'_> {
    fn next(&mut self, remarks: &mut Vec<Remark>) -> Result<Option<Draft>> {
        let stream = &mut self.stream;
        let Some(first) = stream.next_mark()? else { return Ok(None) };
        let plain = match (first, stream.next()?) {
            (b'P', Some(b'1')) => true,
            (b'P', Some(b'4')) => false,
            // The format allows any text after a plain picture. More pixels mean a wrong header.
            _ if self.was_plain && !matches!(first, b'0' | b'1') => {
                remarks.push(Remark::skipped(None, "the text after the picture"));
                return Ok(None);
            }
            _ => return Err(Error::invalid("the picture holds more pixels than its header says")),
        };
        let (columns, rows) = (stream.number("width")?, stream.number("height")?);
        let shape = Shape::grid(rows, columns);
        shape.validate()?;
        let next = if plain { None } else { stream.input.fill_buf()?.first().copied() };
        let words = if stream.was_comment && next.is_some_and(is_space) {
            self.after_comment(shape)?
        } else {
            let after_return = stream.last == b'\r' && next == Some(b'\n');
            let words = stream.rows(shape, plain)?;
            // That LF was taken as pixels, as the format says. A byte to spare shows that it was not meant so.
            if after_return && stream.input.fill_buf()?.first().is_some_and(|&byte| byte != b'P') {
                return Err(Error::invalid(
                    "the header ends in CRLF, so the picture was saved as text and is damaged",
                ));
            }
            words
        };
        (self.was_plain, self.stream.filler) = (plain, 0);
        Ok(Some(Draft::of(Board::of(PlaceValues::from_bits(
            shape,
            BitMatrix::from_words(rows, columns, words),
            None,
        )))))
    }
}

struct Stream<R> {
    input: R,
    /// Bytes since the last pixel.
    filler: usize,
    last: u8,
    /// Whether the last byte ended a comment.
    was_comment: bool,
}

impl<R: BufRead> Stream<R> {
    /// The next byte, where a comment stands for the line break that ends it.
    fn next(&mut self) -> Result<Option<u8>> {
        let mut in_comment = false;
        while let Some(&byte) = self.input.fill_buf()?.first() {
            self.input.consume(1);
            (self.filler, self.last) = (self.filler + 1, byte);
            limits::at_most(self.filler as u64, limits::FILLER as u64, "bytes without a pixel")?;
            self.was_comment = in_comment;
            in_comment = (in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
            if !in_comment {
                return Ok(Some(byte));
            }
        }
        Ok(None)
    }

    /// The next byte that is not white space.
    fn next_mark(&mut self) -> Result<Option<u8>> {
        loop {
            match self.next()? {
                Some(byte) if is_space(byte) => {}
                other => return Ok(other),
            }
        }
    }

    /// Takes the one white space character after the number, too.
    fn number(&mut self, what: &str) -> Result<usize> {
        let (mut next, mut number) = (self.next_mark()?, 0usize);
        while let Some(digit @ b'0'..=b'9') = next {
            let grown = number.checked_mul(10).and_then(|tens| tens.checked_add(usize::from(digit - b'0')));
            let too_large = || {
                Error::too_large(format!("the picture's {what} is more than the limit of {}", limits::SIDE))
            };
            (number, next) = (grown.ok_or_else(too_large)?, self.next()?);
        }
        match next {
            Some(byte) if is_space(byte) => Ok(number),
            Some(_) => Err(Error::invalid(format!("the picture's {what} is not a whole number"))),
            None => Err(Error::invalid("the file ends inside the picture's header")),
        }
    }

    fn rows(&mut self, shape: Shape, plain: bool) -> Result<Vec<u64>> {
        let ((rows, columns), mut words, mut row) = (shape.extent(), Vec::new(), Vec::new());
        for done in 0..rows {
            let whole =
                if plain { self.plain_row(columns, &mut row)? } else { self.raw_row(columns, &mut row)? };
            if !whole {
                let promised = format!("{} of {}", counted(rows, "row"), counted(columns, "pixel"));
                let held = counted(done, "whole row");
                return Err(Error::invalid(format!(
                    "the header promises {promised}, but the file ends after {held}"
                )));
            }
            store::reserve(&mut words, words_for(columns), rows * words_for(columns))?;
            if plain {
                words.extend(row.chunks(64).map(store::pack_word));
            } else {
                push_raw_row(&mut words, &mut row);
            }
        }
        Ok(words)
    }

    fn raw_row(&mut self, columns: usize, row: &mut Vec<u8>) -> Result<bool> {
        row.resize(columns.div_ceil(8), 0);
        match self.input.read_exact(row) {
            Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Ok(false),
            result => Ok(result.map(|()| true)?),
        }
    }

    fn plain_row(&mut self, columns: usize, row: &mut Vec<u8>) -> Result<bool> {
        row.clear();
        while row.len() < columns {
            let (before, mut used) = (row.len(), 0);
            for &byte in self.input.fill_buf()? {
                match byte {
                    _ if row.len() == columns => break,
                    b'0' | b'1' => row.push(byte - b'0'),
                    b' ' | b'\n' => {}
                    _ => break,
                }
                used += 1;
            }
            self.input.consume(used);
            self.filler = if row.len() > before { 0 } else { self.filler + used };
            if row.len() < columns {
                match self.next_mark()? {
                    Some(digit @ (b'0' | b'1')) => row.push(digit - b'0'),
                    Some(other) => {
                        return Err(Error::invalid(format!(
                            "a pixel is 0 or 1, not '{}'",
                            other.escape_ascii()
                        )));
                    }
                    None => return Ok(false),
                }
            }
        }
        Ok(true)
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
