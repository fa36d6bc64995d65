//! The quiet patterns of a contest-sized board, with several rows in a word, so that each fits registers.

use crate::algebra::bits::{self, BitMatrix};

type Packed = [u64; 4];

pub(super) struct Tight(BitMatrix);

impl Tight {
    pub fn suits(rows: usize, columns: usize, nullity: usize) -> bool {
        nullity <= 12 && rows <= 4 * (64 / columns)
    }

    /// `last_pivot` and the recurrence are those of [`FirstRows`](super::quiet::FirstRows), in one word.
    pub fn new(rows: usize, columns: usize, nullity: usize, last_pivot: u64) -> Self {
        let (mut patterns, mask) = (BitMatrix::zeros(nullity, 4 * 64), bits::last_word_mask(columns));
        let beside = |row: u64| ((row << 1) ^ (row >> 1)) & mask;
        let (mut previous, mut first_row) = (0, last_pivot);
        for pattern in patterns.words_mut().chunks_exact_mut(4) {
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

    pub fn pack(presses: &BitMatrix) -> Packed {
        let mut packed = [0; 4];
        for (row, (word, shift)) in presses.words().iter().zip(slots(presses.columns())) {
            packed[word] |= row << shift;
        }
        packed
    }

    /// Adds the chosen patterns to these presses.
    pub fn add(&self, choice: &[u64], presses: &mut BitMatrix) {
        let (mut sum, columns): (Packed, _) = ([0; 4], presses.columns());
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
