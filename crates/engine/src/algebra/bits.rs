//! Vectors and matrices over GF(2), packed into words.
//!
//! Bit `j` of a row is bit `j % 64` of its word `j / 64`. Every row starts a new word, and **the
//! unused bits of a row's last word are zero**. So whole words can be compared and counted.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::simd::{self, Simd, VectorKernel};

/// Words that are held without an allocation: one for each row of the contests' 16 x 16 board.
const INLINE_WORDS: usize = 16;

/// Packed bits.
pub type Words = SmallVec<[u64; INLINE_WORDS]>;

/// A matrix over GF(2).
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub struct BitMatrix {
    rows: usize,
    columns: usize,
    words: Words,
}

// The derived form would copy a word at a time.
impl Clone for BitMatrix {
    fn clone(&self) -> Self {
        Self { words: Words::from_slice(&self.words), ..*self }
    }
}

impl BitMatrix {
    /// The zero matrix.
    #[inline]
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, words: Words::from_elem(0, rows * words_for(columns)) }
    }

    /// Takes whole rows, and clears their unused bits.
    pub fn from_words(rows: usize, columns: usize, words: impl Into<Words>) -> Self {
        let mut matrix = Self { rows, columns, words: words.into() };
        assert_eq!(matrix.words.len(), rows * words_for(columns));
        matrix.clear_unused();
        matrix
    }

    /// Takes whole rows whose unused bits are zero already.
    #[inline]
    pub fn from_clean_words(rows: usize, columns: usize, words: Words) -> Self {
        debug_assert_eq!(words.len(), rows * words_for(columns));
        Self { rows, columns, words }
    }

    /// Its height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Its width, in bits.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Words in a row.
    #[inline]
    pub fn stride(&self) -> usize {
        words_for(self.columns)
    }

    /// The words of all the rows, in order.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// As [`words`](Self::words). The unused bits must stay zero.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The words of one row.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        let stride = self.stride();
        &self.words[row * stride..][..stride]
    }

    /// As [`row`](Self::row). The unused bits must stay zero.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    /// Adds one row to another.
    #[cfg(test)]
    pub fn add_row(&mut self, target: usize, source: usize) {
        let (target, source) = self.row_pair(target, source);
        xor_into(target, source);
    }

    /// Exchanges two rows.
    pub fn swap_rows(&mut self, a: usize, b: usize) {
        if a != b {
            let (a, b) = self.row_pair(a, b);
            a.swap_with_slice(b);
        }
    }

    /// Turns the matrix upside down.
    pub fn reverse_rows(&mut self) {
        (0..self.rows / 2).for_each(|row| self.swap_rows(row, self.rows - 1 - row));
    }

    #[inline]
    fn row_pair(&mut self, a: usize, b: usize) -> (&mut [u64], &mut [u64]) {
        let stride = self.stride();
        let (low, high) = self.words.split_at_mut(a.max(b) * stride);
        let (low, high) = (&mut low[a.min(b) * stride..][..stride], &mut high[..stride]);
        if a < b { (low, high) } else { (high, low) }
    }

    /// Adds the product `choice` x `self` to `sum`: the rows at the ones of `choice`.
    pub fn add_chosen_rows(&self, choice: &[u64], sum: &mut [u64]) {
        ones(choice).for_each(|row| xor_into(sum, self.row(row)));
    }

    /// One entry.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        get(self.row(row), column)
    }

    /// Adds 1 to one entry.
    #[inline]
    pub fn flip(&mut self, row: usize, column: usize) {
        debug_assert!(column < self.columns);
        flip(self.row_mut(row), column);
    }

    /// Adds 1 to every entry.
    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_unused();
    }

    /// The Hamming weight.
    pub fn count_ones(&self) -> u64 {
        count_ones(&self.words)
    }

    /// The transpose.
    pub fn transposed(&self) -> Self {
        let mut result = Self::zeros(self.columns, self.rows);
        for top in (0..self.rows).step_by(64) {
            for word in 0..self.stride() {
                for (bit, &column) in self.tile_columns(top, word).iter().enumerate() {
                    if column != 0 {
                        result.row_mut(64 * word + bit)[top / 64] = column;
                    }
                }
            }
        }
        result
    }

    /// The transpose of the 64 x 64 tile that starts at row `top` and column 64 `word`.
    #[inline(always)]
    pub fn tile_columns(&self, top: usize, word: usize) -> [u64; 64] {
        transpose_tile(self.words[top * self.stride() + word..].iter().step_by(self.stride()).copied())
    }

    fn clear_unused(&mut self) {
        let (stride, mask) = (self.stride(), last_word_mask(self.columns));
        if mask != u64::MAX {
            self.words.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= mask);
        }
    }
}

