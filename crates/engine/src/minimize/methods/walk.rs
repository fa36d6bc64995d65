//! The walk: every solution in Gray-code order, each one pattern away from the last.
//!
//! It costs 2^d passes over the presses and needs no preparation, so it wins while d is small.

use std::ops::ControlFlow;

use crate::algebra::bits::BitMatrix;
use crate::algebra::coset::Coset;
use crate::algebra::simd::{self, LANES, Simd, VectorKernel};
use crate::minimize::standing::Standing;
use crate::minimize::statistics::Size;

/// A running weight is kept for every choice.
pub(in crate::minimize) const MOST_DIMENSIONS: usize = 16;

pub(in crate::minimize) fn nanoseconds(dimension: usize, words: usize) -> f64 {
    /// Measured, with AVX2: an exclusive or and a population count.
    const PER_WORD: f64 = 0.3;
    const PER_CHOICE: f64 = 1.0;
    (1u64 << dimension) as f64 * (PER_WORD * words as f64 + PER_CHOICE)
}

pub(in crate::minimize) fn search(coset: Coset, standing: &Standing) {
    standing
        .watch
        .statistics
        .time("walk", Size::Dimensions(coset.span.dimension()), || walk(coset, standing));
}

fn walk(coset: Coset, standing: &Standing) {
    let watch = standing.watch;
    if let (Ok(base), Some(patterns), false) =
        (coset.base.try_into(), coset.span.whole(), standing.wants_every_tie())
    {
        let (weight, choice) = in_registers(base, patterns.words().as_chunks().0);
        standing.offer(weight, &[choice]);
        return standing.seen_below(u64::MAX);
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
    let least = weights.iter().copied().min().unwrap_or(0);
    if ended.is_break() {
        // These weights leave some buttons out, but they are still lower bounds.
        return standing.seen_below(least);
    }
    let ties = (0..).zip(weights).filter(|&(_, weight)| weight == least);
    let wanted = if standing.wants_every_tie() { usize::MAX } else { 1 };
    ties.take(wanted).for_each(|(choice, weight)| standing.offer(weight, &[choice]));
    standing.seen_below(u64::MAX);
}

/// The least weight and its least choice, when a solution is four words.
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

impl VectorKernel for Slice<'_> {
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
