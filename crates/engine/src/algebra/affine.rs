//! Affine maps x -> A x + b over GF(2), on vectors of up to 128 bits that are held in one integer.

use std::ops::BitXor;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Affine {
    /// The columns of A: the image of each unit vector.
    pub columns: Vec<u128>,
    pub offset: u128,
}

impl Affine {
    pub fn linear(columns: impl IntoIterator<Item = u128>) -> Self {
        Self { columns: columns.into_iter().collect(), offset: 0 }
    }

    /// The affine map that agrees with `map` at zero and at the unit vectors.
    pub fn from_fn(dimension: usize, map: impl Fn(u128) -> u128) -> Self {
        let offset = map(0);
        Self { columns: (0..dimension).map(|bit| map(1 << bit) ^ offset).collect(), offset }
    }

    pub fn identity(dimension: usize) -> Self {
        Self::from_fn(dimension, |vector| vector)
    }

    /// An invertible linear map that looks random, and is the same in every run.
    pub fn scrambler(dimension: usize) -> Self {
        let (mut span, mut noise) = (Echelon::default(), noise(dimension));
        Self::linear(noise.by_ref().filter(|&vector| span.insert(vector)).take(dimension))
    }

    /// The length of x.
    pub fn dimension(&self) -> usize {
        self.columns.len()
    }

    pub fn apply(&self, vector: u128) -> u128 {
        let add = |sum, (bit, column): (usize, &u128)| sum ^ (column & ((vector >> bit) & 1).wrapping_neg());
        self.columns.iter().enumerate().fold(self.offset, add)
    }

    /// A^T y, for which <A^T y, x> = <y, A x>.
    pub fn apply_transpose(&self, vector: u128) -> u128 {
        self.columns.iter().rev().fold(0, |bits, &column| (bits << 1) | u128::from(dot(column, vector)))
    }

    /// A^T as a map, for vectors y of this length.
    pub fn transposed(&self, length: usize) -> Self {
        Self::from_fn(length, |vector| self.apply_transpose(vector))
    }

    /// The composition: `inner` first.
    pub fn after(&self, inner: &Self) -> Self {
        Self::from_fn(inner.dimension(), |vector| self.apply(inner.apply(vector)))
    }

    /// Eliminates on A, for solving A x = y.
    pub fn echelon(&self) -> Echelon {
        let mut echelon = Echelon::default();
        for (bit, &column) in self.columns.iter().enumerate() {
            if let Err(relation) = echelon.insert_with(column, 1 << bit) {
                echelon.kernel.push(relation);
            }
        }
        echelon
    }
}

/// The inner product.
pub(crate) fn dot(a: u128, b: u128) -> bool {
    (a & b).count_ones() % 2 == 1
}

/// The vector that a row of one or two words holds.
pub(crate) fn from_words(words: &[u64]) -> u128 {
    words.iter().rev().fold(0, |vector, &word| (vector << 64) | u128::from(word))
}

/// Endless pseudo-random vectors of this length, the same in every run and on every machine.
pub(crate) fn noise(length: usize) -> impl Iterator<Item = u128> {
    let (mut random, mask) =
        (SplitMix64::seed_from_u64(length as u64), !(u128::MAX.unbounded_shl(length as u32)));
    std::iter::repeat_with(move || from_words(&[random.next_u64(), random.next_u64()]) & mask)
}

/// A subspace in echelon form. Each row is zero at the pivots, or lowest ones, of the rows before it.
#[derive(Clone, Default)]
pub(crate) struct Echelon {
    rows: Vec<Row>,
    /// A basis of the solutions of A x = 0, if this came from [`Affine::echelon`].
    pub kernel: Vec<u128>,
}

#[derive(Clone, Copy)]
struct Row {
    vector: u128,
    pivot: u128,
    preimage: u128,
}

/// y = A `preimage` + `remainder`. Both are linear in y, and the remainder is zero at the pivots.
pub(crate) struct Division {
    pub preimage: u128,
    pub remainder: u128,
}

impl Echelon {
    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// A mask of the pivots.
    pub fn pivots(&self) -> u128 {
        self.rows.iter().fold(0, |mask, row| mask | row.pivot)
    }

