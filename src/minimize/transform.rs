//! The transform: every choice's weight, at well under a nanosecond each.
//!
//! Add each term's count into a table at its column. The Walsh-Hadamard transform of that table is
//! the *score* of every choice: the total of the counts' sizes, less twice the choice's weight.
//!
//! A choice is split in three. Its high bits are fixed for a block, and only change signs. Its low
//! bits pick a lane, so a term adds a ready-made vector of signs and no butterfly needs a shuffle. The
//! middle bits pick a line of the block, and go through butterflies, three levels in a pass.

use hashbrown::HashMap;

use super::Watch;
use super::standing::Standing;
use super::terms::Terms;
use crate::algebra::bits;
use crate::algebra::simd::{Kernel, Line, Simd};

/// Takes the light choices from one thread.
pub(super) trait Sink {
    /// Choices that weigh no more than this are taken.
    fn limit(&self) -> u64;
    fn take(&mut self, choice: u64, weight: u64);
    /// Follows each block.
    fn flush(&mut self);
}

/// `None` if the transform cannot take these terms.
pub(super) fn nanoseconds(terms: &Terms) -> Option<f64> {
    Some(Plan::new(terms)?.nanoseconds(terms))
}

/// `None` if it was stopped, or cannot take these terms.
pub(super) fn search(terms: &Terms, standing: &Standing) -> Option<()> {
    struct Lightest<'a>(&'a Standing<'a>, Option<(u64, u64)>);
    impl Sink for Lightest<'_> {
        fn limit(&self) -> u64 {
            self.1.map_or(self.0.limit(), |(weight, _)| weight)
        }
        fn take(&mut self, choice: u64, weight: u64) {
            self.1 = Some(self.1.map_or((weight, choice), |best| best.min((weight, choice))));
        }
        fn flush(&mut self) {
            self.1.take().into_iter().for_each(|(weight, choice)| self.0.offer(weight, &[choice]));
        }
    }
    scan(terms, standing.watch, || Lightest(standing, None))?;
    standing.seen_below(u64::MAX);
    Some(())
}

/// Shows every light choice to some thread's sink. `None` as for [`search`].
pub(super) fn scan<K: Sink>(terms: &Terms, watch: &Watch, sink: impl Fn() -> K + Sync) -> Option<()> {
    let plan = Plan::new(terms)?;
    let inputs = Inputs::new(terms, plan);
    watch.share(usize::try_from(plan.blocks()).ok()?, plan.nanoseconds(terms), |tasks| {
        let (mut sink, mut table) = (sink(), vec![[[Line::default(); GROUP + 1]; 8]; plan.lines() / CHUNK]);
        while let Some(block) = tasks.next() {
            let (inputs, table, block) = (&inputs, table.as_mut_slice(), block as u64);
            if plan.wide {
                watch.backend.run(Block::<_, true> { plan, inputs, block, table, sink: &mut sink });
            } else {
                watch.backend.run(Block::<_, false> { plan, inputs, block, table, sink: &mut sink });
            }
            sink.flush();
        }
    })
}

/// Lines that two passes cover.
const GROUP: usize = 64;
/// Lines that three passes cover: about the first cache. A block is one of these, or eight.
const CHUNK: usize = 8 * GROUP;
/// The spare line after each group keeps a butterfly's lines out of one set of the cache.
type Chunk = [[Line; GROUP + 1]; 8];

#[derive(Clone, Copy)]
struct Plan {
    dimension: u32,
    total: u64,
    /// Whether scores need 32 bits, rather than 16.
    wide: bool,
    lane_bits: u32,
    line_bits: u32,
}

impl Plan {
    fn new(terms: &Terms) -> Option<Self> {
        let (dimension, total) = (terms.dimension() as u32, terms.total());
        let wide = total > i16::MAX as u64;
        let lane_bits = if wide { 4 } else { 5 };
        let line_bits = if dimension >= lane_bits + 12 && terms.len() > 100 { 12 } else { 9 };
        let fits = dimension < (lane_bits + line_bits + usize::BITS - 1).min(64) && total <= i32::MAX as u64;
        fits.then_some(Self { dimension, total, wide, lane_bits, line_bits })
    }

    fn lines(self) -> usize {
        1 << self.line_bits
    }

