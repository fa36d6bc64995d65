//! A lower bound by dual decomposition (Komodakis, Paragios and Tziritas, 2007).
//!
//! Let each region choose values for all the buttons that turn its cells, obeying those cells alone. A button on
//! a border has a *copy* in several regions, and its cost is shared among them. However it is shared, the
//! regions' minima add up to a lower bound, since a true solution is a choice in which the copies agree.
//! Subgradient ascent shifts the shares until they nearly do.

use super::partition::{Cutter, Region};
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::minimize::positions::{self, Ranks};
use crate::minimize::standing::Standing;

/// Shares of a press are whole multiples of 1 / this, so that the bound is summed exactly.
const SCALE: i64 = 120;
/// Steps of one ascent.
const STEPS: usize = 60;
/// After so many steps without a better bound, the steps shrink by this factor.
const PATIENCE: usize = 3;
const COOLING: f64 = 0.6;

pub(super) struct Decomposition<'a> {
    pub cutter: Cutter<'a>,
    /// The next partition, if it has been planned and has not yet been affordable.
    waiting: Option<Vec<Region>>,
    /// Time that was allowed and not yet spent.
    left: f64,
}

impl<'a> Decomposition<'a> {
    pub fn new(cutter: Cutter<'a>) -> Self {
        Self { cutter, waiting: None, left: 0.0 }
    }

    /// Runs one ascent, on the largest regions that this much more time allows, and calls `save` after each step.
    /// Says whether a longer round could do better.
    pub fn improve(&mut self, standing: &Standing<Ranks>, nanoseconds: f64, save: &dyn Fn()) -> bool {
        let time = |regions: &[Region]| {
            STEPS as f64 * regions.iter().map(|region| region.trellis.nanoseconds()).sum::<f64>()
        };
        let (mut largest, mut can_grow) = (None::<Vec<Region>>, true);
        self.left += nanoseconds;
        while can_grow {
            if self.waiting.is_none()
                && self.left > self.cutter.nanoseconds() + largest.as_deref().map_or(0.0, time)
            {
                self.left -= self.cutter.nanoseconds();
                self.waiting = self.plan(standing);
                can_grow = self.waiting.is_some();
            }
            let Some(regions) = self.waiting.take_if(|regions| time(regions) <= self.left) else { break };
            (largest, can_grow) = (Some(regions), self.cutter.grow());
        }
        if let Some(regions) = largest {
            self.left -= time(&regions);
            if self.ascend(&regions, standing, save).is_none() {
                return false;
            }
        }
        can_grow
    }

    fn plan(&mut self, standing: &Standing<Ranks>) -> Option<Vec<Region>> {
        let groups = self.cutter.cut();
        let region = |cells: &Vec<usize>| {
            self.cutter.region(
                self.cutter.incidence.buttons_on(cells),
                cells,
                STEPS as f64 / 4.0,
                standing.watch,
            )
        };
        groups.iter().map(region).collect()
    }

    /// Subgradient ascent, with Polyak's step towards the incumbent's weight.
    fn ascend(&self, regions: &[Region], standing: &Standing<Ranks>, save: &dyn Fn()) -> Option<()> {
        let (weight, base) =
            standing.inspect(|known| (known.weight, positions::values(self.cutter.costs, &known.best)));
        let mut shares = Shares::new(regions, self.cutter.costs, base.len());
        let (mut best, mut factor, mut stalled) = (i64::MIN, 1.0, 0);
        for _ in 0..STEPS {
            let (mut bound, mut chosen) = (0, Vec::new());
            for (region, first) in regions.iter().zip(&shares.first_copies) {
                // A trellis takes no negative cost, so each copy's least share is counted apart.
                let floors = Vec::from_iter((0..region.buttons.len()).map(|at| shares.least(first + at)));
                let cost = |at: usize, value: Residue| {
                    (shares.of(first + at)[usize::from(value)] - floors[at]) as u32
                };
                let local_base = Vec::from_iter(region.buttons.iter().map(|&button| base[button]));
                let known: u64 =
                    local_base.iter().enumerate().map(|(at, &value)| u64::from(cost(at, value))).sum();
                let (least, values) =
                    region.trellis.lightest(&local_base, cost, known + 1, standing.watch)?;
                bound += least as i64 + floors.iter().sum::<i64>();
                chosen.extend(values);
            }
            standing.seen_below((bound.max(0) as u64).div_ceil(SCALE as u64));
            save();
            stalled = if bound > best { 0 } else { stalled + 1 };
            best = best.max(bound);
            if stalled == PATIENCE {
                (factor, stalled) = (factor * COOLING, 0);
            }
            if !shares.step(&chosen, factor * (weight as i64 * SCALE - bound) as f64) {
                break;
            }
        }
        Some(())
    }
}

/// For each copy of a button and each of its values, a share of the cost, in units of 1 / `SCALE`. The shares
/// of a button's copies always add up to its cost.
struct Shares {
    k: usize,
    shares: Vec<i64>,
    /// No share moves by more than the dearest press at once, which keeps all within 32 bits.
    longest_step: f64,
    /// For each region, the number of its first copy.
    first_copies: Vec<usize>,
    /// For each button, its copies.
    copies: Vec<Vec<usize>>,
}

impl Shares {
    fn new(regions: &[Region], costs: &Costs, buttons: usize) -> Self {
        let k = usize::from(costs.modulus().get());
        let (mut copies, mut first_copies, mut count) = (vec![Vec::new(); buttons], Vec::new(), 0);
        for region in regions {
            first_copies.push(count);
            region.buttons.iter().zip(count..).for_each(|(&button, copy)| copies[button].push(copy));
            count += region.buttons.len();
        }
        let mut shares = vec![0; count * k];
        for (button, button_copies) in copies.iter().enumerate() {
            for value in 0..k {
                let mut rest = SCALE * i64::from(costs.cost(button, value as Residue));
                for (&copy, sharers) in button_copies.iter().zip((1..=button_copies.len() as i64).rev()) {
                    shares[copy * k + value] = rest / sharers;
                    rest -= rest / sharers;
                }
            }
        }
        let longest_step = SCALE as f64 * f64::from(costs.prices().iter().copied().max().unwrap_or(1));
        Self { k, shares, longest_step, first_copies, copies }
    }

    fn of(&self, copy: usize) -> &[i64] {
        &self.shares[copy * self.k..][..self.k]
    }

    fn least(&self, copy: usize) -> i64 {
        self.of(copy).iter().copied().min().unwrap_or(0)
    }

    /// For each two copies that chose different values, makes each one's choice dearer to itself and cheaper to
    /// the other. `gap` is what the bound should gain. Says whether there was a step to take.
    fn step(&mut self, chosen: &[Residue], gap: f64) -> bool {
        let pairs = || {
            let neighbours = self
                .copies
                .iter()
                .flat_map(|button_copies| button_copies.iter().zip(button_copies.iter().skip(1)));
            neighbours.filter(|&(&a, &b)| chosen[a] != chosen[b])
        };
        let length = (gap / (2 * pairs().count()) as f64).min(self.longest_step).round() as i64;
        let is_step = pairs().next().is_some() && length > 0;
        for (&a, &b) in pairs() {
            for (copy, other) in [(a, b), (b, a)] {
                self.shares[copy * self.k + usize::from(chosen[copy])] += length;
                self.shares[other * self.k + usize::from(chosen[copy])] -= length;
            }
        }
        is_step
    }
}
