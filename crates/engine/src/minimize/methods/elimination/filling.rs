//! One join: every pair of its sides' entries makes a key, and each key keeps its least weight.

use std::ops::Range;

use super::forest::Join;
use crate::algebra::Stop;

/// Pairs of entries that are tried between two questions whether to stop.
const RUN: usize = 1 << 16;
/// A table that is joined by weight is cut into about so many bands.
const BANDS: u64 = if cfg!(test) { 3 } else { 16 };
/// 2^64 over the golden ratio. Multiplying by it spreads the keys over the high bits.
const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;
/// Keys are used as indices if the pairs, or the most entries that they can make, are at least 1 in so many of them,
const SPARSEST: usize = 8;
/// and no index is larger than this many times all the work so far, which pays for clearing the array.
const REACH: usize = 4;
const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: u64,
    pub weight: u64,
}

/// How a join makes one key of two.
pub(super) struct Combiner {
    /// The fields of the buttons that both sides have, which must agree.
    pub shared: u64,
    /// The field of the cell that is closed, and what it must hold.
    pub checked: u64,
    pub wanted: u64,
    /// All but the field that is closed.
    pub kept: u64,
    pub modulus: u64,
    /// The lowest bit of every field.
    pub ones: u64,
    /// The carry's place in a field, and what a sum of k or more takes to reach it.
    pub carry: u32,
    pub bias: u64,
}

impl Combiner {
    /// Adds the fields modulo k, all at once.
    #[inline(always)]
    pub fn combine(&self, a: u64, b: u64) -> Option<u64> {
        let sum = if self.modulus == 2 {
            a ^ (b & !self.shared)
        } else {
            let sum = a + (b & !self.shared);
            sum - ((sum + self.bias) >> self.carry & self.ones) * self.modulus
        };
        let conflicts = ((a ^ b) & self.shared) | ((sum & self.checked) ^ self.wanted);
        (conflicts == 0).then_some(sum & self.kept)
    }
}

/// What the joins of one pass share.
#[derive(Default)]
pub(super) struct Joiner {
    /// A hash table of entries' numbers. It is never cleared, since those of earlier tables count as free.
    slots: Vec<u32>,
    /// By key. Between joins, all are `UNREACHED`.
    weights: Vec<u64>,
}

impl Joiner {
    /// Appends the join's table. `bits` has every bit that a key of either side has.
    pub fn join(
        &mut self,
        entries: &mut Vec<Entry>,
        (join, combiner): (&Join, &Combiner),
        (sides, bits): ([Range<usize>; 2], u64),
        meter: &mut Meter,
    ) -> Option<()> {
        let (start, pairs) = (entries.len(), sides[0].len() * sides[1].len());
        let most = pairs.clamp(1, join.most_entries as usize);
        let bits = (bits | combiner.wanted) & (combiner.kept | combiner.checked);
        let is_direct = combiner.modulus == 2
            && combiner.shared == 0
            && bits < (REACH * (start + most)) as u64
            && 1 << bits.count_ones() <= SPARSEST * most;
        if is_direct {
            self.weights.resize((bits as usize + 1).max(self.weights.len()), UNREACHED);
            let mut table = Direct { entries, weights: &mut self.weights, bits, combiner };
            table.fill(sides, join, meter)?;
            table.finish();
            return Some(());
        }
        let room = (2 * most).next_power_of_two();
        self.slots.resize(room.max(self.slots.len()), 0);
        Hashed { entries, start, most, slots: &mut self.slots[..room], combiner }.fill(sides, join, meter)
    }
}

/// A table while it is being made.
trait Filling {
    /// Those of the earlier tables.
    fn entries(&mut self) -> &mut [Entry];

    /// Takes in the pairs of one entry with each of a range.
    fn add_pairs(&mut self, range: Range<usize>, b: usize);

    /// Of its entries, once it has all that it can have.
    fn heaviest(&self) -> Option<u64>;

