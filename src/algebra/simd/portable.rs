//! The back end for every processor: four 128-bit vectors, which `wide` maps to SSE2, NEON or
//! WebAssembly's SIMD.

use bytemuck::cast;
use wide::{i16x8, i32x4, u64x2};

use super::{LANES, Simd};

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

type Vector = [u64x2; 4];

/// Defines an operation on two vectors from its form on one register of each.
macro_rules! by_parts {
    ($name:ident, $operator:tt) => {
        #[inline(always)]
        fn $name(self, a: Vector, b: Vector) -> Vector {
            [a[0] $operator b[0], a[1] $operator b[1], a[2] $operator b[2], a[3] $operator b[3]]
        }
    };
}

/// Defines operations on two registers, seen as `$lanes`.
macro_rules! in_lanes {
    ($lanes:ty: $($name:ident($a:ident, $b:ident) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, a: u64x2, b: u64x2) -> $output {
            let ($a, $b): ($lanes, $lanes) = (cast(a), cast(b));
            cast($body)
        }
    )*};
}

impl Simd for Portable {
    type Vector = Vector;
    type Register = u64x2;

    #[inline(always)]
    fn load(self, words: &[u64; LANES]) -> Vector {
        cast(*words)
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> [u64; LANES] {
        cast(vector)
    }

    by_parts!(xor, ^);
    by_parts!(and, &);
    by_parts!(or, |);
    by_parts!(add64, +);

    in_lanes! { i32x4:
        add32(a, b) -> u64x2 = a + b;
        sub32(a, b) -> u64x2 = a - b;
        max32(a, b) -> u64x2 = a.max(b);
        above32(a, b) -> u32 = a.simd_gt(b).to_bitmask();
    }

    in_lanes! { i16x8:
        add16(a, b) -> u64x2 = a + b;
        sub16(a, b) -> u64x2 = a - b;
        max16(a, b) -> u64x2 = a.max(b);
        above16(a, b) -> u32 = a.simd_gt(b).to_bitmask();
    }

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
