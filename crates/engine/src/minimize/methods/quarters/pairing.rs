//! From two values to the choices that have them, and from a choice to its depth.
//!
//! Both ways are linear, so each is a sum of table entries. Two quarters need not be independent: their
//! values may have to agree in a few parity checks, and may leave a few bits of the choice free.

use bytemuck::{cast, cast_slice_mut};

use super::split::{PAIRS, Quarter, Split, VALUE_BITS};
use crate::algebra::affine::{Affine, Echelon, Tabulated};
use crate::algebra::bits;
use crate::algebra::coset::Choice;
use crate::algebra::simd::{Aligned, LANES, Simd};
use crate::minimize::jobs::{Finds, Worker};
use crate::minimize::planes::BitPlanes;

/// The most parity checks of a pair that are used. To ignore others only weighs some choices needlessly.
const MOST_CHECKS: usize = 3;
/// Where a lift keeps its class, above the choice.
const CLASS_SHIFT: usize = 2 * VALUE_BITS;

pub(super) struct Pairing<'a> {
    pub split: &'a Split<'a>,
    /// In the order of [`PAIRS`].
    pub pairs: [Pair; 6],
    pub depths: [DepthTable; 4],
}

/// The choices with the values a and b are lift(0, a) + lift(1, b) + each completion, provided that a
/// and b are of one *class*: they agree in the parity checks.
pub(super) struct Pair {
    pub quarters: [usize; 2],
    pub others: [usize; 2],
    pub class_bits: usize,
    /// The choices at which both values are zero, and a basis of those.
    pub completions: Vec<u128>,
    pub free: Vec<u128>,
    lifts: [Tabulated<u128>; 2],
}

impl<'a> Pairing<'a> {
    pub fn new(split: &'a Split) -> Self {
        let pairs = std::array::from_fn(|at| Pair::new(split, PAIRS[at], &split.pairs[at]));
        Self { split, pairs, depths: split.quarters.each_ref().map(DepthTable::new) }
    }
}

impl Pair {
    fn new(split: &Split, [first, second, third, fourth]: [usize; 4], both: &Echelon) -> Self {
        let ranks = [first, second].map(|quarter| split.quarters[quarter].terms.dimension());
        // A remainder is zero at the pivots. Each of its other bits is a parity check.
        let places = (0..ranks[0]).chain(VALUE_BITS..VALUE_BITS + ranks[1]);
        let checks = places.filter(|place| (both.pivots() >> place) & 1 == 0).take(MOST_CHECKS);
        let checks = Affine::linear(checks.map(|place| 1 << place));
        let lifts = [0, 1].map(|side| {
            Tabulated::new(&Affine::from_fn(ranks[side], |value| {
                let division = both.divide(value << (side * VALUE_BITS));
                division.preimage | (checks.apply_transpose(division.remainder) << CLASS_SHIFT)
            }))
        });
        let free = Affine::linear(both.kernel.clone());
        Self {
            quarters: [first, second],
            others: [third, fourth],
            class_bits: checks.dimension(),
            completions: (0..1 << free.dimension()).map(|bits| free.apply(bits)).collect(),
            free: free.columns,
            lifts,
        }
    }

    /// What the value of one side adds to the choice, and its class.
    #[inline(always)]
    pub fn lift(&self, side: usize, value: u64) -> (u128, usize) {
        let lift = self.lifts[side].apply(value);
        (lift % (1 << CLASS_SHIFT), (lift >> CLASS_SHIFT) as usize)
    }
}

/// The terms that a choice presses in one quarter, as a sum of one row for each four bits of its value.
pub(super) struct DepthTable {
    pub planes: BitPlanes,
    pub total: i64,
    value: Tabulated<u64>,
    /// Lines in a row.
    pub length: usize,
    nibbles: usize,
    rows: Vec<Aligned>,
}

impl DepthTable {
    fn new(quarter: &Quarter) -> Self {
        let planes = BitPlanes::new(&quarter.terms);
        let (length, rank) = (planes.words().div_ceil(LANES), quarter.terms.dimension());
        let mut rows = vec![Aligned::default(); 16 * rank.div_ceil(4) * length];
        for (nibble, table) in rows.chunks_exact_mut(16 * length).enumerate() {
            let table: &mut [u64] = cast_slice_mut(table);
            for bit in 0..(rank - 4 * nibble).min(4) {
                let known = (LANES * length) << bit;
                table.copy_within(..known, known);
                for row in table[known..2 * known].chunks_exact_mut(LANES * length) {
                    bits::xor_into(row, planes.patterns.row(4 * nibble + bit));
                }
            }
        }
        Self {
            planes,
            total: quarter.terms.total() as i64,
            value: Tabulated::new(&quarter.value),
            length,
            nibbles: rank.div_ceil(4),
            rows,
        }
    }

