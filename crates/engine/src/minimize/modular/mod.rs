//! The lightest member of a coset modulo more than 2, where a button pressed twice costs two.

mod part;

pub(super) use part::Part;

use super::methods::branch_and_bound;
use super::methods::modular_transform::Transform;
use super::positions::{self, Ranks};
use super::schedule::{Effort, Plan, Problem, Sum};
use super::standing::{Known, Request, Standing};
use super::statistics::Size;
use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;

/// The coset `base` + span(`rows`) as a sum of independent parts. `None` if it was stopped.
pub(super) fn split(base: &[Residue], rows: &[Band], costs: &Costs, stop: Stop) -> Option<Sum<Part>> {
    let start = |part: Part| {
        let ranks = positions::ranks(&part.costs, part.base.iter().copied());
        let weight = part.costs.sum(0, &part.base);
        (part, Known::new(ranks, weight, 0))
    };
    let mut sum =
        Sum { parts: part::split(base, rows, costs, stop)?.into_iter().map(start).collect(), constant: 0 };
    sum.constant = costs.sum(0, base) - sum.weight();
    Some(sum)
}

/// The solution that has these ranks in each part, and is `base` elsewhere.
pub(super) fn assemble(base: &[Residue], costs: &Costs, chosen: &[(&Part, &Ranks)]) -> Ranks {
    let mut whole = positions::ranks(costs, base.iter().copied());
    for (part, ranks) in chosen {
        part.buttons.iter().zip(*ranks).for_each(|(&button, &rank)| whole[button] = rank);
    }
    whole
}

impl Problem for Part {
    type Name = Ranks;

    fn plans(&self, _: Request, allowance: f64) -> Vec<Plan<'_, Ranks>> {
        let (walking, size) = (branch_and_bound::nanoseconds(self), Size::Dimensions(self.rows.len()));
        let mut plans = vec![
            Plan::new(walking, |standing, _| branch_and_bound::search(self, standing, f64::INFINITY))
                .named("walk", size),
        ];
        if let Some(transform) = Transform::new(self, walking.min(allowance)) {
            plans.push(
                Plan::new(transform.nanoseconds(), move |standing, _| transform.search(standing))
                    .named("transform", size),
            );
        }
        plans
    }

    fn probe(&self, standing: &Standing<Ranks>, effort: Effort) {
        let search = || branch_and_bound::search(self, standing, effort.looking);
        _ = standing.watch.statistics.time("walk", Size::Dimensions(self.rows.len()), search);
    }
}
