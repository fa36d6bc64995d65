//! The rows of a board, of presses or of an obstruction, and their digits.
//!
//! A large answer is nearly always a grid of 0 and 1 with no hole. Such a row goes from its packed
//! bits to text by a table, eight cells at a time.

use crate::puzzle::Shape;
use crate::puzzle::place_values::PlaceValues;

/// The values of one row.
#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    /// The text of a row of 0 and 1 with no hole, separators and all.
    Spelled(&'a [u8]),
    /// `None` is a hole.
    Numbers(&'a [Option<i32>]),
}

/// Visits each row, from the top. `first` is added to each value, as to states that are written from 1.
/// With no `digits`, no row is spelled.
pub(super) fn each_row<E>(
    values: &PlaceValues,
    first: u8,
    digits: Option<&Digits>,
    mut visit: impl FnMut(Row) -> Result<(), E>,
) -> Result<(), E> {
    let is_plain_grid =
        first == 0 && values.holes().is_none() && matches!(values.shape(), Shape::Grid { .. });
    if let Some((bits, digits)) = values.bits().zip(digits).filter(|_| is_plain_grid) {
        let mut text = Vec::new();
        return (0..bits.rows()).try_for_each(|row| {
            text.clear();
            digits.push(&mut text, bits.row(row), bits.columns());
            visit(Row::Spelled(&text))
        });
    }
    let mut written = values.wide_values().map(|value| value.map(|value| value + i32::from(first)));
    let mut numbers = Vec::new();
    values.shape().row_lengths().try_for_each(|length| {
        numbers.clear();
        numbers.extend(written.by_ref().take(length));
        visit(Row::Numbers(&numbers))
    })
}

/// For each byte, its bits as digits, lowest first and each followed by a separator.
pub struct Digits([[u8; 16]; 256]);

/// With a space after each digit.
pub static SPACED: Digits = Digits::new(b' ');
pub(super) static COMMAS: Digits = Digits::new(b',');

impl Digits {
    const fn new(separator: u8) -> Self {
        let (mut table, mut at) = ([[separator; 16]; 256], 0);
        while at < 256 * 8 {
            table[at / 8][2 * (at % 8)] = b'0' + (((at / 8) >> (at % 8)) & 1) as u8;
            at += 1;
        }
        Self(table)
    }

    /// Appends the first `count` bits, of which there is at least one, with no separator after the last.
    #[inline(always)]
    pub fn push(&self, text: &mut Vec<u8>, words: &[u64], count: usize) {
        let end = text.len() + 2 * count - 1;
        let (&last, whole) = words[..count.div_ceil(64)].split_last().expect("there is a bit");
        for word in whole {
            text.extend_from_slice(word.to_le_bytes().map(|byte| self.0[usize::from(byte)]).as_flattened());
        }
        let mut rest = last;
        while text.len() < end {
            text.extend_from_slice(&self.0[usize::from(rest as u8)]);
            rest >>= 8;
        }
        text.truncate(end);
    }
}

/// Several times faster than `write!`, which matters for millions of moves.
pub(super) fn push_number(text: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}
