//! A basis of a rectangle's kernel, chased from its first rows when it is needed.
//!
//! Those first rows span the multiples of f_n / gcd, an ideal that multiplication by t walks through.

use std::ops::ControlFlow;

use super::chase::step;
use crate::algebra::bits::{self, BitMatrix, Words};
use crate::algebra::coset::Span;
use crate::algebra::simd;

/// The first rows in reduced echelon form, from the last pivot to the first.
///
/// Each is t times the one before. That moves the pivot a column to the left, and leaves at most two
/// other ones among the pivots, which the row before last and the very first row take away.
#[derive(Clone)]
pub(super) struct FirstRows {
    last_pivot: Words,
    previous: Words,
    current: Words,
    nullity: usize,
    remaining: usize,
    mask: u64,
}

impl FirstRows {
    pub fn new(last_pivot: Words, nullity: usize, columns: usize) -> Self {
        let (previous, current) = (Words::from_elem(0, last_pivot.len()), Words::from_slice(&last_pivot));
        Self {
            last_pivot,
            previous,
            current,
            nullity,
            remaining: nullity,
            mask: bits::last_word_mask(columns),
        }
    }
}

impl Iterator for FirstRows {
    type Item = Words;

    fn next(&mut self) -> Option<Words> {
        self.remaining = self.remaining.checked_sub(1)?;
        step(&mut self.previous, &self.current, |_| 0, self.mask);
        bits::xor_into(&mut self.previous, &self.current);
        if bits::get(&self.previous, self.nullity - 1) {
            bits::xor_into(&mut self.previous, &self.last_pivot);
        }
        std::mem::swap(&mut self.previous, &mut self.current);
        Some(Words::from_slice(&self.previous))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for FirstRows {}

/// All the patterns, chased side by side, of which only a few rows exist at a time.
pub(super) struct StreamedKernel {
    pub rows: usize,
    pub columns: usize,
    pub first_rows: FirstRows,
}

/// Words of each pattern in a block: 2 kB, so that the blocks of a small kernel stay in the first cache.
const BLOCK_WORDS: usize = 256;

impl StreamedKernel {
    /// Two rows of each pattern, and one more in the block.
    pub fn bytes(&self) -> u64 {
        3 * 8 * self.dimension() as u64 * bits::words_for(self.columns) as u64
    }
}

impl Span for StreamedKernel {
    fn dimension(&self) -> usize {
        self.first_rows.len()
    }

    fn each_block(&self, visit: &mut dyn FnMut(&BitMatrix) -> ControlFlow<()>) -> ControlFlow<()> {
        let (stride, mask) = (bits::words_for(self.columns), bits::last_word_mask(self.columns));
        let mut chases: Vec<_> =
            self.first_rows.clone().map(|row| (vec![0; stride], row.into_vec())).collect();
        let height = (BLOCK_WORDS / stride).max(1);
        for top in (0..self.rows).step_by(height) {
            let mut block = BitMatrix::zeros(chases.len(), 64 * stride * height.min(self.rows - top));
            simd::widened(
                #[inline(always)]
                || {
                    for (pattern, (above, current)) in chases.iter_mut().enumerate() {
                        for row in block.row_mut(pattern).chunks_exact_mut(stride) {
                            row.copy_from_slice(current);
                            step(above, current, |_| 0, mask);
                            std::mem::swap(above, current);
                        }
                    }
                },
            );
            visit(&block)?;
        }
        ControlFlow::Continue(())
    }
}
