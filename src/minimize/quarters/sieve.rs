//! Passing over most pairs without weighing them.
//!
//! A pair matters only if the other half's two levels add up to no more than some number n. Take any
//! x + y = n + 1: then the first of those quarters is below level x, or the second below level y. Few
//! values are that light, and they are all in the lists. So it is enough to compute the two values that
//! a pair gives those quarters, and look them up: first in a bitmap, and then exactly.

use hashbrown::HashSet;

use super::Quarter;
use super::list::List;
use super::pairs::{Job, Pairs};
use crate::algebra::simd;

/// Values of the shorter side in one job, and of the longer.
pub(super) const JOB: [usize; 2] = [if cfg!(test) { 3 } else { 256 }, 1024];
/// Past this many light values, the bitmaps leave the cache.
const MOST_VALUES: usize = 1 << 20;

/// The x and y for `levels` = n that let the fewest values pass, and how many do.
pub(super) fn cuts(lists: [&List; 2], levels: usize) -> Option<([usize; 2], usize)> {
    // For each cut that the list reaches, the values below it.
    let [first, second] = lists.map(|list| {
        let counts = (0..=levels).take_while(|&level| list.covers(level)).scan(0, |count, level| {
            *count += list.level(level).len();
            Some(*count)
        });
        Vec::from_iter([0].into_iter().chain(counts))
    });
    let options = first.iter().enumerate().filter_map(|(x, count)| {
        let y = levels + 1 - x;
        Some(([x, y], count + second.get(y)?))
    });
    options.min_by_key(|&(_, values)| values).filter(|&(_, values)| values <= MOST_VALUES)
}

/// What each byte of one quarter's value adds to the values of two others, side by side in a word.
pub(super) struct Keys(Box<[[u64; 256]; 4]>);

impl Keys {
    pub fn new(own: &Quarter, others: [&Quarter; 2]) -> Self {
        let mut tables = Box::new([[0; 256]; 4]);
        for (table, lifts) in tables.iter_mut().zip(own.lifts.words().chunks(8)) {
            for (bit, &lift) in lifts.iter().enumerate() {
                let key = others[0].value(lift) | (others[1].value(lift) << 32);
                (0..1 << bit).for_each(|byte| table[byte | (1 << bit)] = table[byte] ^ key);
            }
        }
        Self(tables)
    }

    #[inline(always)]
    fn of(&self, value: u32) -> u64 {
        let [a, b, c, d] = value.to_le_bytes().map(usize::from);
        self.0[0][a] ^ self.0[1][b] ^ self.0[2][c] ^ self.0[3][d]
    }
}

pub(super) struct Sieve {
    /// For each quarter, a bit for the low bits of each light value. Their length is a power of two.
    bitmaps: [Vec<u64>; 2],
    values: [HashSet<u32>; 2],
}

impl Sieve {
    pub fn new(lists: [&List; 2], cuts: [usize; 2]) -> Self {
        let values: [HashSet<u32>; 2] =
            [0, 1].map(|at| (0..cuts[at]).flat_map(|level| lists[at].level(level)).copied().collect());
        // About 16 bits for each value. Fewer false alarms would not pay for leaving the cache.
        let words = ((values[0].len() + values[1].len()) / 8).next_power_of_two();
        let bitmaps = values.each_ref().map(|values| {
            let mut bitmap = vec![0; words];
            values.iter().for_each(|&value| bitmap[value as usize / 64 % words] |= 1 << (value % 64));
            bitmap
        });
        Self { bitmaps, values }
    }

    /// Visits the pairs that pass, the short side's value first.
    pub fn sift(&self, pairs: &Pairs, job: Job, mut visit: impl FnMut([u32; 2])) {
        simd::widened(
            #[inline(always)]
            || {
                let mask = self.bitmaps[0].len() - 1;
                let (first, second) = (&self.bitmaps[0][..=mask], &self.bitmaps[1][..=mask]);
                let mut keys = [0; JOB[1]];
                for (key, &value) in keys.iter_mut().zip(job.long) {
                    *key = pairs.keys[1 - job.side].of(value);
                }
                let mut suspects = [0u16; JOB[1]];
                for &short in job.short {
                    let (own, mut count) = (pairs.keys[job.side].of(short), 0);
                    // With no branch to guess wrong, many bitmap words are fetched at once.
                    for (at, key) in keys[..job.long.len()].iter().enumerate() {
                        let (low, high) = (key ^ own, (key ^ own) >> 32);
                        let marks = (first[(low >> 6) as usize & mask] >> (low % 64))
                            | (second[(high >> 6) as usize & mask] >> (high % 64));
                        suspects[count % JOB[1]] = at as u16;
                        count += marks as usize & 1;
                    }
                    for at in suspects[..count].iter().map(|&at| usize::from(at)) {
                        let key = keys[at] ^ own;
                        if self.values[0].contains(&(key as u32))
                            || self.values[1].contains(&((key >> 32) as u32))
                        {
                            visit([short, job.long[at]]);
                        }
                    }
                }
            },
        );
    }
}
