//! Seeded randomness for the unit tests.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::algebra::bits::{BitMatrix, words_for};

pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    pub fn matrix(&mut self, rows: usize, columns: usize) -> BitMatrix {
        let words: Vec<u64> = (0..rows * words_for(columns)).map(|_| self.word()).collect();
        BitMatrix::from_words(rows, columns, words)
    }
}
