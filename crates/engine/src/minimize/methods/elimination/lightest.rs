//! All the lightest solutions at once: for each join, the pairs of entries that one of them uses.
//!
//! The joins form a forest, so if neighbours agree on which entries are in use (arc consistency), every pair that is
//! left belongs to a whole solution. The tie-break fixes the buttons in order, and restores that each time.

use std::ops::Range;

use super::filling::Meter;
use super::forest::{Forest, UNIT};
use super::subsystem::Subsystem;
use super::tables::Tables;
use crate::algebra::Stop;
use crate::algebra::modulus::Residue;
use crate::limits;
use crate::minimize::standing::{Standing, Want};

/// An entry of each side, and last the entry that they make.
type Pair = [u32; 3];
const MADE: usize = 2;

pub(in crate::minimize) struct Lightest<'a> {
    tables: Tables<'a>,
    system: &'a Subsystem,
    weight: u64,
    /// For each table but a root, the join that takes it, and on which side.
    parents: Vec<Option<(u32, u8)>>,
    /// Those of each join are in the order of the entries that they make.
    pairs: Vec<Pair>,
    ranges: Vec<Range<u32>>,
}

/// Where a button's presses are chosen: the join that takes its leaf, on which side, and the leaf's first entry.
#[derive(Clone, Copy)]
struct Leaf {
    button: u32,
    join: u32,
    side: u8,
    unpressed: u32,
}

impl<'a> Lightest<'a> {
    pub(super) fn new(system: &'a Subsystem, forest: &'a Forest, allowance: f64, stop: Stop) -> Option<Self> {
        let meter = &mut Meter::new(allowance / forest.per_pair, stop);
        let (tables, joins) = (Tables::new(system, forest, meter)?, forest.joins.len());
        let (parents, ranges) = (vec![None; forest.first_join() + joins], vec![0..0; joins]);
        let mut lightest =
            Self { tables, system, weight: 0, parents, pairs: Vec::with_capacity(joins), ranges };
        let mut used = Vec::new();
        (0..joins).rev().try_for_each(|join| lightest.trace(join, &mut used, meter))?;
        Some(lightest)
    }

    /// Finds a join's pairs, once its parent's are known.
    fn trace(&mut self, at: usize, used: &mut Vec<u32>, meter: &mut Meter) -> Option<()> {
        let (forest, table) = (self.tables.forest, self.tables.forest.first_join() + at);
        used.clear();
        if let Some((parent, side)) = self.parents[table] {
            used.extend(self.pairs_of(parent as usize).iter().map(|pair| pair[usize::from(side)]));
        } else {
            // A root has no variable left, so it has one entry.
            used.push(self.tables.range(table).next()? as u32);
            self.weight += self.tables.entries[used[0] as usize].weight;
        }
        let (join, entries, start) = (&forest.joins[at], &self.tables.entries, self.pairs.len());
        used.sort_unstable_by_key(|&entry| entries[entry as usize].key);
        used.dedup();
        let weights = used.iter().map(|&entry| entries[entry as usize].weight);
        let (lightest, heaviest) = (weights.clone().min()?, weights.max()?);
        let [left, right] = join.sides.map(|side| self.tables.range(side as usize));
        let combiner = self.tables.combiner(join);
        for (b, from_right) in
            right.clone().zip(&entries[right]).filter(|(_, entry)| entry.weight <= heaviest)
        {
            let mut partners = &entries[left.clone()];
            if join.is_by_weight {
                partners = &partners
                    [..partners.partition_point(|entry| entry.weight + from_right.weight <= heaviest)];
            }
            for (a, from_left) in left.clone().zip(partners) {
                let weight = from_left.weight + from_right.weight;
                if weight.wrapping_sub(lightest) <= heaviest - lightest
                    && let Some(key) = combiner.combine(from_left.key, from_right.key)
                    && let Ok(found) = used.binary_search_by_key(&key, |&entry| entries[entry as usize].key)
                    && entries[used[found] as usize].weight == weight
                {
                    self.pairs.push([a as u32, b as u32, used[found]]);
                }
            }
            meter.count(partners.len())?;
            limits::reserve(&mut self.pairs, left.len()).ok()?;
            if size_of_val(&self.pairs[..]) > limits::TABLE_BYTES / 3 {
                return None;
            }
        }
        self.pairs[start..].sort_unstable_by_key(|pair| pair[MADE]);
        self.ranges[at] = start as u32..self.pairs.len() as u32;
        for side in 0..2 {
            self.parents[join.sides[side] as usize] = Some((at as u32, side as u8));
        }
        Some(())
    }

