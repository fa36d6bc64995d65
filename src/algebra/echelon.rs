//! Gaussian elimination on packed bits.
//!
//! Pivots are found 64 columns at a time, and then added to the other rows through tables of their
//! sums: the Method of Four Russians, as in M4RI.

use super::Stop;
use super::bits::{self, BitMatrix};
use super::simd;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Zeros below each pivot.
    Echelon,
    /// Zeros above it too.
    Reduced,
}

/// Eliminates with pivots from the first `words` of each row. Returns the pivots' columns, which
/// ascend and belong to the first rows, or `None` if it was stopped.
pub(crate) fn eliminate(matrix: &mut BitMatrix, words: usize, form: Form, stop: Stop) -> Option<Vec<usize>> {
    let mut pivots = Vec::new();
    for word in 0..words {
        let first = pivots.len();
        if first == matrix.rows() {
            break;
        }
        let mask = find_pivots(matrix, first, word);
        if mask == 0 {
            continue;
        }
        if stop() {
            return None;
        }
        pivots.extend(bits::ones_in(mask).map(|bit| 64 * word + bit));
        let above = 0..if form == Form::Reduced { first } else { 0 };
        let keys = above.chain(pivots.len()..matrix.rows()).map(|row| (row, matrix.row(row)[word] & mask));
        let keys: Vec<_> = keys.filter(|&(_, key)| key != 0).collect();
        if !keys.is_empty() {
            let mut sources: [Vec<u64>; 64] = std::array::from_fn(|_| Vec::new());
            bits::ones_in(mask)
                .zip(first..)
                .for_each(|(bit, row)| sources[bit] = matrix.row(row)[word..].to_vec());
            add_sums(matrix, word, &keys, &sources.each_ref().map(Vec::as_slice));
        }
    }
    Some(pivots)
}

/// Brings the rows with pivots in one word up to `first`, in order and reduced by each other.
fn find_pivots(matrix: &mut BitMatrix, first: usize, word: usize) -> u64 {
    let (mut mask, mut row_of) = (0u64, [0; 64]);
    for candidate in first..matrix.rows() {
        let key = matrix.row(candidate)[word];
        let reduced = bits::ones_in(key & mask).fold(key, |key, bit| key ^ matrix.row(row_of[bit])[word]);
        if reduced == 0 {
            continue;
        }
        let (new, bit) = (first + mask.count_ones() as usize, reduced.trailing_zeros() as usize);
        matrix.swap_rows(new, candidate);
        bits::ones_in(key & mask).for_each(|bit| matrix.add_row(new, row_of[bit]));
        for earlier in first..new {
            if matrix.get(earlier, 64 * word + bit) {
                matrix.add_row(earlier, new);
            }
        }
        (mask, row_of[bit]) = (mask | (1 << bit), new);
        if mask == u64::MAX {
            break;
        }
    }
    for (bit, row) in bits::ones_in(mask).zip(first..) {
        row_of[matrix.row(row)[word].trailing_zeros() as usize] = row_of[bit];
        matrix.swap_rows(row, row_of[bit]);
    }
    mask
}

/// For each row and key, adds the sources at the key's ones to that row, from word `start` on.
fn add_sums(matrix: &mut BitMatrix, start: usize, keys: &[(usize, u64)], sources: &[&[u64]; 64]) {
    /// Words of each row that are done at once, so that the tables stay in the second cache.
    const SLICE: usize = 16;
    // Beside an identity matrix, the rows end in zeros for most of the elimination.
    let used = |source: &&[u64]| source.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
    let width = sources.iter().map(used).max().unwrap_or(0);
    let additions: usize = keys.iter().map(|(_, key)| key.count_ones() as usize).sum();
    simd::widened(
        #[inline(always)]
        || {
            if additions < 8 * (keys.len() + 256) || width < SLICE / 2 {
                for &(row, key) in keys {
                    for bit in bits::ones_in(key) {
                        bits::xor_into(&mut matrix.row_mut(row)[start..], sources[bit]);
                    }
                }
                return;
            }
            let mut tables = vec![[[0; SLICE]; 256]; 8];
            for offset in (0..width).step_by(SLICE) {
                for (table, sources) in tables.iter_mut().zip(sources.chunks(8)) {
                    for byte in 1..256 {
                        table[byte] = table[byte & (byte - 1)];
                        let source = sources[byte.trailing_zeros() as usize];
                        bits::xor_into(&mut table[byte], source.get(offset..).unwrap_or_default());
                    }
                }
                for &(row, key) in keys {
                    let mut sum = [0; SLICE];
                    for (table, byte) in tables.iter().zip(key.to_le_bytes()) {
                        bits::xor_into(&mut sum, &table[usize::from(byte)]);
                    }
                    bits::xor_into(&mut matrix.row_mut(row)[start + offset..], &sum);
                }
            }
        },
    );
}

