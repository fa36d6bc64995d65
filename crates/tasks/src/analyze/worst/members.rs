//! Members of one part of the kernel, each with the *depth* of the solution that it gives: what that costs.
//!
//! A member is a value for each term. They are the sums of a high one and a low one, so a change to one term adds one
//! of a few vectors to each row of the table of depths. Depths only steer the search, so they may overflow.

use super::kernel::Part;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::simd;

/// Depths that are tested at once for being near the least.
const LANES: usize = 16;

pub(super) struct Members {
    modulus: Modulus,
    high: Vec<Vec<Residue>>,
    low: Vec<Vec<Residue>>,
    /// A row for each high member.
    depths: Vec<i32>,
    least: i32,
}

impl Members {
    /// All of them, at a depth of 0.
    pub fn all(part: &Part, modulus: Modulus) -> Self {
        let (mut members, count) = (Self::zero(part.terms.len(), modulus), Self::count(part, modulus));
        for row in &part.rows {
            let half =
                if (members.low.len() as u64).pow(2) < count { &mut members.low } else { &mut members.high };
            let generator = Vec::from_iter(part.terms.iter().map(|term| row.get(term.buttons[0])));
            for earlier in 0..half.len() * usize::from(modulus.get() / row.entries[0] - 1) {
                let mut member = half[earlier].clone();
                modulus.add_multiple(&mut member, &generator, 1);
                half.push(member);
            }
        }
        Self { depths: vec![0; count as usize], ..members }
    }

    /// Only 0, to which others are [pushed](Self::push).
    pub fn zero(terms: usize, modulus: Modulus) -> Self {
        let zero = vec![vec![0; terms]];
        Self { modulus, high: zero.clone(), low: zero, depths: vec![0], least: 0 }
    }

    /// How many a part has, or `u64::MAX`.
    pub fn count(part: &Part, modulus: Modulus) -> u64 {
        part.rows.iter().fold(1, |count, row| count.saturating_mul((modulus.get() / row.entries[0]).into()))
    }

    pub fn len(&self) -> usize {
        self.depths.len()
    }

    pub fn least(&self) -> i32 {
        self.least
    }

    /// Keeps a member that is lighter than all so far. Any other tells nothing new.
    pub fn push(&mut self, member: Vec<Residue>, depth: i32) {
        if depth < self.least {
            self.high.push(member);
            self.depths.push(depth);
            self.least = depth;
        }
    }

    /// Adds `change[v]` to the depth of each member that has the value v in this term.
    pub fn add(&mut self, term: usize, change: &[i32]) {
        let (mut changes, mut least) = (vec![Vec::new(); change.len()], i32::MAX);
        simd::widened(
            #[inline(always)]
            || {
                for (high, depths) in self.high.iter().zip(self.depths.chunks_exact_mut(self.low.len())) {
                    let row = &mut changes[usize::from(high[term])];
                    if row.is_empty() {
                        let sums = self.low.iter().map(|low| self.modulus.add(high[term], low[term]));
                        row.extend(sums.map(|value| change[usize::from(value)]));
                    }
                    for (depth, &change) in depths.iter_mut().zip(&*row) {
                        *depth = depth.wrapping_add(change);
                        least = least.min(*depth);
                    }
                }
            },
        );
        self.least = least;
    }

    /// Weighs the members that are at most `reach` above the least depth, by how far above they are. It gives, for each
    /// value and then each term, the weight of those that have that value there; and how many they are.
    pub fn marginals(&self, reach: i32, weigh: impl Fn(i32) -> f32) -> (Vec<f32>, usize) {
        let (terms, values) = (self.low[0].len(), usize::from(self.modulus.get()));
        let (mut marginals, mut total, mut count) = (vec![0.0; values * terms], 0.0, 0);
        let most = self.least.saturating_add(reach);
        simd::widened(
            #[inline(always)]
            || {
                for (chunk, depths) in self.depths.chunks(LANES).enumerate() {
                    if !depths.iter().fold(false, |any, &depth| any | (depth <= most)) {
                        continue;
                    }
                    for (at, &depth) in (chunk * LANES..).zip(depths).filter(|&(_, &depth)| depth <= most) {
                        let weight = weigh(depth - self.least);
                        let halves =
                            self.high[at / self.low.len()].iter().zip(&self.low[at % self.low.len()]);
                        if values == 2 {
                            for (ones, (high, low)) in marginals[terms..].iter_mut().zip(halves) {
                                *ones += weight * f32::from(high ^ low);
                            }
                        } else {
                            for (term, (&high, &low)) in halves.enumerate() {
                                marginals[usize::from(self.modulus.add(high, low)) * terms + term] += weight;
                            }
                        }
                        (total, count) = (total + weight, count + 1);
                    }
                }
            },
        );
        if values == 2 {
            (0..terms).for_each(|term| marginals[term] = total - marginals[terms + term]);
        }
        (marginals, count)
    }
}