    fn pairs_of(&self, join: usize) -> &[Pair] {
        &self.pairs[self.ranges[join].start as usize..self.ranges[join].end as usize]
    }

    /// A leaf of each button, in the subsystem's order.
    fn leaves(&self) -> Vec<Leaf> {
        let leaves = self.tables.forest.leaves.iter().zip(UNIT + 1..);
        let leaves = leaves.filter(|(leaf, _)| leaf.has_cost()).map(|(leaf, table)| {
            let (join, side) = self.parents[table].expect("every leaf has a variable");
            Leaf { button: leaf.button, join, side, unpressed: self.tables.range(table).start as u32 }
        });
        leaves.collect()
    }

    /// The button's value in a pair of the join that takes its leaf.
    #[inline(always)]
    fn value(&self, leaf: Leaf, pair: &Pair) -> Residue {
        self.system
            .costs
            .value(leaf.button as usize, (pair[usize::from(leaf.side)] - leaf.unpressed) as Residue)
    }

    fn is_undecided(&self, leaf: Leaf) -> bool {
        self.pairs_of(leaf.join as usize)
            .windows(2)
            .any(|two| self.value(leaf, &two[0]) != self.value(leaf, &two[1]))
    }

    /// Offers whichever are wanted, as all of a problem's lightest solutions, and so settles it. `None` if it was stopped.
    pub fn settle<N: Ord>(self, standing: &Standing<N>, name: impl Fn(&[Residue]) -> N) -> Option<()> {
        let weight = self.weight;
        match standing.want() {
            _ if weight >= standing.cutoff() => {}
            Want::Every { most } if self.count() <= most as f64 => {
                for values in self.each() {
                    standing.submit(weight, name(&values));
                    standing.seen_below(weight);
                    if standing.watch.stopped() {
                        return None;
                    }
                }
            }
            _ => {
                standing.submit(weight, name(&self.smallest()));
                if standing.wants_every_tie() {
                    standing.has_too_many(weight);
                }
            }
        }
        standing.seen_below(u64::MAX);
        Some(())
    }

    /// The buttons in which the lightest solutions differ.
    pub fn undecided(&self) -> impl Iterator<Item = usize> {
        self.leaves().into_iter().filter(|&leaf| self.is_undecided(leaf)).map(|leaf| leaf.button as usize)
    }

    /// The values of the one that comes first in the order of the whole system's buttons.
    pub fn smallest(mut self) -> Vec<Residue> {
        let (leaves, mut changed, mut used) = (self.leaves(), Vec::new(), Vec::new());
        let mut undecided = Vec::from_iter(leaves.iter().copied().filter(|&leaf| self.is_undecided(leaf)));
        undecided.sort_unstable_by_key(|leaf| self.system.buttons[leaf.button as usize]);
        for leaf in undecided {
            let (join, side) = (leaf.join as usize, usize::from(leaf.side));
            let least =
                self.pairs_of(join).iter().min_by_key(|pair| self.system.costs.rank(self.value(leaf, pair)));
            changed.extend(self.retain(join, side, &[least.expect("a pair is left")[side]]));
            while let Some(join) = changed.pop() {
                self.pass_on(join, &mut changed, &mut used);
            }
        }
        leaves.into_iter().map(|leaf| self.value(leaf, &self.pairs_of(leaf.join as usize)[0])).collect()
    }

