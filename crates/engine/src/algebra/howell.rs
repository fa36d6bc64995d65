//! The Howell form: an echelon form that is sound modulo any k, prime or not (Howell, 1986).
//!
//! Each pivot a divides k, and k / a is its row's *order*. Modulo 4, the row `2 1` doubled is `0 2`, which
//! plain elimination overlooks. So the form keeps the **Howell property**: order x row is a combination
//! of the later rows. Then
//!
//! - each member of the span is sum c_i row_i, with 0 <= c_i < order_i, in exactly one way;
//! - membership can be tested from left to right;
//! - two members first differ at a pivot.

use std::collections::BTreeMap;

use super::Stop;
use super::band::Band;
use super::modulus::{Modulus, Residue};
use super::preparation::Preparation;

/// Rows that are reduced together, so that each pivot's row is fetched from memory once for them all.
const GROUP: usize = 8;
/// Rows that are shared among the threads at a time. What they do to each other is left to one thread.
const BATCH: usize = 8 * GROUP;
/// Measured, in nanoseconds: one entry of a row operation.
pub(crate) const PER_ENTRY: f64 = 0.08;

/// The span of some rows, in Howell form.
#[derive(Clone, Debug)]
pub struct Howell {
    modulus: Modulus,
    /// Each is trimmed, so that it starts with its pivot, and is kept under that pivot's column.
    rows: BTreeMap<usize, Band>,
}

impl Howell {
    /// The form with no rows.
    pub fn new(modulus: Modulus) -> Self {
        Self { modulus, rows: BTreeMap::new() }
    }

    /// The form of these rows' span, or `None` if it was stopped.
    pub fn of(modulus: Modulus, rows: impl IntoIterator<Item = Band>, stop: Stop) -> Option<Self> {
        let mut form = Self::new(modulus);
        for row in rows {
            if stop() {
                return None;
            }
            form.insert(row);
        }
        Some(form)
    }

