//! Weighing every pair of a cell, by population count.
//!
//! What a pair presses in a third quarter is the sum of what its two lifts press there. So a batch of
//! values from the shorter side is written out in lanes, and each value of the longer side is added to
//! eight of them at once. Most pairs end there, because the fourth quarter is no deeper than the second.

use super::cells::Cell;
use super::list::Lists;
use super::pairing::{Pair, Pairing, Weigher};
use crate::algebra::Stop;
use crate::algebra::bits;
use crate::algebra::simd::{Aligned, LANES, Line, Simd, VectorKernel};
use crate::minimize::jobs::Worker;
use crate::minimize::planes::set_lane;

/// Lines of a batch: half of the first cache.
const BATCH_LINES: usize = 256;
/// Nanoseconds, measured with AVX2: for each word of a pair, and beside those; and the same for finding
/// what one value presses.
const PAIR_COST: [f64; 2] = [0.2, 1.5];
const VALUE_COST: [f64; 2] = [0.8, 25.0];
/// So few values of the shorter side would leave half of the lanes idle, and are weighed one by one.
const FEW: usize = LANES / 2;
/// Values of the longer side between two questions whether to stop.
const RUN: usize = 1024;

/// Nanoseconds to find what a choice presses in a quarter of so many words.
pub(super) fn value_cost(words: usize) -> f64 {
    VALUE_COST[0] * words as f64 + VALUE_COST[1]
}

/// Nanoseconds for a cell whose sides have so many values.
pub(super) fn cost(pairing: &Pairing, pair: &Pair, [short, long]: [f64; 2]) -> f64 {
    let words = pairing.depths[pair.others[0]].planes.words();
    let choices = short * pair.completions.len() as f64;
    let in_a_class = choices / f64::from(1 << pair.class_bits);
    let groups = (in_a_class / LANES as f64).ceil();
    let lanes = if in_a_class <= FEW as f64 { in_a_class } else { groups * LANES as f64 };
    let batches = (groups / groups_in_a_batch(words) as f64).ceil();
    (choices + long * batches) * value_cost(words)
        + long * lanes * (PAIR_COST[0] * words as f64 + PAIR_COST[1])
}

fn groups_in_a_batch(words: usize) -> usize {
    (BATCH_LINES / words).max(1)
}

/// Weighs one of so many `parts` of a cell. `None` if it was stopped.
pub(super) fn weigh(
    pairing: &Pairing,
    lists: &Lists,
    cell: Cell,
    [part, parts]: [u64; 2],
    worker: Worker,
    weigher: &mut Weigher,
) -> Option<()> {
    let (pair, [short, long]) = (&pairing.pairs[cell.pair], cell.short_and_long(lists));
    let mut classes = vec![[Vec::new(), Vec::new()]; 1 << pair.class_bits];
    lists.each(cell.sides[short], worker.stop, |value| {
        let (lift, class) = pair.lift(short, value);
        classes[class][0].extend(pair.completions.iter().map(|completion| lift ^ completion));
    })?;
    // A value's part comes from its Fibonacci hash, because the order of a list is not fixed.
    lists.each(cell.sides[long], worker.stop, |value| {
        if ((value.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * parts) >> 32 == part {
            let (lift, class) = pair.lift(long, value);
            classes[class][1].push(lift);
        }
    })?;
    for [short, long] in classes.iter().filter(|[_, long]| !long.is_empty()) {
        worker.backend.run(Product { pairing, cell, short, long, stop: worker.stop, weigher })?;
    }
    Some(())
}

/// Every sum of a choice from `short` and one from `long`.
struct Product<'a, 'w> {
    pairing: &'a Pairing<'a>,
    cell: Cell,
    short: &'a [u128],
    long: &'a [u128],
    stop: Stop<'a>,
    weigher: &'a mut Weigher<'w>,
}

impl VectorKernel for Product<'_, '_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<()> {
        let Self { pairing, cell, short, long, stop, weigher } = self;
        let [third, fourth] = pairing.pairs[cell.pair].others;
        let table = &pairing.depths[third];
        let (words, mut scratch) = (table.planes.words(), vec![Aligned::default(); table.length]);
        let mut lanes =
            vec![Line::default(); groups_in_a_batch(words).min(short.len().div_ceil(LANES)) * words];
        let mut unwatched = 0;
        for batch in short.chunks(LANES * groups_in_a_batch(words)) {
            let mut few = Vec::new();
            for (lane, &choice) in batch.iter().enumerate() {
                match table.pressed(simd, choice, &mut scratch) {
                    pressed if batch.len() <= FEW => few.push(pressed.to_vec()),
                    pressed => set_lane(&mut lanes[lane / LANES * words..], lane, pressed),
                }
            }
            for &lift in long {
                unwatched += 1;
                if unwatched % RUN == 0 && stop() {
                    return None;
                }
                let least_third = weigher.needed() - cell.sum() - cell.second();
                let too_heavy = simd.splat(((table.total - least_third).div_euclid(2) + 1).max(0) as u64);
                let flips = table.flips(simd, lift, &mut scratch);
                if !few.is_empty() {
                    for (choice, pressed) in batch.iter().zip(&few) {
                        let depth = table.total - 2 * table.planes.weigh_sum(pressed, flips) as i64;
                        if depth >= least_third {
                            weigher.finish(simd, choice ^ lift, cell.sum() + depth, fourth);
                        }
                    }
                    continue;
                }
                for (group, lanes) in batch.chunks(LANES).zip(lanes.chunks_exact(words)) {
                    let weights = table.planes.weigh_lanes(simd, lanes, flips);
                    let light_lanes = simd.above64(too_heavy, weights) % (1 << group.len());
                    for lane in bits::ones_in(light_lanes.into()) {
                        let depth = table.total - 2 * simd.store(weights)[lane] as i64;
                        weigher.finish(simd, group[lane] ^ lift, cell.sum() + depth, fourth);
                    }
                }
            }
        }
        Some(())
    }
}
