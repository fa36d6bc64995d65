//! A tabu search for presses whose lightest equivalent is as heavy as can be.
//!
//! The least depth alone is flat nearly everywhere. So each step makes the change to one button that most lowers a
//! soft minimum, the sum over the members of exp(-beta depth), and bars that term for some steps. Only the members near
//! the least depth count. The floats meet only IEEE's basic operations, in a fixed order, so every machine takes the same steps.

use std::ops::RangeInclusive;

use super::kernel::Term;
use super::members::Members;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::random::Random;

/// Beta times the depths' standard deviation, of which each phase draws its own.
const SHARPNESS: RangeInclusive<usize> = 3..=9;
/// A member counts unless its weight is below e to the minus this.
const HORIZON: f32 = 4.5;
/// A term is barred for up to this many steps.
const TENURE: u64 = 20;
/// A phase has this many steps for each term.
const PHASE: u64 = 8;
/// Of a term's buttons, this many rounds of its values may change, and any that are left over. A term that is far from
/// even has light members, so the rest stay as they are.
const FREE_ROUNDS: usize = 2;

pub(super) struct Tabu<'a> {
    costs: &'a Costs,
    terms: &'a [Term],
    /// For each term, the buttons that may change.
    free: Vec<Vec<usize>>,
    /// What the others cost, which is the same for every member.
    fixed: u64,
    pub members: Members,
    /// For each term, the step until which it is barred.
    barred: Vec<u64>,
    steps: u64,
    beta: f32,
}

/// Spreads the buttons of each term evenly over its values, in a random order.
pub(super) fn spread(terms: &[Term], costs: &Costs, values: &mut [Residue], random: &mut Random) {
    for term in terms {
        for group in term.groups(costs) {
            let class = term.dearest_class(costs, group[0]);
            let turn = random.index(class.len());
            for (at, value) in (0..group.len()).zip(class.cycle().skip(turn)) {
                values[group[at]] = value;
                values.swap(group[at], group[random.index(at + 1)]);
            }
        }
    }
}

impl<'a> Tabu<'a> {
    /// Starts from values that are [spread]. The members' depths are yet to be [entered](Self::enter).
    pub fn new(terms: &'a [Term], costs: &'a Costs, members: Members, values: &[Residue]) -> Self {
        let (mut free, mut fixed) = (vec![Vec::new(); terms.len()], 0);
        for (term, free) in terms.iter().zip(&mut free) {
            for group in term.groups(costs) {
                // Whole rounds are fixed: so many buttons of each value.
                let round = usize::from(costs.modulus().get() / term.spacing);
                let mut to_fix = vec![(group.len() / round).saturating_sub(FREE_ROUNDS); round];
                for &button in group {
                    match &mut to_fix[usize::from(values[button] / term.spacing)] {
                        0 => free.push(button),
                        left => {
                            (*left, fixed) =
                                (*left - 1, fixed + u64::from(costs.cost(button, values[button])))
                        }
                    }
                }
            }
        }
        Self { costs, terms, free, fixed, members, barred: vec![0; terms.len()], steps: 0, beta: 1.0 }
    }

    /// Adds what a term costs to each member's depth.
    pub fn enter(&mut self, term: usize, values: &[Residue]) {
        let table = self.table(term, |added| self.depth_of(term, added, values));
        self.members.add(term, &table);
    }

    /// Makes it known that these other values are equivalent.
    pub fn learn(&mut self, values: &[Residue], equivalent: &[Residue]) {
        let added =
            |term: &Term| self.costs.modulus().subtract(equivalent[term.buttons[0]], values[term.buttons[0]]);
        let member = Vec::from_iter(self.terms.iter().map(added));
        let depths = member.iter().enumerate().map(|(term, &added)| self.depth_of(term, added, values));
        let depth = depths.fold(0, i32::wrapping_add);
        self.members.push(member, depth);
    }

    /// What the lightest member costs.
    pub fn least(&self) -> u64 {
        self.fixed + self.members.least().max(0) as u64
    }

