//! The operations that each back end supplies: on a vector of 512 bits, and on one register.

/// Words in a vector.
pub(crate) const LANES: usize = 8;

/// A vector in memory, on a cache line of its own.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [u64; LANES]);

/// The same, as a type whose slices `bytemuck` can view as bytes, words or registers.
pub(crate) type Aligned = wide::u64x8;

/// Vector operations. A value of the type is proof that the processor has them.
pub(crate) trait Simd: Copy {
    type Vector: Copy;
    /// As much of a vector as one register holds, for loops that have no registers to spare.
    type Register: bytemuck::Pod;
    /// Whether [`count_ones`](Self::count_ones) is one instruction.
    const HAS_POPCOUNT: bool = false;
    /// Whether [`look_up8`](Self::look_up8) is one instruction.
    const HAS_SHUFFLE: bool = true;

    fn load(self, words: &[u64; LANES]) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> [u64; LANES];
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add64(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The population count of each word.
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

    /// Wrapping, as are the sums and differences above.
    fn add8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn saturating_add_i8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn saturating_sub_i8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn saturating_add_u8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn saturating_sub_u8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn max_i8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn max_u8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The absolute value of each `i8`, as a `u8`.
    fn abs8(self, a: Self::Register) -> Self::Register;
    /// A bit for each `u8` of `a` that is at least that of `b`.
    fn at_least_u8(self, a: Self::Register, b: Self::Register) -> u64;
    /// For each byte of `indices`, all of which are below 16, that byte of the table.
    fn look_up8(self, table: [u64; 2], indices: Self::Register) -> Self::Register;
    /// The even-numbered `i8`s as `i16`s, and then the odd-numbered ones.
    fn widen8(self, a: Self::Register) -> [Self::Register; 2];

    /// The carry-less product: that of two polynomials over GF(2).
    fn carryless(self, a: u64, b: u64) -> u128;

    /// As many of these words as a register holds.
    #[inline(always)]
    fn register(self, words: &[u64; LANES]) -> Self::Register {
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(words)[..size_of::<Self::Register>()])
    }

    #[inline(always)]
    fn splat8(self, byte: u8) -> Self::Register {
        self.register(&[u64::from_ne_bytes([byte; 8]); LANES])
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        self.load(&[word; LANES])
    }

    /// a XOR b XOR c: the sum bit of a full adder.
    #[inline(always)]
    fn parity(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.xor(self.xor(a, b), c)
    }

    /// The bits that are set in at least two of them: the carry of a full adder.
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
pub(crate) trait VectorKernel {
    type Output;
    /// If not, the two AVX-512 back ends share one copy of it.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const COUNTS_ONES: bool = true;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}
