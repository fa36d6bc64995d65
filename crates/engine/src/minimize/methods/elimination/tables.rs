//! The forward pass. A table holds only the keys that its buttons can reach, each with its least weight.

use std::ops::Range;

use super::forest::{Forest, Join, PER_PAIR};
use super::subsystem::Subsystem;
use crate::algebra::Stop;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::algebra::sparse::Sparse;

/// Pairs of entries that are tried between two questions whether to stop.
const RUN: usize = 1 << 16;
/// A table that is joined by weight is cut into about so many bands.
const BANDS: u64 = if cfg!(test) { 3 } else { 16 };
/// 2^64 over the golden ratio. Multiplying by it spreads the keys over the high bits.
const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: u64,
    pub weight: u64,
}

pub(super) struct Tables<'a> {
    pub forest: &'a Forest,
    need: &'a [Residue],
    /// All the tables, end to end. A leaf's entries are in the order of their presses.
    pub entries: Vec<Entry>,
    starts: Vec<u32>,
    /// For each table, the fields of its wide buttons.
    button_fields: Vec<u64>,
    modulus: u64,
    /// The lowest bit of every field.
    ones: u64,
}

/// How a join makes one key of two.
pub(super) struct Combiner {
    /// The fields of the buttons that both sides have, which must agree.
    shared: u64,
    /// The field of the cell that is closed, and what it must hold.
    checked: u64,
    wanted: u64,
    /// All but the field that is closed.
    kept: u64,
    modulus: u64,
    ones: u64,
    /// The carry's place in a field, and what a sum of k or more takes to reach it.
    carry: u32,
    bias: u64,
}

impl Combiner {
    /// Adds the fields modulo k, all at once.
    #[inline(always)]
    pub fn combine(&self, a: u64, b: u64) -> Option<u64> {
        let sum = a + (b & !self.shared);
        let sum = sum - ((sum + self.bias) >> self.carry & self.ones) * self.modulus;
        let conflicts = ((a ^ b) & self.shared) | ((sum & self.checked) ^ self.wanted);
        (conflicts == 0).then_some(sum & self.kept)
    }
}

impl<'a> Tables<'a> {
    /// `None` if the meter says to stop.
    pub fn new(system: &'a Subsystem, forest: &'a Forest, meter: &mut Meter) -> Option<Self> {
        let Subsystem { matrix, costs, need, .. } = system;
        let (bits, count) = (forest.field_bits, forest.first_join() + forest.joins.len());
        let mut tables = Self {
            forest,
            need,
            entries: vec![Entry { key: 0, weight: 0 }],
            starts: Vec::with_capacity(count + 1),
            button_fields: Vec::with_capacity(count),
            modulus: costs.modulus().get().into(),
            ones: (0..u64::BITS / bits).map(|field| 1 << (field * bits)).sum(),
        };
        tables.starts.push(0);
        tables.end_table(0);
        tables.add_leaves(matrix, costs);
        let mut slots = Vec::new();
        forest.joins.iter().try_for_each(|join| tables.add_join(join, &mut slots, meter))?;
        Some(tables)
    }

    /// Where a table's entries are.
    #[inline(always)]
    pub fn range(&self, table: usize) -> Range<usize> {
        self.starts[table] as usize..self.starts[table + 1] as usize
    }

    #[inline(always)]
    pub fn combiner(&self, join: &Join) -> Combiner {
        let [left, right] = join.sides.map(|side| self.button_fields[side as usize]);
        let closed = join.closes.map_or(0, |variable| self.field(variable as usize));
        let need = join.closes.and_then(|variable| self.need.get(variable as usize));
        let (checked, wanted) =
            need.map_or((0, 0), |&need| (closed, u64::from(need) << closed.trailing_zeros()));
        let (modulus, ones, carry) = (self.modulus, self.ones, self.forest.field_bits - 1);
        let bias = ((1 << carry) - modulus) * ones;
        Combiner { shared: left & right, checked, wanted, kept: !closed, modulus, ones, carry, bias }
    }

