//! Column merging modulo k: buttons whose columns are unit multiples of each other share one *position*.
//!
//! The kernel's members become words y over the positions, and button j has the value
//! base_j + multiplier_j y[position_j]. A position's cost, as a function of its y, is the sum of its buttons'.

use hashbrown::HashMap;

use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::{Modulus, Residue};

/// A solution as the [rank](Costs::rank) of each button, so that the smaller one wins a tie.
pub(crate) type Ranks = Vec<u16>;

/// Measured: gathering, scaling and hashing one entry of a column.
pub(super) const MERGING_PER_ENTRY: f64 = 3.0;

#[derive(Clone)]
pub(super) struct Positions {
    pub count: usize,
    /// For each button, its position and its multiplier, which is a unit.
    pub of_button: Vec<(u32, Residue)>,
}

/// Distinct columns, each scaled so that its first entry divides k, in order of first appearance.
pub(super) struct Distinct {
    modulus: Modulus,
    pub columns: Vec<Vec<Residue>>,
    numbers: HashMap<Vec<Residue>, u32>,
}

impl Distinct {
    pub fn new(modulus: Modulus) -> Self {
        Self { modulus, columns: Vec::new(), numbers: HashMap::new() }
    }

    /// The number of a distinct column, and the unit that takes it to this one, which is overwritten.
    pub fn classify(&mut self, column: &mut [Residue]) -> (u32, Residue) {
        let modulus = self.modulus;
        let unit =
            column.iter().find(|&&entry| entry != 0).map_or(1, |&first| modulus.unit_to_divisor(first));
        if unit != 1 {
            column.iter_mut().for_each(|entry| *entry = modulus.times(*entry, unit));
        }
        let number = *self.numbers.entry_ref(&*column).or_insert_with(|| {
            self.columns.push(column.to_vec());
            self.columns.len() as u32 - 1
        });
        (number, modulus.inverse(unit).expect("it is a unit"))
    }
}

impl Positions {
    /// Merges the buttons of a kernel with these generators. Returns each position's column too.
    pub fn merge(modulus: Modulus, buttons: usize, generators: &[Band]) -> (Self, Vec<Vec<Residue>>) {
        let (mut distinct, mut column) = (Distinct::new(modulus), vec![0; generators.len()]);
        let classify = |button: usize| {
            column.iter_mut().zip(generators).for_each(|(entry, row)| *entry = row.get(button));
            distinct.classify(&mut column)
        };
        let of_button = (0..buttons).map(classify).collect();
        (Self { count: distinct.columns.len(), of_button }, distinct.columns)
    }

    /// A position for each button.
    pub fn unmerged(buttons: usize) -> Self {
        Self { count: buttons, of_button: (0..buttons as u32).map(|button| (button, 1)).collect() }
    }

    /// The same, numbered in this order of the positions.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let mut numbers = vec![0; self.count];
        order.iter().zip(0..).for_each(|(&position, number)| numbers[position] = number);
        let of_button =
            self.of_button.iter().map(|&(position, multiplier)| (numbers[position as usize], multiplier));
        Self { count: self.count, of_button: of_button.collect() }
    }

    /// Each position with the first of these buttons that has it, in their order.
    pub fn first_buttons(&self, buttons: impl Iterator<Item = usize>) -> Vec<(usize, usize)> {
        let mut is_met = vec![false; self.count];
        let mut firsts = Vec::new();
        for button in buttons {
            let position = self.of_button[button].0 as usize;
            if !is_met[position] {
                is_met[position] = true;
                firsts.push((position, button));
            }
        }
        firsts
    }

    /// A button's value, when its position has `y`.
    #[inline]
    pub fn value(&self, modulus: Modulus, base: &[Residue], button: usize, y: Residue) -> Residue {
        modulus.add(base[button], modulus.times(self.of_button[button].1, y))
    }

    /// Each button's value in the solution that is this word.
    pub fn values(
        &self,
        modulus: Modulus,
        base: &[Residue],
        word: &[Residue],
    ) -> impl Iterator<Item = Residue> {
        let numbered = self.of_button.iter().enumerate();
        numbered
            .map(move |(button, &(position, _))| self.value(modulus, base, button, word[position as usize]))
    }

    /// k costs for each position, one for each y. They saturate.
    pub fn cost_tables(
        &self,
        modulus: Modulus,
        base: &[Residue],
        cost: impl Fn(usize, Residue) -> u32,
    ) -> Vec<u32> {
        let k = usize::from(modulus.get());
        let mut tables = vec![0u32; self.count * k];
        for (button, &(position, multiplier)) in self.of_button.iter().enumerate() {
            let mut value = base[button];
            for entry in &mut tables[position as usize * k..][..k] {
                *entry = entry.saturating_add(cost(button, value));
                value = modulus.add(value, multiplier);
            }
        }
        tables
    }
}

pub(crate) fn ranks(costs: &Costs, values: impl IntoIterator<Item = Residue>) -> Ranks {
    values.into_iter().map(|value| costs.rank(value)).collect()
}

pub(crate) fn values(costs: &Costs, ranks: &[u16]) -> Vec<Residue> {
    ranks.iter().map(|&rank| costs.value_of_rank(rank)).collect()
}
