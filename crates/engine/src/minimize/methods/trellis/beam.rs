//! Beam search for an order: it grows a button at a time, and keeps the prefixes with the least cut. Among equals, it
//! prefers those whose earlier cuts were least. It may take a second, so a checkpoint keeps its place.

use hashbrown::HashSet;

use super::order::Incidence;
use crate::algebra::Stop;
use crate::algebra::sparse::Sparse;
use crate::minimize::checkpoint::{Checkpoint, Record};
use crate::minimize::jobs::{self, Identity};

/// For each length, the prefixes that were kept: each one's parent among the shorter ones, and its last button.
type History = Vec<Vec<(u32, u32)>>;

impl Incidence<'_> {
    /// The best order that a beam of this width finds. `None` if it was stopped.
    pub(super) fn beam(
        &self,
        width: usize,
        fallback: &[usize],
        stop: Stop,
        checkpoint: Option<&Checkpoint>,
    ) -> Option<Vec<usize>> {
        let saved = checkpoint.map(|checkpoint| {
            let mut identity = Identity::default();
            identity.bytes(b"beam").numbers([width]);
            (0..self.cells_of.rows()).for_each(|button| _ = identity.numbers(self.cells_of.support(button)));
            (checkpoint, identity.finish())
        });
        let record = saved.and_then(|(checkpoint, stage)| checkpoint.latest(stage, 0));
        let mut history = record.map_or(Vec::new(), |record| from_bytes(&record.result));
        let resumed = history.len();
        let ended = self.grow(&mut history, width, fallback, stop);
        if let Some((checkpoint, stage)) = saved.filter(|_| history.len() > resumed) {
            keep_ancestors(&mut history);
            checkpoint.save(&Record { stage, job: 0, limit: u64::MAX, result: to_bytes(&history) });
            checkpoint.keep_only(stage, &[0]);
        }
        ended?;
        let (mut order, mut at) = (vec![0; history.len()], 0);
        for (place, step) in order.iter_mut().zip(&history).rev() {
            (at, *place) = (step[at].0 as usize, step[at].1 as usize);
        }
        Some(order)
    }

    /// Goes on from the history until its prefixes are whole orders.
    fn grow(&self, history: &mut History, width: usize, fallback: &[usize], stop: Stop) -> Option<()> {
        let (buttons, cells) = (self.cells_of.rows(), self.buttons_of.rows());
        let degrees = Vec::from_iter((0..cells).map(|cell| self.buttons_of.row(cell).len() as u32));
        let empty = Prefix {
            is_placed: vec![false; buttons],
            left: degrees.clone(),
            open: Vec::new(),
            hash: 0,
            load: 0.0,
        };
        let extend = |beam: &[Prefix], step: &[(u32, u32)]| {
            Vec::from_iter(
                step.iter()
                    .map(|&(parent, button)| beam[parent as usize].with(button, self.cells_of, &degrees)),
            )
        };
        let mut beam = history.iter().fold(vec![empty], |beam, step| extend(&beam, step));
        let (mut candidates, mut hashes, mut tried_by) =
            (Vec::new(), HashSet::new(), vec![usize::MAX; buttons]);
        for length in history.len()..buttons {
            if stop() {
                return None;
            }
            candidates.clear();
            for (parent, prefix) in beam.iter().enumerate() {
                let stamp = length * width + parent;
                let near = prefix.open.iter().flat_map(|&cell| self.buttons_of.support(cell as usize));
                // With no cell open, a new component starts, at its far end.
                let fresh = fallback.iter().copied().filter(|&button| !prefix.is_placed[button]);
                for button in near.chain(fresh.take(usize::from(prefix.open.is_empty()))) {
                    if prefix.is_placed[button] || std::mem::replace(&mut tried_by[button], stamp) == stamp {
                        continue;
                    }
                    let left = self.cells_of.support(button).map(|cell| (prefix.left[cell], degrees[cell]));
                    let cut = left.fold(prefix.open.len(), |cut, (left, all)| {
                        cut + usize::from(left == all) - usize::from(left == 1)
                    });
                    candidates.push((cut as f32 + prefix.load, parent as u32, button as u32));
                }
            }
            // Several parents may lead to one set, so more than the width are kept for a moment.
            let by_score = |a: &(f32, u32, u32), b: &(f32, u32, u32)| {
                a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2)))
            };
            if candidates.len() > 4 * width {
                candidates.select_nth_unstable_by(4 * width, by_score);
                candidates.truncate(4 * width);
            }
            candidates.sort_unstable_by(by_score);
            hashes.clear();
            candidates.retain(|&(_, parent, button)| {
                hashes.len() < width && hashes.insert(beam[parent as usize].hash ^ mix(button))
            });
            // Of the whole orders, only the best is wanted.
            candidates.truncate(if length + 1 == buttons { 1 } else { width });
            let step = Vec::from_iter(candidates.iter().map(|&(_, parent, button)| (parent, button)));
            beam = extend(&beam, &step);
            history.push(step);
        }
        Some(())
    }
}

