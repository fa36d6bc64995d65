//! The result of a job that looks for light solutions.

use std::collections::BTreeSet;

use super::stage::Worker;
use crate::algebra::coset::Choice;
use crate::minimize::positions::Ranks;

/// What names a solution, as little-endian bytes.
pub(in crate::minimize) trait Name: Ord + Clone + Send {
    fn to_bytes(&self) -> Vec<u8>;
    fn from_bytes(bytes: &[u8]) -> Self;
}

impl Name for Choice {
    fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        Self(words(bytes).collect())
    }
}

impl Name for Ranks {
    fn to_bytes(&self) -> Vec<u8> {
        self.iter().flat_map(|rank| rank.to_le_bytes()).collect()
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        bytes.as_chunks().0.iter().map(|&rank| u16::from_le_bytes(rank)).collect()
    }
}

pub(in crate::minimize) fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
}

/// The lightest solutions that a job has met; of too many, the smallest.
pub(in crate::minimize) struct Finds<N = Choice> {
    /// Their weight, or the worker's limit while there are none.
    limit: u64,
    most: usize,
    names: BTreeSet<N>,
}

impl<N: Name> Finds<N> {
    pub fn new(worker: Worker) -> Self {
        Self { limit: worker.limit, most: worker.ties, names: BTreeSet::new() }
    }

    /// Solutions that weigh this much or less must be taken. It only falls.
    #[inline(always)]
    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub fn take(&mut self, weight: u64, name: N) {
        if weight < self.limit {
            self.limit = weight;
            self.names.clear();
        }
        let has_room = self.names.len() < self.most;
        if weight == self.limit && (has_room || Some(&name) < self.names.last()) {
            self.names.insert(name);
            if self.names.len() > self.most {
                self.names.pop_last();
            }
        }
    }

    /// The weight, the number of names, and those; or nothing.
    pub fn into_bytes(self) -> Vec<u8> {
        if self.names.is_empty() {
            return Vec::new();
        }
        let mut bytes = [self.limit, self.names.len() as u64].map(u64::to_le_bytes).concat();
        self.names.iter().for_each(|name| bytes.extend(name.to_bytes()));
        bytes
    }

    /// Shows `visit` each weight and name in what [`into_bytes`](Self::into_bytes) gave.
    pub fn read(bytes: &[u8], mut visit: impl FnMut(u64, N)) {
        let mut numbers = words(bytes);
        if let Some((weight, count)) = numbers.next().zip(numbers.next()) {
            let names = &bytes[2 * size_of::<u64>()..];
            names
                .chunks_exact(names.len() / count as usize)
                .for_each(|name| visit(weight, N::from_bytes(name)));
        }
    }
}
