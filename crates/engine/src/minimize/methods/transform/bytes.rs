//! The scan in lanes of one byte, for terms with small counts. A block is 512 lines, in the first cache.
//!
//! 1. A term of count n is |n| *units* of ±1. One byte shuffle gives the sum of four units in each lane.
//! 2. Three levels of butterflies wrap, but cannot overflow: their eight lines have at most 127 units.
//! 3. Three more levels saturate. Since max(|x + y|, |x - y|) = |x| + |y|, a saturated value leaves one
//!    of size 127 or more at each later level. So a lane whose 512 values are all smaller is exact. The
//!    rare others are done again in plain integers.
//! 4. The last three levels are mostly skipped: an output x_0 ± x_1 ± ... ± x_7 is at most
//!    max(x_0, 0) + |x_1| + ... + |x_7|. Lines where that reaches the bar are finished in 16 bits.

use bytemuck::Zeroable;

use super::lanes::{Arithmetic, Lanes, Sink, TILE_BITS, butterfly, eight};
use crate::algebra::bits;
use crate::algebra::simd::{Aligned, Backend, Simd, VectorKernel};
use crate::minimize::terms::Terms;

const LINE_BITS: usize = 9;
const LINES: usize = 1 << LINE_BITS;
/// Lines that the two full passes cover.
const GROUP: usize = 64;
/// Units that one shuffle adds up.
const QUAD: usize = 4;
/// The most variance of the score, in units. A group's values then have a deviation of 28, and about
/// one block in ten has a lane to do again.
const MOST_VARIANCE: u64 = 6400;
/// Nanoseconds, measured with AVX2: for a line in all its passes, for adding a unit into a block, and
/// for preparing a unit.
const LINE_COST: f64 = 2.0;
const UNIT_COST: f64 = 0.2;
const PREPARATION_COST: f64 = 100.0;

/// For n from 1 to 4 units and each 4 bits s of their signs, a table of 16 bytes, whose entry i is the sum
/// of (-1)^(bit j of s XOR i) for j < n. A table is named by the index of its first word, as a byte. The
/// spare words let any byte be such an index, which saves a test of bounds.
static SUMS: [u64; 256 + 1] = {
    let (mut sums, mut at) = ([0; _], 0);
    while at < QUAD * 256 {
        let (units, negatives) = (at / 256 + 1, (at / 16) ^ at);
        let mut bytes = u64::to_ne_bytes(sums[at / 8]);
        bytes[at % 8] = (units as u8).wrapping_sub(2 * (negatives % (1 << units)).count_ones() as u8);
        sums[at / 8] = u64::from_ne_bytes(bytes);
        at += 1;
    }
    sums
};

#[derive(Clone, Copy)]
struct Unit {
    column: u64,
    is_negative: bool,
}

pub(super) struct ByteScan {
    /// The common factor of the counts, which a unit stands for.
    scale: i64,
    lane_bits: usize,
    units: Vec<Unit>,
    /// For each number of quads, the lines that have so many. The quads are stored in this order.
    lines_by_quads: Vec<Vec<u16>>,
    /// A register for each quad. Bit j of a lane is <column of unit j, lane>.
    indices: Vec<Aligned>,
    /// Each quad's table in block 0.
    tables: Vec<u8>,
    /// For each bit of a block's number, what it adds to each quad's table, by XOR.
    flips: Vec<Vec<u8>>,
}

impl ByteScan {
    /// `None` if the counts are too large, or there is less than a tile.
    pub fn nanoseconds(terms: &Terms, backend: Backend) -> Option<f64> {
        let units = (terms.total() / scale(terms)?) as f64;
        let blocks = 1u64 << (terms.dimension() - lane_bits(backend) - LINE_BITS);
        Some(blocks as f64 * (LINE_COST * LINES as f64 + UNIT_COST * units) + PREPARATION_COST * units)
    }

