//! The fewest presses that raise counters from 0 to exactly their targets, where no counter wraps.
//!
//! Minimise sum x subject to A x = t over the non-negative integers. Write x = p + 2 y, with p in {0, 1}^n.
//! Then A p = t (mod 2), which is Lights Out, and A y = (t - A p) / 2, which is the same problem halved:
//!
//! fewest(t) = min over the p with A p = t (mod 2) and A p <= t of |p| + 2 fewest((t - A p) / 2).
//!
//! Many paths lead to one remainder, so the recursion is memoised. Its depth is the bits of the highest target.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::game::Game;
use crate::algebra::Stop;
use crate::algebra::bits::ones_in;
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::limits;
use crate::minimize::standing::Standing;
use crate::puzzle::{Move, RulesExt};

type Counters = SmallVec<[u32; 10]>;

/// Each button is a mask of the counters that it raises. There are at most 64 of either.
///
/// # Errors
/// If the search passes its limits.
pub fn fewest_presses(buttons: &[u64], targets: &[u32]) -> Result<Option<u64>> {
    // A second button that acts alike never helps, but would double the solutions modulo 2.
    let mut buttons = buttons.to_vec();
    buttons.sort_unstable();
    buttons.dedup();
    Search::new(&buttons, targets.len(), &|| false).fewest(targets.into())
}

/// A game with stops in which each press raises some cells by 1, and every cell that it turns matters. No press on the
/// way to the goal can then pass a stop.
pub(super) struct Machine<'a> {
    game: &'a Game<'a>,
    /// The first of the moves that act alike, and the cells that each raises.
    moves: Vec<Move>,
    masks: Vec<u64>,
}

impl<'a> Machine<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        let (rules, mut machine) = (game.rules, Self { game, moves: Vec::new(), masks: Vec::new() });
        if rules.only().is_some() || game.cells() as u64 > limits::MACHINE_PARTS {
            return None;
        }
        for action in &game.actions {
            let raise = |mask: u64, &(cell, step, _): &(usize, i32, i32)| {
                (step == 1 && rules.matters(cell)).then(|| mask | 1 << cell)
            };
            let mask = action.steps.iter().try_fold(0, raise)?;
            if mask != 0 && !machine.masks.contains(&mask) {
                machine.moves.push(action.name);
                machine.masks.push(mask);
            }
        }
        (machine.masks.len() as u64 <= limits::MACHINE_PARTS).then_some(machine)
    }

    /// `None` if it was stopped, or passed its limits.
    pub fn search(&self, standing: &Standing<Vec<Move>>) -> Option<()> {
        let (game, stop) = (self.game, &|| standing.watch.stopped());
        let (mut search, mut firsts) = (Search::new(&self.masks, game.cells(), stop), HashMap::new());
        for ending in &game.endings {
            let rise = |cell: usize| {
                if game.rules.matters(cell) {
                    game.state(ending, cell) - game.state(&game.start, cell)
                } else {
                    0
                }
            };
            if let Ok(targets) =
                (0..game.cells()).map(|cell| u32::try_from(rise(cell))).collect::<Result<Counters, _>>()
                && let Some(count) = search.fewest(targets.clone()).ok()?
            {
                let presses =
                    self.moves.iter().zip(search.first(targets, self.masks.len(), &mut firsts).ok()?);
                standing.submit(
                    count,
                    presses.flat_map(|(&one, times)| std::iter::repeat_n(one, times as usize)).collect(),
                );
            }
        }
        standing.seen_below(u64::MAX);
        Some(())
    }
}

/// Solves A p = t (mod 2) within machine words. The search asks that for up to every t, which through a
/// `Solver` would take longer than all the rest.
struct Parities {
    /// In echelon form: some counters, and the buttons that together flip just those.
    pivots: Vec<(u64, u64)>,
    /// A basis of the sets of buttons that flip nothing.
    kernel: Vec<u64>,
}

impl Parities {
    fn new(buttons: &[u64]) -> Self {
        let mut parities = Self { pivots: Vec::new(), kernel: Vec::new() };
        for (button, &counters) in buttons.iter().enumerate() {
            match parities.reduce(counters) {
                (0, pressed) => parities.kernel.push(pressed ^ 1 << button),
                (rest, pressed) => parities.pivots.push((rest, pressed ^ 1 << button)),
            }
        }
        parities
    }

    /// Some buttons that make the odd targets even, and keep the others so.
    fn solve(&self, targets: &[u32]) -> Option<u64> {
        let (rest, pressed) =
            self.reduce(targets.iter().rev().fold(0, |odd, target| odd << 1 | u64::from(target % 2)));
        (rest == 0).then_some(pressed)
    }

    /// What is left of these counters when each pivot has cleared its highest one, and the buttons that took.
    fn reduce(&self, counters: u64) -> (u64, u64) {
        self.pivots.iter().fold((counters, 0), |(rest, pressed), &(flipped, buttons)| {
            if rest ^ flipped < rest { (rest ^ flipped, pressed ^ buttons) } else { (rest, pressed) }
        })
    }
}

struct Search<'a> {
    stop: Stop<'a>,
    parities: Parities,
    /// For each counter, the mask of its buttons.
    raisers: Vec<u64>,
    memo: HashMap<Counters, Option<u64>>,
    tried: u64,
}