    fn field(&self, variable: usize) -> u64 {
        ((1 << self.forest.field_bits) - 1) << self.forest.shifts[variable]
    }

    fn end_table(&mut self, button_fields: u64) {
        self.starts.push(self.entries.len() as u32);
        self.button_fields.push(button_fields);
    }

    fn add_leaves(&mut self, matrix: &Sparse, costs: &Costs) {
        let (modulus, shifts) = (costs.modulus(), &self.forest.shifts);
        for leaf in &self.forest.leaves {
            let (button, variable) = (leaf.button as usize, matrix.columns() + leaf.button as usize);
            let wires = matrix.row(button).skip(leaf.wires.start as usize).take(leaf.wires.len());
            let wires = wires.chain(leaf.is_wide.then_some((variable, 1)));
            self.entries.push(Entry { key: 0, weight: 0 });
            for presses in 1..modulus.get() / costs.unit(button) {
                let fields =
                    wires.clone().map(|(at, step)| u64::from(modulus.times(step, presses)) << shifts[at]);
                let weight =
                    if leaf.has_cost() { costs.cost(button, costs.value(button, presses)) } else { 0 };
                self.entries.push(Entry { key: fields.sum(), weight: weight.into() });
            }
            self.end_table(if leaf.is_wide { self.field(variable) } else { 0 });
        }
    }

    /// `slots` is a hash table of entries' numbers. It is never cleared, since those of earlier tables count as free.
    fn add_join(&mut self, join: &Join, slots: &mut Vec<u32>, meter: &mut Meter) -> Option<()> {
        let ([left, right], combiner) =
            (join.sides.map(|side| self.range(side as usize)), self.combiner(join));
        let (start, most) =
            (self.entries.len(), (left.len() * right.len()).clamp(1, join.most_entries as usize));
        let room = (2 * most).next_power_of_two();
        slots.resize(room.max(slots.len()), 0);
        let mut filling =
            Filling { entries: &mut self.entries, start, slots: &mut slots[..room], combiner: &combiner };
        if join.is_by_weight {
            filling.add_by_weight([left, right], most, meter)?;
        } else {
            for b in right {
                meter.count(left.len())?;
                filling.add_pairs(left.clone(), b);
            }
        }
        let [left, right] = join.sides.map(|side| self.button_fields[side as usize]);
        self.end_table((left | right) & combiner.kept);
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

/// The last table, from `start` on, while it is being made.
struct Filling<'a> {
    entries: &'a mut Vec<Entry>,
    start: usize,
    slots: &'a mut [u32],
    combiner: &'a Combiner,
}

impl Filling<'_> {
    /// Takes the light pairs first. Once the table is full, with the `most` entries that it can have, a pair that is as
    /// heavy as all of them changes nothing, and nearly every pair is.
    fn add_by_weight(&mut self, sides: [Range<usize>; 2], most: usize, meter: &mut Meter) -> Option<()> {
        let [left, right] = sides.map(|side| bands(self.entries, side));
        let mut blocks =
            Vec::from_iter(left.iter().flat_map(|a| right.iter().map(move |b| (a.0 + b.0, &a.1, &b.1))));
        blocks.sort_by_key(|&(weight, ..)| weight);
        for (lightest, left, right) in blocks {
            let mut heaviest = None;
            for b in right.clone() {
                let made = &self.entries[self.start..];
                if made.len() == most && heaviest.is_none() {
                    heaviest = made.iter().map(|entry| entry.weight).max();
                }
                if heaviest.is_some_and(|heaviest| heaviest <= lightest) {
                    return Some(());
                }
                meter.count(left.len())?;
                self.add_pairs(left.clone(), b);
            }
        }
        Some(())
    }

    /// Takes in the pairs of one entry with each of a range.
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
}

/// Counts the pairs that are tried, since a join by weight may need more than was estimated.
pub(super) struct Meter<'a> {
    left: f64,
    unasked: usize,
    stop: Stop<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(allowance: f64, stop: Stop<'a>) -> Self {
        Self { left: allowance / PER_PAIR, unasked: 0, stop }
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
