//! Collects rows of small numbers as they are read, a bit each for as long as that will do.
//!
//! Memory follows what has arrived, never what a header has promised.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::algebra::bits::{self, BitMatrix, words_for};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::{self, PlaceValues};
use crate::puzzle::{Shape, ShapeExt};

/// Makes room for `more` items, doubling up to `most` in all. Lack of memory is an error.
pub(super) fn reserve<T>(items: &mut Vec<T>, more: usize, most: usize) -> Result<()> {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    let extra = items.len().min(most.saturating_sub(items.len())).max(more);
    items.try_reserve_exact(extra).map_err(|_| no_memory())
}

pub(super) fn no_memory() -> Error {
    Error::too_large("there is not enough memory to hold this input")
}

/// Rows of codes, all of one length.
#[derive(Default)]
pub(super) struct Store {
    rows: usize,
    columns: usize,
    /// The rows, until one has a code above 1.
    words: Vec<u64>,
    /// The rows from then on.
    bytes: Vec<u8>,
}

impl Store {
    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn push(&mut self, codes: &[u8]) -> Result<()> {
        debug_assert!(self.rows == 0 || self.columns == codes.len());
        self.columns = codes.len();
        Shape::grid(self.rows + 1, self.columns).validate()?;
        if self.bytes.is_empty() && codes.iter().fold(0, |any, code| any | code) <= 1 {
            reserve(&mut self.words, words_for(codes.len()), usize::MAX)?;
            self.words.extend(codes.chunks(64).map(pack_word));
        } else {
            let cells = (self.rows as u64 + 1) * self.columns as u64;
            limits::at_most(cells, limits::WIRED_CELLS, "cells, with holes or more than two symbols,")?;
            self.unpack();
            self.bytes.extend(codes);
        }
        self.rows += 1;
        Ok(())
    }

    /// Codes in rows of this length.
    pub fn of(codes: &[u8], columns: usize) -> Result<Self> {
        let mut store = Self::default();
        codes.chunks(columns).try_for_each(|row| store.push(row))?;
        Ok(store)
    }

    /// The same codes, in rows of this length.
    pub fn wrapped(self, columns: usize) -> Result<Self> {
        Self::of(&Vec::from_iter((0..self.rows).flat_map(|row| self.row(row))), columns)
    }

    /// Cuts it into stores of this many rows, which divides its own.
    pub fn split(self, rows: usize) -> Result<VecDeque<Self>> {
        if rows == self.rows {
            return Ok([self].into());
        }
        limits::at_most((self.rows / rows) as u64, limits::BOARDS as u64, "boards")?;
        let part = |top| {
            let mut part = Self::default();
            (top..top + rows).try_for_each(|row| part.push(&self.row(row))).map(|()| part)
        };
        (0..self.rows).step_by(rows).map(part).collect()
    }

    /// The places that hold this code, in reading order.
    pub fn places_of(&self, code: u8) -> Vec<usize> {
        let codes = (0..self.rows).flat_map(|row| self.row(row));
        codes.enumerate().filter(|&(_, held)| held == code).map(|(place, _)| place).collect()
    }

    fn row(&self, row: usize) -> Vec<u8> {
        if !self.bytes.is_empty() {
            return self.bytes[row * self.columns..][..self.columns].into();
        }
        let words = &self.words[row * words_for(self.columns)..];
        (0..self.columns).map(|column| bits::get(words, column).into()).collect()
    }

    /// The field in which each code has its meaning: a value, or `None` for a hole.
    pub fn into_field(mut self, shape: Shape, meanings: &[Option<u8>]) -> PlaceValues {
        let meaning = |code: usize| meanings.get(code).copied().unwrap_or(Some(0));
        if self.bytes.is_empty()
            && let (Some(zero @ 0..=1), Some(one @ 0..=1)) = (meaning(0), meaning(1))
        {
            let (for_zeros, for_ones) = (u64::from(zero).wrapping_neg(), u64::from(one).wrapping_neg());
            self.words.iter_mut().for_each(|word| *word = (*word & for_ones) | (!*word & for_zeros));
            return PlaceValues::from_bits(
                shape,
                BitMatrix::from_words(self.rows, self.columns, self.words),
                None,
            );
        }
        self.unpack();
        let holes: Vec<u8> = self.bytes.iter().map(|&code| meaning(code.into()).is_none().into()).collect();
        let holes = holes.contains(&1).then(|| Arc::new(place_values::pack(shape, &holes)));
        self.bytes.iter_mut().for_each(|code| *code = meaning(usize::from(*code)).unwrap_or(0));
        PlaceValues::from_bytes(shape, self.bytes, holes)
    }

    fn unpack(&mut self) {
        for row in std::mem::take(&mut self.words).chunks(words_for(self.columns)) {
            self.bytes.extend((0..self.columns).map(|column| u8::from(bits::get(row, column))));
        }
    }
}

/// Packs up to 64 bytes, each 0 or 1.
pub(super) fn pack_word(codes: &[u8]) -> u64 {
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let (eights, rest) = codes.as_chunks();
    let top = rest.iter().rev().fold(0, |word, &bit| (word << 1) | u64::from(bit));
    eights.iter().rev().fold(top, |word, eight| (word << 8) | gather(eight))
}
