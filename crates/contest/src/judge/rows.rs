//! Rows of two-state cells, from text to packed bits and back.
//!
//! Text is most of the work on a contest-sized board, so `0 1 0 ...` is read and written a word at a
//! time. Anything else is read a token at a time, and only that path reports errors.

use super::dialect::{Alphabet, DIGITS};
use super::tokens::Tokens;
use crate::algebra::bits::{self, BitMatrix, Words};
use crate::error::Result;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Shape, ShapeExt};
use crate::write::SPACED;

/// Reads a board whose rows are all single words, or whose cells all stand apart. `name` says what
/// it is in a message. Memory is taken as the cells arrive, whatever the shape promises.
pub(super) fn read(tokens: &mut Tokens, shape: Shape, alphabet: Alphabet, name: &str) -> Result<Board> {
    let (rows, columns) = shape.extent();
    let mut reader = Reader { tokens, shape, alphabet, name, words: Words::new() };
    if reader.rows_are_words()? {
        (0..rows).try_for_each(|row| reader.joined_row(row))?;
    } else {
        for row in 0..rows {
            let mut column = 0;
            while column < columns {
                reader.cells_apart(row * columns + column, (columns - column).min(64))?;
                column += 64;
            }
        }
    }
    Ok(Board::of(PlaceValues::from_bits(
        shape,
        BitMatrix::from_clean_words(rows, columns, reader.words),
        None,
    )))
}

struct Reader<'a, 'b> {
    tokens: &'a mut Tokens<'b>,
    shape: Shape,
    alphabet: Alphabet,
    name: &'a str,
    words: Words,
}

impl Reader<'_, '_> {
    /// The first token decides. Unless it is clearly of the other kind, the problem's own style holds,
    /// so that a message speaks of what the problem asks for.
    fn rows_are_words(&mut self) -> Result<bool> {
        let columns = self.shape.extent().1;
        Ok(match self.tokens.peek_length()? {
            Some(1) => false,
            Some(length) if length == columns => true,
            _ => self.alphabet != DIGITS,
        })
    }

    fn joined_row(&mut self, row: usize) -> Result<()> {
        let (columns, name) = (self.shape.extent().1, self.name);
        self.tokens.word(format_args!("row {} of {name}", row + 1))?;
        let symbols = self.tokens.last();
        if symbols.len() != columns || symbols.iter().any(|&symbol| self.alphabet.state(symbol).is_none()) {
            let [off, on] = self.alphabet.0.map(char::from);
            let wanted = format!("{columns} cells of {off} or {on}");
            return Err(self.tokens.unexpected(format_args!("row {} of {name}", row + 1), wanted));
        }
        let alphabet = self.alphabet;
        let push = |word: u64, &symbol: &u8| (word << 1) | alphabet.state(symbol).unwrap_or(0);
        self.words.extend(symbols.chunks(64).map(|symbols| symbols.iter().rev().fold(0, push)));
        Ok(())
    }

    /// Reads one word's worth: `count` cells, from the place `first`.
    #[inline]
    fn cells_apart(&mut self, first: usize, count: usize) -> Result<()> {
        if self.alphabet == DIGITS
            && self.tokens.skip_blanks()?
            && let Some(word) = pack_digits(self.tokens.ahead(), count)
        {
            self.tokens.take(2 * count - 1);
            self.words.push(word);
            return Ok(());
        }
        self.cells_one_by_one(first, count)
    }

    fn cells_one_by_one(&mut self, first: usize, count: usize) -> Result<()> {
        let mut word = 0;
        for bit in 0..count {
            let cell = Cell { shape: self.shape, place: first + bit, name: self.name };
            let state = match *self.tokens.word(&cell)? {
                [symbol] => self.alphabet.state(symbol),
                _ => None,
            };
            let Some(state) = state else {
                let [off, on] = self.alphabet.0.map(char::from);
                return Err(self.tokens.unexpected(cell, format_args!("{off} or {on}")));
            };
            word |= state << bit;
        }
        self.words.push(word);
        Ok(())
    }
}

/// Names a cell, but only if a message needs it.
struct Cell<'a> {
    shape: Shape,
    place: usize,
    name: &'a str,
}

