//! What the two kernels share: radix-8 butterflies on registers, and picking out high scores.

use crate::algebra::bits;
use crate::algebra::simd::{LANES, Simd};

/// A scan goes by *tiles* of 2^20 choices that differ only in their low bits. A tile is a whole number
/// of blocks for every kernel and back end, and takes under a millisecond.
pub(in crate::minimize) const TILE_BITS: usize = 20;

/// Takes the high scores of a scan.
pub(in crate::minimize) trait Sink {
    /// Every score that is at least this is taken, and perhaps some lower ones. It only rises.
    fn bar(&self) -> i64;
    fn take(&mut self, choice: u64, score: i64);
}

/// An array of `$element` for `$at` from 0 to 7, with no closure to hide the vector instructions in.
macro_rules! eight {
    ($at:ident => $element:expr) => { eight!($at => $element; 0 1 2 3 4 5 6 7) };
    ($at:ident => $element:expr; $($index:literal)*) => { [$({ let $at: usize = $index; $element }),*] };
}

/// One radix-8 butterfly, from eight lines into eight.
macro_rules! butterfly {
    ($lanes:expr, $at:ident: $source:expr => $target:expr) => {{
        let scores = $lanes.butterflies(eight!($at => $source));
        eight!($at => $target = scores[$at]);
    }};
}

pub(super) use {butterfly, eight};

/// Sums and differences in the lanes of a register, which is a *line* of the transform's table.
pub(super) trait Arithmetic: Copy {
    type Line: Copy;

    fn add(self, a: Self::Line, b: Self::Line) -> Self::Line;
    fn sub(self, a: Self::Line, b: Self::Line) -> Self::Line;

    /// Three levels of the transform.
    #[inline(always)]
    fn butterflies(self, lines: [Self::Line; 8]) -> [Self::Line; 8] {
        self.level::<4>(self.level::<2>(self.level::<1>(lines)))
    }

    #[inline(always)]
    fn level<const BIT: usize>(self, lines: [Self::Line; 8]) -> [Self::Line; 8] {
        eight!(at => {
            let (low, high) = (lines[at & !BIT], lines[at | BIT]);
            if at & BIT == 0 { self.add(low, high) } else { self.sub(low, high) }
        })
    }
}

/// Lanes of `i32` if `BITS` is 32, else of `i16`.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S, const BITS: usize>(pub S);

macro_rules! by_width {
    ($($name:ident: $for_32:ident $for_16:ident -> $output:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, a: S::Register, b: S::Register) -> $output {
            if BITS == 32 { self.0.$for_32(a, b) } else { self.0.$for_16(a, b) }
        }
    )*};
}

impl<S: Simd, const BITS: usize> Arithmetic for Lanes<S, BITS> {
    type Line = S::Register;

    by_width! {
        add: add32 add16 -> S::Register;
        sub: sub32 sub16 -> S::Register;
    }
}

impl<S: Simd, const BITS: usize> Lanes<S, BITS> {
    by_width! {
        max: max32 max16 -> S::Register;
        above: above32 above16 -> u32;
    }

    /// In each lane, the highest score that is below `bar`, as far as a lane can hold it.
    #[inline(always)]
    pub fn below(self, bar: i64) -> S::Register {
        let score = bar.saturating_sub(1).clamp(-(1 << (BITS - 1)), (1 << (BITS - 1)) - 1);
        let mask = u64::MAX >> (64 - BITS);
        self.0.register(&[(score as u64 & mask) * (u64::MAX / mask); LANES])
    }

    /// Shows `visit` the line, the lane and the size of each score above `below`. False if there is none.
    #[inline(always)]
    pub fn pick(
        self,
        scores: [S::Register; 8],
        below: S::Register,
        mut visit: impl FnMut(usize, usize, i64),
    ) -> bool {
        let [a, b, c, d, e, f, g, h] = scores;
        let highest =
            self.max(self.max(self.max(a, b), self.max(c, d)), self.max(self.max(e, f), self.max(g, h)));
        let high_lanes = self.above(highest, below);
        if high_lanes == 0 {
            return false;
        }
        let masks = eight!(at => self.above(scores[at], below));
        // A copy, so that the scores go to memory only here.
        let lines = std::hint::black_box(scores);
        for lane in bits::ones_in(high_lanes.into()) {
            let high_lines =
                eight!(at => ((masks[at] >> lane) & 1) << at).into_iter().fold(0, |all, bit| all | bit);
            for at in bits::ones_in(high_lines.into()) {
                let line = &lines[at % 8..][..1];
                let score = match BITS {
                    32 => bytemuck::cast_slice::<_, i32>(line)[lane].into(),
                    _ => bytemuck::cast_slice::<_, i16>(line)[lane].into(),
                };
                visit(at, lane, score);
            }
        }
        true
    }
}