    /// Drops the pairs of a join's neighbours that no longer meet any of its own, and lists those that lose some.
    fn pass_on(&mut self, join: usize, changed: &mut Vec<usize>, used: &mut Vec<u32>) {
        let (forest, first_join) = (self.tables.forest, self.tables.forest.first_join());
        let child =
            |side: usize| Some(((forest.joins[join].sides[side] as usize).checked_sub(first_join)?, MADE));
        let parent =
            self.parents[first_join + join].map(|(parent, side)| (parent as usize, usize::from(side)));
        for (place, neighbour) in [child(0), child(1), parent].into_iter().enumerate() {
            if let Some((neighbour, its_place)) = neighbour.filter(|&(join, _)| self.ranges[join].len() > 1) {
                used.clear();
                used.extend(self.pairs_of(join).iter().map(|pair| pair[place]));
                used.sort_unstable();
                changed.extend(self.retain(neighbour, its_place, used));
            }
        }
    }

    /// Keeps a join's pairs that have one of these entries, which ascend, in this place. Returns the join if it lost any.
    fn retain(&mut self, join: usize, place: usize, entries: &[u32]) -> Option<usize> {
        let Range { start, end } = self.ranges[join];
        let mut kept = start;
        for at in start..end {
            let pair = self.pairs[at as usize];
            self.pairs[kept as usize] = pair;
            kept += u32::from(entries.binary_search(&pair[place]).is_ok());
        }
        self.ranges[join].end = kept;
        (kept < end).then_some(join)
    }

    /// The places in `pairs` of those that make this entry of a join.
    fn making(&self, join: usize, entry: u32) -> Range<usize> {
        let (start, pairs) = (self.ranges[join].start as usize, self.pairs_of(join));
        let below = |entry: u32| start + pairs.partition_point(|pair| pair[MADE] < entry);
        below(entry)..below(entry + 1)
    }

    /// How many there are: exact up to 2^53, and it may be infinite.
    fn count(&self) -> f64 {
        let (forest, first_join) = (self.tables.forest, self.tables.forest.first_join());
        let (mut ways, mut total) = (vec![0.0; self.pairs.len()], 1.0);
        for (join, range) in self.ranges.iter().enumerate() {
            let range = range.start as usize..range.end as usize;
            for at in range.clone() {
                let below =
                    |side: usize| match (forest.joins[join].sides[side] as usize).checked_sub(first_join) {
                        Some(child) => ways[self.making(child, self.pairs[at][side])].iter().sum(),
                        None => 1.0,
                    };
                ways[at] = below(0) * below(1);
            }
            if self.parents[first_join + join].is_none() {
                total *= ways[range].iter().sum::<f64>();
            }
        }
        total
    }

    /// The values of each.
    fn each(&self) -> impl Iterator<Item = Vec<Residue>> {
        let (leaves, first_join, joins) = (self.leaves(), self.tables.forest.first_join(), self.ranges.len());
        // An odometer, whose wheels are the joins' pairs that make what the parent has chosen. The first is chosen.
        let (mut wheels, mut to_reset) = (vec![0..0; joins], Some(joins));
        std::iter::from_fn(move || {
            for join in (0..to_reset?).rev() {
                let chosen =
                    |(parent, side): (u32, u8)| self.pairs[wheels[parent as usize].start][usize::from(side)];
                let entry = self.parents[first_join + join].map_or(self.pairs_of(join)[0][MADE], chosen);
                wheels[join] = self.making(join, entry);
            }
            let values = leaves
                .iter()
                .map(|&leaf| self.value(leaf, &self.pairs[wheels[leaf.join as usize].start]))
                .collect();
            to_reset = wheels
                .iter_mut()
                .position(|wheel: &mut Range<usize>| wheel.next().is_some() && wheel.start < wheel.end);
            Some(values)
        })
    }
}
