//! The lightest member of a coset modulo 2.
//!
//! A small coset is walked as it is. Any other is merged into terms and split into independent parts, and
//! each part goes to the scheduler.

use super::merge::{self, Merged};
use super::methods::quarters::{Quarters, Tuning};
use super::methods::{information_sets, transform, walk};
use super::parts::{self, Part};
use super::schedule::{Effort, Plan, Problem, Sum};
use super::standing::{Known, Request, Standing, Want};
use super::statistics::Size;
use crate::algebra::bits;
use crate::algebra::coset::{Choice, Coset};
use crate::limits;

/// Measured: what the other methods spend on tables and allocations, however small the coset.
const SETTING_UP: f64 = 2e4;
/// Measured: the test of the quarters' ranks. A transform that takes less is run without it.
const TESTING_RANKS: f64 = 3e5;

/// The weight of the member with a choice.
pub(crate) type Weigh<'a> = &'a dyn Fn(&Choice) -> u64;

/// Searches a coset whose dimension is not 0, for about the `allowance`.
pub(crate) fn search(coset: Coset, weigh: Weigh, standing: &Standing, allowance: f64) {
    if suits_the_walk(coset) {
        walk::search(coset, standing);
    } else if let Some(mut parts) = Parts::new(coset, limits::COLUMN_BYTES, standing.request()) {
        standing.absorb(parts.settle(weigh, standing.request(), allowance));
    }
}

/// Whether walking, which only counts presses, costs less than merging would.
pub(super) fn suits_the_walk(coset: Coset) -> bool {
    let (dimension, words) = (coset.span.dimension(), coset.base.len());
    coset.prices.is_empty()
        && dimension <= walk::MOST_DIMENSIONS
        && walk::nanoseconds(dimension, words) < merge::nanoseconds(words) + SETTING_UP
}

/// A coset, merged and split.
pub(super) struct Parts {
    pub sum: Sum<Part>,
    dimension: usize,
    /// If false, memory ran out, and the later buttons are left out of every weight.
    pub has_every_button: bool,
}

impl Parts {
    /// The merged columns take about `bytes` at most. `None` if it was stopped.
    pub fn new(coset: Coset, bytes: usize, request: Request) -> Option<Self> {
        let keep_ties = request.want.is_every();
        let merge = || merge::merge(coset, bytes, keep_ties, request.watch);
        let Merged { terms, floor, whole } =
            request.watch.statistics.time("merging", Size::Dimensions(coset.span.dimension()), merge)?;
        let start = |part: Part| {
            let zero = Choice::zero(part.bits.len());
            let weight = part.terms.weigh(&zero.0);
            (part, Known::new(zero, weight, 0))
        };
        let parts = parts::split(terms, request.watch)?.into_iter().map(start).collect();
        Some(Self {
            sum: Sum { parts, constant: floor },
            dimension: coset.span.dimension(),
            has_every_button: whole,
        })
    }

    /// Of the exact methods.
    pub fn nanoseconds(&self, request: Request) -> f64 {
        if self.has_every_button { self.sum.nanoseconds(request) } else { f64::INFINITY }
    }

    /// Searches each part for the `allowance`, and returns what is then known of the coset.
    pub fn settle(&mut self, weigh: Weigh, request: Request, allowance: f64) -> Known<Choice> {
        let assemble = |chosen: &[(&Part, &Choice)]| {
            let mut whole = Choice::zero(self.dimension);
            for (part, choice) in chosen {
                bits::ones(&choice.0).for_each(|bit| bits::flip(&mut whole.0, part.bits[bit]));
            }
            whole
        };
        if self.has_every_button {
            return self.sum.settle(request, allowance, assemble);
        }
        // These weights are only lower bounds, so none may be reported as a solution's. If the lightest
        // choice loses nothing by the buttons left out, it is still the best, though its ties may not be.
        let report = |_, bound: u64| (request.report)(u64::MAX / 2, bound);
        let relaxed = self.sum.settle(Request { report: &report, ..request }, allowance, assemble);
        let weight = weigh(&relaxed.best);
        let is_exact = weight == relaxed.weight && request.want == Want::Best;
        let unseen = if is_exact { relaxed.unseen } else { relaxed.lower_bound() };
        Known::new(relaxed.best, weight, unseen)
    }
}

impl Problem for Part {
    type Name = Choice;

    fn plans(&self, _: Request, _: f64) -> Vec<Plan<'_, Choice>> {
        let (terms, size, mut plans) = (&self.terms, Size::Dimensions(self.bits.len()), Vec::new());
        if let Some(nanoseconds) = transform::nanoseconds(terms) {
            plans.push(
                Plan::new(nanoseconds, |standing, _| transform::search(terms, standing))
                    .named("transform", size),
            );
        }
        if plans.iter().all(|plan| plan.nanoseconds > TESTING_RANKS)
            && let Some(quarters) = Quarters::new(terms)
        {
            let nanoseconds = quarters.nanoseconds();
            plans.push(
                Plan::new(nanoseconds, move |standing, patience| {
                    quarters.search(standing, Tuning::default(), patience)
                })
                .named("quarters", size),
            );
        }
        plans
    }

    fn probe(&self, standing: &Standing, effort: Effort) {
        let search = || information_sets::search(&self.terms, standing, effort);
        _ = standing.watch.statistics.time("information sets", Size::Dimensions(self.bits.len()), search);
    }
}
