//! The dense system in the seeds, modulo 2.

use std::sync::OnceLock;

use super::chase::{BitLanes, Chase};
use crate::algebra::Stop;
use crate::algebra::bits::{self, BitMatrix, Words};
use crate::algebra::echelon::{self, Form};
use crate::limits;

const LANES: usize = 256;

pub(crate) struct TwoStates {
    /// In echelon form. A row is a change to the spare cells, then the seeds that make it.
    matrix: BitMatrix,
    /// Words in the first part.
    split: usize,
    pivots: Vec<usize>,
    patterns: OnceLock<Patterns>,
}

/// The quiet patterns as a coset has them, laid out like the presses.
pub(crate) struct Patterns {
    pub rows: BitMatrix,
    pub pivots: Vec<usize>,
}

impl TwoStates {
    pub(super) fn new(chase: &Chase) -> Self {
        let (seeds, split) = (chase.seeds(), bits::words_for(chase.spare_cells()));
        let mut matrix = BitMatrix::zeros(seeds, 64 * split + seeds);
        let mut presses = vec![BitLanes::default(); chase.buttons];
        for first in (0..seeds).step_by(LANES) {
            let batch = first..seeds.min(first + LANES);
            chase.spread(&mut presses, |seed| lanes(batch.contains(&seed).then(|| seed - first)));
            let effects = chase.effects(&presses).flatten().collect();
            let effects = BitMatrix::from_clean_words(chase.spare_cells(), LANES, effects).transposed();
            for seed in batch {
                matrix.row_mut(seed)[..split].copy_from_slice(effects.row(seed - first));
                matrix.flip(seed, 64 * split + seed);
            }
        }
        let pivots =
            echelon::eliminate(&mut matrix, split, Form::Echelon, &|| false).expect("nothing stops it");
        Self { matrix, split, pivots, patterns: OnceLock::new() }
    }

    pub fn nullity(&self) -> usize {
        self.matrix.rows() - self.pivots.len()
    }

    /// The seeds of one of the quiet patterns, packed.
    pub(super) fn quiet_seeds(&self, pattern: usize) -> &[u64] {
        &self.matrix.row(self.pivots.len() + pattern)[self.split..]
    }

    /// The seeds that make this change to the spare cells, or else a cell that resists.
    pub(super) fn seeds_for(&self, change: &[u64]) -> Result<Vec<u64>, usize> {
        let mut rest = change.to_vec();
        rest.resize(self.matrix.stride(), 0);
        for (row, &pivot) in self.pivots.iter().enumerate() {
            if bits::get(&rest, pivot) {
                bits::xor_into(&mut rest, self.matrix.row(row));
            }
        }
        bits::first_one(&rest[..self.split]).map_or_else(|| Ok(rest.split_off(self.split)), Err)
    }

    /// Spare cells of which every seed flips an even number, and this change an odd number.
    pub(super) fn separate(&self, change: &[u64]) -> Option<Words> {
        let mut cells = Words::from_elem(0, self.split);
        bits::flip(&mut cells, self.seeds_for(change).err()?);
        for (row, &pivot) in self.pivots.iter().enumerate().rev() {
            if bits::dot(self.matrix.row(row), &cells) {
                bits::flip(&mut cells, pivot);
            }
        }
        Some(cells)
    }

    /// For presses with this many `columns`. `None` if they are too large, or it was stopped.
    pub(super) fn patterns(&self, chase: &Chase, columns: usize, stop: Stop) -> Option<&Patterns> {
        if let Some(patterns) = self.patterns.get() {
            return Some(patterns);
        }
        let (nullity, row_bits) = (self.nullity(), 64 * bits::words_for(columns));
        let length = chase.buttons / columns * row_bits;
        if nullity as u64 * length as u64 / 8 > limits::QUIET_BYTES as u64 {
            return None;
        }
        let mut rows = BitMatrix::zeros(nullity, length);
        let mut presses = vec![BitLanes::default(); chase.buttons];
        for first in (0..nullity).step_by(LANES) {
            if stop() {
                return None;
            }
            let batch = 0..LANES.min(nullity - first);
            let has = |lane: usize, seed: usize| bits::get(self.quiet_seeds(first + lane), seed);
            chase.spread(&mut presses, |seed| lanes(batch.clone().filter(|&lane| has(lane, seed))));
            for (word, buttons) in presses.chunks(columns).flat_map(|row| row.chunks(64)).enumerate() {
                for top in batch.clone().step_by(64) {
                    let tile = bits::transpose_tile(buttons.iter().map(|lanes| lanes[top / 64]));
                    (top..batch.end)
                        .zip(tile)
                        .for_each(|(lane, bits)| rows.row_mut(first + lane)[word] = bits);
                }
            }
        }
        let mut pivots = echelon::eliminate(&mut rows, length / 64, Form::Reduced, stop)?;
        pivots.reverse();
        rows.reverse_rows();
        Some(self.patterns.get_or_init(|| Patterns { rows, pivots }))
    }
}

fn lanes(ones: impl IntoIterator<Item = usize>) -> BitLanes {
    let mut lanes = BitLanes::default();
    ones.into_iter().for_each(|lane| bits::flip(&mut lanes, lane));
    lanes
}
