//! The kernel of a contest-sized board, with several rows to a word.
//!
//! A quiet pattern then fits four registers, where the Gray-code walk weighs it in four instructions.

use crate::algebra::bits::{self, BitMatrix};

/// Words of a pattern: enough for 16 x 16.
const WORDS: usize = 4;
/// The largest nullity at which walking through every solution beats preparing another method.
const MOST_NULLITY: usize = 12;

type PackedRows = [u64; WORDS];

pub(super) struct PackedKernel(BitMatrix);

impl PackedKernel {
    pub fn suits(rows: usize, columns: usize, nullity: usize) -> bool {
        nullity <= MOST_NULLITY && rows <= WORDS * (64 / columns)
    }

    /// `last_pivot` and the recurrence are those of [`FirstRows`](super::quiet::FirstRows), in one word.
    pub fn new(rows: usize, columns: usize, nullity: usize, last_pivot: u64) -> Self {
        let (mut patterns, mask) = (BitMatrix::zeros(nullity, WORDS * 64), bits::last_word_mask(columns));
        let beside = |row: u64| ((row << 1) ^ (row >> 1)) & mask;
        let (mut previous, mut first_row) = (0, last_pivot);
        for pattern in patterns.words_mut().chunks_exact_mut(WORDS) {
            let (mut above, mut current) = (0, first_row);
            for (word, shift) in slots(columns).take(rows) {
                pattern[word] |= current << shift;
                (above, current) = (current, above ^ current ^ beside(current));
            }
            let next = previous ^ beside(first_row);
            (previous, first_row) = (first_row, next ^ (last_pivot * ((next >> (nullity - 1)) & 1)));
        }
        Self(patterns)
    }

    pub fn patterns(&self) -> &BitMatrix {
        &self.0
    }

    pub fn pack(presses: &BitMatrix) -> PackedRows {
        let mut packed = [0; WORDS];
        for (row, (word, shift)) in presses.words().iter().zip(slots(presses.columns())) {
            packed[word] |= row << shift;
        }
        packed
    }

    /// Adds the chosen patterns to these presses.
    pub fn add(&self, choice: &[u64], presses: &mut BitMatrix) {
        let (mut sum, columns): (PackedRows, _) = ([0; WORDS], presses.columns());
        self.0.add_chosen_rows(choice, &mut sum);
        for (row, (word, shift)) in presses.words_mut().iter_mut().zip(slots(columns)) {
            *row ^= (sum[word] >> shift) & bits::last_word_mask(columns);
        }
    }
}

/// For each row, its word and its first bit.
fn slots(columns: usize) -> impl Iterator<Item = (usize, usize)> {
    let next = move |&(word, shift): &(usize, usize)| {
        Some(if shift + 2 * columns > 64 { (word + 1, 0) } else { (word, shift + columns) })
    };
    std::iter::successors(Some((0, 0)), next)
}
