//! The back end for every processor: four 128-bit vectors, which `wide` maps to SSE2, NEON or
//! WebAssembly's SIMD.

use bytemuck::cast;
use wide::{i16x8, i32x4, u64x2};

use super::{LANES, Simd};

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

type Vector = [u64x2; 4];

/// Defines an operation on two vectors from its form on one 128-bit `$part` of each.
macro_rules! by_parts {
    ($name:ident, $part:ty, $operation:expr) => {
        #[inline(always)]
        fn $name(self, a: Vector, b: Vector) -> Vector {
            let operation: fn($part, $part) -> $part = $operation;
            let part = |at: usize| cast(operation(cast(a[at]), cast(b[at])));
            [part(0), part(1), part(2), part(3)]
        }
    };
}

/// Defines a comparison, as a mask, of vectors whose 128-bit `$part` has `$lanes` lanes.
macro_rules! above {
    ($name:ident, $part:ty, $lanes:expr) => {
        #[inline(always)]
        fn $name(self, a: Vector, b: Vector) -> u32 {
            let part = |at: usize| {
                let (a, b): ($part, $part) = (cast(a[at]), cast(b[at]));
                a.simd_gt(b).to_bitmask() << ($lanes * at)
            };
            part(0) | part(1) | part(2) | part(3)
        }
    };
}

impl Simd for Portable {
    type Vector = Vector;

    #[inline(always)]
    fn load(self, words: &[u64; LANES]) -> Vector {
        cast(*words)
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> [u64; LANES] {
        cast(vector)
    }

    by_parts!(xor, u64x2, |a, b| a ^ b);
    by_parts!(and, u64x2, |a, b| a & b);
    by_parts!(or, u64x2, |a, b| a | b);
    by_parts!(add64, u64x2, |a, b| a + b);
    by_parts!(add32, i32x4, |a, b| a + b);
    by_parts!(sub32, i32x4, |a, b| a - b);
    by_parts!(add16, i16x8, |a, b| a + b);
    by_parts!(sub16, i16x8, |a, b| a - b);
    by_parts!(max32, i32x4, |a, b| a.max(b));
    by_parts!(max16, i16x8, |a, b| a.max(b));
    above!(above32, i32x4, 4);
    above!(above16, i16x8, 8);

    #[inline(always)]
    fn count_ones(self, a: Vector) -> Vector {
        let mut words = self.store(a);
        for word in &mut words {
            *word = word.count_ones().into();
        }
        cast(words)
    }

    #[inline(always)]
    fn above64(self, a: Vector, b: Vector) -> u32 {
        let (a, b) = (self.store(a), self.store(b));
        (0..LANES).fold(0, |mask, lane| mask | (u32::from(a[lane] > b[lane]) << lane))
    }

    #[inline(always)]
    fn carryless(self, a: u64, b: u64) -> u128 {
        // Four bits of `b` at a time. In a loop with one `a`, the table is built once.
        let mut multiples = [0; 16];
        for nibble in 1..16 {
            multiples[nibble] = (multiples[nibble / 2] << 1) ^ (u128::from(a) * (nibble as u128 % 2));
        }
        (0..16).fold(0, |sum, at| sum ^ (multiples[(b >> (4 * at)) as usize % 16] << (4 * at)))
    }
}
