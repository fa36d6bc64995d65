//! What a button's presses cost, and how they rank in a tie, as functions of a residue.
//!
//! A button that comes round after p presses, where p divides k, has its presses x in Z/p. They are held
//! in Z/k as the *value* v = u x, where u = k / p is the button's *unit* (its unit of
//! measure, not an invertible residue). Adding values then adds presses,
//! and equal presses have equal values. Unless the cells differ in their numbers of states, every unit is 1.
//!
//! | | presses | rank |
//! |---|---|---|
//! | one way | v / u | v |
//! | two ways | min(v, k - v) / u | the place of v in 0, 1, -1, 2, -2, ... |
//!
//! The cost is the presses times the button's *price*, which is 1 unless it is given, and may be 0.

use super::modulus::{Modulus, Residue};

/// The cost and the rank of each value of each button.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub struct Costs {
    modulus: Modulus,
    two_way: bool,
    /// For each button; empty if all are 1.
    units: Vec<u16>,
    /// The same.
    prices: Vec<u16>,
}

impl Costs {
    /// Takes a unit for each button, or none if all are 1.
    pub fn new(modulus: Modulus, two_way: bool, units: Vec<u16>) -> Self {
        Self { modulus, two_way, units, prices: Vec::new() }
    }

    /// Takes a price for each button.
    pub fn priced(self, prices: Vec<u16>) -> Self {
        Self { prices, ..self }
    }

    /// The same, with every price 1.
    pub fn unpriced(&self) -> Self {
        Self::new(self.modulus, self.two_way, self.units.clone())
    }

    /// The costs of these buttons alone, numbered anew.
    pub fn select(&self, buttons: impl Iterator<Item = usize> + Clone) -> Self {
        let select = |all: &[u16]| {
            if all.is_empty() { Vec::new() } else { buttons.clone().map(|at| all[at]).collect() }
        };
        Self { units: select(&self.units), prices: select(&self.prices), ..*self }
    }

    /// For each button; empty if all are 1.
    pub fn prices(&self) -> &[u16] {
        &self.prices
    }

    /// The cost of one press.
    #[inline(always)]
    pub fn price(&self, button: usize) -> u16 {
        self.prices.get(button).copied().unwrap_or(1)
    }

    /// The buttons that cost nothing. A lightest solution may press them, even where that changes no cell.
    pub fn free_buttons(&self) -> impl Iterator<Item = usize> {
        (0..self.prices.len()).filter(|&button| self.prices[button] == 0)
    }

    /// The k of Z/k.
    #[inline(always)]
    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    /// The value of one press.
    #[inline(always)]
    pub fn unit(&self, button: usize) -> u16 {
        self.units.get(button).copied().unwrap_or(1)
    }

    /// The value of so many presses forward.
    #[inline(always)]
    pub fn value(&self, button: usize, presses: Residue) -> Residue {
        self.units.get(button).map_or(presses, |&unit| self.modulus.times(unit, presses))
    }

    /// The presses with this value that cost least, negative if backward.
    pub fn presses(&self, button: usize, value: Residue) -> i32 {
        let count = i32::from(self.count(button, value));
        if self.distance(value) == value { count } else { -count }
    }

    /// The steps of 1 from 0 to this residue.
    #[inline(always)]
    pub fn distance(&self, value: Residue) -> u16 {
        if self.two_way { value.min(self.modulus.get().wrapping_sub(value)) } else { value }
    }

    /// How many presses this value takes.
    #[inline(always)]
    fn count(&self, button: usize, value: Residue) -> u16 {
        self.units.get(button).map_or(self.distance(value), |unit| self.distance(value) / unit)
    }

    /// What they cost.
    #[inline(always)]
    pub fn cost(&self, button: usize, value: Residue) -> u32 {
        u32::from(self.count(button, value)) * u32::from(self.price(button))
    }

    /// The cost of these values, which belong to the buttons from `first` on.
    #[inline(always)]
    pub fn sum(&self, first: usize, values: &[Residue]) -> u64 {
        if !self.units.is_empty() || !self.prices.is_empty() {
            return (first..).zip(values).map(|(button, &value)| u64::from(self.cost(button, value))).sum();
        }
        // Sums in 32 bits vectorise better, and this many 16-bit numbers cannot overflow one.
        const RUN: usize = 1 << 16;
        let mut total = 0;
        for run in values.chunks(RUN) {
            total += u64::from(run.iter().fold(0u32, |sum, &value| sum + u32::from(self.distance(value))));
        }
        total
    }

    /// Among solutions of one cost, the lower rank at the first difference wins.
    #[inline(always)]
    pub fn rank(&self, value: Residue) -> u16 {
        match self.distance(value) {
            _ if !self.two_way || value == 0 => value,
            forward if forward == value => 2 * forward - 1,
            backward => 2 * backward,
        }
    }

    /// The inverse of [`rank`](Self::rank).
    #[inline(always)]
    pub fn value_of_rank(&self, rank: u16) -> Residue {
        match (self.two_way, rank % 2) {
            (false, _) => rank,
            (true, 0) => self.modulus.negative(rank / 2),
            (true, _) => rank / 2 + 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_go_forward_first() {
        let order = |k: u16| {
            let costs = Costs::new(Modulus::new(k), true, Vec::new());
            assert!((0..k).all(|rank| costs.rank(costs.value_of_rank(rank)) == rank));
            Vec::from_iter((0..k).map(|rank| costs.presses(0, costs.value_of_rank(rank))))
        };
        assert_eq!((order(4), order(5)), (vec![0, 1, -1, 2], vec![0, 1, -1, 2, -2]));
        assert_eq!(order(65_535).last(), Some(&-32_767));
    }

    #[test]
    fn a_sum_past_32_bits_is_exact() {
        let costs = Costs::new(Modulus::new(65_535), false, Vec::new());
        assert_eq!(costs.sum(0, &vec![65_534; 200_000]), 65_534 * 200_000);
    }
}
