//! Large-neighbourhood search: hold every button outside a region fixed, and take the lightest values of those
//! inside that leave all cells as they are.

use super::partition::Cutter;
use crate::algebra::modulus::Residue;
use crate::minimize::positions::{self, Ranks};
use crate::minimize::standing::Standing;

/// The regions grow after so many passes in a row that each gain less than this share of the weight.
const IDLE_PASSES: usize = 2;
const SMALL_GAIN: f64 = 0.004;

pub(super) struct Neighbourhoods<'a> {
    pub cutter: Cutter<'a>,
    idle: usize,
    /// Time that was allowed and not yet spent; negative after an overrun.
    left: f64,
}

impl<'a> Neighbourhoods<'a> {
    pub fn new(cutter: Cutter<'a>) -> Self {
        Self { cutter, idle: 0, left: 0.0 }
    }

    /// Passes over fresh partitions for about this long, and calls `save` after each. Says whether a longer
    /// round could do better.
    pub fn improve(&mut self, standing: &Standing<Ranks>, nanoseconds: f64, save: &dyn Fn()) -> bool {
        let (incidence, costs) = (self.cutter.incidence, self.cutter.costs);
        let (mut weight, mut values) =
            standing.inspect(|known| (known.weight, positions::values(costs, &known.best)));
        self.left += nanoseconds;
        while self.left > self.cutter.nanoseconds() && !standing.is_settled() {
            let (before, mut searching) = (weight, 0.0);
            let pass = self.cutter.cut().into_iter().try_for_each(|core| {
                let buttons = incidence.buttons_on(&core);
                let cells = incidence.cells_on(&buttons);
                let region = self.cutter.region(buttons, &cells, 1.0, standing.watch)?;
                searching += region.trellis.nanoseconds();
                if region.trellis.nanoseconds() > nanoseconds {
                    return Some(());
                }
                let base = Vec::from_iter(region.buttons.iter().map(|&button| values[button]));
                let cost = |at: usize, value: Residue| costs.cost(region.buttons[at], value);
                let now: u64 = base.iter().enumerate().map(|(at, &value)| u64::from(cost(at, value))).sum();
                // A tie is taken too, which lets the search drift.
                let (least, lighter) = region.trellis.lightest(&base, cost, now + 1, standing.watch)?;
                region.buttons.iter().zip(lighter).for_each(|(&button, value)| values[button] = value);
                weight -= now - least;
                Some(())
            });
            standing.submit(weight, positions::ranks(costs, values.iter().copied()));
            save();
            if pass.is_none() {
                return false;
            }
            self.left -= self.cutter.nanoseconds() + searching.min(nanoseconds);
            self.idle = if (before - weight) as f64 > SMALL_GAIN * before as f64 { 0 } else { self.idle + 1 };
            // While planning takes longer than searching, larger regions cost nothing.
            if self.idle >= IDLE_PASSES || searching < self.cutter.nanoseconds() {
                self.idle = 0;
                if !self.cutter.grow() {
                    return false;
                }
            }
        }
        true
    }
}