    /// The k of Z/k.
    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    /// The rows, by ascending pivot.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &Band> + ExactSizeIterator {
        self.rows.values()
    }

    /// As [`rows`](Self::rows), without a copy.
    pub fn into_rows(self) -> Vec<Band> {
        self.rows.into_values().collect()
    }

    /// Takes away the rows whose pivot is in this column or later. They span all members that are zero
    /// before it.
    pub fn split_off(&mut self, column: usize) -> Self {
        Self { modulus: self.modulus, rows: self.rows.split_off(&column) }
    }

    /// How many multiples of one of the rows count.
    pub fn order(&self, row: &Band) -> u16 {
        self.modulus.get() / row.entries[0]
    }

    /// Widens the span by a row.
    pub fn insert(&mut self, row: Band) {
        let modulus = self.modulus;
        let mut waiting = vec![row];
        while let Some(mut row) = waiting.pop() {
            let Err(column) = self.clear(&mut row, usize::MAX) else { continue };
            let mut pivot_row = match self.rows.remove(&column) {
                None => row.times(modulus.unit_to_divisor(row.get(column)), modulus),
                Some(mut other) => {
                    // Euclid's algorithm, on whole rows, leaves the gcd in one and 0 in the other.
                    while row.get(column) != 0 {
                        let quotient = other.get(column) / row.get(column);
                        other.add_multiple(&row, modulus.negative(quotient), modulus);
                        std::mem::swap(&mut other, &mut row);
                    }
                    waiting.push(row);
                    other
                }
            };
            pivot_row.trim();
            if pivot_row.entries[0] != 1 {
                waiting.push(pivot_row.times(self.order(&pivot_row), modulus));
            }
            self.rows.insert(column, pivot_row);
        }
    }

    /// Widens the span by many rows, on all threads. The result does not depend on their number.
    ///
    /// Nearly all the work is to reduce a row by those that are in the form already, which leaves the form as it
    /// is. So that is done for a batch of rows at once, before they are inserted one by one.
    pub fn insert_all(&mut self, rows: Vec<Band>, preparation: &Preparation) -> crate::error::Result<()> {
        let (count, mut rows) = (rows.len(), rows.into_iter());
        // Row i meets up to i pivots.
        let share_before = |row: usize| (row.min(count) as f64 / count as f64).powi(2);
        for first in (0..count).step_by(BATCH) {
            let mut batch = Vec::from_iter(rows.by_ref().take(BATCH));
            let entries: usize = batch.iter().map(|row| row.entries.len()).sum();
            let nanoseconds = PER_ENTRY * entries as f64 * self.rows.len() as f64;
            let part = preparation.part(share_before(first), share_before(first + BATCH));
            part.share(batch.chunks_mut(GROUP), nanoseconds, |group, part| self.reduce(group, part))?;
            for row in batch {
                preparation.listen()?;
                self.insert(row);
            }
        }
        Ok(())
    }

    /// Makes the rows' entries at each pivot less than it.
    fn reduce(&self, rows: &mut [Band], preparation: &Preparation) -> crate::error::Result<()> {
        let start = rows.iter().map(|row| row.start).min().unwrap_or(0);
        for (&column, pivot_row) in self.rows.range(start..) {
            if column.is_multiple_of(BATCH) {
                preparation.listen()?;
            }
            for row in rows.iter_mut() {
                let quotient = row.get(column) / pivot_row.entries[0];
                row.add_multiple(pivot_row, self.modulus.negative(quotient), self.modulus);
            }
        }
        Ok(())
    }

    /// Subtracts rows until `row` is zero before the column `end`, or names the column that resists.
    /// Either way, no other choice of rows would make it start later.
    pub fn clear(&self, row: &mut Band, end: usize) -> Result<(), usize> {
        let mut at = 0;
        while let Some(zeros) = row.entries[at..].iter().position(|&entry| entry != 0) {
            at += zeros;
            let (column, entry) = (row.start + at, row.entries[at]);
            if column >= end {
                break;
            }
            let pivot_row =
                self.rows.get(&column).filter(|basis_row| entry.is_multiple_of(basis_row.entries[0]));
            let pivot_row = pivot_row.ok_or(column)?;
            row.add_multiple(pivot_row, self.modulus.negative(entry / pivot_row.entries[0]), self.modulus);
        }
        Ok(())
    }

    /// Weights on the columns before `end` whose inner product is zero with every row, but not with
    /// `row`. `None` if those columns of `row` are in the span.
    pub fn separate(&self, mut row: Band, end: usize) -> Option<Vec<Residue>> {
        let resisting = self.clear(&mut row, end).err()?;
        let mut weights = vec![0; end];
        weights[resisting] = self.rows.get(&resisting).map_or(1, |basis_row| self.order(basis_row));
        self.make_orthogonal(&mut weights, resisting);
        Some(weights)
    }

    /// Back substitution: gives weights to the pivots before the column `end`, which have none so far, so that
    /// the inner product with each of their rows is 0. If it is 0 with all later rows, the Howell property
    /// makes each division exact.
    pub fn make_orthogonal(&self, weights: &mut [Residue], end: usize) {
        for (&pivot, basis_row) in self.rows.range(..end).rev() {
            let product = self.modulus.dot(&basis_row.entries, &weights[pivot..]);
            weights[pivot] = self.modulus.negative(product) / basis_row.entries[0];
        }
    }

    /// Makes the entries above each pivot less than it. Returns `None` if it was stopped.
    pub fn reduce_upwards(&mut self, stop: Stop) -> Option<()> {
        let mut rows: Vec<&mut Band> = self.rows.values_mut().collect();
        for at in 1..rows.len() {
            if stop() {
                return None;
            }
            let (above, rest) = rows.split_at_mut(at);
            for row in above {
                let quotient = row.get(rest[0].start) / rest[0].entries[0];
                row.add_multiple(rest[0], self.modulus.negative(quotient), self.modulus);
            }
        }
        rows.into_iter().for_each(Band::trim);
        Some(())
    }
}