/// Drops the prefixes that none of the longest comes from, which are nearly all.
fn keep_ancestors(history: &mut History) {
    for length in (1..history.len()).rev() {
        let mut parents = Vec::from_iter(history[length].iter().map(|&(parent, _)| parent));
        parents.sort_unstable();
        parents.dedup();
        history[length]
            .iter_mut()
            .for_each(|(parent, _)| *parent = parents.partition_point(|other| other < parent) as u32);
        history[length - 1] = parents.iter().map(|&parent| history[length - 1][parent as usize]).collect();
    }
}

/// A word for each prefix, and after those of each length, this one.
const END_OF_LENGTH: u64 = u64::MAX;

fn to_bytes(history: &History) -> Vec<u8> {
    let word = |&(parent, button): &(u32, u32)| u64::from(parent) << 32 | u64::from(button);
    history
        .iter()
        .flat_map(|step| step.iter().map(word).chain([END_OF_LENGTH]))
        .flat_map(u64::to_le_bytes)
        .collect()
}

fn from_bytes(bytes: &[u8]) -> History {
    let words = Vec::from_iter(jobs::words(bytes));
    let steps = words.split(|&word| word == END_OF_LENGTH).filter(|step| !step.is_empty());
    steps.map(|step| step.iter().map(|&word| ((word >> 32) as u32, word as u32)).collect()).collect()
}

/// The start of an order.
#[derive(Clone)]
struct Prefix {
    is_placed: Vec<bool>,
    /// For each cell, its buttons that are still to come.
    left: Vec<u32>,
    open: Vec<u32>,
    /// Of the set of its buttons.
    hash: u64,
    /// A moving average of its cuts, on a scale at which it only settles ties.
    load: f32,
}

impl Prefix {
    fn with(&self, button: u32, cells_of: &Sparse, degrees: &[u32]) -> Self {
        /// Each button back counts this much less, and the latest cut this much.
        const DECAY: f32 = 0.95;
        const WEIGHT: f32 = 0.01;
        let mut next = self.clone();
        for cell in cells_of.support(button as usize) {
            next.open.extend((next.left[cell] == degrees[cell]).then_some(cell as u32));
            next.left[cell] -= 1;
        }
        next.open.retain(|&cell| next.left[cell as usize] > 0);
        next.is_placed[button as usize] = true;
        next.hash ^= mix(button);
        next.load = DECAY * next.load + WEIGHT * next.open.len() as f32;
        next
    }
}

/// A button's term in the hash of a set: SplitMix64's finaliser.
fn mix(button: u32) -> u64 {
    let word = (u64::from(button) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::testing::Random;

    #[test]
    fn a_beam_that_is_stopped_again_and_again_finds_the_same_order() {
        let (mut random, mut matrix) = (Random::new(1), Sparse::new(60, 0));
        (0..80).for_each(|_| matrix.push_row((0..3).map(|third| (20 * third + random.below(20), 1))));
        let (incidence, folder) = (Incidence::new(&matrix), tempfile::tempdir().unwrap());
        let fallback = incidence.breadth_first();
        let run = |_| {
            let (checkpoint, asked) =
                (Checkpoint::open(&folder.path().join("beam"), 0).unwrap(), AtomicUsize::new(0));
            incidence.beam(36, &fallback, &|| asked.fetch_add(1, Relaxed) >= 9, Some(&checkpoint))
        };
        let runs = Vec::from_iter((0..10).map(run));
        let whole = incidence.beam(36, &fallback, &|| false, None);
        assert!(whole.is_some() && runs[..8].iter().all(Option::is_none));
        assert_eq!(runs[8..], [whole.clone(), whole]);
    }
}