    /// The terms that `choice` flips, against choice 0, in the first lines of `scratch`.
    #[inline(always)]
    pub fn flips<'s, S: Simd>(&self, simd: S, choice: u128, scratch: &'s mut [Aligned]) -> &'s mut [u64] {
        /// Lines that are summed in registers at once.
        const STRIP: usize = 3;
        let (value, scratch) = (self.value.apply_wide(choice), &mut scratch[..self.length]);
        let mut starts = [0; VALUE_BITS / 4];
        let starts = &mut starts[..self.nibbles];
        for (nibble, start) in starts.iter_mut().enumerate() {
            *start = (16 * nibble + (value >> (4 * nibble)) as usize % 16) * self.length;
        }
        let (strips, rest) = scratch.as_chunks_mut::<STRIP>();
        for (at, strip) in strips.iter_mut().enumerate() {
            *strip = self.sum_lines(simd, starts, STRIP * at);
        }
        for (at, line) in (STRIP * strips.len()..).zip(rest) {
            [*line] = self.sum_lines(simd, starts, at);
        }
        &mut cast_slice_mut(scratch)[..self.planes.words()]
    }

    /// The sums, over the rows that begin at `starts`, of `N` lines from `first` on.
    #[inline(always)]
    fn sum_lines<S: Simd, const N: usize>(&self, simd: S, starts: &[usize], first: usize) -> [Aligned; N] {
        let (mut sums, mut lines) = ([simd.splat(0); N], [Aligned::default(); N]);
        for start in starts {
            for (sum, &line) in sums.iter_mut().zip(&self.rows[start + first..][..N]) {
                *sum = simd.xor(*sum, simd.load(&cast(line)));
            }
        }
        for (line, sum) in lines.iter_mut().zip(sums) {
            *line = cast(simd.store(sum));
        }
        lines
    }

    /// The terms that `choice` presses.
    #[inline(always)]
    pub fn pressed<'s, S: Simd>(&self, simd: S, choice: u128, scratch: &'s mut [Aligned]) -> &'s [u64] {
        let pressed = self.flips(simd, choice, scratch);
        bits::xor_into(pressed, &self.planes.base);
        pressed
    }
}

/// Weighs one job's choices, and keeps the lightest with all their images.
pub(super) struct Weigher<'a> {
    pairing: &'a Pairing<'a>,
    finds: Finds,
    scratch: Vec<Aligned>,
}

impl<'a> Weigher<'a> {
    pub fn new(pairing: &'a Pairing, worker: Worker) -> Self {
        let length = pairing.depths.iter().fold(0, |most, table| table.length.max(most));
        Self { pairing, finds: Finds::new(worker), scratch: vec![Aligned::default(); length] }
    }

    /// Shallower choices are of no use.
    #[inline(always)]
    pub fn needed(&self) -> i64 {
        self.pairing.split.depth_of(self.finds.limit())
    }

    #[inline(always)]
    pub fn depth<S: Simd>(&mut self, simd: S, quarter: usize, choice: u128) -> i64 {
        let table = &self.pairing.depths[quarter];
        table.total - 2 * table.planes.weigh(table.pressed(simd, choice, &mut self.scratch)) as i64
    }

    /// Weighs a choice in full, unless it falls short with `three_quarters`, which is the most that its
    /// quarters but the `last` can add up to.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S, choice: u128, three_quarters: i64, last: usize) {
        let mut depth = self.depth(simd, last, choice);
        if depth + three_quarters < self.needed() {
            return;
        }
        for quarter in (0..4).filter(|&quarter| quarter != last) {
            depth += self.depth(simd, quarter, choice);
        }
        if depth >= self.needed() {
            self.take(choice, depth);
        }
    }

    #[cold]
    fn take(&mut self, choice: u128, depth: i64) {
        let split = self.pairing.split;
        for image in split.symmetries.iter().map(|symmetry| symmetry.map.apply(choice)).chain([choice]) {
            let words = [image as u64, (image >> 64) as u64];
            self.finds.take(split.weight_of(depth), Choice(words[..split.whole.columns.stride()].into()));
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.finds.into_bytes()
    }
}