impl std::fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {}", self.shape.describe(self.place), self.name)
    }
}

impl Alphabet {
    fn state(self, symbol: u8) -> Option<u64> {
        self.0.iter().position(|known| known.eq_ignore_ascii_case(&symbol)).map(|state| state as u64)
    }
}

/// Packs 1 to 64 cells, if the text starts with just that many of `0` and `1` with single spaces.
#[inline]
fn pack_digits(text: &[u8], count: usize) -> Option<u64> {
    const ZEROS: u64 = u64::from_le_bytes(*b"0 0 0 0 ");
    const LOW_BITS: u64 = 0x0001_0001_0001_0001;
    // Multiplying by this moves bits 0, 16, 32 and 48 to the top four, and nothing else there.
    const GATHER: u64 = (1 << 60) | (1 << 45) | (1 << 30) | (1 << 15);

    let (chunks, _) = text.get(..8 * count.div_ceil(4))?.as_chunks();
    let (last, whole) = chunks.split_last()?;
    let last_bytes = 2 * (count - 4 * whole.len()) - 1;
    let mut seen = (u64::from_le_bytes(*last) ^ ZEROS) & (u64::MAX >> (64 - 8 * last_bytes));
    let mut word = seen.wrapping_mul(GATHER) >> 60;
    for chunk in whole.iter().rev() {
        let ones = u64::from_le_bytes(*chunk) ^ ZEROS;
        seen |= ones;
        word = (word << 4) | (ones.wrapping_mul(GATHER) >> 60);
    }
    (seen & !LOW_BITS == 0 && last[last_bytes].is_ascii_whitespace()).then_some(word)
}

/// Writes rows as the problems do: digits with single spaces, and other symbols run together.
pub(super) fn write(text: &mut Vec<u8>, cells: &PlaceValues, alphabet: Alphabet) {
    let matrix = cells.bits().expect("the problems with rows have two states");
    let columns = matrix.columns();
    for row in matrix.words().chunks_exact(matrix.stride()) {
        if alphabet == DIGITS {
            SPACED.push(text, row, columns);
        } else {
            text.extend((0..columns).map(|column| alphabet.0[usize::from(bits::get(row, column))]));
        }
        text.push(b'\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(count: usize) -> Vec<u8> {
        (0..count).map(|cell| ((cell * cell + count) % 7 % 2) as u8).collect()
    }

    /// What `pack_digits` should say, a byte at a time.
    fn pack_plainly(text: &[u8], count: usize) -> Option<u64> {
        let mut word = 0;
        for cell in 0..count {
            let after = text[2 * cell + 1];
            let separated = if cell + 1 == count { after.is_ascii_whitespace() } else { after == b' ' };
            word |= DIGITS.state(text[2 * cell]).filter(|_| separated)? << cell;
        }
        Some(word)
    }

    #[test]
    fn packing_agrees_with_a_plain_reading_whatever_byte_is_changed() {
        for count in 1..=64 {
            let mut text: Vec<u8> = pattern(count + 4).iter().flat_map(|cell| [b'0' + cell, b' ']).collect();
            assert!(pack_digits(&text, count).is_some());
            for at in 0..text.len() {
                let original = text[at];
                for byte in 0..=255 {
                    text[at] = byte;
                    assert_eq!(pack_digits(&text, count), pack_plainly(&text, count), "{count}: {text:?}");
                }
                text[at] = original;
            }
        }
    }

    #[test]
    fn rows_are_written_as_boards_display_and_read_back_by_every_path() {
        for columns in (1..=18).chain([63, 64, 65, 127, 128, 129]) {
            let board = Board::new(Shape::grid(3, columns), pattern(3 * columns)).unwrap();
            let mut text = Vec::new();
            write(&mut text, board.place_values(), DIGITS);
            let text = String::from_utf8(text).unwrap();
            assert_eq!(text, format!("{board}\n"));
            for separator in [" ", "\t", "", "\r\n"] {
                let text = text.replace(' ', separator);
                let mut source = text.as_bytes();
                let found = read(&mut Tokens::new(&mut source).unwrap(), board.shape(), DIGITS, "the board");
                assert_eq!(found.as_ref(), Ok(&board));
            }
        }
    }
}
