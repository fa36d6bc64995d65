//! Vectors of weights, for the trellis and the transform modulo k.
//!
//! Both name a solution by mixed-radix digits, and give the lowest digits to the lanes of a vector. A position
//! whose value is r + <its entries, those digits> then adds a ready-made vector of costs, chosen by r alone.
//! These loops are left to the compiler to vectorise, inside `simd::widened`.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::simd::Aligned;

/// A vector's length is a multiple of this, so that no loop has a scalar tail.
const BLOCK: usize = 32;

/// An unsigned weight that saturates: its greatest value stands for "too heavy to matter".
pub(super) trait Lane: Pod + Ord + Default + Send + Sync + Into<u64> {
    const MAX: Self;

    fn saturating_from(weight: u32) -> Self;
    fn plus(self, other: Self) -> Self;
}

macro_rules! lanes {
    ($($lane:ty)*) => {$(
        impl Lane for $lane {
            const MAX: Self = <$lane>::MAX;

            #[inline(always)]
            fn saturating_from(weight: u32) -> Self {
                weight.min(Self::MAX.into()) as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )*};
}
lanes!(u8 u16 u32);

/// Zeroed lanes that start on a cache line, so that no load of a register straddles two.
pub(super) struct AlignedLanes<T>(Vec<Aligned>, PhantomData<T>);

impl<T: Lane> AlignedLanes<T> {
    /// So many, or a few more.
    pub fn new(lanes: usize) -> Self {
        Self(vec![Aligned::default(); (lanes * size_of::<T>()).div_ceil(size_of::<Aligned>())], PhantomData)
    }
}

impl<T: Lane> Deref for AlignedLanes<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        cast_slice(&self.0)
    }
}

impl<T: Lane> DerefMut for AlignedLanes<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        cast_slice_mut(&mut self.0)
    }
}

/// The length of a vector with this many lanes in use.
pub(super) fn padded(lanes: usize) -> usize {
    lanes.next_multiple_of(BLOCK)
}

/// Each lane of `target` becomes `combine` of itself and that of `source`.
#[inline(always)]
pub(super) fn zip_with<T: Lane>(target: &mut [T], source: &[T], combine: impl Fn(T, T) -> T) {
    for (target, source) in target.as_chunks_mut::<BLOCK>().0.iter_mut().zip(source.as_chunks::<BLOCK>().0) {
        let mut block = *target;
        for lane in 0..BLOCK {
            block[lane] = combine(block[lane], source[lane]);
        }
        *target = block;
    }
}

/// `target` becomes the sum of the vectors of `sources` that begin at `starts`. Each lane is stored just once.
#[inline(always)]
pub(super) fn sum<T: Lane>(target: &mut [T], sources: &[T], starts: &[usize]) {
    /// Lanes that are summed in registers at once: eight of AVX2's, at 16 bits.
    const STRIP: usize = 4 * BLOCK;
    let (strips, rest) = target.as_chunks_mut::<STRIP>();
    for (at, strip) in strips.iter_mut().enumerate() {
        *strip = sum_lanes(&sources[STRIP * at..], starts);
    }
    for (at, block) in rest.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        *block = sum_lanes(&sources[STRIP * strips.len() + BLOCK * at..], starts);
    }
}

#[inline(always)]
fn sum_lanes<T: Lane, const LANES: usize>(sources: &[T], starts: &[usize]) -> [T; LANES] {
    let mut sum = [T::default(); LANES];
    for &start in starts {
        let source = &sources[start..][..LANES];
        for lane in 0..LANES {
            sum[lane] = sum[lane].plus(source[lane]);
        }
    }
    sum
}

#[inline(always)]
pub(super) fn least<T: Lane>(vector: &[T]) -> T {
    let mut least = [T::MAX; BLOCK];
    for block in vector.as_chunks::<BLOCK>().0 {
        zip_with(&mut least, block, T::min);
    }
    least.into_iter().fold(T::MAX, T::min)
}

/// The inner product in each lane, given (radix, entry) for each digit from the least significant.
pub(super) fn lane_values(
    modulus: Modulus,
    digits: impl Iterator<Item = (usize, Residue)>,
    values: &mut Vec<Residue>,
) {
    values.clear();
    values.push(0);
    for (radix, entry) in digits {
        let stride = values.len();
        for lane in stride..radix * stride {
            values.push(modulus.add(values[lane - stride], entry));
        }
    }
}

/// Adds costs[shift + values[lane]] to each lane in use.
#[inline]
pub(super) fn add_costs<T: Lane>(
    vector: &mut [T],
    costs: &[u32],
    shift: Residue,
    values: &[Residue],
    modulus: Modulus,
) {
    for (lane, &value) in vector.iter_mut().zip(values) {
        *lane = lane.plus(T::saturating_from(costs[usize::from(modulus.add(value, shift))]));
    }
}