    /// Changes one button, and says how much work that was, in rough nanoseconds.
    pub fn step(&mut self, values: &mut [Residue], random: &mut Random) -> u64 {
        let (modulus, terms) = (self.costs.modulus(), self.terms.len());
        let is_new_phase = self.steps.is_multiple_of(PHASE * terms as u64);
        // A few terms cannot bar each other out of a cycle, so each phase but the first starts with a random step.
        let is_random = is_new_phase && self.steps > 0;
        if is_new_phase {
            let sharpness = SHARPNESS.start() + random.index(SHARPNESS.count());
            self.beta = sharpness as f32 / self.deviation(values);
        }
        self.steps += 1;
        let weigh = |gain: i32| decay(self.beta * gain as f32);
        let (marginals, near) = self.members.marginals((HORIZON / self.beta) as i32, weigh);

        let stride = 1 + random.below(2) * random.below(u64::from(modulus.get()) - 1);
        let (mut best, mut weighed) = ((f32::INFINITY, 0, 0, 0), 0);
        for term in (0..terms).filter(|&term| self.barred[term] < self.steps) {
            for &button in &self.free[term] {
                let (old, step) = (values[button], self.costs.value(button, stride as Residue));
                let ways = [modulus.add(old, step), modulus.subtract(old, step)];
                for new in
                    ways.into_iter().take(if ways[0] == ways[1] { 1 } else { 2 }).filter(|&new| new != old)
                {
                    let mut sum = 0.0;
                    for added in self.additions(term) {
                        let weight = marginals[usize::from(added) * terms + term];
                        sum += weight * weigh(self.gain(button, old, new, added));
                        weighed += 1;
                    }
                    if is_random {
                        sum = random.below(1 << f32::MANTISSA_DIGITS) as f32;
                    }
                    if sum < best.0 {
                        best = (sum, term, button, new);
                    }
                }
            }
        }
        if let (..f32::INFINITY, term, button, new) = best {
            let table = self.table(term, |added| self.gain(button, values[button], new, added));
            self.members.add(term, &table);
            values[button] = new;
            self.barred[term] = self.steps + random.below(TENURE.min(terms as u64));
        }
        let scattered = near * terms * if modulus.get() == 2 { 1 } else { 10 };
        (500 + 10 * weighed + marginals.len() + self.members.len() / 2 + scattered / 6) as u64
    }

    /// What members add to a term.
    fn additions(&self, term: usize) -> impl Iterator<Item = Residue> + use<> {
        (0..self.costs.modulus().get()).step_by(self.terms[term].spacing.into())
    }

    /// A function of those, by value.
    fn table(&self, term: usize, entry: impl Fn(Residue) -> i32) -> Vec<i32> {
        let mut table = vec![0; self.costs.modulus().get().into()];
        self.additions(term).for_each(|added| table[usize::from(added)] = entry(added));
        table
    }

    #[inline]
    fn cost(&self, button: usize, value: Residue, added: Residue) -> i32 {
        self.costs.cost(button, self.costs.modulus().add(value, added)) as i32
    }

    #[inline]
    fn gain(&self, button: usize, old: Residue, new: Residue, added: Residue) -> i32 {
        self.cost(button, new, added).wrapping_sub(self.cost(button, old, added))
    }

    fn depth_of(&self, term: usize, added: Residue, values: &[Residue]) -> i32 {
        self.free[term]
            .iter()
            .map(|&button| self.cost(button, values[button], added))
            .fold(0, i32::wrapping_add)
    }

    /// That of the depths, if the terms were independent.
    fn deviation(&self, values: &[Residue]) -> f32 {
        let variance = |term: usize| {
            let depths =
                Vec::from_iter(self.additions(term).map(|added| self.depth_of(term, added, values) as f32));
            let mean = depths.iter().sum::<f32>() / depths.len() as f32;
            depths.iter().map(|depth| (depth - mean) * (depth - mean)).sum::<f32>() / depths.len() as f32
        };
        (0..self.terms.len()).map(variance).sum::<f32>().sqrt().max(1.0)
    }
}

/// About e^-x, as (1 + x / 16)^-16. The system's own exponential differs from one machine to the next.
#[inline]
fn decay(x: f32) -> f32 {
    (0..4).fold(1.0 / (1.0 + x / 16.0).max(0.25), |root, _| root * root)
}
