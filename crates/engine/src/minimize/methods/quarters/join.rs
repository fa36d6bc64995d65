//! The three-way join, or 3XOR: the pairs of some cells that give a third quarter a listed value.
//!
//! The third value is linear in the choice, and the choice in the pair. So with a linear hash, three
//! values belong to one choice only if key(a) + key(b) + key(c) = 0. The top bits of a key are its
//! *bucket*, and the low 32 its *probe*. One bucket of the third list at a time is made into a bitmap in
//! the first cache, and each pair of values whose buckets add up to that one costs one look into it.
//! A second bitmap, on other bits, stops most false matches, and the rest are weighed.

use super::cells::Cell;
use super::direct::value_cost;
use super::list::{Lists, Slice};
use super::pairing::{Pair, Pairing, Weigher};
use crate::algebra::Stop;
use crate::algebra::affine::{self, Affine, Tabulated};
use crate::algebra::bits;
use crate::algebra::counting_sort::Counts;
use crate::algebra::simd::{Simd, VectorKernel};
use crate::minimize::jobs::Worker;

/// The first bitmap is half of the first cache. The second takes the other bits of a probe.
const FIRST_BITS: u32 = 17;
const SECOND_BITS: u32 = u32::BITS - FIRST_BITS;
/// Probes that are tested with one branch.
const CHUNK: usize = 8;
/// With more buckets, the counting sort would leave the second cache.
pub(super) const MOST_BUCKET_BITS: u32 = 16;
/// Probes between two questions whether to stop: about a millisecond.
const RUN: usize = 1 << 21;

/// Nanoseconds, measured with AVX2: for a probe; for a value of the shorter side in one bucket, with the
/// spare probes of its last chunk; for a pair of buckets; for a match in the first bitmap; for working
/// out a key; for sorting one; and for a job's tables.
const PROBE_COST: f64 = 0.48;
const ROW_COST: f64 = 3.0;
const BUCKETS_COST: f64 = 8.0;
const MATCH_COST: f64 = 18.0;
const KEY_COST: f64 = 4.0;
const SORT_COST: f64 = 8.0;
const TABLES_COST: f64 = 2e4;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Join {
    pub third: Slice,
    pub bucket_bits: u32,
}

/// Nanoseconds.
pub(super) struct Cost {
    /// What each part of the join does again.
    pub preparing: f64,
    /// What the parts share.
    pub probing: f64,
}

impl Join {
    /// No join takes fewer nanoseconds.
    pub const LEAST_COST: f64 = TABLES_COST;

    /// `sizes` has the numbers of values on the shorter and the longer side of each cell.
    pub fn cost(self, pairing: &Pairing, pair: &Pair, sizes: &[[f64; 2]], thirds: f64) -> Cost {
        let (buckets, classes) = (f64::from(1 << self.bucket_bits), f64::from(1 << pair.class_bits));
        let weighing = 2.0
            * value_cost(pairing.depths[self.third.quarter].planes.words())
            * pair.completions.len() as f64;
        let keys = (1u64 << pairing.split.quarters[self.third.quarter].terms.dimension()) as f64;
        let [first, second] =
            [FIRST_BITS, SECOND_BITS].map(|bits| (thirds / buckets / f64::from(1 << bits)).min(1.0));
        let passing = (first * second + thirds * pair.completions.len() as f64 / keys).min(1.0);
        let each_pair = PROBE_COST + first * MATCH_COST + passing * weighing;

        let mut cost = Cost { preparing: TABLES_COST + thirds * KEY_COST, probing: thirds * SORT_COST };
        for &[short, long] in sizes {
            cost.preparing += (short + long) * (2.0 * KEY_COST + SORT_COST) + 2.0 * buckets * classes;
            cost.probing += short * long / classes * each_pair
                + buckets * (short * ROW_COST + short.min(buckets * classes) * BUCKETS_COST);
        }
        cost
    }