    fn blocks(self) -> u64 {
        1 << self.dimension.saturating_sub(self.lane_bits + self.line_bits)
    }

    fn nanoseconds(self, terms: &Terms) -> f64 {
        let block = 4.0 * self.lines() as f64 + 1.5 * terms.len() as f64;
        self.blocks() as f64 * block + 40.0 * terms.len() as f64
    }
}

/// The terms, ready to be added.
struct Inputs {
    /// For each group of lines, the terms that fall in it.
    groups: Vec<Vec<Input>>,
    /// Pairs of a vector and its negative.
    signs: Vec<[Line; 2]>,
}

struct Input {
    high: u64,
    line: u32,
    signs: u32,
}

impl Inputs {
    fn new(terms: &Terms, plan: Plan) -> Self {
        let mut groups: Vec<Vec<Input>> = (0..plan.lines() / GROUP).map(|_| Vec::new()).collect();
        let (mut signs, mut known) = (Vec::new(), HashMap::new());
        for (&column, &count) in terms.columns.words().iter().zip(&terms.counts) {
            let (low, line) =
                (column % (1 << plan.lane_bits), (column >> plan.lane_bits) as usize % plan.lines());
            let signs = *known.entry((low, count)).or_insert_with(|| {
                signs.push([count, -count].map(|count| signed_lanes(low, count, plan.lane_bits)));
                signs.len() as u32 - 1
            });
            let high = column >> (plan.lane_bits + plan.line_bits);
            groups[line / GROUP].push(Input { high, line: line as u32, signs });
        }
        Self { groups, signs }
    }
}

/// `count` in each lane whose number is even with `low`, and its negative in the others.
fn signed_lanes(low: u64, count: i64, lane_bits: u32) -> Line {
    let (mut line, width) = (Line::default(), 512 >> lane_bits);
    for lane in 0..1 << lane_bits {
        let value = if bits::dot(&[low], &[lane as u64]) { -count } else { count };
        line.0[lane * width / 64] |= (value as u64 % (1 << width)) << (lane * width % 64);
    }
    line
}

struct Block<'a, K, const WIDE: bool> {
    plan: Plan,
    inputs: &'a Inputs,
    block: u64,
    table: &'a mut [Chunk],
    sink: &'a mut K,
}

/// An array of `$element` for `$at` from 0 to 7, with no closure to hide the vector instructions in.
macro_rules! eight {
    ($at:ident => $element:expr) => { eight!($at => $element; 0 1 2 3 4 5 6 7) };
    ($at:ident => $element:expr; $($index:literal)*) => { [$({ let $at: usize = $index; $element }),*] };
}

impl<K: Sink, const WIDE: bool> Kernel for Block<'_, K, WIDE> {
    type Output = ();

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "each index picks eight lines at once")]
    fn run<S: Simd>(mut self, simd: S) {
        let (lanes, table) = (Lanes::<S, WIDE>(simd), std::mem::take(&mut self.table));
        macro_rules! transformed {
            ($at:ident => $line:expr) => { lanes.butterflies(eight!($at => simd.load(&$line.0))) };
        }
        macro_rules! in_place {
            ($at:ident => $line:expr) => {{
                let scores = transformed!($at => $line);
                eight!($at => $line.0 = simd.store(scores[$at]));
            }};
        }
        let is_one_chunk = table.len() == 1;
        for (chunk, inputs) in table.iter_mut().zip(self.inputs.groups.chunks(8)) {
            for (group, inputs) in chunk.iter_mut().zip(inputs) {
                group.fill(Line::default());
                for input in inputs {
                    let odd = (input.high & self.block).count_ones() as usize % 2;
                    let (line, signs) =
                        (&mut group[input.line as usize % GROUP], &self.inputs.signs[input.signs as usize]);
                    line.0 = simd.store(lanes.add(simd.load(&line.0), simd.load(&signs[odd].0)));
                }
                for first in 0..8 {
                    in_place!(at => group[8 * first + at]);
                }
                for first in 0..8 {
                    in_place!(at => group[first + 8 * at]);
                }
            }
            for first in 0..if is_one_chunk { 0 } else { GROUP } {
                in_place!(at => chunk[at][first]);
            }
        }
        // The last pass stores nothing: it only looks for high scores.
        let mut bar = self.bar(lanes);
        if let Ok(chunks) = <&[Chunk; 8]>::try_from(&*table) {
            for group in 0..8 {
                for first in 0..GROUP {
                    let scores = transformed!(at => chunks[at][group][first]);
                    self.look(lanes, scores, &mut bar, GROUP * group + first, CHUNK);
                }
            }
        } else {
            for first in 0..GROUP {
                self.look(lanes, transformed!(at => table[0][at][first]), &mut bar, first, GROUP);
            }
        }
    }
}

