//! The AVX-512 back ends (with and without a vector popcount), the AVX2 one, and all of this crate's `unsafe`.
//!
//! Each `unsafe` block calls an instruction that not every processor has, and touches no memory.
//! It is sound because it takes a token, and a token comes only from a wider one or from `detect`, which tests
//! the very list of features that `enter` enables.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::vector::{LANES, Simd, VectorKernel};

macro_rules! token {
    ($name:ident: $($feature:tt)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name(());

        impl $name {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }

            #[inline]
            pub(super) fn enter<K: VectorKernel>(self, kernel: K) -> K::Output {
                $(#[target_feature(enable = $feature)])*
                fn enabled<K: VectorKernel>(simd: $name, kernel: K) -> K::Output {
                    kernel.run(simd)
                }
                // SAFETY: `self` exists, so `detect` found each of these features.
                unsafe { enabled(self, kernel) }
            }
        }
    };
}

// To the compiler, `avx512f` implies `fma` and `f16c`, so they are tested too.
token!(Avx512Popcount: "avx512vpopcntdq" "avx512f" "avx512bw" "avx512vl" "avx2" "fma" "f16c" "bmi1" "bmi2" "lzcnt" "popcnt" "pclmulqdq");
token!(Avx512: "avx512f" "avx512bw" "avx512vl" "avx2" "fma" "f16c" "bmi1" "bmi2" "lzcnt" "popcnt" "pclmulqdq");
token!(Avx2: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt" "pclmulqdq");

// Each of those lists has all the features of the next.
impl Avx512Popcount {
    pub(super) fn narrowed(self) -> Avx512 {
        Avx512(())
    }
}

impl Avx512 {
    pub(super) fn narrowed(self) -> Avx2 {
        Avx2(())
    }
}

/// Defines operations on two vectors or registers, each from an expression over intrinsics.
macro_rules! operations {
    ($input:ty: $($name:ident($a:ident, $b:ident) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $a: $input, $b: $input) -> $output {
            // SAFETY: the token proves that the processor has these instructions.
            unsafe { $body }
        }
    )*};
}

/// Defines what is the same in every back end.
macro_rules! shared_operations {
    () => {
        #[inline(always)]
        fn load(self, words: &[u64; LANES]) -> Self::Vector {
            cast(*words)
        }

        #[inline(always)]
        fn store(self, vector: Self::Vector) -> [u64; LANES] {
            cast(vector)
        }

        #[inline(always)]
        fn carryless(self, a: u64, b: u64) -> u128 {
            // SAFETY: every token proves PCLMULQDQ.
            cast(unsafe { _mm_clmulepi64_si128(cast([a, 0]), cast([b, 0]), 0) })
        }
    };
}

macro_rules! avx512_operations {
    () => {
        type Vector = __m512i;
        type Register = __m512i;

        shared_operations!();

        #[inline(always)]
        fn parity(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
            // SAFETY: the token proves AVX-512 F.
            unsafe { _mm512_ternarylogic_epi64::<0b1001_0110>(a, b, c) }
        }

        #[inline(always)]
        fn majority(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
            // SAFETY: the token proves AVX-512 F.
            unsafe { _mm512_ternarylogic_epi64::<0b1110_1000>(a, b, c) }
        }

        operations! { __m512i:
            xor(a, b) -> __m512i = _mm512_xor_si512(a, b);
            and(a, b) -> __m512i = _mm512_and_si512(a, b);
            or(a, b) -> __m512i = _mm512_or_si512(a, b);
            add64(a, b) -> __m512i = _mm512_add_epi64(a, b);
            above64(a, b) -> u32 = _mm512_cmpgt_epi64_mask(a, b).into();
            add32(a, b) -> __m512i = _mm512_add_epi32(a, b);
            sub32(a, b) -> __m512i = _mm512_sub_epi32(a, b);
            max32(a, b) -> __m512i = _mm512_max_epi32(a, b);
            above32(a, b) -> u32 = _mm512_cmpgt_epi32_mask(a, b).into();
            add16(a, b) -> __m512i = _mm512_add_epi16(a, b);
            sub16(a, b) -> __m512i = _mm512_sub_epi16(a, b);
            max16(a, b) -> __m512i = _mm512_max_epi16(a, b);
            above16(a, b) -> u32 = _mm512_cmpgt_epi16_mask(a, b);
            add8(a, b) -> __m512i = _mm512_add_epi8(a, b);
            sub8(a, b) -> __m512i = _mm512_sub_epi8(a, b);
            saturating_add_i8(a, b) -> __m512i = _mm512_adds_epi8(a, b);
            saturating_sub_i8(a, b) -> __m512i = _mm512_subs_epi8(a, b);
            saturating_add_u8(a, b) -> __m512i = _mm512_adds_epu8(a, b);
            saturating_sub_u8(a, b) -> __m512i = _mm512_subs_epu8(a, b);
            max_i8(a, b) -> __m512i = _mm512_max_epi8(a, b);
            max_u8(a, b) -> __m512i = _mm512_max_epu8(a, b);
            at_least_u8(a, b) -> u64 = _mm512_cmpge_epu8_mask(a, b);
        }

        #[inline(always)]
        fn abs8(self, a: __m512i) -> __m512i {
            // SAFETY: the token proves AVX-512 F and BW.
            unsafe { _mm512_abs_epi8(a) }
        }

        #[inline(always)]
        fn look_up8(self, table: [u64; 2], indices: __m512i) -> __m512i {
            // SAFETY: the token proves AVX-512 F and BW.
            unsafe { _mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(table)), indices) }
        }

        #[inline(always)]
        fn widen8(self, a: __m512i) -> [__m512i; 2] {
            // SAFETY: the token proves AVX-512 F and BW.
            unsafe { [_mm512_srai_epi16(_mm512_slli_epi16(a, 8), 8), _mm512_srai_epi16(a, 8)] }
        }
    };
}

