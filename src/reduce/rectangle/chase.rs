//! Chasing the lights down packed rows: each row is pressed below what the row above has left wrong.

use crate::algebra::bits::{self, BitMatrix, Words};
use crate::algebra::simd;
use crate::puzzle::field::Field;
use crate::reduce::Target;

/// The cells in which a board differs from its target, without a copy of either.
pub(super) struct Wrong<'a> {
    rows: usize,
    columns: usize,
    /// The words of up to two matrices, which are to be added.
    layers: [Option<&'a [u64]>; 2],
    /// What is added to every word.
    fill: u64,
}

impl<'a> Wrong<'a> {
    pub fn new(board: &'a Field, target: Target<'a>) -> Self {
        let (rows, columns) = board.shape().extent();
        let words = |field: &'a Field| field.bits().map(BitMatrix::words);
        let (goal, fill) = match target {
            Target::State(state) => (None, u64::from(state).wrapping_neg()),
            Target::Board(goal) => (words(goal), 0),
        };
        Self { rows, columns, layers: [words(board), goal], fill }
    }

    pub fn none(rows: usize, columns: usize) -> Self {
        Self { rows, columns, layers: [None; 2], fill: 0 }
    }
}

/// What is still wrong in the last row after a chase that leaves the first row alone.
pub(super) fn leftover(wrong: &Wrong) -> Words {
    if wrong.columns <= 64 {
        return Words::from_slice(&[chase_word(wrong, 0, |_, _| {})]);
    }
    chase_words(wrong, &vec![0; bits::words_for(wrong.columns)], |_| {}).into()
}

/// All the presses that follow from those in the first row.
pub(super) fn presses(wrong: &Wrong, first_row: &[u64]) -> BitMatrix {
    let mut words;
    if let [first_row] = *first_row {
        words = Words::from_elem(0, wrong.rows);
        let rows = words.as_mut_slice();
        chase_word(wrong, first_row, |row, pressed| rows[row] = pressed);
    } else {
        // Rows are appended, so that the memory is written once.
        let mut rows = Vec::with_capacity(wrong.rows * first_row.len());
        chase_words(wrong, first_row, |pressed| rows.extend_from_slice(pressed));
        words = rows.into();
    }
    BitMatrix::from_clean_words(wrong.rows, wrong.columns, words)
}

#[inline(always)]
fn chase_word(wrong: &Wrong, first_row: u64, mut visit: impl FnMut(usize, u64)) -> u64 {
    let mask = bits::last_word_mask(wrong.columns);
    let (mut above, mut current) = (0, first_row);
    for row in 0..wrong.rows {
        visit(row, current);
        let [board, goal] = wrong.layers.map(|layer| layer.map_or(0, |words| words[row]));
        (above, current) = (current, (board ^ goal ^ wrong.fill ^ above ^ across(current)) & mask);
    }
    current
}

fn chase_words(wrong: &Wrong, first_row: &[u64], mut visit: impl FnMut(&[u64])) -> Vec<u64> {
    let (stride, mask) = (first_row.len(), bits::last_word_mask(wrong.columns));
    let (mut above, mut current) = (vec![0; stride], first_row.to_vec());
    simd::widened(
        #[inline(always)]
        || {
            let (mut above, mut current, fill) = (&mut above[..stride], &mut current[..stride], wrong.fill);
            for row in 0..wrong.rows {
                visit(current);
                let row_of = |layer: usize| wrong.layers[layer].map(|words| &words[row * stride..][..stride]);
                if let Some(goal) = row_of(1) {
                    bits::xor_into(above, goal);
                }
                match row_of(0) {
                    Some(board) => step(above, current, |at| board[at] ^ fill, mask),
                    None => step(above, current, |_| fill, mask),
                }
                std::mem::swap(&mut above, &mut current);
            }
            current.to_vec()
        },
    )
}

/// Turns the row `above` into the row below `current`, given the words that are `wrong` between them.
#[inline(always)]
pub(super) fn step(above: &mut [u64], current: &[u64], wrong: impl Fn(usize) -> u64, mask: u64) {
    let last = current.len() - 1;
    let above = &mut above[..=last];
    if last > 0 {
        // Reading the last word first spares the loop its bounds checks.
        above[last] ^= wrong(last) ^ (current[last - 1] >> 63);
        above[0] ^= wrong(0) ^ across(current[0]) ^ (current[1] << 63);
        for at in 1..last {
            above[at] ^= wrong(at) ^ across(current[at]) ^ (current[at - 1] >> 63) ^ (current[at + 1] << 63);
        }
    } else {
        above[0] ^= wrong(0);
    }
    above[last] = (above[last] ^ across(current[last])) & mask;
}

/// What presses flip in their own word.
#[inline(always)]
fn across(pressed: u64) -> u64 {
    pressed ^ (pressed << 1) ^ (pressed >> 1)
}
