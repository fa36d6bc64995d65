//! The scan in lanes of 16 or 32 bits, which hold any score: three levels of butterflies in a pass.

use bytemuck::Zeroable;
use hashbrown::HashMap;

use super::lanes::{Arithmetic, Lanes, Sink, TILE_BITS, butterfly, eight};
use crate::algebra::bits;
use crate::algebra::simd::{Backend, Line, Simd, VectorKernel};
use crate::minimize::terms::Terms;

/// Lines that two passes cover.
const GROUP: usize = 64;
/// Lines that three passes cover, within the first cache. A block is one of these, or eight.
const CHUNK: usize = 8 * GROUP;
/// The spare lines after each group keep a butterfly's lines out of one set of the cache.
type Group<S> = [<S as Simd>::Register; GROUP + 2];

/// With fewer terms, adding them into each block costs less than a fourth pass would.
const TERMS_FOR_FOUR_PASSES: usize = 100;
/// Nanoseconds, measured with AVX2: for a line in all its passes, for adding a term into a block, and
/// for preparing a term.
const LINE_COST: f64 = 3.0;
const TERM_COST: f64 = 1.5;
const PREPARATION_COST: f64 = 40.0;

/// How a choice is split into lane, line and block.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    dimension: usize,
    score_bits: usize,
    lane_bits: usize,
    line_bits: usize,
}

impl Layout {
    pub fn new(terms: &Terms, backend: Backend) -> Self {
        let dimension = terms.dimension();
        let score_bits = if terms.total() > i16::MAX as u64 { 32 } else { 16 };
        let lane_bits = (backend.register_bits() as usize / score_bits).ilog2() as usize;
        // The larger table takes as long to allocate as a few blocks do to scan.
        let has_four_passes = dimension >= lane_bits + 12 + 2 && terms.len() > TERMS_FOR_FOUR_PASSES;
        Self { dimension, score_bits, lane_bits, line_bits: if has_four_passes { 12 } else { 9 } }
    }

    /// The bits that number the blocks within the lowest `bits` of a choice.
    fn block_bits(self, bits: usize) -> usize {
        bits.min(self.dimension).saturating_sub(self.lane_bits + self.line_bits)
    }

    pub fn nanoseconds(self, terms: &Terms) -> f64 {
        let block = LINE_COST * f64::from(1 << self.line_bits) + TERM_COST * terms.len() as f64;
        (1u64 << self.block_bits(self.dimension)) as f64 * block + PREPARATION_COST * terms.len() as f64
    }

    /// `count` x (-1)^<`low`, lane> in each lane.
    fn signed_lanes(self, low: u64, count: i64) -> Line {
        let (width, mask) = (self.score_bits, u64::MAX >> (64 - self.score_bits));
        let in_a_word = (64 / width) as u64;
        // Each word of the line is the first one or its negative.
        let first = |count: i64| {
            let value = |lane: u64| (if bits::dot(&[low], &[lane]) { -count } else { count }) as u64 & mask;
            (0..in_a_word).rev().fold(0, |word, lane| (word << width) | value(lane))
        };
        let words = [first(count), first(-count)];
        Line(std::array::from_fn(|word| words[usize::from(bits::dot(&[low], &[word as u64 * in_a_word]))]))
    }
}

/// The terms, ready to be added.
pub(super) struct WideScan {
    layout: Layout,
    /// For each group of lines, the terms that fall in it.
    groups: Vec<Vec<Input>>,
    /// Pairs of a vector and its negative.
    signs: Vec<[Line; 2]>,
}

struct Input {
    /// The part of the column that meets the number of the block.
    high: u64,
    /// Within its group.
    line: u32,
    signs: u32,
}

impl WideScan {
    pub fn new(terms: &Terms, backend: Backend) -> Self {
        let layout = Layout::new(terms, backend);
        let lines = 1 << layout.line_bits;
        let mut groups: Vec<Vec<Input>> = (0..lines / GROUP).map(|_| Vec::new()).collect();
        let (mut signs, mut known) = (Vec::new(), HashMap::with_capacity(4 << layout.lane_bits));
        for (&column, &count) in terms.columns.words().iter().zip(&terms.counts) {
            let (low, line) =
                (column % (1 << layout.lane_bits), (column >> layout.lane_bits) as usize % lines);
            let signs = *known.entry((low, count)).or_insert_with(|| {
                signs.push([count, -count].map(|count| layout.signed_lanes(low, count)));
                signs.len() as u32 - 1
            });
            let high = column >> (layout.lane_bits + layout.line_bits);
            groups[line / GROUP].push(Input { high, line: (line % GROUP) as u32, signs });
        }
        Self { layout, groups, signs }
    }

