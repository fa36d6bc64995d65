//! One 512-bit vector type, its back ends, and the choice among them at run time.
//!
//! A hot loop is written once, as a [`Kernel`] over any [`Simd`]. [`run`] compiles it for each back
//! end and calls the best that the processor has. Whatever a kernel calls must be
//! `#[inline(always)]`, or it is compiled without the wide instructions.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

/// Words in a vector.
pub(crate) const LANES: usize = 8;

/// A vector in memory, on a cache line of its own.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [u64; LANES]);

/// Vector operations. A value of the type is proof that the processor has them.
pub(crate) trait Simd: Copy {
    type Vector: Copy;
    /// As much of a vector as one register holds, for loops that have no registers to spare.
    type Register: bytemuck::Pod;
    /// Whether [`count_ones`](Self::count_ones) is one instruction.
    const HAS_POPCOUNT: bool = false;

    fn load(self, words: &[u64; LANES]) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> [u64; LANES];
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add64(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn count_ones(self, a: Self::Vector) -> Self::Vector;
    /// A bit for each word of `a` that is above that of `b`. Both must be below 2^63.
    fn above64(self, a: Self::Vector, b: Self::Vector) -> u32;

    fn add32(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub32(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn max32(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// A bit for each `i32` of `a` that is above that of `b`.
    fn above32(self, a: Self::Register, b: Self::Register) -> u32;

    fn add16(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub16(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn max16(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// A bit for each `i16` of `a` that is above that of `b`.
    fn above16(self, a: Self::Register, b: Self::Register) -> u32;

    /// The product of two polynomials over GF(2).
    fn carryless(self, a: u64, b: u64) -> u128;

    /// The first of these words.
    #[inline(always)]
    fn register(self, words: &[u64; LANES]) -> Self::Register {
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(words)[..size_of::<Self::Register>()])
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        self.load(&[word; LANES])
    }

    /// The bits that are set in one or three of them.
    #[inline(always)]
    fn parity(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.xor(self.xor(a, b), c)
    }

    /// The bits that are set in two or three of them.
    #[inline(always)]
    fn majority(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.or(self.and(a, b), self.and(self.xor(a, b), c))
    }

    #[inline(always)]
    fn sum64(self, a: Self::Vector) -> u64 {
        self.store(a).into_iter().fold(0, u64::wrapping_add)
    }
}

/// A computation that is compiled once for each back end.
pub(crate) trait Kernel {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// A back end that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512Popcount(x86::Avx512Popcount),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    Portable,
}

impl Backend {
    /// Best first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512Popcount::detect().map(Self::Avx512Popcount),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ]
        .into_iter()
        .flatten()
    }

    #[inline]
    pub fn best() -> Self {
        static BEST: std::sync::OnceLock<Backend> = std::sync::OnceLock::new();
        #[cfg(test)]
        if let Some(forced) = FORCED.get() {
            return forced;
        }
        *BEST.get_or_init(|| Self::available().next().unwrap_or(Self::Portable))
    }

    /// The size of its [`Simd::Register`].
    pub fn register_bits(self) -> u32 {
        struct Bits;
        impl Kernel for Bits {
            type Output = u32;
            fn run<S: Simd>(self, _: S) -> u32 {
                8 * size_of::<S::Register>() as u32
            }
        }
        self.run(Bits)
    }

    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Popcount(simd) => simd.enter(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.enter(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.enter(kernel),
            Self::Portable => kernel.run(portable::Portable),
        }
    }
}

#[inline]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    Backend::best().run(kernel)
}

/// Runs plain loops that the compiler vectorises well by itself, given the instructions.
/// Mark the closure `#[inline(always)]`.
#[inline]
pub(crate) fn widened<T>(loops: impl FnOnce() -> T) -> T {
    struct Plain<F>(F);
    impl<T, F: FnOnce() -> T> Kernel for Plain<F> {
        type Output = T;
        #[inline(always)]
        fn run<S: Simd>(self, _: S) -> T {
            (self.0)()
        }
    }
    run(Plain(loops))
}

#[cfg(test)]
thread_local!(static FORCED: std::cell::Cell<Option<Backend>> = const { std::cell::Cell::new(None) });

/// Runs a test once with each back end as this thread's best.
#[cfg(test)]
pub(crate) fn on_each_backend(mut test: impl FnMut()) {
    for backend in Backend::available() {
        FORCED.set(Some(backend));
        test();
    }
    FORCED.set(None);
}
