//! The transform's kernel: scores one block after another, three levels of butterflies in a pass.

use bytemuck::Zeroable;

use super::{Input, Inputs, Plan, Sink};
use crate::algebra::bits;
use crate::algebra::simd::{Kernel, LANES, Simd};
use crate::minimize::watch::Tasks;

/// Lines that two passes cover.
pub(super) const GROUP: usize = 64;
/// Lines that three passes cover, within the first cache. A block is one of these, or eight.
const CHUNK: usize = 8 * GROUP;
/// The spare lines after each group keep a butterfly's lines out of one set of the cache.
type Group<S> = [<S as Simd>::Register; GROUP + 2];

pub(super) struct Blocks<'a, K, const WIDE: bool> {
    pub plan: Plan,
    pub inputs: &'a Inputs,
    pub tasks: &'a Tasks<'a>,
    pub sink: K,
}

/// An array of `$element` for `$at` from 0 to 7, with no closure to hide the vector instructions in.
macro_rules! eight {
    ($at:ident => $element:expr) => { eight!($at => $element; 0 1 2 3 4 5 6 7) };
    ($at:ident => $element:expr; $($index:literal)*) => { [$({ let $at: usize = $index; $element }),*] };
}

/// One butterfly, from eight lines into eight.
macro_rules! butterfly {
    ($lanes:ident, $at:ident: $source:expr => $target:expr) => {{
        let scores = $lanes.butterflies(eight!($at => $source));
        eight!($at => $target = scores[$at]);
    }};
}

impl<K: Sink, const WIDE: bool> Kernel for Blocks<'_, K, WIDE> {
    type Output = ();

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "each index picks eight lines at once")]
    fn run<S: Simd>(mut self, simd: S) {
        let (lanes, zero) = (Lanes::<S, WIDE>(simd), S::Register::zeroed());
        let mut table: Vec<[Group<S>; 8]> = vec![[[zero; _]; 8]; self.plan.lines() / CHUNK];
        let (is_one_chunk, mut zeros) = (table.len() == 1, [zero; GROUP]);
        while let Some(block) = self.tasks.next() {
            let block = block as u64;
            for (chunk, inputs) in table.iter_mut().zip(self.inputs.groups.chunks(8)) {
                for (group, inputs) in chunk.iter_mut().zip(inputs) {
                    self.score_group(lanes, block, inputs, &mut zeros, group);
                }
                for first in 0..if is_one_chunk { 0 } else { GROUP } {
                    butterfly!(lanes, at: chunk[at][first] => chunk[at][first]);
                }
            }
            // The last pass stores nothing: it only looks for high scores.
            let (mut bar, start) = (self.bar(lanes), block << self.plan.line_bits);
            if let Ok(chunks) = <&[[Group<S>; 8]; 8]>::try_from(table.as_slice()) {
                for group in 0..8 {
                    for first in 0..GROUP {
                        let scores = lanes.butterflies(eight!(at => chunks[at][group][first]));
                        self.look(lanes, scores, &mut bar, start + (GROUP * group + first) as u64, CHUNK);
                    }
                }
            } else {
                for first in 0..GROUP {
                    let scores = lanes.butterflies(eight!(at => table[0][at][first]));
                    self.look(lanes, scores, &mut bar, start + first as u64, GROUP);
                }
            }
            self.sink.flush();
        }
    }
}

impl<K: Sink, const WIDE: bool> Blocks<'_, K, WIDE> {
    /// The first two passes. The terms are added into `zeros`, and then only their lines are cleared.
    #[inline(always)]
    fn score_group<S: Simd>(
        &self,
        lanes: Lanes<S, WIDE>,
        block: u64,
        inputs: &[Input],
        zeros: &mut [S::Register; GROUP],
        group: &mut Group<S>,
    ) {
        let signs = self.inputs.signs.as_slice();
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

    /// Scores above this are those of choices within the sink's limit.
    #[inline(always)]
    fn bar<S: Simd>(&self, lanes: Lanes<S, WIDE>) -> S::Register {
        lanes.splat(self.plan.total as i64 - 2 * self.sink.limit().min(self.plan.total) as i64 - 1)
    }

    /// Passes on the light choices in the eight lines from `first` that are `step` apart.
    #[inline(always)]
    fn look<S: Simd>(
        &mut self,
        lanes: Lanes<S, WIDE>,
        scores: [S::Register; 8],
        bar: &mut S::Register,
        first: u64,
        step: usize,
    ) {
        let [a, b, c, d, e, f, g, h] = scores;
        let highest = lanes
            .max(lanes.max(lanes.max(a, b), lanes.max(c, d)), lanes.max(lanes.max(e, f), lanes.max(g, h)));
        let light_lanes = lanes.above(highest, *bar);
        if light_lanes == 0 {
            return;
        }
        let (masks, plan) = (eight!(at => lanes.above(scores[at], *bar)), self.plan);
        // A copy, so that the scores go to memory only here.
        let lines = std::hint::black_box(scores);
        for lane in bits::ones_in(light_lanes.into()) {
            let light_lines =
                eight!(at => ((masks[at] >> lane) & 1) << at).into_iter().fold(0, |all, bit| all | bit);
            for at in bits::ones_in(light_lines.into()) {
                let choice = ((first + (at * step) as u64) << plan.lane_bits) | lane as u64;
                // A block may be larger than a small space, and then repeats it.
                if choice >> plan.dimension == 0 {
                    self.sink.take(choice, (plan.total as i64 - lanes.get(&lines[at % 8], lane)) as u64 / 2);
                }
            }
        }
        *bar = self.bar(lanes);
    }
}

/// A register as lanes of `i32` if `WIDE`, else of `i16`.
#[derive(Clone, Copy)]
struct Lanes<S, const WIDE: bool>(S);

macro_rules! by_width {
    ($($name:ident: $wide:ident $narrow:ident -> $output:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, a: S::Register, b: S::Register) -> $output {
            if WIDE { self.0.$wide(a, b) } else { self.0.$narrow(a, b) }
        }
    )*};
}

impl<S: Simd, const WIDE: bool> Lanes<S, WIDE> {
    by_width! {
        add: add32 add16 -> S::Register;
        sub: sub32 sub16 -> S::Register;
        max: max32 max16 -> S::Register;
        above: above32 above16 -> u32;
    }

    #[inline(always)]
    fn splat(self, score: i64) -> S::Register {
        let word = match WIDE {
            true => u64::from(score as u32) * 0x1_0000_0001,
            false => u64::from(score as u16) * 0x1_0001_0001_0001,
        };
        self.0.register(&[word; LANES])
    }

    #[inline(always)]
    fn get(self, line: &S::Register, lane: usize) -> i64 {
        let line = std::slice::from_ref(line);
        match WIDE {
            true => bytemuck::cast_slice::<_, i32>(line)[lane].into(),
            false => bytemuck::cast_slice::<_, i16>(line)[lane].into(),
        }
    }

    /// Three levels of the transform.
    #[inline(always)]
    fn butterflies(self, lines: [S::Register; 8]) -> [S::Register; 8] {
        self.level::<4>(self.level::<2>(self.level::<1>(lines)))
    }

    #[inline(always)]
    fn level<const BIT: usize>(self, lines: [S::Register; 8]) -> [S::Register; 8] {
        eight!(at => {
            let (low, high) = (lines[at & !BIT], lines[at | BIT]);
            if at & BIT == 0 { self.add(low, high) } else { self.sub(low, high) }
        })
    }
}
