//! One step of blocked elimination: the pivots within one word of columns, a *panel*.
//!
//! The step is worked out on that word alone, and then replayed on each slab. It has three parts:
//!
//! 1. swaps bring up the first rows that are independent in the panel, the *chosen* ones;
//! 2. these are *mixed* into rows of which each has a one at its own pivot, and at no other of the panel;
//! 3. each other row gets the mixed rows that clear it at the pivots. Which those are is its *key*: just its
//!    own bits at the pivots.

use super::slabs::{Tables, sum_of};
use crate::algebra::bits;
use crate::algebra::simd::{LANES, Line};

/// With so few columns left without a pivot, their parity checks are the quicker test of a row.
const FEW_CHECKS: u32 = 12;

pub(super) struct Panel {
    /// Which word of a row it is.
    pub word: usize,
    /// The first of its pivots' rows.
    pub first: usize,
    /// Its pivots' columns.
    pub mask: u64,
    /// For each pivot, ascending, the chosen rows that add up to its mixed row.
    pub mixing: Vec<u64>,
    /// For each chosen row, where it came from.
    sources: Vec<usize>,
}

impl Panel {
    /// Finds the pivots in one word of a slab, among the rows from `first` on.
    pub fn find(slab: &[Line], word: usize, first: usize) -> Self {
        // Under each pivot: the mixed row's word, and the chosen rows that make it.
        let (mut mixed, mut mixing) = ([0u64; 64], [0u64; 64]);
        let (mut mask, mut sources) = (0u64, Vec::with_capacity(64));
        // A word is in the span if its inner product with each of these is 0. Empty if out of date.
        let mut checks: Vec<u64> = Vec::new();
        for (row, line) in slab.iter().enumerate().skip(first) {
            let row_bits = line.0[word % LANES];
            if !checks.is_empty() && checks.iter().all(|check| (check & row_bits).count_ones() % 2 == 0) {
                continue;
            }
            let rest = bits::ones_in(row_bits & mask).fold(row_bits, |rest, bit| rest ^ mixed[bit]);
            if rest == 0 {
                if mask.count_zeros() <= FEW_CHECKS {
                    let at_pivots =
                        |free: usize| bits::ones_in(mask).map(move |bit| (mixed[bit] >> free & 1) << bit);
                    checks.extend(bits::ones_in(!mask).map(|free| at_pivots(free).sum::<u64>() | 1 << free));
                }
                continue;
            }
            let combination =
                bits::ones_in(row_bits & mask).fold(1 << sources.len(), |sum, bit| sum ^ mixing[bit]);
            let pivot = rest.trailing_zeros() as usize;
            for bit in bits::ones_in(mask) {
                if mixed[bit] >> pivot & 1 == 1 {
                    mixed[bit] ^= rest;
                    mixing[bit] ^= combination;
                }
            }
            (mixed[pivot], mixing[pivot]) = (rest, combination);
            mask |= 1 << pivot;
            sources.push(row);
            checks.clear();
            if mask == u64::MAX {
                break;
            }
        }
        Self { word, first, mask, mixing: bits::ones_in(mask).map(|bit| mixing[bit]).collect(), sources }
    }

    /// The row after those of its pivots.
    pub fn end(&self) -> usize {
        self.first + self.sources.len()
    }

    /// The pairs of rows to swap, in turn.
    pub fn swaps(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.first..).zip(self.sources.iter().copied())
    }

    /// The key of each row from `top` on, given the panel's slab after the swaps. The pivots' rows have 0.
    pub fn keys(&self, slab: &[Line], top: usize) -> Vec<u64> {
        let mut keys = Vec::from_iter(slab[top..].iter().map(|line| line.0[self.word % LANES] & self.mask));
        keys[self.first - top..self.end() - top].fill(0);
        keys
    }

    /// Mixes and clears in a later slab, whose rows have been swapped. The keys are those of its last rows.
    pub fn apply(&self, slab: &mut [Line], keys: &[u64], tables: &mut Tables) {
        let mixed = self.mixed(slab);
        bits::ones_in(self.mask).zip(self.first..).for_each(|(bit, row)| slab[row] = mixed[bit]);
        let top = slab.len() - keys.len();
        tables.add_sums(&mut slab[top..], keys, &mixed);
    }

    /// The same in its own slab, where every key is left in place: this panel's, and the earlier ones'.
    pub fn apply_at_home(&self, slab: &mut [Line], keys: &[u64], tables: &mut Tables) {
        let (mut mixed, lane) = (self.mixed(slab), self.word % LANES);
        for (bit, row) in bits::ones_in(self.mask).zip(self.first..) {
            slab[row].0[lane..].copy_from_slice(&mixed[bit].0[lane..]);
            mixed[bit].0[..lane].fill(0);
            mixed[bit].0[lane] &= !self.mask;
        }
        let top = slab.len() - keys.len();
        tables.add_sums(&mut slab[top..], keys, &mixed);
    }

    /// The mixed rows, each under its pivot's bit.
    fn mixed(&self, slab: &[Line]) -> [Line; 64] {
        let mut mixed = [Line::default(); 64];
        for (bit, &chosen) in bits::ones_in(self.mask).zip(&self.mixing) {
            mixed[bit] = sum_of(&slab[self.first..], chosen, Line::default());
        }
        mixed
    }
}