    /// Does one of so many `parts` of the third list's buckets. `None` if it was stopped.
    pub fn run(
        self,
        pairing: &Pairing,
        lists: &Lists,
        cells: &[Cell],
        [part, parts]: [u64; 2],
        worker: Worker,
        weigher: &mut Weigher,
    ) -> Option<()> {
        let pair = &pairing.pairs[cells[0].pair];
        let (side_keys, third_key) = self.keys(pairing, pair);
        let bucket_of = |key: u64| ((key >> u32::BITS) >> (u32::BITS - self.bucket_bits)) as usize;
        let [start, end] = [part, part + 1].map(|part| ((part << self.bucket_bits) / parts) as usize);

        let mut keys = Vec::new();
        lists.each(self.third, worker.stop, |value| {
            let key = third_key.apply(value);
            if (start..end).contains(&bucket_of(key)) {
                keys.push(key);
            }
        })?;
        let thirds = Buckets::sort(end - start, &keys, |&key| (bucket_of(key) - start, key as u32, ()));
        drop(keys);

        // A value's class goes above its bucket, where the two sides must agree.
        let sort_side = |cell: Cell, side: usize| {
            let mut entries = Vec::with_capacity(lists.count(cell.sides[side]) as usize);
            lists.each(cell.sides[side], worker.stop, |value| {
                let (key, (_, class)) = (side_keys[side].apply(value), pair.lift(side, value));
                entries.push((((class << self.bucket_bits) | bucket_of(key)) as u32, key as u32, value));
            })?;
            let buckets = 1 << (self.bucket_bits as usize + pair.class_bits);
            Some(Buckets::sort(buckets, &entries, |&(bucket, probe, value)| (bucket as usize, probe, value)))
        };
        let sorted = cells.iter().map(|&cell| {
            let sides = cell.short_and_long(lists);
            let (short, long) = (sort_side(cell, sides[0])?, sort_side(cell, sides[1])?);
            let occupied =
                (0..short.starts.len() as u32 - 1).filter(|&at| !short.range(at as usize).is_empty());
            Some(SortedCell { cell, sides, occupied: occupied.collect(), short, long })
        });
        let cells = sorted.collect::<Option<Vec<_>>>()?;

        let mut bitmaps = Box::new(Bitmaps { first: [0; _], second: [0; _] });
        for bucket in start..end {
            let probes = &thirds.probes[thirds.range(bucket - start)];
            probes.iter().for_each(|&probe| bitmaps.insert(probe));
            for cell in cells.iter().filter(|_| !probes.is_empty()) {
                let matches = Matches { pair, third: self.third, cell, weigher };
                worker.backend.run(Probe { bitmaps: &bitmaps, bucket, stop: worker.stop, matches })?;
            }
            probes.iter().for_each(|&probe| bitmaps.clear_around(probe));
            if (worker.stop)() {
                return None;
            }
        }
        Some(())
    }

    /// The keys of the two sides' values, and of the third's. They ignore what the pair leaves free.
    fn keys(self, pairing: &Pairing, pair: &Pair) -> ([Tabulated<u64>; 2], Tabulated<u64>) {
        let quarters = &pairing.split.quarters;
        let (value, rank) =
            (&quarters[self.third.quarter].value, quarters[self.third.quarter].terms.dimension());
        let free = Affine::linear(pair.free.iter().map(|&choice| value.apply(choice))).echelon();
        let hash = Affine::linear(affine::noise(64).take(rank));
        let key = Affine::from_fn(rank, |value| hash.apply(free.divide(value).remainder));
        let sides = [0, 1].map(|side| {
            let rank = quarters[pair.quarters[side]].terms.dimension();
            Tabulated::new(&Affine::from_fn(rank, |side_value| {
                key.apply(value.apply(pair.lift(side, side_value as u64).0))
            }))
        });
        (sides, Tabulated::new(&key))
    }
}

/// Probes in the order of their buckets, each with a `T`.
struct Buckets<T> {
    starts: Vec<u32>,
    /// With a spare chunk at the end.
    probes: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// A counting sort. `parts` gives an entry's bucket, probe and value.
    fn sort<E>(buckets: usize, entries: &[E], parts: impl Fn(&E) -> (usize, u32, T)) -> Self {
        assert!(u32::try_from(entries.len()).is_ok());
        let mut counts = Counts::new(buckets);
        entries.iter().for_each(|entry| counts.add(parts(entry).0));
        let mut places = counts.into_places();
        let (mut probes, mut values) = (vec![0; entries.len() + CHUNK], vec![T::default(); entries.len()]);
        for (bucket, probe, value) in entries.iter().map(parts) {
            let place = places.take(bucket);
            (probes[place], values[place]) = (probe, value);
        }
        Self { starts: places.into_starts(), probes, values }
    }

    #[inline(always)]
    fn range(&self, bucket: usize) -> std::ops::Range<usize> {
        self.starts[bucket] as usize..self.starts[bucket + 1] as usize
    }
}

struct SortedCell {
    cell: Cell,
    /// Which side is the shorter, and which the longer.
    sides: [usize; 2],
    short: Buckets<u64>,
    long: Buckets<u64>,
    /// The buckets of the shorter side that are not empty.
    occupied: Vec<u32>,
}

