//! The transform: every choice's weight, at well under a nanosecond each.
//!
//! Add each term's count into a table at its column. The Walsh-Hadamard transform of that table is
//! the *score* of every choice: the total of the counts' sizes, less twice the choice's weight.
//!
//! A choice is split in three. Its high bits are fixed for a block, and only change signs. Its low
//! bits pick a lane, so a term adds a ready-made vector of signs and no butterfly needs a shuffle. The
//! middle bits pick a line of the block, which is one register, and go through butterflies.

mod blocks;

use hashbrown::HashMap;

use super::Watch;
use super::standing::Standing;
use super::terms::Terms;
use crate::algebra::bits;
use crate::algebra::simd::{Backend, Line};
use blocks::{Blocks, GROUP};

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
    Some(Plan::new(terms, Backend::best())?.nanoseconds(terms))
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
    let plan = Plan::new(terms, watch.backend)?;
    let inputs = Inputs::new(terms, plan);
    watch.share(usize::try_from(plan.blocks()).ok()?, plan.nanoseconds(terms), |tasks| {
        let (inputs, sink) = (&inputs, sink());
        if plan.wide {
            watch.backend.run(Blocks::<_, true> { plan, inputs, tasks, sink });
        } else {
            watch.backend.run(Blocks::<_, false> { plan, inputs, tasks, sink });
        }
    })
}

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
    fn new(terms: &Terms, backend: Backend) -> Option<Self> {
        let (dimension, total) = (terms.dimension() as u32, terms.total());
        let wide = total > i16::MAX as u64;
        let lane_bits = (backend.register_bits() / if wide { 32 } else { 16 }).ilog2();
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
    /// Within its group.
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
                signs.push([count, -count].map(|count| signed_lanes(low, count, plan)));
                signs.len() as u32 - 1
            });
            let high = column >> (plan.lane_bits + plan.line_bits);
            groups[line / GROUP].push(Input { high, line: (line % GROUP) as u32, signs });
        }
        Self { groups, signs }
    }
}

/// `count` in each lane whose number is even with `low`, and its negative in the others.
fn signed_lanes(low: u64, count: i64, plan: Plan) -> Line {
    let (mut line, width) = (Line::default(), if plan.wide { 32 } else { 16 });
    for lane in 0..1 << plan.lane_bits {
        let value = if bits::dot(&[low], &[lane as u64]) { -count } else { count };
        line.0[lane * width / 64] |= (value as u64 % (1 << width)) << (lane * width % 64);
    }
    line
}