    /// `None` also if the terms crowd into a few lines.
    pub fn new(terms: &Terms, backend: Backend) -> Option<Self> {
        let (scale, lane_bits) = (scale(terms)?, lane_bits(backend));
        let mut lines = vec![Vec::new(); LINES];
        for (&column, &count) in terms.columns.words().iter().zip(&terms.counts) {
            let units = std::iter::repeat_n(
                Unit { column, is_negative: count < 0 },
                (count.unsigned_abs() / scale) as usize,
            );
            lines[(column >> lane_bits) as usize % LINES].extend(units);
        }
        if lines.chunks(8).any(|eight| eight.iter().map(Vec::len).sum::<usize>() > i8::MAX as usize) {
            return None;
        }

        let mut lines_by_quads = vec![Vec::new(); lines.iter().map(Vec::len).max()?.div_ceil(QUAD) + 1];
        for (line, units) in (0..).zip(&lines) {
            lines_by_quads[units.len().div_ceil(QUAD)].push(line);
        }
        let quads = lines_by_quads.iter().flatten().flat_map(|&line| lines[usize::from(line)].chunks(QUAD));
        let quads = Vec::from_iter(quads);
        let bits_of = |quad: &[Unit], bit: &dyn Fn(&Unit) -> bool| {
            quad.iter().rev().fold(0, |bits, unit| (bits << 1) | u8::from(bit(unit)))
        };
        let column_bits = |quad: &[Unit], bit: usize| bits_of(quad, &|unit| (unit.column >> bit) & 1 == 1);
        let table_of = |index: u8| 2 * index;

        let mut indices = Vec::new();
        for quad in &quads {
            let first = indices.len();
            indices.push(0);
            for bit in 0..lane_bits {
                let flip = column_bits(quad, bit);
                indices.extend_from_within(first..);
                indices[first + (1 << bit)..].iter_mut().for_each(|index| *index ^= flip);
            }
        }
        let mut aligned = vec![Aligned::default(); indices.len().div_ceil(size_of::<Aligned>())];
        bytemuck::cast_slice_mut(&mut aligned)[..indices.len()].copy_from_slice(&indices);
        let table =
            |quad: &&[Unit]| table_of(16 * (quad.len() as u8 - 1) + bits_of(quad, &|unit| unit.is_negative));
        let flip = |bit| quads.iter().map(|quad| table_of(column_bits(quad, bit))).collect();
        Some(Self {
            scale: scale as i64,
            lane_bits,
            units: lines.concat(),
            indices: aligned,
            tables: quads.iter().map(table).collect(),
            flips: (lane_bits + LINE_BITS..terms.dimension()).map(flip).collect(),
            lines_by_quads,
        })
    }

    /// `backend` is the one that this was made for.
    pub fn scan(&self, backend: Backend, tiles: &mut dyn Iterator<Item = u64>, sink: &mut dyn Sink) {
        assert_eq!(lane_bits(backend), self.lane_bits);
        backend.run(Blocks { scan: self, tiles, sink });
    }

    fn choice(&self, block: u64, line: usize, lane: usize) -> u64 {
        (((block << LINE_BITS) | line as u64) << self.lane_bits) | lane as u64
    }

    /// One lane of a block, in integers that cannot saturate.
    #[cold]
    fn redo_lane(&self, block: u64, lane: usize, sink: &mut dyn Sink) {
        let (mut scores, first) = ([0; LINES], self.choice(block, 0, lane));
        for unit in &self.units {
            let is_negative = bits::dot(&[unit.column], &[first]) != unit.is_negative;
            scores[(unit.column >> self.lane_bits) as usize % LINES] += 1 - 2 * i64::from(is_negative);
        }
        for half in (0..LINE_BITS).map(|level| 1 << level) {
            for (low, high) in scores.chunks_exact_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
                low.iter_mut().zip(high).for_each(|(low, high)| (*low, *high) = (*low + *high, *low - *high));
            }
        }
        let bar = sink.bar();
        for (line, score) in scores.into_iter().enumerate().filter(|(_, score)| score * self.scale >= bar) {
            sink.take(self.choice(block, line, lane), score * self.scale);
        }
    }
}

fn lane_bits(backend: Backend) -> usize {
    (backend.register_bits() / u8::BITS).ilog2() as usize
}

/// The gcd of the counts, if the terms suit this scan.
fn scale(terms: &Terms) -> Option<u64> {
    if terms.dimension() < TILE_BITS || !(1..=MOST_VARIANCE as usize).contains(&terms.len()) {
        return None;
    }
    let sizes = || terms.counts.iter().map(|count| count.unsigned_abs());
    let scale = sizes().fold(0, |mut gcd, mut size| {
        while size != 0 {
            (gcd, size) = (size, gcd % size);
        }
        gcd
    });
    (sizes().map(|size| (size / scale).pow(2)).sum::<u64>() <= MOST_VARIANCE).then_some(scale)
}

/// Lanes of `i8`.
#[derive(Clone, Copy)]
struct Bytes<S, const SATURATING: bool>(S);

impl<S: Simd, const SATURATING: bool> Arithmetic for Bytes<S, SATURATING> {
    type Line = S::Register;

    #[inline(always)]
    fn add(self, a: S::Register, b: S::Register) -> S::Register {
        if SATURATING { self.0.saturating_add_i8(a, b) } else { self.0.add8(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: S::Register, b: S::Register) -> S::Register {
        if SATURATING { self.0.saturating_sub_i8(a, b) } else { self.0.sub8(a, b) }
    }
}

struct Blocks<'a> {
    scan: &'a ByteScan,
    tiles: &'a mut dyn Iterator<Item = u64>,
    sink: &'a mut dyn Sink,
}

impl VectorKernel for Blocks<'_> {
    type Output = ();
    const COUNTS_ONES: bool = false;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let mut lines = [S::Register::zeroed(); LINES];
        let (mut tables, mut previous) = (self.scan.tables.clone(), 0);
        let block_bits = TILE_BITS - self.scan.lane_bits - LINE_BITS;
        while let Some(tile) = self.tiles.next() {
            for step in 0..1 << block_bits {
                // In Gray-code order, the signs of a block are one flip away from those of the last.
                let block = (tile << block_bits) | (step ^ (step >> 1));
                for bit in bits::ones_in(block ^ std::mem::replace(&mut previous, block)) {
                    tables.iter_mut().zip(&self.scan.flips[bit]).for_each(|(table, flip)| *table ^= flip);
                }
                self.add_units(simd, &tables, &mut lines);
                for group in lines.as_chunks_mut::<GROUP>().0 {
                    for first in 0..8 {
                        butterfly!(Bytes::<S, false>(simd), at: group[8 * first + at] => group[8 * first + at]);
                    }
                    for first in 0..8 {
                        butterfly!(Bytes::<S, true>(simd), at: group[first + 8 * at] => group[first + 8 * at]);
                    }
                }
                self.finish(simd, block, &lines);
            }
        }
    }
}

