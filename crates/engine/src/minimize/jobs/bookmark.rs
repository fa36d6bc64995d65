//! The place that a sequential search has reached, in the checkpoint.
//!
//! A record holds the place's length, the place, the bound, and the solutions that are known. Its job is what
//! the search wanted, so a run for the count alone does not replace the place of one that wanted more.

use super::finds::{self, Finds, Name};
use super::stage::{Identity, Worker};
use crate::minimize::checkpoint::{Checkpoint, Record};
use crate::minimize::standing::{Standing, Want};

const JOBS: [u64; 2] = [0, 1];

pub(in crate::minimize) struct Bookmark<'a, N> {
    standing: &'a Standing<'a, N>,
    checkpoint: &'a Checkpoint,
    name: u128,
}

impl<'a, N: Name> Bookmark<'a, N> {
    /// `None` without a checkpoint. `identify` adds all that gives a place its meaning.
    pub fn new(standing: &'a Standing<'a, N>, identify: impl FnOnce(&mut Identity)) -> Option<Self> {
        let (checkpoint, mut identity) = (standing.watch.checkpoint?, Identity::default());
        identify(identity.numbers([Worker::of(standing, &|| false).ties]));
        Some(Self { standing, checkpoint, name: identity.finish() })
    }

    /// Saves a place instead of the last, with all that the standing knows.
    pub fn save(&self, place: &[u64]) {
        let worker = Worker::of(self.standing, &|| false);
        let (mut finds, mut result) = (Finds::new(Worker { limit: u64::MAX, ..worker }), Vec::new());
        self.standing.inspect(|known| {
            let words = [&[place.len() as u64], place, &[known.unseen]].concat();
            result.extend(words.into_iter().flat_map(u64::to_le_bytes));
            for name in known.ties.iter().flatten().chain([&known.best]) {
                finds.take(known.weight, name.clone());
            }
        });
        result.extend(finds.into_bytes());
        let job = JOBS[usize::from(self.standing.want() != Want::Count)];
        self.checkpoint.save(&Record { stage: self.name, job, limit: worker.limit, result });
        self.checkpoint.keep_only(self.name, &JOBS);
    }

    /// Gives the standing what was saved, and returns the last place that is good for its limit.
    pub fn restore(&self) -> Option<Vec<u64>> {
        let mut last = None;
        self.checkpoint.replay(self.name, |record| {
            let length = finds::words(&record.result).next().expect("a record is whole") as usize;
            let (words, finds) = record.result.split_at(size_of::<u64>() * (length + 2));
            Finds::read(finds, |weight, name| self.standing.submit(weight, name));
            if record.limit >= self.standing.limit() {
                let place = last.insert(Vec::from_iter(finds::words(words).skip(1)));
                place.pop().into_iter().for_each(|unseen| self.standing.seen_below(unseen));
            }
            true
        });
        last
    }
}
