//! Weighted Hamming weights by bit planes, eight choices at a time.
//!
//! Let p_j(c) be the bit that says whether choice c presses term j. Plane k packs p_j(c) for the terms
//! whose |count_j| has bit k set. Then weight(c) is the sum of 2^k popcount(plane k), by Horner's rule.

use super::terms::Terms;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::simd::{LANES, Line, Simd};

/// The shortest plane on which Harley and Seal's adders save more population counts than they add.
const HARLEY_SEAL_WORDS: usize = 8;

pub(super) struct BitPlanes {
    /// The words of each plane, from the highest.
    lengths: Vec<usize>,
    /// The bits p_j(0).
    pub base: Vec<u64>,
    /// Row i is p(c + e_i) + p(c): what bit i of the choice flips.
    pub patterns: BitMatrix,
}

impl BitPlanes {
    pub fn new(terms: &Terms) -> Self {
        let lengths: Vec<usize> = Self::members(terms).map(|plane| bits::words_for(plane.count())).collect();
        let words: usize = lengths.iter().sum();
        let (mut base, mut columns) = (vec![0; words], BitMatrix::zeros(64 * words, terms.dimension()));
        let mut start = 0;
        for (plane, length) in Self::members(terms).zip(&lengths) {
            for (term, slot) in plane.zip(start..) {
                columns.row_mut(slot).copy_from_slice(terms.columns.row(term));
                base[slot / 64] |= u64::from(terms.counts[term] < 0) << (slot % 64);
            }
            start += 64 * length;
        }
        Self { lengths, base, patterns: columns.transposed() }
    }

    /// The words that [`new`](Self::new) would take.
    pub fn words_for(terms: &Terms) -> usize {
        Self::members(terms).map(|plane| bits::words_for(plane.count())).sum()
    }

    /// For each plane, from the highest, the terms in it.
    fn members(terms: &Terms) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let all = terms.counts.iter().fold(0, |all, count| all | count.unsigned_abs());
        (0..u64::BITS - all.leading_zeros()).rev().map(move |plane| {
            (0..terms.len()).filter(move |&term| (terms.counts[term].unsigned_abs() >> plane) & 1 == 1)
        })
    }

    pub fn words(&self) -> usize {
        self.base.len()
    }

    /// Outside a kernel, this lacks the instruction that counts ones.
    #[inline(always)]
    pub fn weigh(&self, mut pressed: &[u64]) -> u64 {
        let mut weight = 0;
        for &words in &self.lengths {
            weight *= 2;
            for word in pressed.split_off(..words).unwrap_or_default() {
                weight += u64::from(word.count_ones());
            }
        }
        weight
    }

    /// The weight of the sum of two rows, which is never stored.
    #[inline(always)]
    pub fn weigh_sum(&self, mut first: &[u64], mut second: &[u64]) -> u64 {
        let mut weight = 0;
        for &words in &self.lengths {
            weight *= 2;
            for (a, b) in first[..words].iter().zip(second) {
                weight += u64::from((a ^ b).count_ones());
            }
            (first, second) = (&first[words..], &second[words..]);
        }
        weight
    }

    /// The weight of `pressed` plus each lane of `lanes`, which has a line for each word.
    #[inline(always)]
    pub fn weigh_lanes<S: Simd>(&self, simd: S, mut lanes: &[Line], mut pressed: &[u64]) -> S::Vector {
        let mut weights = simd.splat(0);
        for &words in &self.lengths {
            let (plane_lanes, lanes_left) = lanes.split_at(words);
            let (plane_pressed, pressed_left) = pressed.split_at(words);
            weights = simd.add64(simd.add64(weights, weights), count_plane(simd, plane_lanes, plane_pressed));
            (lanes, pressed) = (lanes_left, pressed_left);
        }
        weights
    }
}

/// Writes `pressed` into one lane of `lanes`.
#[inline(always)]
pub(super) fn set_lane(lanes: &mut [Line], lane: usize, pressed: &[u64]) {
    lanes.iter_mut().zip(pressed).for_each(|(line, &word)| line.0[lane % LANES] = word);
}

#[inline(always)]
fn count_plane<S: Simd>(simd: S, mut lanes: &[Line], mut pressed: &[u64]) -> S::Vector {
    let mut counts = simd.splat(0);
    if !S::HAS_POPCOUNT && lanes.len() >= HARLEY_SEAL_WORDS {
        // Harley and Seal's method: add the bits up in place, and count only what carries into the fours.
        let (mut ones, mut twos) = (simd.splat(0), simd.splat(0));
        let (line_quads, lanes_left) = lanes.as_chunks::<4>();
        let (word_quads, pressed_left) = pressed.as_chunks::<4>();
        for (lines, words) in line_quads.iter().zip(word_quads) {
            let first =
                add_bits(simd, &mut ones, mix(simd, &lines[0], words[0]), mix(simd, &lines[1], words[1]));
            let second =
                add_bits(simd, &mut ones, mix(simd, &lines[2], words[2]), mix(simd, &lines[3], words[3]));
            counts = simd.add64(counts, simd.count_ones(add_bits(simd, &mut twos, first, second)));
        }
        counts = simd.add64(simd.add64(counts, counts), simd.count_ones(twos));
        counts = simd.add64(simd.add64(counts, counts), simd.count_ones(ones));
        (lanes, pressed) = (lanes_left, pressed_left);
    }
    for (line, &word) in lanes.iter().zip(pressed) {
        counts = simd.add64(counts, simd.count_ones(mix(simd, line, word)));
    }
    counts
}

#[inline(always)]
fn mix<S: Simd>(simd: S, line: &Line, word: u64) -> S::Vector {
    simd.xor(simd.load(&line.0), simd.splat(word))
}

/// A full adder for each bit. Returns the carries.
#[inline(always)]
fn add_bits<S: Simd>(simd: S, sum: &mut S::Vector, a: S::Vector, b: S::Vector) -> S::Vector {
    let carries = simd.majority(*sum, a, b);
    *sum = simd.parity(*sum, a, b);
    carries
}
