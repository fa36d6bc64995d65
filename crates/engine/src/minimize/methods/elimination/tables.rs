//! The forward pass. A table holds only the keys that its buttons can reach, each with its least weight.

use std::ops::Range;

use super::filling::{Combiner, Entry, Joiner, Meter};
use super::forest::{Forest, Join};
use super::subsystem::Subsystem;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::algebra::sparse::Sparse;

pub(super) struct Tables<'a> {
    pub forest: &'a Forest,
    need: &'a [Residue],
    /// All the tables, end to end. A leaf's entries are in the order of their presses.
    pub entries: Vec<Entry>,
    starts: Vec<u32>,
    fields: Vec<Fields>,
    modulus: u64,
    /// The lowest bit of every field.
    ones: u64,
}

/// The fields of one table's variables, and of the wide buttons among them.
#[derive(Clone, Copy, Default)]
struct Fields {
    all: u64,
    of_buttons: u64,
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
            fields: Vec::with_capacity(count),
            modulus: costs.modulus().get().into(),
            ones: (0..u64::BITS / bits).map(|field| 1 << (field * bits)).sum(),
        };
        tables.starts.push(0);
        tables.end_table(Fields::default());
        tables.add_leaves(matrix, costs);
        let mut joiner = Joiner::default();
        forest.joins.iter().try_for_each(|join| tables.add_join(join, &mut joiner, meter))?;
        Some(tables)
    }

    /// Where a table's entries are.
    #[inline(always)]
    pub fn range(&self, table: usize) -> Range<usize> {
        self.starts[table] as usize..self.starts[table + 1] as usize
    }

    #[inline(always)]
    pub fn combiner(&self, join: &Join) -> Combiner {
        let [left, right] = join.sides.map(|side| self.fields[side as usize].of_buttons);
        let closed = join.closes.map_or(0, |variable| self.field(variable as usize));
        let need = join.closes.and_then(|variable| self.need.get(variable as usize));
        let (checked, wanted) =
            need.map_or((0, 0), |&need| (closed, u64::from(need) << closed.trailing_zeros()));
        let (modulus, ones, carry) = (self.modulus, self.ones, self.forest.field_bits - 1);
        let bias = (1u64 << carry).saturating_sub(modulus) * ones;
        Combiner { shared: left & right, checked, wanted, kept: !closed, modulus, ones, carry, bias }
    }

    fn field(&self, variable: usize) -> u64 {
        ((1 << self.forest.field_bits) - 1) << self.forest.shifts[variable]
    }

    fn end_table(&mut self, fields: Fields) {
        self.starts.push(self.entries.len() as u32);
        self.fields.push(fields);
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
            let all = wires.map(|(at, _)| self.field(at)).sum();
            self.end_table(Fields { all, of_buttons: if leaf.is_wide { self.field(variable) } else { 0 } });
        }
    }

    fn add_join(&mut self, join: &Join, joiner: &mut Joiner, meter: &mut Meter) -> Option<()> {
        let (sides, combiner) = (join.sides.map(|side| self.range(side as usize)), self.combiner(join));
        let [left, right] = join.sides.map(|side| self.fields[side as usize]);
        let Fields { all, of_buttons } =
            Fields { all: left.all | right.all, of_buttons: left.of_buttons | right.of_buttons };
        joiner.join(&mut self.entries, (join, &combiner), (sides, all), meter)?;
        self.end_table(Fields { all: all & combiner.kept, of_buttons: of_buttons & combiner.kept });
        Some(())
    }
}
