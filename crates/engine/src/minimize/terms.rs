//! A weight as a sum of terms: the form in which the two-state methods see a coset.
//!
//! weight(c) is the sum of |count_j| over the terms with <column_j, c> XOR (count_j < 0) = 1. Those terms
//! are said to be *pressed*.

use crate::algebra::affine::Affine;
use crate::algebra::bits::{self, BitMatrix};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Terms {
    /// A row for each term, as long as a choice.
    pub columns: BitMatrix,
    /// None is 0.
    pub counts: Vec<i64>,
    pub groups: Vec<u8>,
    /// As in [`Coset`](crate::algebra::coset::Coset).
    pub symmetries: Vec<Affine>,
}

impl Terms {
    pub fn dimension(&self) -> usize {
        self.columns.columns()
    }

    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// The weight if every term were pressed.
    pub fn total(&self) -> u64 {
        self.counts.iter().map(|count| count.unsigned_abs()).sum()
    }

    pub fn weigh(&self, choice: &[u64]) -> u64 {
        let pressed =
            |&(term, &count): &(usize, &i64)| bits::dot(self.columns.row(term), choice) != (count < 0);
        self.counts.iter().enumerate().filter(pressed).map(|(_, count)| count.unsigned_abs()).sum()
    }

    /// The columns of these terms.
    pub fn columns_of(&self, terms: &[usize]) -> BitMatrix {
        let words = terms.iter().flat_map(|&term| self.columns.row(term)).copied().collect();
        BitMatrix::from_clean_words(terms.len(), self.dimension(), words)
    }

    /// These terms alone, with other columns.
    pub fn select(&self, terms: &[usize], columns: BitMatrix) -> Self {
        let (counts, groups) = terms.iter().map(|&term| (self.counts[term], self.groups[term])).unzip();
        Self { columns, counts, groups, symmetries: Vec::new() }
    }
}
