//! The dense system in the seeds, modulo more than 2.

use std::sync::OnceLock;

use super::chase::{ByteLanes, Chase};
use crate::algebra::Stop;
use crate::algebra::howell::Howell;
use crate::limits;

const LANES: usize = 32;

pub(crate) struct MoreStates {
    /// A row is a change to the spare cells, then the seeds that make it.
    form: Howell,
    /// Entries in the first part.
    split: usize,
    patterns: OnceLock<Howell>,
}

impl MoreStates {
    pub(super) fn new(chase: &Chase) -> Self {
        let (seeds, split) = (chase.seeds(), chase.spare_cells());
        let mut form = Howell::new(chase.modulus);
        let mut presses = vec![ByteLanes::default(); chase.buttons];
        for first in (0..seeds).step_by(LANES) {
            chase.spread(&mut presses, |seed| std::array::from_fn(|lane| u8::from(seed == first + lane)));
            let effects: Vec<ByteLanes> = chase.effects(&presses).collect();
            for seed in first..seeds.min(first + LANES) {
                let itself = (0..seeds).map(|other| u8::from(other == seed));
                form.insert(effects.iter().map(|lanes| lanes[seed - first]).chain(itself).collect());
            }
        }
        Self { form, split, patterns: OnceLock::new() }
    }

    /// For each quiet pattern that generates the rest, how many of its multiples count. Their
    /// product is the number of quiet patterns.
    pub fn orders(&self) -> impl Iterator<Item = u8> {
        self.form.rows_from(self.split).map(|(pivot, row)| self.form.modulus().get() / row[pivot])
    }

    /// The seeds of each of those.
    pub(super) fn quiet_seeds(&self) -> Vec<&[u8]> {
        self.form.rows_from(self.split).map(|(_, row)| &row[self.split..]).collect()
    }

    /// The seeds that make this change to the spare cells.
    pub(super) fn seeds_for(&self, mut change: Vec<u8>, seeds: usize) -> Option<Vec<u8>> {
        change.resize(self.split + seeds, 0);
        self.form.clear(&mut change, self.split).ok()?;
        Some(change[self.split..].iter().map(|&times| self.form.modulus().negative(times)).collect())
    }

    /// Weights on the spare cells whose sum `change` alters, while no seed does, nor `allowed`.
    pub(super) fn separate(&self, change: Vec<u8>, allowed: Option<Vec<u8>>) -> Option<Vec<u8>> {
        let Some(allowed) = allowed else { return self.form.separate(change, self.split) };
        let mut wider = self.form.truncated(self.split);
        wider.insert(allowed);
        wider.separate(change, self.split)
    }

    /// The quiet patterns over all buttons. `None` if they are too large, or it was stopped.
    pub(super) fn patterns(&self, chase: &Chase, stop: Stop) -> Option<&Howell> {
        if let Some(patterns) = self.patterns.get() {
            return Some(patterns);
        }
        let quiet = self.quiet_seeds();
        if quiet.len() as u64 * chase.buttons as u64 > limits::QUIET_BYTES as u64 {
            return None;
        }
        let mut patterns = Howell::new(chase.modulus);
        for seeds in quiet {
            if stop() {
                return None;
            }
            patterns.insert(chase.presses(|_| 0, seeds.iter().copied()));
        }
        patterns.reduce_upwards(stop)?;
        Some(self.patterns.get_or_init(|| patterns))
    }
}
