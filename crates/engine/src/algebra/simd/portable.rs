//! The back end for every processor: four 128-bit vectors, which `wide` maps to SSE2, NEON or
//! WebAssembly's SIMD.

use bytemuck::cast;
use wide::{i8x16, i16x8, i32x4, u8x16, u64x2};

use super::vector::{LANES, Simd};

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
    const HAS_SHUFFLE: bool =
        cfg!(any(target_feature = "ssse3", target_feature = "neon", target_feature = "simd128"));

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

    in_lanes! { i8x16:
        add8(a, b) -> u64x2 = a + b;
        sub8(a, b) -> u64x2 = a - b;
        saturating_add_i8(a, b) -> u64x2 = a.saturating_add(b);
        saturating_sub_i8(a, b) -> u64x2 = a.saturating_sub(b);
        max_i8(a, b) -> u64x2 = a.max(b);
    }

    in_lanes! { u8x16:
        saturating_add_u8(a, b) -> u64x2 = a.saturating_add(b);
        saturating_sub_u8(a, b) -> u64x2 = a.saturating_sub(b);
        max_u8(a, b) -> u64x2 = a.max(b);
        at_least_u8(a, b) -> u64 = u64::from(a.max(b).simd_eq(a).to_bitmask());
    }

    #[inline(always)]
    fn abs8(self, a: u64x2) -> u64x2 {
        cast(cast::<_, i8x16>(a).abs())
    }

    #[inline(always)]
    fn look_up8(self, table: [u64; 2], indices: u64x2) -> u64x2 {
        cast(cast::<_, u8x16>(table).shuffle(cast(indices)))
    }

    #[inline(always)]
    fn widen8(self, a: u64x2) -> [u64x2; 2] {
        let pairs: i16x8 = cast(a);
        let (low, high): (i16x8, i16x8) = ((pairs << 8) >> 8, pairs >> 8);
        cast(if cfg!(target_endian = "little") { [low, high] } else { [high, low] })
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
