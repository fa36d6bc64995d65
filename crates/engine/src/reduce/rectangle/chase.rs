//! Light chasing: forward substitution down packed rows.
//!
//! With x_i the presses of row i, b_i its cells that differ from the ending, and T the map that adds
//! each bit's two neighbours to it, x_(i+1) = b_i + T x_i + x_(i-1). After m rows, x_m is the residual:
//! what is still to be flipped in the last row.

use crate::algebra::bits::{self, BitMatrix, Words};
use crate::algebra::simd;
use crate::puzzle::{Board, Ending, ShapeExt};

/// Board XOR ending, which is the right-hand side b, without a copy of either.
pub(super) struct Difference<'a> {
    rows: usize,
    columns: usize,
    /// The words of up to two matrices, which are to be added.
    layers: [Option<&'a [u64]>; 2],
    /// What is added to every word.
    fill: u64,
}

impl<'a> Difference<'a> {
    pub fn new(board: &'a Board, ending: Ending<'a>) -> Self {
        let (rows, columns) = board.shape().extent();
        let words = Board::packed_rows;
        let (goal, fill) = match ending {
            Ending::Filled(state) => (None, u64::from(state).wrapping_neg()),
            Ending::Board(goal) => (words(goal), 0),
        };
        Self { rows, columns, layers: [words(board), goal], fill }
    }

    pub fn none(rows: usize, columns: usize) -> Self {
        Self { rows, columns, layers: [None; 2], fill: 0 }
    }
}

/// The residual of the chase from an empty first row.
pub(super) fn residual(difference: &Difference) -> Words {
    if difference.columns <= 64 {
        return Words::from_slice(&[chase_word(difference, 0, |_, _| {})]);
    }
    chase_words(difference, &vec![0; bits::words_for(difference.columns)], |_| {}).into()
}

/// All the presses that follow from those in the first row.
pub(super) fn presses(difference: &Difference, first_row: &[u64]) -> BitMatrix {
    let mut words;
    if let [first_row] = *first_row {
        words = Words::from_elem(0, difference.rows);
        let rows = words.as_mut_slice();
        chase_word(difference, first_row, |row, pressed| rows[row] = pressed);
    } else {
        // Rows are appended, so that the memory is written once.
        let mut rows = Vec::with_capacity(difference.rows * first_row.len());
        chase_words(difference, first_row, |pressed| rows.extend_from_slice(pressed));
        words = rows.into();
    }
    BitMatrix::from_clean_words(difference.rows, difference.columns, words)
}

/// The chase where a row is one word. It shows `visit` each row of presses, and returns the residual.
#[inline(always)]
fn chase_word(difference: &Difference, first_row: u64, mut visit: impl FnMut(usize, u64)) -> u64 {
    let mask = bits::last_word_mask(difference.columns);
    let (mut above, mut current) = (0, first_row);
    for row in 0..difference.rows {
        visit(row, current);
        let [board, goal] = difference.layers.map(|layer| layer.map_or(0, |words| words[row]));
        (above, current) = (current, (board ^ goal ^ difference.fill ^ above ^ across(current)) & mask);
    }
    current
}

/// The same for rows of any length.
fn chase_words(difference: &Difference, first_row: &[u64], mut visit: impl FnMut(&[u64])) -> Vec<u64> {
    let (stride, mask) = (first_row.len(), bits::last_word_mask(difference.columns));
    let (mut above, mut current) = (vec![0; stride], first_row.to_vec());
    simd::widened(
        #[inline(always)]
        || {
            let (mut above, mut current, fill) =
                (&mut above[..stride], &mut current[..stride], difference.fill);
            for row in 0..difference.rows {
                visit(current);
                let row_of =
                    |layer: usize| difference.layers[layer].map(|words| &words[row * stride..][..stride]);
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

/// One step of the recurrence, in place: `above` holds x_(i-1) before and x_(i+1) after. `current` is x_i,
/// and `difference` gives the words of b_i.
#[inline(always)]
pub(super) fn step(above: &mut [u64], current: &[u64], difference: impl Fn(usize) -> u64, mask: u64) {
    let last = current.len() - 1;
    let above = &mut above[..=last];
    if last > 0 {
        // Reading the last word first spares the loop its bounds checks.
        above[last] ^= difference(last) ^ (current[last - 1] >> 63);
        above[0] ^= difference(0) ^ across(current[0]) ^ (current[1] << 63);
        for at in 1..last {
            above[at] ^=
                difference(at) ^ across(current[at]) ^ (current[at - 1] >> 63) ^ (current[at + 1] << 63);
        }
    } else {
        above[0] ^= difference(0);
    }
    above[last] = (above[last] ^ across(current[last])) & mask;
}

/// T within one word.
#[inline(always)]
fn across(pressed: u64) -> u64 {
    pressed ^ (pressed << 1) ^ (pressed >> 1)
}