impl Blocks<'_> {
    /// Sets each line to the sum of its units.
    #[inline(always)]
    fn add_units<S: Simd>(&self, simd: S, mut tables: &[u8], lines: &mut [S::Register; LINES]) {
        let mut indices: &[S::Register] = bytemuck::cast_slice(&self.scan.indices);
        for (quads, targets) in self.scan.lines_by_quads.iter().enumerate() {
            // The usual numbers are spelt out, so that their inner loops are unrolled.
            match quads {
                0 => {
                    targets.iter().for_each(|&line| lines[usize::from(line) % LINES] = S::Register::zeroed())
                }
                1 => add_quads(simd, 1, targets, tables, indices, lines),
                2 => add_quads(simd, 2, targets, tables, indices, lines),
                3 => add_quads(simd, 3, targets, tables, indices, lines),
                4 => add_quads(simd, 4, targets, tables, indices, lines),
                _ => add_quads(simd, quads, targets, tables, indices, lines),
            }
            (tables, indices) = (&tables[quads * targets.len()..], &indices[quads * targets.len()..]);
        }
    }

    /// The last three levels, where they may reach the bar.
    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, block: u64, lines: &[S::Register; LINES]) {
        let (scan, zero) = (self.scan, S::Register::zeroed());
        let bar = -(-self.sink.bar()).div_euclid(scan.scale);
        // What the bar has above 255 is taken off the first two sizes, whose sum cannot saturate.
        let [byte_bar, excess] = [bar, bar - 255].map(|part| part.clamp(0, 255) as u8);
        let (byte_bar, excess) = (simd.splat8(byte_bar), simd.splat8(excess));
        let (mut peak, mut hopeful, mut count) = (zero, [0u8; GROUP], 0);
        for first in 0..GROUP {
            let [a, b, c, d, e, f, g, h] = eight!(at => simd.abs8(lines[first + GROUP * at]));
            let low = simd.max_u8(simd.max_u8(a, b), simd.max_u8(c, d));
            peak = simd.max_u8(peak, simd.max_u8(low, simd.max_u8(simd.max_u8(e, f), simd.max_u8(g, h))));
            // A wrapping sum of two sizes is wrong only in a lane that is done again.
            let two = simd.saturating_sub_u8(simd.add8(simd.max_i8(lines[first], zero), b), excess);
            let four = simd.saturating_add_u8(two, simd.add8(c, d));
            let all = simd.saturating_add_u8(four, simd.saturating_add_u8(simd.add8(e, f), simd.add8(g, h)));
            hopeful[count % GROUP] = first as u8;
            count += usize::from(simd.at_least_u8(all, byte_bar) != 0);
        }

        let saturated = simd.at_least_u8(peak, simd.splat8(i8::MAX as u8));
        let lanes = Lanes::<S, 16>(simd);
        let below = lanes.below(bar);
        for first in hopeful[..count].iter().map(|&first| usize::from(first) % GROUP) {
            let mut take = |at: usize, lane: usize, score: i64| {
                if (saturated >> lane) & 1 == 0 {
                    self.sink.take(scan.choice(block, first + GROUP * at, lane), score * scan.scale);
                }
            };
            let even = lanes.butterflies(eight!(at => simd.widen8(lines[first + GROUP * at])[0]));
            lanes.pick(even, below, |at, pair, score| take(at, 2 * pair, score));
            let odd = lanes.butterflies(eight!(at => simd.widen8(lines[first + GROUP * at])[1]));
            lanes.pick(odd, below, |at, pair, score| take(at, 2 * pair + 1, score));
        }
        for lane in bits::ones_in(saturated) {
            scan.redo_lane(block, lane, self.sink);
        }
    }
}

/// Sets the `targets` lines, which have so many `quads` each.
#[inline(always)]
fn add_quads<S: Simd>(
    simd: S,
    quads: usize,
    targets: &[u16],
    tables: &[u8],
    indices: &[S::Register],
    lines: &mut [S::Register; LINES],
) {
    for ((&line, tables), indices) in
        targets.iter().zip(tables.chunks_exact(quads)).zip(indices.chunks_exact(quads))
    {
        let mut sum = S::Register::zeroed();
        for quad in 0..quads {
            let table = [SUMS[usize::from(tables[quad])], SUMS[usize::from(tables[quad]) + 1]];
            sum = simd.add8(sum, simd.look_up8(table, indices[quad]));
        }
        lines[usize::from(line) % LINES] = sum;
    }
}