    pub fn scan(&self, backend: Backend, tiles: &mut dyn Iterator<Item = u64>, sink: &mut dyn Sink) {
        match self.layout.score_bits {
            32 => backend.run(Blocks::<32> { scan: self, tiles, sink }),
            _ => backend.run(Blocks::<16> { scan: self, tiles, sink }),
        }
    }
}

struct Blocks<'a, const BITS: usize> {
    scan: &'a WideScan,
    tiles: &'a mut dyn Iterator<Item = u64>,
    sink: &'a mut dyn Sink,
}

impl<const BITS: usize> VectorKernel for Blocks<'_, BITS> {
    type Output = ();
    const COUNTS_ONES: bool = false;

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "each index picks eight lines at once")]
    fn run<S: Simd>(mut self, simd: S) {
        let (lanes, zero, layout) = (Lanes::<S, BITS>(simd), S::Register::zeroed(), self.scan.layout);
        let mut table: Vec<[Group<S>; 8]> = vec![[[zero; _]; 8]; (1 << layout.line_bits) / CHUNK];
        let (is_one_chunk, mut zeros) = (table.len() == 1, [zero; GROUP]);
        let block_bits = layout.block_bits(TILE_BITS);
        while let Some(tile) = self.tiles.next() {
            for block in tile << block_bits..(tile + 1) << block_bits {
                for (chunk, inputs) in table.iter_mut().zip(self.scan.groups.chunks(8)) {
                    for (group, inputs) in chunk.iter_mut().zip(inputs) {
                        self.score_group(lanes, block, inputs, &mut zeros, group);
                    }
                    for first in 0..if is_one_chunk { 0 } else { GROUP } {
                        butterfly!(lanes, at: chunk[at][first] => chunk[at][first]);
                    }
                }
                // The last pass stores nothing: it only looks for high scores.
                let (mut below, start) = (lanes.below(self.sink.bar()), block << layout.line_bits);
                if let Ok(chunks) = <&[[Group<S>; 8]; 8]>::try_from(table.as_slice()) {
                    for group in 0..8 {
                        for first in 0..GROUP {
                            let scores = lanes.butterflies(eight!(at => chunks[at][group][first]));
                            self.look(
                                lanes,
                                scores,
                                &mut below,
                                start + (GROUP * group + first) as u64,
                                CHUNK,
                            );
                        }
                    }
                } else {
                    for first in 0..GROUP {
                        let scores = lanes.butterflies(eight!(at => table[0][at][first]));
                        self.look(lanes, scores, &mut below, start + first as u64, GROUP);
                    }
                }
            }
        }
    }
}

impl<const BITS: usize> Blocks<'_, BITS> {
    /// The first two passes. The terms are added into `zeros`, and then only their lines are cleared.
    #[inline(always)]
    fn score_group<S: Simd>(
        &self,
        lanes: Lanes<S, BITS>,
        block: u64,
        inputs: &[Input],
        zeros: &mut [S::Register; GROUP],
        group: &mut Group<S>,
    ) {
        let signs = self.scan.signs.as_slice();
        for input in inputs {
            let odd = (input.high & block).count_ones() as usize % 2;
            let line = &mut zeros[input.line as usize % GROUP];
            *line = lanes.add(*line, lanes.0.register(&signs[input.signs as usize][odd].0));
        }
        for first in 0..8 {
            butterfly!(lanes, at: zeros[8 * first + at] => group[8 * first + at]);
        }
        for input in inputs {
            zeros[input.line as usize % GROUP] = S::Register::zeroed();
        }
        for first in 0..8 {
            butterfly!(lanes, at: group[first + 8 * at] => group[first + 8 * at]);
        }
    }

    /// Passes on the high scores in the eight lines from `first` that are `step` apart.
    #[inline(always)]
    fn look<S: Simd>(
        &mut self,
        lanes: Lanes<S, BITS>,
        scores: [S::Register; 8],
        below: &mut S::Register,
        first: u64,
        step: usize,
    ) {
        let layout = self.scan.layout;
        let has_taken = lanes.pick(scores, *below, |at, lane, score| {
            let choice = ((first + (at * step) as u64) << layout.lane_bits) | lane as u64;
            // A block may be larger than a small space, and then repeats it.
            if choice >> layout.dimension == 0 {
                self.sink.take(choice, score);
            }
        });
        if has_taken {
            *below = lanes.below(self.sink.bar());
        }
    }
}
