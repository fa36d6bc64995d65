//! A coset modulo 2 of a light board, whose system is known but not stored: the problem of a plain rectangle.

use std::cell::{OnceCell, RefCell};

use super::binary::{Parts, Weigh};
use super::light::{Decoded, Decoder, Light};
use super::methods::ordered_statistics;
use super::schedule::{self, Effort, Plan, Problem};
use super::standing::{Request, Standing};
use super::tanner::Tanner;
use crate::algebra::bits;
use crate::algebra::coset::{Choice, Coset};
use crate::algebra::modulus::Residue;
use crate::limits;

/// With a greater nullity, no method on the kernel is quick enough to be worth estimating first.
const HOPELESS_NULLITY: usize = 100;
/// On a large board of small nullity, information sets may be quicker. They go first, for this share of row generation's time.
const SHARE_FOR_PARTS: f64 = 0.25;
/// Measured, in nanoseconds: one try of ordered statistics, for each bit of the kernel.
const TRY_PER_BIT: f64 = 0.05;

pub(crate) struct LightCoset<'a, G> {
    coset: Coset<'a>,
    weigh: Weigh<'a>,
    /// The button that each bit of a choice stands for.
    pivots: Vec<usize>,
    light: Light<'a, G>,
    parts: OnceCell<Option<RefCell<Parts>>>,
}

impl<'a, G: Tanner + 'a> LightCoset<'a, G> {
    pub fn new(coset: Coset<'a>, weigh: Weigh<'a>, pivots: Vec<usize>, light: Light<'a, G>) -> Self {
        Self { coset, weigh, pivots, light, parts: Default::default() }
    }

    fn choice(&self, values: &[Residue]) -> Choice {
        Choice(bits::pack(self.pivots.iter().map(|&pivot| values[pivot] == 1)))
    }

    fn parts(&self, request: Request) -> Option<&RefCell<Parts>> {
        self.parts
            .get_or_init(|| Parts::new(self.coset, limits::COLUMN_BYTES, request).map(RefCell::new))
            .as_ref()
    }

    fn search_parts(&self, standing: &Standing, allowance: f64) {
        if let Some(parts) = self.parts(standing.request()) {
            standing.absorb(parts.borrow_mut().settle(self.weigh, standing.request(), allowance));
        }
    }
}

impl<'a, G: Tanner + 'a> Problem for LightCoset<'a, G> {
    type Name = Choice;

    fn glimpse(&self, standing: &Standing) {
        let is_hopeless = self.pivots.len() > HOPELESS_NULLITY;
        let rival = if is_hopeless { f64::INFINITY } else { self.nanoseconds(standing.request()) };
        if !is_hopeless && self.light.nanoseconds().is_finite() {
            self.search_parts(standing, SHARE_FOR_PARTS * self.light.nanoseconds());
        }
        let decode = |order: &[u32], guess: &[Residue]| {
            let (solution, used) =
                ordered_statistics::binary(self.coset, order, guess, &|| standing.watch.stopped())?;
            Some(Decoded { weight: (self.weigh)(&solution), solution, used })
        };
        let nanoseconds = TRY_PER_BIT * (64 * self.coset.base.len()) as f64 * self.pivots.len() as f64;
        self.light.glimpse(
            standing,
            rival,
            &|values| self.choice(values),
            Decoder { nanoseconds, decode: &decode },
        );
    }

    fn plans(&self, request: Request, allowance: f64) -> Vec<Plan<'_, Choice>> {
        let time = self.parts(request).map_or(f64::INFINITY, |parts| parts.borrow().nanoseconds(request));
        vec![Plan::new(time, move |standing, _| self.search_parts(standing, allowance))]
    }

    /// Takes turns between row generation and the parts' own probes.
    fn probe(&self, standing: &Standing, effort: Effort) {
        for slice in schedule::slices(schedule::FIRST_SLICE, effort) {
            self.search_parts(standing, slice);
            if standing.is_over() || !self.light.relax(standing, slice, &|values| self.choice(values)) {
                return self.search_parts(standing, effort.looking);
            }
        }
    }
}
