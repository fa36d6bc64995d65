//! Gaussian elimination over GF(2), on packed bits.
//!
//! Pivots are found 64 columns at a time, and then added to the other rows through tables of their sums: the
//! Method of Four Russians, as in M4RI. An n x n matrix takes about n^3 / 100,000 steps of eight look-ups.
//!
//! | file | job |
//! |---|---|
//! | `slabs` | the layout in memory, and the tables |
//! | `panel` | the pivots of 64 columns |
//! | `ple` | the whole factorisation, on all threads, and solving with it |
//! | `basis` | independent rows, gathered one at a time |

mod basis;
mod panel;
mod ple;
mod slabs;
#[cfg(test)]
mod tests;

pub(crate) use basis::Basis;
pub(crate) use ple::{Ple, reduced};
pub(crate) use slabs::Slabs;

use super::Stop;
use super::bits::{self, BitMatrix};
use super::preparation::Preparation;
use super::simd::Line;

/// The matrix product, or `None` if it was stopped.
pub(crate) fn product(left: &BitMatrix, right: &BitMatrix, stop: Stop) -> Option<BitMatrix> {
    let preparation = Preparation::silent(stop);
    let right = Slabs::copy_of(right, &preparation).ok()?;
    let mut result = Slabs::zeros(left.rows(), right.columns, &preparation).ok()?;
    let mut tables = slabs::Tables::default();
    for word in 0..left.stride() {
        let keys = Vec::from_iter((0..left.rows()).map(|row| left.row(row)[word]));
        preparation.listen().ok()?;
        for (sums, slab) in result.slabs.iter_mut().zip(&right.slabs) {
            let mut sources = [Line::default(); 64];
            sources.iter_mut().zip(&slab[64 * word..]).for_each(|(source, line)| *source = *line);
            tables.add_sums(sums, &keys, &sources);
        }
    }
    Some(result.to_matrix())
}

/// The inverse of the transpose: the matrix whose row i has inner product 1 with row i of `basis`, and 0 with
/// the others. `None` if the square matrix `basis` is singular, or it was stopped.
pub(crate) fn dual_basis(basis: &BitMatrix, stop: Stop) -> Option<BitMatrix> {
    let (size, stride, transposed) = (basis.rows(), basis.stride(), basis.transposed());
    // (M | I) reduces to (I | M^-1).
    let mut both = BitMatrix::zeros(size, 64 * stride + size);
    for row in 0..size {
        bits::xor_into(both.row_mut(row), transposed.row(row));
        both.flip(row, 64 * stride + row);
    }
    let (both, pivots) = reduced(both, &Preparation::silent(stop)).ok()?;
    let words = (0..size).flat_map(|row| &both.row(row)[stride..]).copied().collect();
    pivots.iter().all(|&pivot| pivot < size).then(|| BitMatrix::from_clean_words(size, size, words))
}