    pub fn divide(&self, vector: u128) -> Division {
        let (mut preimage, mut remainder) = (0, vector);
        for row in &self.rows {
            let mask = u128::from(remainder & row.pivot != 0).wrapping_neg();
            remainder ^= row.vector & mask;
            preimage ^= row.preimage & mask;
        }
        Division { preimage, remainder }
    }

    pub fn contains(&self, vector: u128) -> bool {
        self.divide(vector).remainder == 0
    }

    /// Adds the vector to the subspace, and says whether it was new.
    pub fn insert(&mut self, vector: u128) -> bool {
        self.insert_with(vector, 0).is_ok()
    }

    /// If the vector is not new, the error is a preimage of zero.
    fn insert_with(&mut self, vector: u128, source: u128) -> Result<(), u128> {
        let Division { preimage, remainder } = self.divide(vector);
        if remainder == 0 {
            return Err(preimage ^ source);
        }
        let pivot = remainder & remainder.wrapping_neg();
        self.rows.push(Row { vector: remainder, pivot, preimage: preimage ^ source });
        Ok(())
    }
}

/// An affine map as a table for each byte of x (the Method of Four Russians), with images of type `T`.
pub(crate) struct Tabulated<T>(Vec<[T; 256]>);

impl<T: Copy + Default + BitXor<Output = T> + TryFrom<u128>> Tabulated<T> {
    /// Each image must fit `T`.
    pub fn new(map: &Affine) -> Self {
        let narrow = |image: u128| T::try_from(image).ok().expect("the images fit");
        let mut tables = vec![[T::default(); 256]; map.dimension().div_ceil(8).max(1)];
        tables[0][0] = narrow(map.offset);
        for (table, columns) in tables.iter_mut().zip(map.columns.chunks(8)) {
            for (bit, &column) in columns.iter().enumerate() {
                let ((low, high), column) = (table.split_at_mut(1 << bit), narrow(column));
                high.iter_mut().zip(low).for_each(|(high, low)| *high = *low ^ column);
            }
        }
        Self(tables)
    }

    /// The image of a vector of up to 64 bits.
    #[inline(always)]
    pub fn apply(&self, mut vector: u64) -> T {
        let mut image = T::default();
        for table in &self.0 {
            image = image ^ table[usize::from(vector as u8)];
            vector >>= 8;
        }
        image
    }

    #[inline(always)]
    pub fn apply_wide(&self, vector: u128) -> T {
        let entries = self.0.iter().zip(vector.to_le_bytes());
        entries.fold(T::default(), |image, (table, byte)| image ^ table[usize::from(byte)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_transposes_and_division_agree_with_the_map_at_every_width() {
        for (from, to) in [(1, 1), (7, 9), (48, 64), (63, 65), (64, 40), (65, 127), (96, 96), (128, 128)] {
            let mut images = noise(to);
            let map = Affine::linear(images.by_ref().take(from));
            let shifted = Affine { offset: images.next().unwrap(), ..map.clone() };
            let (tables, echelon) = (Tabulated::<u128>::new(&shifted), map.echelon());
            assert_eq!(echelon.rank() + echelon.kernel.len(), from);
            assert!(echelon.kernel.iter().all(|&x| x != 0 && map.apply(x) == 0));
            assert_eq!(Affine::scrambler(from).echelon().rank(), from);
            for (x, y) in noise(from).zip(images).take(50) {
                let image =
                    (0..from).filter(|bit| (x >> bit) & 1 == 1).fold(0, |sum, bit| sum ^ map.columns[bit]);
                assert_eq!([shifted.apply(x), tables.apply_wide(x)], [image ^ shifted.offset; 2]);
                assert!(from > 64 || tables.apply(x as u64) == image ^ shifted.offset);
                assert_eq!(dot(map.transposed(to).apply(y), x), dot(y, image));
                let Division { preimage, remainder } = echelon.divide(y);
                assert_eq!((map.apply(preimage) ^ remainder, remainder & echelon.pivots()), (y, 0));
                assert!(echelon.contains(image));
            }
        }
    }
}
