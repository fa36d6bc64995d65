//! Weighing one level of a half's pairs against the other half.
//!
//! What a pair presses in another quarter is the sum of what its two values press there. So a tile of
//! values from the shorter side is written out in lanes, and each value of the longer side is added to
//! eight of them at once. Most pairs are given up after one quarter, since the last quarter's least
//! weight would already lose.

use super::list::List;
use super::{HALVES, Quarters};
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::simd::{Kernel, LANES, Line, Simd};
use crate::minimize::scales::{Scales, set_lane};
use crate::minimize::standing::Standing;

/// Lines of a tile's first quarter: half of the first cache.
const TILE_LINES: usize = 256;
/// Values of the longer side in one task.
const STRETCH: usize = 8192;

pub(super) struct Pairs<'a> {
    quarters: &'a Quarters<'a>,
    /// This half's two quarters.
    sides: [usize; 2],
    /// The quarter that is weighed last.
    last: usize,
    /// The other half's two quarters, in the order of weighing.
    scales: [&'a Scales; 2],
    /// For each side, what a value presses in each of those.
    tables: [[Table; 2]; 2],
    grain: u64,
}

impl<'a> Pairs<'a> {
    pub fn new(
        quarters: &'a Quarters,
        scales: &'a [Scales; 4],
        lists: &[List; 4],
        half: usize,
        grain: u64,
    ) -> Self {
        let (sides, mut others) = (HALVES[half], HALVES[1 - half]);
        // The nearer the last quarter's least weight is to its usual one, the more is given up early.
        if lists[others[0]].depth() < lists[others[1]].depth() {
            others.reverse();
        }
        let scales = others.map(|quarter| &scales[quarter]);
        let tables =
            sides.map(|side| scales.map(|scales| Table::new(&quarters.quarters[side].lifts, scales)));
        Self { quarters, sides, last: others[1], scales, tables, grain }
    }

    pub fn nanoseconds(&self, lists: &[List; 4], level: usize) -> f64 {
        let pairs: f64 = self.products(lists, level).map(|[a, b]| a.len() as f64 * b.len() as f64).sum();
        pairs * (0.2 * self.scales[0].words() as f64 + 0.5)
    }

    /// Offers each light choice whose weight in this half is of this level. `None` if it was stopped.
    pub fn weigh_level(&self, lists: &[List; 4], level: usize, standing: &Standing) -> Option<()> {
        let groups = (TILE_LINES / self.scales[0].words()).max(1);
        let mut jobs = Vec::new();
        for values in self.products(lists, level) {
            let side = usize::from(values[1].len() < values[0].len());
            for long in values[1 - side].chunks(STRETCH) {
                jobs.extend(values[side].chunks(groups * LANES).map(|short| Job { side, short, long }));
            }
        }
        let floors = [level, level + lists[self.last].least()].map(|level| self.grain * level as u64);
        standing.watch.share(jobs.len(), self.nanoseconds(lists, level), |tasks| {
            let mut tiles = self.scales.map(|scales| vec![Line::default(); groups * scales.words()]);
            while let Some(job) = tasks.next() {
                standing.watch.backend.run(Task {
                    pairs: self,
                    job: jobs[job],
                    floors,
                    tiles: &mut tiles,
                    standing,
                });
            }
        })
    }

    /// The couples of lists whose pairs make up a level.
    fn products<'l>(&self, lists: &'l [List; 4], level: usize) -> impl Iterator<Item = [&'l [u32]; 2]> {
        let [a, b] = self.sides.map(|side| &lists[side]);
        let levels = a.least()..(level + 1).saturating_sub(b.least());
        levels
            .map(move |own| [a.level(own), b.level(level - own)])
            .filter(|[a, b]| !a.is_empty() && !b.is_empty())
    }

    #[cold]
    fn offer(&self, side: usize, values: [u32; 2], standing: &Standing) {
        let mut choice = [0];
        for (side, value) in [side, 1 - side].into_iter().zip(values) {
            self.quarters.quarters[self.sides[side]].lifts.add_chosen_rows(&[value.into()], &mut choice);
        }
        standing.offer(self.quarters.whole.weigh(&choice), &choice);
    }
}