impl Simd for Avx512Popcount {
    const HAS_POPCOUNT: bool = true;

    avx512_operations!();

    #[inline(always)]
    fn count_ones(self, a: __m512i) -> __m512i {
        // SAFETY: the token proves AVX-512 VPOPCNTDQ.
        unsafe { _mm512_popcnt_epi64(a) }
    }
}

/// The ones in each value of four bits, as a table for a byte shuffle.
const NIBBLE_ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl Simd for Avx512 {
    avx512_operations!();

    /// Muła's method: looks up each nibble's count, then sums the bytes of each word.
    #[inline(always)]
    fn count_ones(self, a: __m512i) -> __m512i {
        let (counts, nibble) = (cast([NIBBLE_ONES; 4]), cast([15u8; 64]));
        // SAFETY: the token proves AVX-512 F and BW.
        unsafe {
            let low = _mm512_shuffle_epi8(counts, _mm512_and_si512(a, nibble));
            let high = _mm512_and_si512(_mm512_srli_epi16(a, 4), nibble);
            let bytes = _mm512_add_epi8(low, _mm512_shuffle_epi8(counts, high));
            _mm512_sad_epu8(bytes, _mm512_setzero_si512())
        }
    }
}

type Pair = [__m256i; 2];

macro_rules! both {
    ($intrinsic:ident, $a:ident, $b:ident) => {
        [$intrinsic($a[0], $b[0]), $intrinsic($a[1], $b[1])]
    };
}

impl Simd for Avx2 {
    type Vector = Pair;
    type Register = __m256i;

    shared_operations!();

    operations! { Pair:
        xor(a, b) -> Pair = both!(_mm256_xor_si256, a, b);
        and(a, b) -> Pair = both!(_mm256_and_si256, a, b);
        or(a, b) -> Pair = both!(_mm256_or_si256, a, b);
        add64(a, b) -> Pair = both!(_mm256_add_epi64, a, b);
        above64(a, b) -> u32 = {
            let [low, high] = both!(_mm256_cmpgt_epi64, a, b);
            (_mm256_movemask_pd(cast(low)) | (_mm256_movemask_pd(cast(high)) << 4)) as u32
        };
    }

    operations! { __m256i:
        add32(a, b) -> __m256i = _mm256_add_epi32(a, b);
        sub32(a, b) -> __m256i = _mm256_sub_epi32(a, b);
        max32(a, b) -> __m256i = _mm256_max_epi32(a, b);
        above32(a, b) -> u32 = _mm256_movemask_ps(cast(_mm256_cmpgt_epi32(a, b))) as u32;
        add16(a, b) -> __m256i = _mm256_add_epi16(a, b);
        sub16(a, b) -> __m256i = _mm256_sub_epi16(a, b);
        max16(a, b) -> __m256i = _mm256_max_epi16(a, b);
        above16(a, b) -> u32 = {
            let [low, high]: [__m128i; 2] = cast(_mm256_cmpgt_epi16(a, b));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
        };
        add8(a, b) -> __m256i = _mm256_add_epi8(a, b);
        sub8(a, b) -> __m256i = _mm256_sub_epi8(a, b);
        saturating_add_i8(a, b) -> __m256i = _mm256_adds_epi8(a, b);
        saturating_sub_i8(a, b) -> __m256i = _mm256_subs_epi8(a, b);
        saturating_add_u8(a, b) -> __m256i = _mm256_adds_epu8(a, b);
        saturating_sub_u8(a, b) -> __m256i = _mm256_subs_epu8(a, b);
        max_i8(a, b) -> __m256i = _mm256_max_epi8(a, b);
        max_u8(a, b) -> __m256i = _mm256_max_epu8(a, b);
        at_least_u8(a, b) -> u64 = u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_max_epu8(a, b), a)) as u32);
    }

    #[inline(always)]
    fn abs8(self, a: __m256i) -> __m256i {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_abs_epi8(a) }
    }

    #[inline(always)]
    fn look_up8(self, table: [u64; 2], indices: __m256i) -> __m256i {
        // SAFETY: the token proves AVX2.
        unsafe { _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(table)), indices) }
    }

    #[inline(always)]
    fn widen8(self, a: __m256i) -> [__m256i; 2] {
        // SAFETY: the token proves AVX2.
        unsafe { [_mm256_srai_epi16(_mm256_slli_epi16(a, 8), 8), _mm256_srai_epi16(a, 8)] }
    }

    #[inline(always)]
    fn count_ones(self, a: Pair) -> Pair {
        [self.count_ones_in_half(a[0]), self.count_ones_in_half(a[1])]
    }
}

impl Avx2 {
    #[inline(always)]
    fn count_ones_in_half(self, half: __m256i) -> __m256i {
        let counts = cast([NIBBLE_ONES; 2]);
        let nibble = cast([15u8; 32]);
        // SAFETY: the token proves AVX2.
        unsafe {
            let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(half, nibble));
            let high = _mm256_and_si256(_mm256_srli_epi16(half, 4), nibble);
            let bytes = _mm256_add_epi8(low, _mm256_shuffle_epi8(counts, high));
            _mm256_sad_epu8(bytes, _mm256_setzero_si256())
        }
    }
}