/// A probe's top bits pick a word of the first, and its low 6 a bit. The bits between are the second's.
struct Bitmaps {
    first: [u64; 1 << (FIRST_BITS - 6)],
    second: [u64; 1 << (SECOND_BITS - 6)],
}

impl Bitmaps {
    #[inline(always)]
    fn words(probe: u32) -> [usize; 2] {
        [probe >> (SECOND_BITS + 6), (probe >> 12) % (1 << (SECOND_BITS - 6))].map(|word| word as usize)
    }

    fn insert(&mut self, probe: u32) {
        let [first, second] = Self::words(probe);
        self.first[first] |= 1 << (probe % 64);
        self.second[second] |= 1 << ((probe >> 6) % 64);
    }

    fn clear_around(&mut self, probe: u32) {
        let [first, second] = Self::words(probe);
        (self.first[first], self.second[second]) = (0, 0);
    }

    /// The answer is the lowest bit.
    #[inline(always)]
    fn in_first(&self, probe: u32) -> u64 {
        self.first[Self::words(probe)[0]] >> (probe % 64)
    }

    #[inline(always)]
    fn in_both(&self, probe: u32) -> u64 {
        self.in_first(probe) & (self.second[Self::words(probe)[1]] >> ((probe >> 6) % 64)) & 1
    }
}

/// The pairs of one cell whose keys add up to one bucket.
struct Probe<'a, 'w> {
    bitmaps: &'a Bitmaps,
    bucket: usize,
    stop: Stop<'a>,
    matches: Matches<'a, 'w>,
}

impl VectorKernel for Probe<'_, '_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> Option<()> {
        let (SortedCell { short, long, occupied, .. }, bitmaps) = (self.matches.cell, self.bitmaps);
        let mut unwatched = 0;
        for &short_bucket in occupied {
            let (rows, columns) =
                (short.range(short_bucket as usize), long.range(short_bucket as usize ^ self.bucket));
            // The last chunk runs on into the next bucket. What matches there is dropped below.
            let chunks =
                &long.probes[columns.start..].as_chunks::<CHUNK>().0[..columns.len().div_ceil(CHUNK)];
            for (row, &probe) in rows.clone().zip(&short.probes[rows.clone()]) {
                let mut rest = chunks;
                while let Some(skipped) = first_match(bitmaps, probe, rest) {
                    let first = columns.start + CHUNK * (chunks.len() - rest.len() + skipped);
                    let found = rest[skipped]
                        .iter()
                        .rev()
                        .fold(0, |found, other| (found << 1) | bitmaps.in_both(probe ^ other));
                    for column in bits::ones_in(found).map(|at| first + at).filter(|&at| at < columns.end) {
                        self.matches.weigh(simd, [short.values[row], long.values[column]]);
                    }
                    rest = &rest[skipped + 1..];
                }
            }
            unwatched += rows.len() * (columns.len() + CHUNK);
            if unwatched > RUN {
                if (self.stop)() {
                    return None;
                }
                unwatched = 0;
            }
        }
        Some(())
    }
}

/// The first chunk in which some sum with `probe` is in the first bitmap.
#[inline(always)]
fn first_match(bitmaps: &Bitmaps, probe: u32, chunks: &[[u32; CHUNK]]) -> Option<usize> {
    for (at, chunk) in chunks.iter().enumerate() {
        let mut any = 0;
        for other in chunk {
            any |= bitmaps.in_first(probe ^ other);
        }
        if any & 1 == 1 {
            return Some(at);
        }
    }
    None
}

struct Matches<'a, 'w> {
    pair: &'a Pair,
    third: Slice,
    cell: &'a SortedCell,
    weigher: &'a mut Weigher<'w>,
}

impl Matches<'_, '_> {
    /// The shorter side's value is first.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, values: [u64; 2]) {
        let (pair, SortedCell { cell, sides, .. }) = (self.pair, self.cell);
        let lifts = pair.lift(sides[0], values[0]).0 ^ pair.lift(sides[1], values[1]).0;
        let fourth = pair.others[usize::from(pair.others[0] == self.third.quarter)];
        for completion in &pair.completions {
            let depth = self.weigher.depth(simd, self.third.quarter, lifts ^ completion);
            if depth >= self.third.least {
                self.weigher.finish(simd, lifts ^ completion, cell.sum() + depth, fourth);
            }
        }
    }
}