/// The matrix product, or `None` if it was stopped.
pub(crate) fn product(left: &BitMatrix, right: &BitMatrix, stop: Stop) -> Option<BitMatrix> {
    let mut result = BitMatrix::zeros(left.rows(), right.columns());
    for word in 0..left.stride() {
        if stop() {
            return None;
        }
        let keys: Vec<_> = (0..left.rows()).map(|row| (row, left.row(row)[word])).collect();
        let source = |bit| if 64 * word + bit < right.rows() { right.row(64 * word + bit) } else { &[] };
        add_sums(&mut result, 0, &keys, &std::array::from_fn(source));
    }
    Some(result)
}

/// For a square matrix of independent rows, the matrix whose row i is odd with row i alone.
/// `None` if they are dependent, or it was stopped.
pub(crate) fn dual_basis(basis: &BitMatrix, stop: Stop) -> Option<BitMatrix> {
    let (size, stride) = (basis.rows(), basis.stride());
    let mut both = beside_identity(&basis.transposed());
    let pivots = eliminate(&mut both, stride, Form::Reduced, stop)?;
    let words = (0..size).flat_map(|row| &both.row(row)[stride..]).copied().collect();
    (pivots.len() == size).then(|| BitMatrix::from_clean_words(size, size, words))
}

/// The matrix with an identity matrix to its right, which starts a new word.
pub(crate) fn beside_identity(matrix: &BitMatrix) -> BitMatrix {
    let start = 64 * matrix.stride();
    let mut both = BitMatrix::zeros(matrix.rows(), start + matrix.rows());
    for row in 0..matrix.rows() {
        bits::xor_into(both.row_mut(row), matrix.row(row));
        both.flip(row, start + row);
    }
    both
}

/// Independent rows, gathered one at a time. Each is kept under its first one.
pub(crate) struct Basis {
    rows: BitMatrix,
    rank: usize,
    scratch: Vec<u64>,
}

impl Basis {
    pub fn new(columns: usize) -> Self {
        Self { rows: BitMatrix::zeros(columns, columns), rank: 0, scratch: vec![0; bits::words_for(columns)] }
    }

    pub fn is_full(&self) -> bool {
        self.rank == self.rows.rows()
    }

    pub fn has_pivot(&self, column: usize) -> bool {
        self.rows.get(column, column)
    }

    /// Takes the row if it is independent of those before, and says whether it was.
    pub fn insert(&mut self, row: &[u64]) -> bool {
        self.scratch.copy_from_slice(row);
        for word in 0..self.scratch.len() {
            while self.scratch[word] != 0 {
                let first = 64 * word + self.scratch[word].trailing_zeros() as usize;
                if !self.has_pivot(first) {
                    self.rows.row_mut(first).copy_from_slice(&self.scratch);
                    self.rank += 1;
                    return true;
                }
                bits::xor_into(&mut self.scratch[word..], &self.rows.row(first)[word..]);
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    fn reduce_bit_by_bit(matrix: &mut BitMatrix) -> Vec<usize> {
        let mut pivots = Vec::new();
        for column in 0..matrix.columns() {
            let top = pivots.len();
            let Some(found) = (top..matrix.rows()).find(|&row| matrix.get(row, column)) else { continue };
            matrix.swap_rows(top, found);
            for row in (0..matrix.rows()).filter(|&row| row != top) {
                if matrix.get(row, column) {
                    matrix.add_row(row, top);
                }
            }
            pivots.push(column);
        }
        pivots
    }

    #[test]
    fn every_route_finds_the_same_pivots_and_the_same_reduced_form() {
        let mut random = Random::new(3);
        let sizes = [(1, 1, 1), (5, 3, 63), (64, 64, 64), (65, 70, 129), (130, 20, 127), (400, 330, 2200)];
        for (rows, rank, columns) in sizes {
            let (left, mut right) = (random.matrix(rows, rank), random.matrix(rank, columns));
            // Columns of zeros leave gaps among the pivots.
            let gaps = random.matrix(1, columns);
            (0..rank)
                .for_each(|row| right.row_mut(row).iter_mut().zip(gaps.row(0)).for_each(|(a, b)| *a &= b));
            let matrix = product(&left, &right, &|| false).unwrap();
            let across = right.transposed();
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                assert_eq!(matrix.get(row, column), bits::dot(left.row(row), across.row(column)));
            }

            let (mut slow, mut reduced, mut echelon) = (matrix.clone(), matrix.clone(), matrix.clone());
            let pivots = reduce_bit_by_bit(&mut slow);
            assert_eq!(eliminate(&mut reduced, matrix.stride(), Form::Reduced, &|| false).unwrap(), pivots);
            assert_eq!(reduced, slow);
            assert_eq!(eliminate(&mut echelon, matrix.stride(), Form::Echelon, &|| false).unwrap(), pivots);
            assert!((0..rows).all(|row| bits::first_one(echelon.row(row)) == pivots.get(row).copied()));

            let mut basis = Basis::new(columns);
            assert_eq!((0..rows).filter(|&row| basis.insert(matrix.row(row))).count(), pivots.len());
            assert!(pivots.iter().all(|&column| basis.has_pivot(column)));
        }
    }
}
