//! The walk: every solution in Gray-code order, each one pattern away from the last.
//!
//! It costs 2^d passes over the presses and needs no preparation, so it wins while d is small.

use std::ops::ControlFlow;

use super::{Found, Watch};
use crate::algebra::bits::{BitMatrix, Words};
use crate::algebra::coset::Coset;
use crate::algebra::simd::{self, Kernel, LANES, Simd};

/// A running weight is kept for every choice.
pub(super) const MOST_DIMENSIONS: usize = 16;

pub(super) fn nanoseconds(dimension: usize, words: usize) -> f64 {
    2f64.powi(dimension as i32) * (0.3 * words as f64 + 1.0)
}

pub(super) fn search(coset: Coset, watch: &Watch) -> Found {
    let found = |(weight, choice): (u64, u64), settled| Found {
        choice: Words::from_slice(&[choice]),
        lower_bound: weight,
        settled,
    };
    if let (Ok(base), Some(patterns)) = (coset.base.try_into(), coset.span.whole()) {
        return found(in_registers(base, patterns.words().as_chunks().0), true);
    }
    let (mut weights, mut done) = (vec![0; 1 << coset.span.dimension()], 0);
    let ended = coset.span.each_block(&mut |block| {
        for (slice, base) in coset.base[done..][..block.stride()].chunks(SLICE).enumerate() {
            if watch.stopped() {
                return ControlFlow::Break(());
            }
            watch.backend.run(Slice { base, block, start: SLICE * slice, weights: &mut weights });
        }
        done += block.stride();
        ControlFlow::Continue(())
    });
    // If it was stopped, the least weight so far is still a lower bound.
    found(weights.into_iter().zip(0..).min().unwrap_or_default(), ended.is_continue())
}

fn in_registers(base: [u64; 4], patterns: &[[u64; 4]]) -> (u64, u64) {
    simd::widened(
        #[inline(always)]
        || {
            let weigh = |words: [u64; 4]| u64::from(words.iter().map(|word| word.count_ones()).sum::<u32>());
            let (mut current, mut best) = (base, weigh(base) << 32);
            for step in 1..1u64 << patterns.len() {
                let pattern = &patterns[step.trailing_zeros() as usize];
                current = [0, 1, 2, 3].map(|at| current[at] ^ pattern[at]);
                best = best.min((weigh(current) << 32) | (step ^ (step >> 1)));
            }
            (best >> 32, best & 0xffff_ffff)
        },
    )
}

/// Words that are walked at once, so that all their patterns stay in the first cache.
const SLICE: usize = 256;

/// Adds the weight of some words to that of every choice.
struct Slice<'a> {
    base: &'a [u64],
    block: &'a BitMatrix,
    start: usize,
    weights: &'a mut [u64],
}

impl Kernel for Slice<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { base, block, start, weights } = self;
        let length = base.len().div_ceil(LANES);
        let mut lines = vec![[0; LANES]; length * (block.rows() + 2)];
        let (current, patterns) = lines.split_at_mut(length);
        current.as_flattened_mut()[..base.len()].copy_from_slice(base);
        for (row, pattern) in patterns.chunks_mut(length).take(block.rows()).enumerate() {
            pattern.as_flattened_mut()[..base.len()].copy_from_slice(&block.row(row)[start..][..base.len()]);
        }
        for step in 0..weights.len() {
            // Step 0 takes the row of zeros that follows the patterns.
            let pattern = &patterns[(step | weights.len()).trailing_zeros() as usize * length..];
            let mut counts = simd.splat(0);
            for (line, pattern) in current.iter_mut().zip(pattern) {
                let pressed = simd.xor(simd.load(line), simd.load(pattern));
                *line = simd.store(pressed);
                counts = simd.add64(counts, simd.count_ones(pressed));
            }
            weights[step ^ (step >> 1)] += simd.sum64(counts);
        }
    }
}