    /// By weight, it takes the light pairs first. Once the table is full, a pair that is as heavy as all its entries
    /// changes nothing, and nearly every pair is.
    #[inline(always)]
    fn fill(&mut self, sides: [Range<usize>; 2], join: &Join, meter: &mut Meter) -> Option<()> {
        if !join.is_by_weight {
            return self.add_block(sides, meter);
        }
        let [left, right] = sides.map(|side| bands(self.entries(), side));
        let mut blocks =
            Vec::from_iter(left.iter().flat_map(|a| right.iter().map(move |b| (a.0 + b.0, &a.1, &b.1))));
        blocks.sort_by_key(|&(weight, ..)| weight);
        // Finding the heaviest is a pass over the table, so it waits until the pairs have cost as much.
        let (mut heaviest, mut unpaid) = (None, 0);
        for (lightest, left, right) in blocks {
            for b in right.clone() {
                if unpaid >= join.most_entries as usize {
                    (heaviest, unpaid) = (self.heaviest(), 0);
                }
                if heaviest.is_some_and(|heaviest| heaviest <= lightest) {
                    return Some(());
                }
                self.add_block([left.clone(), b..b + 1], meter)?;
                unpaid += left.len();
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add_block(&mut self, [left, right]: [Range<usize>; 2], meter: &mut Meter) -> Option<()> {
        for b in right {
            meter.count(left.len())?;
            self.add_pairs(left.clone(), b);
        }
        Some(())
    }
}

/// Sorts a table by weight, and cuts it into bands. Returns each with its least weight.
fn bands(entries: &mut [Entry], table: Range<usize>) -> Vec<(u64, Range<usize>)> {
    let (mut end, table) = (table.start, &mut entries[table]);
    table.sort_unstable_by_key(|entry| entry.weight);
    let width = 1 + table.last().map_or(0, |last| last.weight - table[0].weight) / BANDS;
    let place = |band: &[Entry]| {
        end += band.len();
        (band[0].weight, end - band.len()..end)
    };
    table.chunk_by(|a, b| a.weight / width == b.weight / width).map(place).collect()
}

/// With two states, a key can index an array. A pair then takes no branch, and a fifth of the time.
struct Direct<'a> {
    entries: &'a mut Vec<Entry>,
    weights: &'a mut [u64],
    /// Of the keys, with the closed cell's.
    bits: u64,
    combiner: &'a Combiner,
}

impl Direct<'_> {
    /// Every key with the closed cell's bit clear.
    fn keys(&self) -> impl Iterator<Item = u64> + use<> {
        let bits = self.bits & self.combiner.kept;
        std::iter::successors(Some(bits), move |&key| (key != 0).then(|| (key - 1) & bits))
    }

    fn finish(self) {
        let Combiner { checked, wanted, .. } = *self.combiner;
        for key in self.keys() {
            let weight = std::mem::replace(&mut self.weights[(key | wanted) as usize], UNREACHED);
            self.weights[(key | (checked & self.bits ^ wanted)) as usize] = UNREACHED;
            if weight != UNREACHED {
                self.entries.push(Entry { key, weight });
            }
        }
    }
}

impl Filling for Direct<'_> {
    fn entries(&mut self) -> &mut [Entry] {
        self.entries
    }

    #[inline(always)]
    fn add_pairs(&mut self, range: Range<usize>, b: usize) {
        let b = self.entries[b];
        for a in &self.entries[range] {
            let least = &mut self.weights[((a.key ^ b.key) & self.bits) as usize];
            *least = (a.weight + b.weight).min(*least);
        }
    }

    fn heaviest(&self) -> Option<u64> {
        let weights = self.keys().map(|key| self.weights[(key | self.combiner.wanted) as usize]);
        weights
            .map(|weight| (weight != UNREACHED).then_some(weight))
            .try_fold(0, |most, weight| Some(weight?.max(most)))
    }
}

/// The last table, from `start` on. It can have `most` entries.
struct Hashed<'a> {
    entries: &'a mut Vec<Entry>,
    start: usize,
    most: usize,
    slots: &'a mut [u32],
    combiner: &'a Combiner,
}

impl Filling for Hashed<'_> {
    fn entries(&mut self) -> &mut [Entry] {
        self.entries
    }

    #[inline(always)]
    fn add_pairs(&mut self, range: Range<usize>, b: usize) {
        let (b, shift) = (self.entries[b], u64::BITS - self.slots.len().ilog2());
        for a in range {
            let a = self.entries[a];
            let Some(key) = self.combiner.combine(a.key, b.key) else { continue };
            let (weight, mut slot) =
                (a.weight + b.weight, (key.wrapping_mul(FIBONACCI_HASH) >> shift) as usize);
            loop {
                let held = self.slots[slot] as usize;
                if held < self.start {
                    self.slots[slot] = self.entries.len() as u32;
                    self.entries.push(Entry { key, weight });
                    break;
                }
                let held = &mut self.entries[held];
                if held.key == key {
                    held.weight = held.weight.min(weight);
                    break;
                }
                slot = (slot + 1) & (self.slots.len() - 1);
            }
        }
    }

    fn heaviest(&self) -> Option<u64> {
        let made = Some(&self.entries[self.start..]).filter(|made| made.len() == self.most)?;
        made.iter().map(|entry| entry.weight).max()
    }
}

/// Counts the pairs that are tried, since a join by weight may need more than was estimated.
pub(super) struct Meter<'a> {
    left: f64,
    unasked: usize,
    stop: Stop<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(pairs: f64, stop: Stop<'a>) -> Self {
        Self { left: pairs, unasked: 0, stop }
    }

    /// `None` once the allowance is spent, or the search is stopped.
    #[inline(always)]
    pub fn count(&mut self, pairs: usize) -> Option<()> {
        self.unasked += pairs;
        if self.unasked < RUN {
            return Some(());
        }
        self.left -= std::mem::take(&mut self.unasked) as f64;
        (self.left > 0.0 && !(self.stop)()).then_some(())
    }
}
