//! Online Gaussian elimination over GF(2): a row echelon form that grows by one row at a time.

use crate::algebra::bits::{self, BitMatrix};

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
