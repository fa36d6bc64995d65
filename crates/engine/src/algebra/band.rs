//! A vector over Z/k that is zero outside one interval, its *span*, and is stored only there.

use super::modulus::{Modulus, Residue};
use super::simd;

/// A vector, stored over its span.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub struct Band {
    /// The position of the first entry.
    pub start: usize,
    /// The entries from there on.
    pub entries: Vec<Residue>,
}

impl Band {
    /// These entries from position `start` on, without the zeros at either end.
    pub fn new(start: usize, entries: Vec<Residue>) -> Self {
        let mut band = Self { start, entries };
        band.trim();
        band
    }

    /// The position after the last entry.
    #[inline]
    pub fn end(&self) -> usize {
        self.start + self.entries.len()
    }

    /// The entry at a position, which is 0 outside the span.
    #[inline]
    pub fn get(&self, position: usize) -> Residue {
        self.entries.get(position.wrapping_sub(self.start)).copied().unwrap_or(0)
    }

    /// Each position whose entry is not 0, ascending, with that entry.
    pub fn nonzero(&self) -> impl Iterator<Item = (usize, Residue)> {
        (self.start..).zip(self.entries.iter().copied()).filter(|&(_, entry)| entry != 0)
    }

    /// The entries at these positions.
    pub fn slice(&self, positions: std::ops::Range<usize>) -> Vec<Residue> {
        positions.map(|position| self.get(position)).collect()
    }

    /// Drops the zeros at either end.
    pub fn trim(&mut self) {
        let length = self.entries.iter().rposition(|&entry| entry != 0).map_or(0, |last| last + 1);
        self.entries.truncate(length);
        let zeros = self.entries.iter().position(|&entry| entry != 0).unwrap_or(0);
        self.entries.drain(..zeros);
        self.start += zeros;
    }

    /// Adds `factor` times `other`. The span grows as it must, and is not trimmed.
    pub fn add_multiple(&mut self, other: &Self, factor: Residue, modulus: Modulus) {
        if factor == 0 || other.entries.is_empty() {
            return;
        }
        if self.entries.is_empty() {
            self.start = other.start;
        } else if other.start < self.start {
            self.entries.splice(..0, std::iter::repeat_n(0, self.start - other.start));
            self.start = other.start;
        }
        self.entries.resize(self.end().max(other.end()) - self.start, 0);
        let target = &mut self.entries[other.start - self.start..];
        simd::widened(
            #[inline(always)]
            || modulus.add_multiple(target, &other.entries, factor),
        );
    }

    /// The vector times a scalar, trimmed.
    pub fn times(&self, factor: Residue, modulus: Modulus) -> Self {
        let mut product = Self::default();
        product.add_multiple(self, factor, modulus);
        product.trim();
        product
    }

    /// The same vector with the order of `length` positions reversed.
    pub fn mirrored(mut self, length: usize) -> Self {
        self.start = length.saturating_sub(self.end());
        self.entries.reverse();
        self
    }
}
