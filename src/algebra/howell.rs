//! The Howell form: an echelon form that is sound modulo any number, prime or not (Howell, 1986).
//!
//! Each pivot divides the modulus k. Modulo 4, a row `2 1` doubled is `0 2`, which plain elimination
//! overlooks. So here, for each row with pivot a, k / a times that row is a sum of the rows below.
//! Then every member of the span is a sum with each row taken fewer than k / a times in exactly one
//! way, and membership can be tested from left to right.

use std::collections::BTreeMap;

use super::modulus::Modulus;
use super::{Stop, simd};

#[derive(Clone, Debug)]
pub(crate) struct Howell {
    modulus: Modulus,
    /// Each under its pivot's column.
    rows: BTreeMap<usize, Vec<u8>>,
}

impl Howell {
    pub fn new(modulus: Modulus) -> Self {
        Self { modulus, rows: BTreeMap::new() }
    }

    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    /// Each row whose pivot is in this column or later, after that pivot's column.
    pub fn rows_from(&self, column: usize) -> impl Iterator<Item = (usize, &[u8])> {
        self.rows.range(column..).map(|(&pivot, row)| (pivot, row.as_slice()))
    }

    /// The form of the first `columns` alone.
    pub fn truncated(&self, columns: usize) -> Self {
        let rows = self.rows.range(..columns).map(|(&pivot, row)| (pivot, row[..columns].to_vec()));
        Self { modulus: self.modulus, rows: rows.collect() }
    }

    /// Widens the span by a row.
    pub fn insert(&mut self, row: Vec<u8>) {
        let (modulus, k) = (self.modulus, self.modulus.get());
        let mut waiting = vec![row];
        while let Some(mut row) = waiting.pop() {
            let width = row.len();
            let Err(column) = self.clear(&mut row, width) else { continue };
            let pivot_row = match self.rows.remove(&column) {
                None => multiple(modulus, &row, modulus.unit_to_divisor(row[column])),
                Some(mut other) => {
                    // Euclid's algorithm, on whole rows, leaves the gcd in one and 0 in the other.
                    while row[column] != 0 {
                        let quotient = other[column] / row[column];
                        subtract(modulus, &mut other, &row, column, quotient);
                        std::mem::swap(&mut other, &mut row);
                    }
                    waiting.push(row);
                    other
                }
            };
            if pivot_row[column] != 1 {
                waiting.push(multiple(modulus, &pivot_row, k / pivot_row[column]));
            }
            self.rows.insert(column, pivot_row);
        }
    }

    /// Subtracts rows until the first `columns` of `row` are zero, or names the column that resists.
    pub fn clear(&self, row: &mut [u8], columns: usize) -> Result<(), usize> {
        let mut column = 0;
        while let Some(skipped) = row[column..columns].iter().position(|&entry| entry != 0) {
            column += skipped;
            let pivot_row = self.rows.get(&column).filter(|own| row[column].is_multiple_of(own[column]));
            let pivot_row = pivot_row.ok_or(column)?;
            let quotient = row[column] / pivot_row[column];
            subtract(self.modulus, row, pivot_row, column, quotient);
        }
        Ok(())
    }

    /// Weights on the first `columns` whose sum is zero with every row, but not with `row`.
    /// `None` if those columns of `row` are in the span.
    pub fn separate(&self, mut row: Vec<u8>, columns: usize) -> Option<Vec<u8>> {
        let resisting = self.clear(&mut row, columns).err()?;
        let mut weights = vec![0; columns];
        weights[resisting] = self.rows.get(&resisting).map_or(1, |own| self.modulus.get() / own[resisting]);
        // The Howell property makes each of these divisions exact.
        for (&pivot, own) in self.rows.range(..resisting).rev() {
            weights[pivot] = self.modulus.negative(self.modulus.dot(own, &weights)) / own[pivot];
        }
        Some(weights)
    }

    /// Makes the entries above each pivot less than it. Returns `None` if it was stopped.
    pub fn reduce_upwards(&mut self, stop: Stop) -> Option<()> {
        let mut rows: Vec<_> = self.rows.iter_mut().collect();
        for at in 1..rows.len() {
            if stop() {
                return None;
            }
            let (above, rest) = rows.split_at_mut(at);
            let (&pivot, pivot_row) = (rest[0].0, &*rest[0].1);
            for (_, row) in above {
                let quotient = row[pivot] / pivot_row[pivot];
                subtract(self.modulus, row, pivot_row, pivot, quotient);
            }
        }
        Some(())
    }
}

/// Subtracts `source`, which is zero before `start`, `times` times.
fn subtract(modulus: Modulus, target: &mut [u8], source: &[u8], start: usize, times: u8) {
    if times != 0 {
        simd::widened(
            #[inline(always)]
            || modulus.add_multiple(&mut target[start..], &source[start..], modulus.negative(times)),
        );
    }
}

fn multiple(modulus: Modulus, row: &[u8], factor: u8) -> Vec<u8> {
    row.iter().map(|&entry| modulus.times(entry, factor)).collect()
}