/// What each value of one quarter presses in another, by its four bytes.
struct Table {
    /// Lines in an entry.
    length: usize,
    /// Where the entries of each byte start. Bytes that are always 0 share the first one's.
    starts: [usize; 4],
    lines: Vec<Line>,
}

impl Table {
    fn new(lifts: &BitMatrix, scales: &Scales) -> Self {
        let (length, bytes) = (scales.words().div_ceil(LANES), lifts.rows().div_ceil(8));
        let mut lines = Vec::with_capacity(256 * bytes * length);
        for byte in 0..bytes {
            lines.resize(256 * byte * length + length, Line::default());
            for bit in 8 * byte..lifts.rows().min(8 * byte + 8) {
                let mut pressed = vec![[0; LANES]; length];
                scales.patterns.add_chosen_rows(lifts.row(bit), pressed.as_flattened_mut());
                for (at, words) in (256 * byte * length..lines.len()).zip(pressed.iter().cycle()) {
                    lines.push(Line(std::array::from_fn(|word| lines[at].0[word] ^ words[word])));
                }
            }
        }
        Self { length, starts: [0, 1, 2, 3].map(|byte| if byte < bytes { 256 * byte } else { 0 }), lines }
    }

    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, value: u32, pressed: &mut [[u64; LANES]]) {
        let entry = |byte: usize| {
            &self.lines[(self.starts[byte] + usize::from(value.to_le_bytes()[byte])) * self.length..]
                [..pressed.len()]
        };
        let (a, b, c, d) = (entry(0), entry(1), entry(2), entry(3));
        for (at, line) in pressed.iter_mut().enumerate() {
            let three = simd.parity(simd.load(&a[at].0), simd.load(&b[at].0), simd.load(&c[at].0));
            *line = simd.store(simd.xor(three, simd.load(&d[at].0)));
        }
    }
}

/// Every pair of a value from `short`, which is of this `side`, and one from `long`.
#[derive(Clone, Copy)]
struct Job<'a> {
    side: usize,
    short: &'a [u32],
    long: &'a [u32],
}

struct Task<'a> {
    pairs: &'a Pairs<'a>,
    job: Job<'a>,
    /// The least that this half weighs; and that with the last quarter.
    floors: [u64; 2],
    tiles: &'a mut [Vec<Line>; 2],
    standing: &'a Standing<'a>,
}

impl Kernel for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { pairs, job: Job { side, short, long }, floors, tiles, standing } = self;
        let ([first, last], groups) = (pairs.scales, short.len().div_ceil(LANES));
        let mut pressed = pairs.tables[0].each_ref().map(|table| vec![[0; LANES]; table.length]);
        for quarter in 0..2 {
            let (scales, pressed) = (pairs.scales[quarter], &mut pressed[quarter]);
            // Spare lanes repeat a value, so that they hold real pairs.
            for lane in 0..groups * LANES {
                pairs.tables[side][quarter].look_up(simd, short[lane.min(short.len() - 1)], pressed);
                bits::xor_into(pressed.as_flattened_mut(), &scales.base);
                let lines = &mut tiles[quarter][lane / LANES * scales.words()..][..scales.words()];
                set_lane(lines, lane, pressed.as_flattened());
            }
        }

        let ([in_first, in_last], tables) = (&mut pressed, &pairs.tables[1 - side]);
        for &value in long {
            let too_heavy = standing.limit() + 1;
            let bar_for_both = simd.splat(too_heavy.saturating_sub(floors[0]));
            let bar_for_first = simd.splat(too_heavy.saturating_sub(floors[1]));
            tables[0].look_up(simd, value, in_first);
            let mut has_last = false;
            for group in 0..groups {
                let weights =
                    first.weigh_lanes(simd, &tiles[0][group * first.words()..], in_first.as_flattened());
                if simd.above64(bar_for_first, weights) == 0 {
                    continue;
                }
                if !std::mem::replace(&mut has_last, true) {
                    tables[1].look_up(simd, value, in_last);
                }
                let rest = last.weigh_lanes(simd, &tiles[1][group * last.words()..], in_last.as_flattened());
                for lane in bits::ones_in(simd.above64(bar_for_both, simd.add64(weights, rest)).into()) {
                    if let Some(&partner) = short.get(LANES * group + lane) {
                        pairs.offer(side, [partner, value], standing);
                    }
                }
            }
        }
    }
}