/// Transposes a 64 x 64 tile, whose missing rows are zero, in six rounds of block swaps: first those of
/// the 32 x 32 quadrants, and last those of single bits.
#[inline(always)]
pub(crate) fn transpose_tile(rows: impl Iterator<Item = u64>) -> [u64; 64] {
    /// Swaps the off-diagonal quadrants of each square on the diagonal.
    #[inline(always)]
    fn swap_quadrants<const HALF: usize>(tile: &mut [u64; 64]) {
        for block in tile.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = block.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = ((*upper >> HALF) ^ *lower) & (u64::MAX / ((1 << HALF) + 1));
                *upper ^= swapped << HALF;
                *lower ^= swapped;
            }
        }
    }
    let mut tile = [0; 64];
    tile.iter_mut().zip(rows).for_each(|(slot, row)| *slot = row);
    swap_quadrants::<32>(&mut tile);
    swap_quadrants::<16>(&mut tile);
    swap_quadrants::<8>(&mut tile);
    swap_quadrants::<4>(&mut tile);
    swap_quadrants::<2>(&mut tile);
    swap_quadrants::<1>(&mut tile);
    tile
}

/// For each word of a matrix with this stride, its bits in odd columns and its bits in odd rows.
pub(crate) fn parities(stride: usize) -> impl Fn(usize) -> [u64; 2] {
    move |word| [0xaaaa_aaaa_aaaa_aaaa, if (word / stride) % 2 == 1 { u64::MAX } else { 0 }]
}

/// The words in a row that is `bits` long.
#[inline]
pub fn words_for(bits: usize) -> usize {
    bits.div_ceil(64)
}

/// The bits in use in the last word of a row that is `bits` long.
#[inline]
pub fn last_word_mask(bits: usize) -> u64 {
    u64::MAX >> (bits.wrapping_neg() % 64)
}

/// One bit of a row.
#[inline]
pub fn get(words: &[u64], bit: usize) -> bool {
    (words[bit / 64] >> (bit % 64)) & 1 == 1
}

/// Flips one bit of a row.
#[inline]
pub fn flip(words: &mut [u64], bit: usize) {
    words[bit / 64] ^= 1 << (bit % 64);
}

/// A row with these bits.
pub(crate) fn pack(bits: impl ExactSizeIterator<Item = bool>) -> Words {
    let mut words = Words::from_elem(0, words_for(bits.len()));
    let row = words.as_mut_slice();
    bits.enumerate().for_each(|(at, bit)| row[at / 64] |= u64::from(bit) << (at % 64));
    words
}

/// Each bit of the words as 0 or 1, the unused ones too.
pub(crate) fn unpack(words: &[u64]) -> impl Iterator<Item = u16> {
    (0..64 * words.len()).map(|bit| get(words, bit).into())
}

/// Adds one row to another, over GF(2).
#[inline(always)]
pub fn xor_into(target: &mut [u64], source: &[u64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target ^= source);
}

/// The inner product over GF(2): whether the two rows share an odd number of ones.
#[inline]
pub(crate) fn dot(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() % 2 == 1
}

#[inline]
pub(crate) fn first_one(words: &[u64]) -> Option<usize> {
    let word = words.iter().position(|&word| word != 0)?;
    Some(64 * word + words[word].trailing_zeros() as usize)
}

/// The places of the ones in a word, ascending.
#[inline(always)]
pub fn ones_in(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The places of the ones in a row, ascending.
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| ones_in(word).map(move |bit| 64 * at + bit))
}

/// Lexicographic order from bit 0 up: at the first difference, the row with the zero is less.
pub(crate) fn reading_order(a: &[u64], b: &[u64]) -> Ordering {
    let differing = a.iter().zip(b).find(|(a, b)| a != b);
    differing.map_or(Ordering::Equal, |(a, b)| a.reverse_bits().cmp(&b.reverse_bits()))
}

/// The Hamming weight.
pub fn count_ones(words: &[u64]) -> u64 {
    struct CountOnes<'a>(&'a [u64]);
    impl VectorKernel for CountOnes<'_> {
        type Output = u64;
        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> u64 {
            let (lines, rest) = self.0.as_chunks();
            let mut counts = simd.splat(0);
            for line in lines {
                counts = simd.add64(counts, simd.count_ones(simd.load(line)));
            }
            let mut total = simd.sum64(counts);
            for word in rest {
                total += u64::from(word.count_ones());
            }
            total
        }
    }
    simd::run(CountOnes(words))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn counting_and_transposing_equal_their_forms_bit_by_bit() {
        let mut random = Random::new(1);
        for (rows, columns) in [(1, 1), (63, 65), (64, 64), (65, 63), (127, 129), (128, 1), (129, 600)] {
            let mut matrix = random.matrix(rows, columns);
            let places = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            let transposed = matrix.transposed();
            assert!(places().all(|(row, column)| transposed.get(column, row) == matrix.get(row, column)));
            let zeros = places().filter(|&(row, column)| !matrix.get(row, column)).count() as u64;
            matrix.invert();
            simd::on_each_backend(|| assert_eq!(matrix.count_ones(), zeros));
        }
    }
}