impl<K: Sink, const WIDE: bool> Block<'_, K, WIDE> {
    /// Scores above this are those of choices within the sink's limit.
    #[inline(always)]
    fn bar<S: Simd>(&self, lanes: Lanes<S, WIDE>) -> S::Vector {
        lanes.splat(self.plan.total as i64 - 2 * self.sink.limit().min(self.plan.total) as i64 - 1)
    }

    /// Passes on the light choices in the eight lines from `first` that are `step` apart.
    #[inline(always)]
    fn look<S: Simd>(
        &mut self,
        lanes: Lanes<S, WIDE>,
        scores: [S::Vector; 8],
        bar: &mut S::Vector,
        first: usize,
        step: usize,
    ) {
        let [a, b, c, d, e, f, g, h] = scores;
        let highest = lanes
            .max(lanes.max(lanes.max(a, b), lanes.max(c, d)), lanes.max(lanes.max(e, f), lanes.max(g, h)));
        let light_lanes = lanes.above(highest, *bar);
        if light_lanes == 0 {
            return;
        }
        let (masks, lines) =
            (eight!(at => lanes.above(scores[at], *bar)), eight!(at => lanes.0.store(scores[at])));
        let plan = self.plan;
        for lane in bits::ones_in(light_lanes.into()) {
            let light_lines =
                eight!(at => ((masks[at] >> lane) & 1) << at).into_iter().fold(0, |all, bit| all | bit);
            for at in bits::ones_in(light_lines.into()) {
                let line = (self.block << plan.line_bits) | (first + at * step) as u64;
                let choice = (line << plan.lane_bits) | lane as u64;
                // A block may be larger than a small space, and then repeats it.
                if choice >> plan.dimension == 0 {
                    self.sink.take(choice, (plan.total as i64 - lanes.get(&lines[at % 8], lane)) as u64 / 2);
                }
            }
        }
        *bar = self.bar(lanes);
    }
}

/// A vector as 16 lanes of `i32` if `WIDE`, else as 32 of `i16`.
#[derive(Clone, Copy)]
struct Lanes<S, const WIDE: bool>(S);

macro_rules! by_width {
    ($($name:ident: $wide:ident $narrow:ident -> $output:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, a: S::Vector, b: S::Vector) -> $output {
            if WIDE { self.0.$wide(a, b) } else { self.0.$narrow(a, b) }
        }
    )*};
}

impl<S: Simd, const WIDE: bool> Lanes<S, WIDE> {
    by_width! {
        add: add32 add16 -> S::Vector;
        sub: sub32 sub16 -> S::Vector;
        max: max32 max16 -> S::Vector;
        above: above32 above16 -> u32;
    }

    #[inline(always)]
    fn splat(self, score: i64) -> S::Vector {
        self.0.splat(if WIDE {
            u64::from(score as u32) * 0x1_0000_0001
        } else {
            u64::from(score as u16) * 0x1_0001_0001_0001
        })
    }

    #[inline(always)]
    fn get(self, line: &[u64; 8], lane: usize) -> i64 {
        match WIDE {
            true => ((line[lane / 2 % 8] >> (lane % 2 * 32)) as i32).into(),
            false => ((line[lane / 4 % 8] >> (lane % 4 * 16)) as i16).into(),
        }
    }

    /// Three levels of the transform.
    #[inline(always)]
    fn butterflies(self, lines: [S::Vector; 8]) -> [S::Vector; 8] {
        self.level::<4>(self.level::<2>(self.level::<1>(lines)))
    }

    #[inline(always)]
    fn level<const BIT: usize>(self, lines: [S::Vector; 8]) -> [S::Vector; 8] {
        eight!(at => {
            let (low, high) = (lines[at & !BIT], lines[at | BIT]);
            if at & BIT == 0 { self.add(low, high) } else { self.sub(low, high) }
        })
    }
}
