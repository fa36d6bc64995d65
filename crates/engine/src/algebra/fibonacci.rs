//! The Fibonacci polynomials over GF(2): f_0 = 1, f_1 = t, and f_(j+1) = t f_j + f_(j-1).
//!
//! Since f_j has degree j they are a basis, and a row of bits can stand for a sum of them. For N a
//! power of two and j below N, f_(N+j) = t^N f_j + f_(N-2-j). So the change to powers of t folds the
//! upper half of a row, reversed, onto the lower, and goes on in each half: n log n steps on bits.

use super::poly::Poly;

/// f_`index`(x) at x = `argument`, with `reduce` applied after each step. It uses the doubling formulas
/// f_(2j) = f_j^2 + f_(j-1)^2 and f_(2j+1) = x f_j^2.
pub(crate) fn evaluate(index: usize, argument: &Poly, reduce: impl Fn(Poly) -> Poly) -> Poly {
    let (mut current, mut previous) = (Poly::word(1), Poly::default());
    for bit in (0..usize::BITS - index.leading_zeros()).rev() {
        let squares = [current.squared(), previous.squared()];
        let even = reduce(&squares[0] ^ &squares[1]);
        (current, previous) = match (index >> bit) & 1 {
            1 => (reduce(squares[0].times(argument)), even),
            _ => (even, reduce(squares[1].times(argument))),
        };
    }
    current
}

/// The change of basis: the sum of f_j over the ones j of a row, in powers of t.
pub(crate) fn to_powers(row: &[u64]) -> Poly {
    let mut words = row.to_vec();
    words.resize(row.len().next_power_of_two(), 0);
    (0..words.len().ilog2()).rev().for_each(|level| fold_words(&mut words, 1 << level));
    Poly::new(words.into_iter().map(word_to_powers).collect())
}

/// The inverse of [`to_powers`], as a row of `length` words.
pub(crate) fn from_powers(poly: &Poly, length: usize) -> Vec<u64> {
    let mut words: Vec<u64> = poly.words().iter().map(|&word| word_from_powers(word)).collect();
    words.resize(length.next_power_of_two(), 0);
    (0..words.len().ilog2()).for_each(|level| fold_words(&mut words, 1 << level));
    words.truncate(length);
    words
}

#[inline]
pub(crate) fn word_to_powers(word: u64) -> u64 {
    fold_bits::<1>(fold_bits::<2>(fold_bits::<3>(fold_bits::<4>(fold_bits::<5>(word)))))
}

#[inline]
pub(crate) fn word_from_powers(word: u64) -> u64 {
    fold_bits::<5>(fold_bits::<4>(fold_bits::<3>(fold_bits::<2>(fold_bits::<1>(word)))))
}

/// One fold in every block whose halves have `half` words, or N bits: bit N + j is added to bit N - 2 - j.
/// A fold is its own inverse.
fn fold_words(words: &mut [u64], half: usize) {
    for block in words.chunks_exact_mut(2 * half) {
        let (lower, upper) = block.split_at_mut(half);
        let mut carry = 0;
        for (lower, upper) in lower.iter_mut().rev().zip(upper) {
            *lower ^= (upper.reverse_bits() >> 1) | carry;
            carry = upper.reverse_bits() << 63;
        }
    }
}

/// The same within a word, for N = 2^`LEVEL`.
#[inline(always)]
fn fold_bits<const LEVEL: u32>(word: u64) -> u64 {
    let lower_halves = |level: u32| u64::MAX / ((1 << (1 << level)) + 1);
    let mut upper = (word >> (1 << LEVEL)) & lower_halves(LEVEL);
    for level in 0..LEVEL {
        let (mask, by) = (lower_halves(level), 1 << level);
        upper = ((upper & mask) << by) | ((upper >> by) & mask);
    }
    word ^ ((upper >> 1) & lower_halves(LEVEL))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::bits;

    #[test]
    fn doubling_and_folding_agree_with_the_recurrence() {
        let t = Poly::word(2);
        let (mut current, mut previous) = (Poly::word(1), Poly::default());
        for index in 0..600 {
            let mut row = vec![0; bits::words_for(index + 1) + index % 3];
            bits::flip(&mut row, index);
            assert_eq!(evaluate(index, &t, |poly| poly), current);
            assert_eq!(to_powers(&row), current);
            assert_eq!(from_powers(&current, row.len()), row);
            (current, previous) = (&current.times(&t) ^ &previous, current);
        }
    }
}