impl<'a> Search<'a> {
    fn new(buttons: &[u64], counters: usize, stop: Stop<'a>) -> Self {
        let raisers_of = |counter: usize| {
            let raising = buttons.iter().enumerate().filter(|&(_, mask)| mask >> counter & 1 == 1);
            raising.fold(0, |raisers, (button, _)| raisers | 1 << button)
        };
        let raisers = (0..counters).map(raisers_of).collect();
        Self { stop, parities: Parities::new(buttons), raisers, memo: HashMap::new(), tried: 0 }
    }

    fn fewest(&mut self, targets: Counters) -> Result<Option<u64>> {
        if targets.iter().all(|&target| target == 0) {
            return Ok(Some(0));
        }
        if let Some(&known) = self.memo.get(&targets) {
            return Ok(known);
        }
        let Some(particular) = self.parities.solve(&targets) else { return Ok(None) };
        let mut best: Option<u64> = None;
        for choice in 0..self.afford_choices()? {
            let pressed = self.choose(particular, choice)?;
            if let Some(halved) = self.halved(&targets, pressed)
                && let Some(rest) = self.fewest(halved)?
            {
                let presses = u64::from(pressed.count_ones()) + 2 * rest;
                best = Some(best.map_or(presses, |best| best.min(presses)));
            }
        }
        self.memo.insert(targets, best);
        Ok(best)
    }

    /// Of the fewest presses for targets that can be reached, those with the most on the first of the `buttons`, then on
    /// the second, and so on. Played in that order, they are the first list.
    fn first(
        &mut self,
        targets: Counters,
        buttons: usize,
        firsts: &mut HashMap<Counters, Vec<u32>>,
    ) -> Result<Vec<u32>> {
        let (fewest, mut first) = (self.fewest(targets.clone())?, vec![0; buttons]);
        let Some(particular) =
            self.parities.solve(&targets).filter(|_| fewest != Some(0) && !firsts.contains_key(&targets))
        else {
            return Ok(firsts.get(&targets).cloned().unwrap_or(first));
        };
        for choice in 0..self.afford_choices()? {
            let pressed = self.choose(particular, choice)?;
            if let Some(halved) = self.halved(&targets, pressed)
                && self.fewest(halved.clone())?.map(|rest| u64::from(pressed.count_ones()) + 2 * rest)
                    == fewest
            {
                let rest = self.first(halved, buttons, firsts)?.into_iter().zip(0..);
                first = first
                    .max(rest.map(|(times, button)| 2 * times + (pressed >> button & 1) as u32).collect());
            }
        }
        firsts.insert(targets, first.clone());
        Ok(first)
    }

    /// The solution modulo 2 that has this choice of the kernel.
    #[inline]
    fn choose(&self, particular: u64, choice: u64) -> Result<u64> {
        /// Choices between two questions whether to stop.
        const RUN: u64 = 1 << 12;
        if choice.is_multiple_of(RUN) && (self.stop)() {
            return Err(Error::new(ErrorKind::Stopped, "the search was stopped"));
        }
        Ok(ones_in(choice).fold(particular, |pressed, at| pressed ^ self.parities.kernel[at]))
    }

    /// (t - A p) / 2, unless a counter is overshot.
    fn halved(&self, targets: &Counters, pressed: u64) -> Option<Counters> {
        let mut halved = targets.clone();
        for (target, raisers) in halved.iter_mut().zip(&self.raisers) {
            *target = target.checked_sub((pressed & raisers).count_ones())? / 2;
        }
        Some(halved)
    }

    /// How many solutions there are modulo 2, if the limits allow trying them once more.
    fn afford_choices(&mut self) -> Result<u64> {
        let choices = 2u64.saturating_pow(self.parities.kernel.len() as u32);
        self.tried = self.tried.saturating_add(choices);
        if self.tried > limits::MACHINE_TRIES || self.memo.len() >= limits::MACHINE_REMAINDERS {
            return Err(Error::too_large(
                "this machine's counters can be reached in too many ways to search",
            ));
        }
        Ok(choices)
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    /// Tries every number of presses of the first button.
    fn plainly(buttons: &[u64], mut targets: Vec<u32>) -> Option<u64> {
        let Some((&first, others)) = buttons.split_first() else {
            return targets.iter().all(|&target| target == 0).then_some(0);
        };
        let mut counts = Vec::new();
        for presses in 0.. {
            counts.extend(plainly(others, targets.clone()).map(|rest| rest + presses));
            if ones_in(first).any(|counter| targets[counter] == 0) {
                break;
            }
            ones_in(first).for_each(|counter| targets[counter] -= 1);
        }
        counts.into_iter().min()
    }

    #[test]
    fn equals_trying_every_number_of_presses() {
        let (mut random, mut solved) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
        for _ in 0..1500 {
            let counters = 1 + below(4);
            let buttons = Vec::from_iter((0..1 + below(6)).map(|_| 1 + below((1 << counters) - 1) as u64));
            let targets = Vec::from_iter((0..counters).map(|_| below(12) as u32));
            let expected = plainly(&buttons, targets.clone());
            assert_eq!(fewest_presses(&buttons, &targets), Ok(expected), "{buttons:?} {targets:?}");
            solved += u32::from(expected.is_some());
        }
        assert!((500..1200).contains(&solved), "{solved}");
    }

    #[test]
    fn the_widest_machine_and_the_highest_counters_are_exact() {
        let buttons = Vec::from_iter((0..64).map(|counter| 1 << counter));
        assert_eq!(fewest_presses(&buttons, &[u32::MAX; 64]), Ok(Some(64 * u64::from(u32::MAX))));
    }
}
